//! The whole of a bank.

use crate::Error;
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
    pub instruments: Vec<Instrument>,
    pub songs: Vec<Song>,
    pub sounds: Vec<Sound>,
    pub sound_bus: SoundBus,
    pub equalizer: Equalizer,
}

impl BankData {
    /// Checks everything that the audio thread relies on.
    pub fn check(&self) -> Result<(), Error> {
        limits::check("instruments", self.instruments.len(), limits::INSTRUMENTS)?;
        limits::check("songs", self.songs.len(), limits::SONGS)?;
        let records = self.songs.iter().map(|song| song.records.len()).sum();
        limits::check("records", records, limits::RECORDS)?;
        limits::check("labels and jumps", self.songs.iter().map(Song::branches).sum(), limits::BRANCHES_IN_A_BANK)?;
        limits::check("sounds", self.sounds.len(), limits::SOUNDS)?;
        self.equalizer.check().map_err(Error::bad_bank)?;
        self.sound_bus.check().map_err(Error::bad_bank)?;
        for (index, instrument) in self.instruments.iter().enumerate() {
            let placed = |cause| Error::BadBank(format!("instrument {index}: {cause}"));
            instrument.check().map_err(placed)?;
        }
        Ok(())
    }
}
