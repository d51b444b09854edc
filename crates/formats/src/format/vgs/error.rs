//! Why a VGS song cannot be read, imported or written.

use keyon_bank::limits;
use miniz_oxide::inflate::DecompressError;

use super::mml::MmlError;
use crate::format::score::error::ScoreError;

/// A reason why a VGS song file or MML cannot be used. Records are numbered from 0.
#[derive(Debug, thiserror::Error)]
pub enum VgsError {
    #[error("this is not a VGS song file in the Classic, Pack, Bare or V container")]
    UnknownContainer,
    #[error("the song unpacks to more than the limit of 64 MiB")]
    InflatesTooFar,
    #[error("the song is damaged or cut short: {0}")]
    DamagedStream(DecompressError),
    #[error("the pack is cut short before its song")]
    PackCutShort,
    #[error("the song is cut short before its records")]
    NoRecords,
    #[error("the song is cut short in record {record}")]
    RecordCutShort { record: usize },
    #[error("the song has more than the limit of {} records", limits::RECORDS)]
    TooManyRecords,
    #[error("record {record} is for channel {channel}, but the last is 5")]
    NoSuchChannel { record: usize, channel: u8 },
    #[error("record {record} jumps to {target}, where no record starts")]
    InvalidJump { record: usize, target: u32 },
    #[error("the loop that record {record} closes has no WAIT in it")]
    EmptyLoop { record: usize },
    /// The message leaves out the line, which goes with the file's name: see [`Self::line`].
    #[error("{cause}")]
    Mml { line: usize, cause: MmlError },
    #[error(transparent)]
    Score(#[from] ScoreError),
    #[error("at {seconds:.3} s it passes the {limit} records that a Classic player holds; it has {records}")]
    TooLongForClassic { seconds: f64, records: usize, limit: usize },
    #[error("at {seconds:.3} s it passes the 1 MiB that VGS-Zero holds")]
    TooLongForV { seconds: f64 },
    #[error("at {seconds:.3} s, channel {channel}: the {setting} is {value}, but V holds at most {limit}; use Classic")]
    ValueTooLargeForV { seconds: f64, channel: u8, setting: &'static str, value: u32, limit: u32 },
}

impl VgsError {
    /// The line of MML that the error is on, counted from 1.
    pub fn line(&self) -> Option<usize> {
        match self {
            Self::Mml { line, .. } => Some(*line),
            _ => None,
        }
    }
}
