//! Why a sound of the sfxr family cannot be read.

/// A reason why a file or a pasted text of jsfxr, sfxr, rFXGen, jfxr or Bfxr cannot become a sound.
#[derive(Debug, thiserror::Error)]
pub enum SfxrError {
    #[error("this is not jsfxr's JSON: {0}")]
    InvalidJson(#[source] serde_json::Error),
    #[error("this is not jsfxr's JSON: it has no `wave_type` and no sliders")]
    JsonWithoutSliders,
    #[error("it has more than the limit of {} sounds", keyon_bank::limits::SOUNDS)]
    TooManySounds,
    #[error("the share string holds {bytes} bytes, not {expected_bytes}; copy all of it")]
    ShareStringLength { bytes: usize, expected_bytes: usize },
    #[error("this is too long for a share string")]
    ShareStringTooLong,
    #[error("the share string is damaged: {0}")]
    DamagedShareString(#[source] bs58::decode::Error),
    #[error("this is not an rFXGen sound: it does not start with `rFX `")]
    NotRfx,
    #[error("this rFXGen sound has version {version}; Keyon reads {supported}")]
    RfxVersion { version: u16, supported: u16 },
    #[error("this rFXGen sound is cut short: it has {bytes} of {expected_bytes} bytes")]
    RfxCutShort { bytes: usize, expected_bytes: usize },
    #[error("this is not an sfxr sound: it does not start with version 100, 101 or 102")]
    NotSfs,
    #[error("this sfxr sound is cut short: it has {bytes} of {expected_bytes} bytes")]
    SfsCutShort { bytes: usize, expected_bytes: usize },
    /// Sliders are numbered from 1, in the order of a share string.
    #[error("the sound is damaged: slider {slider} is not a number")]
    NotANumber { slider: usize },
    #[error("wave_type is {0}; it must be 0, 1, 2 or 3")]
    UnknownWaveType(f64),
    #[error("this is not {program}'s JSON: {source}")]
    OtherJson { program: &'static str, source: serde_json::Error },
    #[error("this jfxr sound has version {version}; Keyon reads {supported}")]
    JfxrVersion { version: f64, supported: f64 },
    #[error("the sound has no length: its attack, sustain and decay are all 0")]
    NoLength,
    #[error("this sound is for Bfxr's synth {0:?}; Keyon reads those for \"Bfxr\"")]
    OtherSynth(String),
    #[error("this is one of Bfxr's mixes; save its sounds one by one")]
    BfxrMix,
    #[error("this Bfxr sound is cut short: it has {values} of {expected} values")]
    BfxrCutShort { values: usize, expected: usize },
    #[error("the wave is number {0}; Bfxr has 0 to 11")]
    UnknownBfxrWave(u8),
    #[error("the sound lasts {seconds:.1} s; the limit is {limit_seconds} s")]
    TooLong { seconds: f64, limit_seconds: f64 },
}

impl SfxrError {
    /// The line of the text that is at fault, if one is.
    pub fn line(&self) -> Option<usize> {
        match self {
            Self::InvalidJson(error) | Self::OtherJson { source: error, .. } if error.line() > 0 => Some(error.line()),
            _ => None,
        }
    }
}
