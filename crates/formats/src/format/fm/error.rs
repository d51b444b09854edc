//! Why a file is not an FM patch.

/// A reason why a file cannot become an instrument.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum PatchError {
    #[error("this is not an FM patch: a TFI has 42 bytes and a VGI 43, but it has {0}")]
    TfiLength(usize),
    #[error("this DMP is cut short: it has {bytes} of {expected_bytes} bytes")]
    DmpCutShort { bytes: usize, expected_bytes: usize },
    #[error("this is not a DMP of version 0, 9, 10 or 11: it starts with {0}")]
    DmpVersion(u8),
    #[error("this DMP is an instrument of macros, not an FM patch")]
    DmpOfMacros,
    #[error("this DMP is for system {0}; Keyon reads the four operators of the Mega Drive, the Neo Geo and the YM2151")]
    DmpSystem(u8),
    #[error("this OPM bank has no voice that sounds; a voice starts with a line such as `@:0 Piano`")]
    NoVoices,
    /// Lines are counted from 1.
    #[error("{line}: {cause}")]
    InLine { line: usize, cause: LineError },
}

/// What is wrong with a line of an OPM bank.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum LineError {
    #[error("a line starts with `@:`, `LFO:`, `CH:`, `M1:`, `C1:`, `M2:`, `C2:` or `//`")]
    UnknownLabel,
    #[error("`{0}:` comes before any voice; a voice starts with a line such as `@:0 Piano`")]
    OutsideVoice(&'static str),
    #[error("this voice already has its `{0}:`; a line such as `@:1 Bass` may be missing")]
    Repeated(&'static str),
    #[error("`{0}` is not a whole number")]
    NotANumber(String),
    #[error("`{label}:` needs {expected} numbers, but has {count}")]
    TooFewNumbers { label: &'static str, count: usize, expected: usize },
    #[error("this voice has no `{0}:` line")]
    Missing(&'static str),
}
