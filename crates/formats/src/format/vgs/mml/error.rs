//! What can be wrong on a line of MML.

use std::ops::RangeInclusive;

use keyon_bank::limits;

/// A mistake in MML, with its line.
#[derive(Debug)]
pub struct MmlLineError {
    /// The line's number, from 1.
    pub line: usize,
    pub cause: MmlError,
}

/// A mistake on one line of MML.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MmlError {
    #[error("a line starts with a channel such as Ch0, or with $ for a macro, or with # for a comment")]
    UnknownLine,
    #[error("there is no channel {0}; they are Ch0 to Ch5")]
    NoSuchChannel(u32),
    #[error("the song passes the limit of {} records", limits::RECORDS)]
    TooManyRecords,
    #[error("the loop that starts at this `|` has no note or rest in it")]
    EmptyLoop,
    #[error("`{0}` cannot name a macro; use letters and digits, and then a space")]
    InvalidMacroName(String),
    #[error("the macro `{0}` has no text")]
    EmptyMacro(String),
    #[error("the macro `{0}` is defined twice")]
    DuplicateMacro(String),
    #[error("there is no macro `{0}` above this line")]
    UndefinedMacro(String),
    #[error("the macro `{0}` reaches itself, and would never end")]
    RecursiveMacro(String),
    #[error("the song passes the limit of {limit} macros")]
    TooManyMacros { limit: usize },
    #[error("the song expands to more than the limit of {limit} characters")]
    ExpandsTooFar { limit: usize },
    #[error("a `(` has no `)`")]
    UnclosedParenthesis,
    /// The `excerpt` is the expanded line from the start of the command on.
    #[error("at `{excerpt}`: {cause}")]
    Command { excerpt: String, cause: MmlCommandError },
    #[error("at `{excerpt}` in the macro `{name}`: {cause}")]
    CommandInMacro { excerpt: String, name: String, cause: MmlCommandError },
}

/// A mistake in one command of a channel's line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MmlCommandError {
    #[error("{what} needs a number from {} to {}", .range.start(), .range.end())]
    InvalidNumber { what: &'static str, range: RangeInclusive<u32> },
    #[error("K needs one or more + or -")]
    TransposeWithoutSign,
    #[error("a dot needs a number before it, and there can be only one")]
    StrayDot,
    #[error("only a note can be tied")]
    StrayTie,
    #[error("this note is longer than the 27 hours that a WAIT can hold")]
    NoteTooLong,
    #[error("outside comments, MML is plain ASCII")]
    NotAscii,
    #[error("this is no command")]
    Unknown,
}
