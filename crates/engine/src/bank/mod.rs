//! Songs, sounds and instruments as plain data, and their file format.

pub mod curve;
pub mod file;
pub mod instrument;
pub mod limits;
pub mod macros;
pub mod mix;
pub mod parameters;
pub mod record;
pub mod shaping;
pub mod song;
pub mod sound;
pub mod units;

use std::sync::Arc;

use crate::Error;
use crate::driver::score::Score;
use instrument::Instrument;
use mix::Equalizer;
use parameters::Parameters;
use song::Song;
use sound::{Sound, SoundBus};

/// A bank's content, before it is checked.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BankData {
    pub instruments: Vec<Instrument>,
    pub songs: Vec<Song>,
    pub sounds: Vec<Sound>,
    pub sound_bus: SoundBus,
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
        limits::check("labels and jumps", self.songs.iter().map(Song::branches).sum(), limits::BRANCHES_IN_A_BANK)?;
        limits::check("sounds", self.sounds.len(), limits::SOUNDS)?;
        self.equalizer.check().map_err(Error::bad_bank)?;
        self.sound_bus.check().map_err(Error::bad_bank)?;
        for (index, instrument) in self.instruments.iter().enumerate() {
            let placed = |cause| Error::BadBank(format!("instrument {index}: {cause}"));
            instrument.check().map_err(placed)?;
        }
        let scores = self.songs.into_iter().map(|song| {
            let name = song.name.clone();
            let placed = |cause| Error::BadBank(format!("song `{name}`: {cause}"));
            song.check(self.instruments.len()).and_then(|()| Score::new(song)).map(Arc::new).map_err(placed)
        });
        Ok(Bank {
            scores: scores.collect::<Result<_, _>>()?,
            sounds: self.sounds.into_iter().map(ScoredSound::new).collect::<Result<_, _>>()?,
            instruments: self.instruments,
            sound_bus: self.sound_bus,
            equalizer: self.equalizer,
        })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct ScoredSound {
    pub sound: Sound,
    pub score: Arc<Score>,
}

impl ScoredSound {
    pub fn new(sound: Sound) -> Result<Self, Error> {
        let score = sound.check().and_then(|()| Score::new(sound.song()));
        let score = score.map_err(|cause| Error::BadBank(format!("sound `{}`: {cause}", sound.name)))?;
        Ok(Self { sound, score: Arc::new(score) })
    }
}

/// The songs and sound effects of a game.
#[derive(Clone, Debug, Default)]
pub struct Bank {
    pub(crate) instruments: Vec<Instrument>,
    pub(crate) scores: Vec<Arc<Score>>,
    pub(crate) sounds: Vec<ScoredSound>,
    pub(crate) sound_bus: SoundBus,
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

    /// The sound effects, in the project's order.
    pub fn sound_names(&self) -> impl Iterator<Item = &str> {
        self.sounds.iter().map(|scored| scored.sound.name.as_str())
    }

    /// The length of a song's intro and one pass of its loop, or of the whole of one that ends.
    pub fn song_seconds(&self, song: &str) -> Option<f64> {
        self.song_index(song).ok().map(|index| self.scores[index].seconds)
    }

    /// The sections of a song, in its order. A song that the bank lacks has none.
    pub fn section_names(&self, song: &str) -> impl Iterator<Item = &str> {
        self.song(song).into_iter().flat_map(|song| &song.sections).map(|section| section.name.as_str())
    }

    /// The layers of a song, in the same way.
    pub fn layer_names(&self, song: &str) -> impl Iterator<Item = &str> {
        self.song(song).into_iter().flat_map(|song| &song.layers).map(String::as_str)
    }

    fn song(&self, name: &str) -> Option<&Song> {
        self.scores.iter().map(|score| &score.song).find(|song| song.name == name)
    }

    pub(crate) fn sound_index(&self, name: &str) -> Result<usize, Error> {
        self.sound_names().position(|other| other == name).ok_or_else(|| Error::NoSuchSound(name.to_owned()))
    }

    pub(crate) fn song_index(&self, name: &str) -> Result<usize, Error> {
        let found = self.song_names().position(|other| other == name);
        found.ok_or_else(|| Error::NoSuchSong(name.to_owned()))
    }
}
