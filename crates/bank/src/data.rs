//! The whole of a bank, as plain data.

use crate::error::Error;
use crate::game::GameMix;
use crate::instrument::Instrument;
use crate::limits;
use crate::mix::Equalizer;
use crate::parameters::Parameters;
use crate::song::Song;
use crate::sound::{Sound, SoundBus};

/// A bank's content, before it is checked.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct BankData {
    /// The instruments that all the songs share. Records refer to them by index.
    pub instruments: Vec<Instrument>,
    pub songs: Vec<Song>,
    pub sounds: Vec<Sound>,
    pub sound_bus: SoundBus,
    pub equalizer: Equalizer,
    pub game: GameMix,
}

impl BankData {
    /// Checks the bank's totals, and what its songs and sounds share.
    ///
    /// The engine also calls [`Song::validate`] and [`Sound::validate`] on each as it indexes them.
    pub fn validate(&self) -> Result<(), Error> {
        let record_count = self.songs.iter().map(|song| song.records.len()).sum();
        let branch_count = self.songs.iter().map(Song::branch_count).sum();
        limits::check("instruments", self.instruments.len(), limits::INSTRUMENTS)?;
        limits::check("songs", self.songs.len(), limits::SONGS)?;
        limits::check("records", record_count, limits::RECORDS)?;
        limits::check("labels and jumps", branch_count, limits::BRANCHES_IN_A_BANK)?;
        limits::check("sounds", self.sounds.len(), limits::SOUNDS)?;

        self.equalizer.check_ranges()?;
        self.sound_bus.check_ranges()?;
        self.game.ducking.check_ranges()?;
        for (index, instrument) in self.instruments.iter().enumerate() {
            instrument.validate().map_err(|source| Error::Instrument { index, source })?;
        }
        Ok(())
    }
}
