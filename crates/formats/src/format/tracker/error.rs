//! Why another tracker's file cannot become a project.

use keyon_project::ValidationError;

/// A reason for refusing a module or a FamiTracker song.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum TrackerError {
    #[error("it is cut short or damaged: its {part} runs past the end, at byte {offset}")]
    CutShort { part: &'static str, offset: usize },
    #[error("it is damaged: {what} is {value} at byte {offset}, and must be {least} to {most}")]
    OutOfRange { what: &'static str, value: i64, least: i64, most: i64, offset: usize },
    /// The cause is in the words of the library that reads modules.
    #[error("it is cut short or damaged, in its {part}: {cause}")]
    Unreadable { part: &'static str, cause: String },
    #[error("it has more than the limit of {most} {what}")]
    TooMany { what: &'static str, most: usize },
    #[error("it is {kind}, which Keyon does not read; {advice}")]
    Unsupported { kind: &'static str, advice: &'static str },
    #[error("its order plays no pattern")]
    NothingPlayed,
    #[error("it does not fit a project: {0}")]
    InvalidProject(#[source] ValidationError),
}
