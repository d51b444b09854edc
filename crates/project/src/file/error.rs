//! Why a project cannot be read or written.

use std::ops::Range;

use keyon_bank::{MacroTarget, limits};

use super::format::{FORMAT_VERSION, MOST_TOKENS};
use super::pattern_text::PatternError;
use crate::channel::EntryError;
use crate::curves::LISTED_CURVES;
use crate::macro_text::MacroTextError;
use crate::name::Name;
use crate::note::KeyError;
use crate::scale::ScaleError;
use crate::validate::ValidationError;

/// A problem on one line of a text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}: {cause}")]
pub struct LineProblem<Cause> {
    /// The line's number, from 1.
    pub line: usize,
    /// The bytes of that line that are at fault, where that is known.
    pub columns: Option<Range<usize>>,
    pub cause: Cause,
}

/// One reason why a text is not a project.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ReadError {
    #[error("the project passes the limit of {MOST_TOKENS} keys, values and signs here")]
    TooManyTokens,
    #[error("the patterns have more than the limit of {} lines", limits::RECORDS)]
    TooManyPatternLines,
    /// The text is not TOML, or it has an unknown key or a value of the wrong kind.
    #[error("{}", .0.message().trim())]
    Toml(Box<toml_edit::TomlError>),
    #[error("a number has a decimal point, not a comma")]
    DecimalComma,
    #[error("this is not a plain space, but the character U+{0:04X}; type it again")]
    OddSpace(u32),
    #[error("this is not a Keyon project: it does not start with `format = 1`")]
    NoFormat,
    #[error("format {0} needs a newer Keyon; this one reads format {FORMAT_VERSION}")]
    NewerFormat(f64),
    #[error("format must be the number {FORMAT_VERSION}")]
    BadFormat,

    #[error(transparent)]
    Key(#[from] KeyError),
    #[error("the sample's data is not Base64: {0}")]
    SampleNotBase64(#[from] base64::DecodeError),
    #[error("the sample's data ends in the middle of a 16-bit frame")]
    SampleCutShort,

    #[error("an instrument needs a `wave`, a `sound` or `zones`")]
    NoWaveOrSound,
    #[error("an instrument that plays a sound has only `gain`, `transpose` and `gate` besides")]
    VoiceBesideSound,
    #[error("a kit has only `zones`; its instruments have the other keys")]
    KeysBesideZones,
    #[error(transparent)]
    Scale(#[from] ScaleError),
    #[error("an instrument has a `midi_program` or a `midi_drum`, not both")]
    TwoMidiPatches,
    #[error("unknown macro `{0}`, expected one of {keys}", keys = macro_keys())]
    UnknownMacro(String),
    #[error(transparent)]
    Macro(#[from] MacroTextError),
    #[error("poles must be 1, 2 or 4, not {0}")]
    BadPoles(usize),
    #[error("there are 1 to 4 operators, not {0}")]
    OperatorCount(usize),
    #[error("unknown curve `{0}`, expected one of {keys}", keys = curve_keys())]
    UnknownCurve(String),
    #[error("a loop goes `back_and_forth` or has a `crossfade`, not both")]
    TwoLoopStyles,
    #[error("{key} is a number, not the text `{text}`")]
    TextInCurve { key: &'static str, text: String },
    #[error("a loop is its start and then its end, in seconds")]
    LoopWithoutEnd,

    #[error("there is no position `{key}`; the order has {positions}, counted from 0")]
    UnknownPosition { key: String, positions: usize },
    #[error("`repeat` needs a `section` beside it")]
    RepeatWithoutSection,
    #[error("`{0}` is not a row; write cues like {{ 12 = \"drop\" }}")]
    BadCueRow(String),
    #[error("there is no pattern `{0}`")]
    StyleWithoutPattern(Name),
    #[error(transparent)]
    Entry(#[from] EntryError),
    #[error(transparent)]
    Pattern(#[from] PatternError),

    #[error(transparent)]
    Invalid(#[from] ValidationError),
}

fn macro_keys() -> String {
    MacroTarget::ALL.map(|target| target.field().key).join(", ")
}

fn curve_keys() -> String {
    LISTED_CURVES.map(|target| target.field().key).join(", ")
}

/// Why a project cannot be saved.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum WriteError {
    #[error(transparent)]
    Toml(#[from] toml_edit::ser::Error),
    #[error("the project would be larger than the limit of 64 MiB; remove a sample")]
    TooLarge,
    #[error("{}", causes(.0))]
    Unreadable(Vec<LineProblem<ReadError>>),
    #[error("the text would not open as the same project")]
    ReadsBackDifferently,
}

/// The problems without their lines, which are those of a text that nobody sees.
fn causes(problems: &[LineProblem<ReadError>]) -> String {
    let causes: Vec<String> = problems.iter().map(|problem| problem.cause.to_string()).collect();
    causes.join("; ")
}
