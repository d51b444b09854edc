//! A bank that has been checked, and indexed for seeking.

use std::fmt::Display;
use std::sync::Arc;

use keyon_bank::{BankData, Equalizer, GameMix, Instrument, Song, Sound, SoundBus};

use crate::error::Error;
use crate::names::{find_name, is_same_name};
use crate::sequencer::score::Score;
#[cfg(feature = "prepared")]
use crate::{dsp::tables::Wavetable, synth::wave::table_source::TableSource};

/// The songs and sound effects of a game.
#[derive(Clone, Debug, Default)]
pub struct Bank {
    pub(crate) instruments: Vec<Instrument>,
    pub(crate) scores: Vec<Arc<Score>>,
    pub(crate) sounds: Vec<ScoredSound>,
    pub(crate) sound_bus: SoundBus,
    pub(crate) equalizer: Equalizer,
    pub(crate) game: GameMix,

    /// Wavetables that were built elsewhere.
    #[cfg(feature = "prepared")]
    pub(crate) tables: Vec<(TableSource, Arc<Wavetable>)>,
}

impl Bank {
    /// Reads the content of a `.kob` file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        keyon_bank::decode(bytes)?.into_bank()
    }

    /// The names of the songs, in the project's order.
    pub fn song_names(&self) -> impl Iterator<Item = &str> {
        self.scores.iter().map(|score| score.song.name.as_str())
    }

    /// The names of the sound effects, in the project's order.
    pub fn sound_names(&self) -> impl Iterator<Item = &str> {
        self.sounds.iter().map(|scored| scored.sound.name.as_str())
    }

    /// The length of a song's intro and one pass of its loop, or of the whole of one that ends.
    pub fn song_seconds(&self, song: &str) -> Option<f64> {
        self.score(song).map(|score| score.seconds)
    }

    /// The names of a song's sections, in its order. A song that the bank lacks has none.
    pub fn section_names(&self, song: &str) -> impl Iterator<Item = &str> {
        let sections = self.score(song).map_or(&[][..], |score| &score.song.sections);
        sections.iter().map(|section| section.name.as_str())
    }

    /// The names of a song's layers, in its order. A song that the bank lacks has none.
    pub fn layer_names(&self, song: &str) -> impl Iterator<Item = &str> {
        let layers = self.score(song).map_or(&[][..], |score| &score.song.layers);
        layers.iter().map(String::as_str)
    }

    /// Whether a sound goes on until it is released. One that the bank lacks does not.
    pub fn sound_loops(&self, sound: &str) -> bool {
        let index = find_name(&self.sounds, |scored| &scored.sound.name, sound);
        index.is_some_and(|index| self.sounds[index].sound.instrument.playback.loops())
    }

    /// The names of the groups that the sounds are in, each once. A sound that names none is in `default`.
    pub fn group_names(&self) -> impl Iterator<Item = &str> {
        let mut names: Vec<&str> = Vec::new();
        for scored in &self.sounds {
            if !names.iter().any(|name| is_same_name(name, &scored.sound.group)) {
                names.push(&scored.sound.group);
            }
        }
        names.into_iter()
    }

    fn score(&self, song: &str) -> Option<&Score> {
        let index = find_name(&self.scores, |score| &score.song.name, song)?;
        Some(&self.scores[index])
    }
}

#[cfg(feature = "authoring")]
impl Score {
    /// The score of the bank's song that has this index.
    pub fn of(bank: &Bank, song: usize) -> &Self {
        &bank.scores[song]
    }
}

/// Makes a playable [`Bank`] of plain data.
pub trait IntoBank {
    /// Checks everything that the audio thread relies on, and indexes the songs for seeking.
    fn into_bank(self) -> Result<Bank, Error>;
}

impl IntoBank for BankData {
    fn into_bank(self) -> Result<Bank, Error> {
        self.validate()?;

        let mut scores = Vec::new();
        for song in self.songs {
            scores.push(score_song(song, self.instruments.len())?);
        }
        let mut sounds = Vec::new();
        for sound in self.sounds {
            sounds.push(ScoredSound::new(sound)?);
        }
        Ok(Bank {
            instruments: self.instruments,
            scores,
            sounds,
            sound_bus: self.sound_bus,
            equalizer: self.equalizer,
            game: self.game,
            #[cfg(feature = "prepared")]
            tables: Vec::new(),
        })
    }
}

fn score_song(song: Song, instruments: usize) -> Result<Arc<Score>, Error> {
    let name = song.name.clone();
    song.validate(instruments).map_err(|cause| bad_part("song", &name, &cause))?;
    let score = Score::new(song).map_err(|cause| bad_part("song", &name, &cause))?;
    Ok(Arc::new(score))
}

/// A checked sound, with the records that play it.
#[derive(Clone, Debug)]
pub(crate) struct ScoredSound {
    pub sound: Sound,
    pub score: Arc<Score>,
}

impl ScoredSound {
    pub fn new(sound: Sound) -> Result<Self, Error> {
        sound.validate().map_err(|cause| bad_part("sound", &sound.name, &cause))?;
        let score = Score::new(sound.song()).map_err(|cause| bad_part("sound", &sound.name, &cause))?;
        Ok(Self { sound, score: Arc::new(score) })
    }
}

pub(crate) fn bad_part(kind: &str, name: &str, cause: &dyn Display) -> Error {
    Error::BadBank(format!("{kind} `{name}`: {cause}"))
}

/// A bank is written as its plain data, which is checked again when it is read.
#[cfg(feature = "serde")]
mod serialization {
    use keyon_bank::BankData;
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    use super::{Bank, IntoBank};

    impl Serialize for Bank {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let data = BankData {
                instruments: self.instruments.clone(),
                songs: self.scores.iter().map(|score| score.song.clone()).collect(),
                sounds: self.sounds.iter().map(|scored| scored.sound.clone()).collect(),
                sound_bus: self.sound_bus,
                equalizer: self.equalizer,
                game: self.game,
            };
            data.serialize(serializer)
        }
    }

    impl<'de> Deserialize<'de> for Bank {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            BankData::deserialize(deserializer)?.into_bank().map_err(de::Error::custom)
        }
    }
}
