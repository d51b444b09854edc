//! Why a bank is refused.

use miniz_oxide::inflate::{DecompressError, TINFLStatus};

use crate::field::OutOfRange;
use crate::instrument::InstrumentError;
use crate::limits::{self, TooMany};

/// Why a bank cannot be read, written or played.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Decode(#[from] DecodeError),
    #[error(transparent)]
    TooMany(#[from] TooMany),
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    #[error("instrument {index}: {source}")]
    Instrument { index: usize, source: InstrumentError },
}

/// Why some bytes are not a bank file that this version can read.
///
/// Every read of a number may return one, so it is kept small: the browser player pays for each copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    #[error("it is not a Keyon bank")]
    NoSignature,
    #[error("the bank is damaged or cut short: its checksum does not match")]
    WrongChecksum,
    #[error("the bank unpacks to more than the limit of 64 MiB")]
    UnpacksTooLarge,
    #[error("the bank is damaged: {}", DecompressError { status: *.0, output: Vec::new() })]
    Inflate(TINFLStatus),
    #[error("the bank is malformed: {0}")]
    Malformed(#[from] Malformation),
    #[error("unknown {0}: the bank needs a newer Keyon")]
    Unknown(#[from] UnknownPart),
    #[error(transparent)]
    TooMany(#[from] TooMany),
    #[error("it has more than the limit of {} records", limits::RECORDS)]
    TooManyRecords,
}

/// Something in a bank file that no version of Keyon writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Malformation {
    #[error("it ends too soon")]
    EndsTooSoon,
    #[error("a block is cut short")]
    BlockCutShort,
    #[error("a number is too large")]
    NumberTooLarge,
    #[error("a number is too long")]
    NumberTooLong,
    #[error("a name is not UTF-8")]
    NameNotUtf8,
    #[error("a WAIT is too long")]
    WaitTooLong,
    #[error("a layer's wave is missing")]
    MissingWave,
}

/// Something in a bank file that a later version of Keyon may have written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum UnknownPart {
    #[error("chunk `{}`", .0.escape_ascii())]
    Chunk([u8; 4]),
    /// A group has more parameters than this version knows. The text is the key of the last known one.
    #[error("parameter after `{0}`")]
    ParameterAfter(&'static str),
    /// A number that stands for one of several things, such as a sound module or a kind of record.
    #[error("{what} {number}")]
    Number { what: &'static str, number: usize },
}

impl DecodeError {
    pub(crate) fn unknown(what: &'static str, number: impl Into<usize>) -> Self {
        Self::Unknown(UnknownPart::Number { what, number: number.into() })
    }
}
