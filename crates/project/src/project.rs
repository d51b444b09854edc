//! The project: everything that one `.keyon` file holds.

use std::collections::HashSet;
use std::sync::Arc;

use indexmap::IndexMap;
use keyon_bank::{Equalizer, GameMix, Generator, Sample, SoundBus, Table};

use crate::build::BuildSettings;
use crate::fm::FM_WAVE;
use crate::instrument::Instrument;
use crate::kit::Kit;
use crate::name::Name;
use crate::note::Key;
use crate::song::Song;
use crate::sound::Sound;

/// The waves that every project has, by name.
pub const BUILT_IN_WAVES: [(&str, Generator); 9] = [
    ("square", Generator::Table(Table::Square)),
    ("triangle", Generator::Table(Table::Triangle)),
    ("saw", Generator::Table(Table::Saw)),
    ("sine", Generator::Table(Table::Sine)),
    ("noise", Generator::Noise),
    ("metallic", Generator::Table(Table::Metallic)),
    ("chip-noise", Generator::ChipNoise),
    ("gb-metallic", Generator::Table(Table::GameBoyMetallic)),
    (FM_WAVE, Generator::Fm),
];

/// A game's songs and sounds, with the instruments and waves that they share.
///
/// A project is cheap to clone, as its large parts are shared. Undo keeps whole versions.
#[derive(Clone, Debug, Default)]
pub struct Project {
    pub title: String,
    /// Who made the music, for the tags of exported audio.
    pub artist: String,
    pub equalizer: Equalizer,
    /// The drawn waves, each as the steps of one cycle.
    pub waves: IndexMap<Name, Arc<[i8]>>,
    pub samples: IndexMap<Name, Arc<Sample>>,
    pub instruments: IndexMap<Name, Arc<Instrument>>,
    pub songs: IndexMap<Name, Arc<Song>>,
    /// The sound effects, in order of priority.
    pub sounds: IndexMap<Name, Arc<Sound>>,
    pub sound_bus: SoundBus,
    pub game: GameMix,
    pub build: BuildSettings,
}

/// The order of the things in a project counts, which `IndexMap`'s own `==` would ignore.
impl PartialEq for Project {
    fn eq(&self, other: &Self) -> bool {
        let Self { title, artist, equalizer, waves, samples, instruments, songs, sounds, sound_bus, game, build } =
            self;
        *title == other.title
            && *artist == other.artist
            && *equalizer == other.equalizer
            && waves.as_slice() == other.waves.as_slice()
            && samples.as_slice() == other.samples.as_slice()
            && instruments.as_slice() == other.instruments.as_slice()
            && songs.as_slice() == other.songs.as_slice()
            && sounds.as_slice() == other.sounds.as_slice()
            && *sound_bus == other.sound_bus
            && *game == other.game
            && *build == other.build
    }
}

impl Project {
    /// The built-in wave, drawn wave or sample of this name. The three kinds share one set of names.
    pub fn wave(&self, name: &Name) -> Option<Generator> {
        if let Some((_, wave)) = BUILT_IN_WAVES.into_iter().find(|(built_in, _)| *built_in == name.as_str()) {
            return Some(wave);
        }
        if let Some(steps) = self.waves.get(name) {
            return Some(Generator::Table(Table::Drawn(steps.clone())));
        }
        self.samples.get(name).cloned().map(Generator::Sample)
    }

    /// Every name that [`Self::wave`] knows.
    pub fn wave_names(&self) -> impl Iterator<Item = Name> {
        let built_in = BUILT_IN_WAVES.into_iter().map(|(name, _)| Name::from_any(name));
        built_in.chain(self.waves.keys().cloned()).chain(self.samples.keys().cloned())
    }

    /// The kit that an instrument is, if the project has it and it is one.
    pub fn kit(&self, instrument: &Name) -> Option<&Kit> {
        self.instruments.get(instrument)?.kit.as_ref()
    }

    /// The index of the instrument that sounds when the one of this index is played at `key`, and its note.
    ///
    /// They are the same again unless it is a kit, which is silent at a key that is in no zone.
    pub fn sounding(&self, instrument: usize, key: Key) -> Option<(usize, Key)> {
        let Some(kit) = &self.instruments.get_index(instrument)?.1.kit else { return Some((instrument, key)) };
        let zone = kit.zone_of(key)?;
        Some((self.instruments.get_index_of(&zone.instrument)?, zone.note_for(key)))
    }

    /// The groups that its sounds name, each once, in the order in which they come.
    pub fn group_names(&self) -> Vec<&Name> {
        let mut seen = HashSet::new();
        let groups = self.sounds.values().filter_map(|sound| sound.group.as_ref());
        groups.filter(|group| seen.insert(group.without_case())).collect()
    }

    /// The names of the songs and then of the sounds, which share one set of names.
    pub fn song_and_sound_names(&self) -> impl Iterator<Item = &Name> {
        self.songs.keys().chain(self.sounds.keys())
    }
}
