//! A bank that has been checked, and indexed for seeking.

use std::sync::Arc;

use keyon_bank::{BankData, Equalizer, Instrument, Song, Sound, SoundBus};

use crate::Error;
use crate::sequencer::score::Score;

/// Makes a playable [`Bank`] of plain data.
pub trait IntoBank {
    /// Checks everything that the audio thread relies on, and indexes the songs for seeking.
    fn into_bank(self) -> Result<Bank, Error>;
}

impl IntoBank for BankData {
    fn into_bank(self) -> Result<Bank, Error> {
        self.check()?;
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
        keyon_bank::decode(bytes)?.into_bank()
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
