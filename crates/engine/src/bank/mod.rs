//! Songs and instruments as plain data, and their file format.

pub mod file;
pub mod instrument;
pub mod limits;
pub mod macros;
pub mod mix;
pub mod parameters;
pub mod record;
pub mod song;
pub mod units;

use std::sync::Arc;

use crate::Error;
use crate::driver::score::Score;
use instrument::Instrument;
use mix::Equalizer;
use parameters::Parameters;
use song::Song;

/// A bank's content, before it is checked.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BankData {
    pub instruments: Vec<Instrument>,
    pub songs: Vec<Song>,
    pub equalizer: Equalizer,
}

impl BankData {
    pub fn has_signature(bytes: &[u8]) -> bool {
        bytes.starts_with(file::SIGNATURE)
    }

    /// Checks everything that the audio thread relies on, and indexes the songs for seeking.
    pub fn into_bank(self) -> Result<Bank, Error> {
        limits::check("instruments", self.instruments.len(), limits::INSTRUMENTS)?;
        limits::check("songs", self.songs.len(), limits::SONGS)?;
        let records = self.songs.iter().map(|song| song.records.len()).sum();
        limits::check("records", records, limits::RECORDS)?;
        self.equalizer.check().map_err(Error::bad_bank)?;
        for (index, instrument) in self.instruments.iter().enumerate() {
            let placed = |cause| Error::BadBank(format!("instrument {index}: {cause}"));
            instrument.check().map_err(placed)?;
        }
        let scores = self.songs.into_iter().map(|song| {
            let name = song.name.clone();
            let placed = |cause| Error::BadBank(format!("song `{name}`: {cause}"));
            song.check(self.instruments.len()).and_then(|()| Score::new(song)).map(Arc::new).map_err(placed)
        });
        Ok(Bank { scores: scores.collect::<Result<_, _>>()?, instruments: self.instruments, equalizer: self.equalizer })
    }
}

/// The songs of a game with the instruments that they use.
#[derive(Clone, Debug, Default)]
pub struct Bank {
    pub(crate) instruments: Vec<Instrument>,
    pub(crate) scores: Vec<Arc<Score>>,
    pub(crate) equalizer: Equalizer,
}

impl Bank {
    /// Reads the content of a `.kob` file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        file::decode(bytes)?.into_bank()
    }

    /// The songs, in the project's order.
    pub fn song_names(&self) -> impl Iterator<Item = &str> {
        self.scores.iter().map(|score| score.song.name.as_str())
    }

    pub(crate) fn song_index(&self, name: &str) -> Result<usize, Error> {
        let found = self.song_names().position(|other| other == name);
        found.ok_or_else(|| Error::NoSuchSong(name.to_owned()))
    }
}
