//! The document that a composer works on, and its text format.

#![forbid(unsafe_code)]

mod build;
mod cell;
pub mod compile;
pub mod console;
mod effect;
pub mod file;
mod instrument;
pub mod macro_text;
mod name;
mod note;
pub mod presets;
mod problem;
mod song;
mod sound;
mod timing;
mod validate;

use std::sync::Arc;

use indexmap::IndexMap;
use keyon_bank::{Equalizer, Generator, Sample, SoundBus, Table};

pub use build::{BuildFormat, BuildSettings};
pub use cell::{Cell, EFFECT_COLUMNS};
pub use effect::{Effect, EffectKind};
pub use instrument::{Instrument, MidiPatch};
pub use name::Name;
pub use note::{Key, Note};
pub use problem::{Place, Problem};
pub use song::{Channel, Entry, Follow, Pattern, PatternColor, PositionSettings, Section, Song};
pub use sound::{Curves, Sound, SoundLayer, rounded};

pub const BUILT_IN_WAVES: [(&str, Generator); 6] = [
    ("square", Generator::Table(Table::Square)),
    ("triangle", Generator::Table(Table::Triangle)),
    ("saw", Generator::Table(Table::Saw)),
    ("sine", Generator::Table(Table::Sine)),
    ("noise", Generator::Noise),
    ("metallic", Generator::Table(Table::Metallic)),
];

/// Cheap to clone, as the large parts are shared; undo keeps whole versions.
#[derive(Clone, Debug, Default)]
pub struct Project {
    pub title: String,
    pub equalizer: Equalizer,
    /// The steps of one cycle.
    pub waves: IndexMap<Name, Arc<[i8]>>,
    pub samples: IndexMap<Name, Arc<Sample>>,
    pub instruments: IndexMap<Name, Arc<Instrument>>,
    pub songs: IndexMap<Name, Arc<Song>>,
    pub sounds: IndexMap<Name, Arc<Sound>>,
    pub sound_bus: SoundBus,
    pub build: BuildSettings,
}

/// The order of the things in a project counts, which `IndexMap`'s own `==` would ignore.
impl PartialEq for Project {
    fn eq(&self, other: &Self) -> bool {
        let Self { title, equalizer, waves, samples, instruments, songs, sounds, sound_bus, build } = self;
        *title == other.title
            && *equalizer == other.equalizer
            && waves.as_slice() == other.waves.as_slice()
            && samples.as_slice() == other.samples.as_slice()
            && instruments.as_slice() == other.instruments.as_slice()
            && songs.as_slice() == other.songs.as_slice()
            && sounds.as_slice() == other.sounds.as_slice()
            && *sound_bus == other.sound_bus
            && *build == other.build
    }
}

impl Project {
    /// A built-in wave, a drawn wave or a sample: they share one set of names.
    pub fn wave(&self, name: &Name) -> Option<Generator> {
        let built_in = BUILT_IN_WAVES.into_iter().find(|(other, _)| *other == name.as_str()).map(|(_, wave)| wave);
        built_in
            .or_else(|| self.waves.get(name).cloned().map(Table::Drawn).map(Generator::Table))
            .or_else(|| self.samples.get(name).cloned().map(Generator::Sample))
    }

    /// Songs and sounds share one set of names.
    pub fn song_and_sound_names(&self) -> impl Iterator<Item = &Name> {
        self.songs.keys().chain(self.sounds.keys())
    }

    pub fn wave_names(&self) -> impl Iterator<Item = Name> {
        let built_in = BUILT_IN_WAVES.into_iter().map(|(name, _)| Name::from_any(name));
        built_in.chain(self.waves.keys().chain(self.samples.keys()).cloned())
    }
}
