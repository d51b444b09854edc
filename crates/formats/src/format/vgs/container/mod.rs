//! The containers of song files.
//!
//! Bare is a list of records of a fixed size, Classic is that deflated, and Pack is Classic behind titles.
//! V has records of variable size.

mod classic;
pub(super) mod fixed;
mod jumps;
mod opcode;
mod variable;

use keyon_bank::vgs::RATE_HZ;
use keyon_bank::{Record, Song};
use keyon_project::compile::ConsoleLimits;

use super::error::VgsError;

/// A container that songs can be exported in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Container {
    /// The container of VGS mk-II SR and vgs-bgm-decoder.
    #[default]
    Classic,
    /// The container of VGS-Zero.
    V,
}

impl Container {
    /// The limits that a song must be compiled within to fit this container.
    pub fn room(self) -> ConsoleLimits {
        match self {
            Self::Classic => ConsoleLimits::ANY,
            Self::V => ConsoleLimits::V,
        }
    }

    /// Writes a song whose waits count samples.
    pub(super) fn write(self, song: &Song) -> Result<Vec<u8>, VgsError> {
        match self {
            Self::Classic => classic::write(&song.records),
            Self::V => variable::write(song),
        }
    }
}

/// A container that songs can be read from.
#[derive(Clone, Copy)]
pub enum FileLayout {
    Bare,
    Classic,
    Pack,
    V,
}

/// What a song file holds.
pub struct SongFileContent {
    pub records: Vec<Record>,
    pub title: String,
}

impl FileLayout {
    /// Tells a file's container by its content.
    pub fn detect(file: &[u8]) -> Option<Self> {
        if file.starts_with(classic::PACK_SIGNATURE) {
            Some(Self::Pack)
        } else if file.starts_with(variable::SIGNATURE) {
            Some(Self::V)
        } else if classic::is_zlib_stream(file) {
            Some(Self::Classic)
        } else if fixed::is_record_list(file) {
            Some(Self::Bare)
        } else {
            None
        }
    }

    pub fn read(self, file: &[u8]) -> Result<SongFileContent, VgsError> {
        let mut title = String::new();
        let records = match self {
            Self::Bare => fixed::read(file)?,
            Self::Classic => classic::read(file)?,
            Self::Pack => {
                let (header, stream) = classic::split_pack(file).ok_or(VgsError::PackCutShort)?;
                title = classic::pack_title(header);
                classic::read(stream)?
            }
            Self::V => variable::read(file)?,
        };
        Ok(SongFileContent { records, title })
    }
}

/// The time at which a record comes, for a message.
fn seconds_at_record(records: &[Record], index: usize) -> f64 {
    let samples = records[..index].iter().fold(0.0, |sum, record| sum + record.waited_ticks().0 as f64);
    samples / f64::from(RATE_HZ)
}
