//! The keys at the top of the file.

use std::sync::Arc;

use indexmap::IndexMap;
use keyon_bank::{Ducking, Equalizer, GameMix, SoundBus, limits};
use serde::{Deserialize, Serialize};

use super::group::Group;
use super::numbers::{Whole, read_count, write_count};
use super::samples::{SampleFile, WaveFile};
use super::songs::SongFile;
use super::sounds::SoundFile;
use super::spellings::{AnyCase, Spellings};
use super::voices::{InstrumentContext, InstrumentFile};
use super::{ReadProblems, is_default, own_waves};
use crate::build::{BuildEngine, BuildFormat, BuildLoop, BuildSettings};
use crate::file::error::ReadError;
use crate::file::format::FORMAT_VERSION;
use crate::name::Name;
use crate::problem::{Place, Problem};
use crate::project::Project;

/// The keys of a whole file.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProjectFile {
    format: Whole<usize>,
    #[serde(default, skip_serializing_if = "is_default")]
    title: String,
    #[serde(default, skip_serializing_if = "is_default")]
    artist: String,
    #[serde(default, skip_serializing_if = "is_default")]
    equalizer: Group<Equalizer>,
    #[serde(default, skip_serializing_if = "is_default")]
    sound_bus: Group<SoundBus>,
    #[serde(default, skip_serializing_if = "is_default")]
    game: GameFile,
    #[serde(default, skip_serializing_if = "is_default")]
    build: BuildFile,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    waves: IndexMap<Name, WaveFile>,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    instruments: IndexMap<Name, InstrumentFile>,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    songs: IndexMap<Name, SongFile>,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    sounds: IndexMap<Name, SoundFile>,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    samples: IndexMap<Name, SampleFile>,
}

impl ProjectFile {
    pub fn of(project: &Project) -> Self {
        Self {
            format: Whole(FORMAT_VERSION),
            title: project.title.clone(),
            artist: project.artist.clone(),
            equalizer: Group(project.equalizer),
            sound_bus: Group(project.sound_bus),
            game: GameFile { limiter: project.game.has_limiter, ducking: Group(project.game.ducking) },
            build: BuildFile::of(&project.build),
            waves: write_each(&project.waves, WaveFile::of),
            instruments: write_each(&project.instruments, InstrumentFile::of),
            songs: write_each(&project.songs, SongFile::of),
            sounds: write_each(&project.sounds, SoundFile::of),
            samples: write_each(&project.samples, SampleFile::of),
        }
    }

    /// Reads and validates the project. Each kind of thing is read after the kinds that it refers to.
    pub fn into_project(self) -> Result<Project, Vec<Problem<ReadError>>> {
        if self.songs.values().flat_map(SongFile::pattern_lines).nth(limits::RECORDS).is_some() {
            return Err(vec![Place::default().key("songs").problem(ReadError::TooManyPatternLines)]);
        }

        let mut problems = ReadProblems::new();
        let mut project = Project {
            title: self.title,
            artist: self.artist,
            equalizer: self.equalizer.0,
            sound_bus: self.sound_bus.0,
            game: GameMix { has_limiter: self.game.limiter, ducking: self.game.ducking.0 },
            build: self.build.into_settings(),

            ..Project::default()
        };

        let renames = own_waves::renames(self.waves.keys().chain(self.samples.keys()));
        for (name, file) in self.waves {
            project.waves.insert(own_waves::renamed(name, &renames), file.into_steps().into());
        }
        for (name, file) in self.samples {
            let sample = file.into_sample(&Place::of("samples", &name)).map_err(|problem| vec![problem])?;
            project.samples.insert(own_waves::renamed(name, &renames), Arc::new(sample));
        }

        let mut waves = Spellings::of(project.wave_names());
        for (old, new) in renames {
            waves.add(&old, new);
        }
        project.sounds = read_each("sounds", self.sounds, |file, place| file.into_sound(&waves, place, &mut problems));

        let sounds = Spellings::of(project.sounds.keys().cloned());
        let instruments = Spellings::of(self.instruments.keys().cloned());
        let names = InstrumentContext { waves: &waves, sounds: &sounds, instruments: &instruments };
        project.instruments = read_each("instruments", self.instruments, |file, place| {
            file.into_instrument(&names, place, &mut problems)
        });

        project.songs =
            read_each("songs", self.songs, |file, place| file.into_song(&instruments, place, &mut problems));

        for broken_rule in project.validate().err().unwrap_or_default() {
            problems.add(broken_rule.place, broken_rule.cause);
        }
        let problems = problems.into_vec();
        if problems.is_empty() { Ok(project) } else { Err(problems) }
    }
}

fn write_each<T: ?Sized, File>(things: &IndexMap<Name, Arc<T>>, write: fn(&T) -> File) -> IndexMap<Name, File> {
    things.iter().map(|(name, thing)| (name.clone(), write(thing))).collect()
}

fn read_each<File, Read: Into<Arc<T>>, T: ?Sized>(
    collection: &str,
    files: IndexMap<Name, File>,
    mut read: impl FnMut(File, &Place) -> Read,
) -> IndexMap<Name, Arc<T>> {
    let mut things = IndexMap::new();
    for (name, file) in files {
        let thing = read(file, &Place::of(collection, &name));
        things.insert(name, thing.into());
    }
    things
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `limiter` or `ducking`")]
struct GameFile {
    #[serde(default, skip_serializing_if = "is_default")]
    limiter: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    ducking: Group<Ducking>,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with keys such as `folder`, `formats` and `rate`")]
struct BuildFile {
    folder: Option<String>,
    formats: Option<Vec<AnyCase<BuildFormat>>>,
    rate: Option<Whole<usize>>,
    r#for: Option<AnyCase<BuildEngine>>,
    r#loop: Option<AnyCase<BuildLoop>>,
    #[serde(default, skip_serializing_if = "is_default")]
    sections: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    layers: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    clean: bool,
}

impl BuildFile {
    fn of(settings: &BuildSettings) -> Self {
        let defaults = BuildSettings::default();
        Self {
            folder: (settings.folder != defaults.folder).then(|| settings.folder.clone()),
            formats: (settings.formats != defaults.formats)
                .then(|| settings.formats.iter().copied().map(AnyCase).collect()),
            rate: write_count(settings.rate_hz, BuildSettings::RATE),
            r#for: settings.engine.map(AnyCase),
            r#loop: settings.loop_part.map(AnyCase),
            sections: settings.has_sections,
            layers: settings.has_layers,
            clean: settings.cleans,
        }
    }

    fn into_settings(self) -> BuildSettings {
        let defaults = BuildSettings::default();
        BuildSettings {
            folder: self.folder.unwrap_or(defaults.folder),
            formats: self.formats.map_or(defaults.formats, |formats| formats.iter().map(|format| format.0).collect()),
            rate_hz: read_count(self.rate, BuildSettings::RATE),
            engine: self.r#for.map(|engine| engine.0),
            loop_part: self.r#loop.map(|part| part.0),
            has_sections: self.sections,
            has_layers: self.layers,
            cleans: self.clean,
        }
    }
}
