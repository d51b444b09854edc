//! Any file that Keyon can play, known by its content.

pub(crate) mod score;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use keyon_bank::{BankData, GAIN, Sample, decode};
use keyon_engine::authoring::IntoBank;

use crate::error::Failure;
use crate::files;
use crate::format::vgs::VgsSong;
use crate::format::{Imported, midi, recording, sfxr};
use keyon_project::compile::{CompileError, Compiled, Room, compile, compile_for_console};
use keyon_project::file::ProjectText;
use keyon_project::{Instrument, Name, Project, Sound};

pub struct Source {
    pub path: PathBuf,
    pub content: Content,
}

pub enum Content {
    Project(Box<ProjectText>),
    /// From another program's file.
    Imported(Box<Imported>),
    /// It plays from its own records, and becomes a project only to be edited.
    Vgs(VgsSong),
    Bank(BankData),
}

/// Which of a file's songs and sounds are wanted.
#[derive(Clone, Copy, PartialEq)]
pub enum Choice<'a> {
    All,
    /// The first song, or else the first sound.
    First,
    Song(&'a str),
    Sound(&'a str),
    FirstSound,
    EverySound,
}

/// A recording as a sample, with an instrument and a sound that play it.
fn project_of_recording(name: &Name, sample: Sample) -> Project {
    let wave = name.made_unique(&Project::default().wave_names().collect::<Vec<_>>());
    let mut sound = Sound::of(vec![Sound::sample_layer(wave.clone(), &sample)]);
    // This much undoes the headroom that a voice leaves.
    sound.playback.gain_db = GAIN.max;
    Project {
        instruments: [(name.clone(), Instrument::of(keyon_bank::Voice::new(wave.clone())).into())].into(),
        sounds: [(name.clone(), sound.into())].into(),
        samples: [(wave, sample.into())].into(),
        ..Project::default()
    }
}

impl Content {
    fn read(path: &Path, bytes: Vec<u8>) -> Result<Self, Failure> {
        let (extension, name) = (files::extension(path), Name::from_any(&files::stem(path)));
        let imported = |project| Self::Imported(Box::new(Imported { project, remarks: Vec::new() }));
        let is_named_recording = recording::EXTENSIONS.contains(&extension.as_str());
        Ok(if keyon_bank::has_signature(&bytes) {
            Self::Bank(decode(&bytes).map_err(|error| Failure::in_file(path, error))?)
        } else if midi::has_signature(&bytes) {
            Self::Imported(midi::import(name.as_str(), &bytes).map_err(|cause| Failure::in_file(path, cause))?.into())
        } else if recording::has_signature(&bytes) {
            imported(project_of_recording(&name, recording::from_bytes(path, bytes)?))
        } else if let Some(song) = VgsSong::read(path, &bytes)? {
            Self::Vgs(song)
        } else if extension == "kob" || midi::EXTENSIONS.contains(&extension.as_str()) {
            let kind = if extension == "kob" { "a Keyon bank" } else { "a MIDI file" };
            return Err(Failure::in_file(path, format!("it is not {kind}")));
        } else if is_named_recording {
            imported(project_of_recording(&name, recording::from_bytes(path, bytes)?))
        } else if let Some(sound) = sfxr::read_file(path, &bytes)? {
            imported(Project { sounds: [(name, sound.into())].into(), ..Project::default() })
        } else {
            let text = ProjectText::parse(&files::text(path, &bytes)?);
            Self::Project(Box::new(text.map_err(|problems| Failure::at_lines(path, &problems))?))
        })
    }
}

impl Source {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        Self::from_bytes(path, files::read(path)?)
    }

    pub fn from_bytes(path: &Path, bytes: Vec<u8>) -> Result<Self, Failure> {
        Ok(Self { path: path.to_owned(), content: Content::read(path, bytes)? })
    }

    /// What there is to edit.
    pub fn import(&self) -> Result<Imported, Failure> {
        match &self.content {
            Content::Project(text) => Ok(Imported { project: text.project.clone(), remarks: Vec::new() }),
            Content::Imported(imported) => Ok(Imported::clone(imported)),
            Content::Vgs(song) => song.import().map_err(|cause| Failure::in_file(&self.path, cause)),
            Content::Bank(_) => {
                Err(Failure::in_file(&self.path, "a bank has no grid to edit; open its project, or use `keyon play`"))
            }
        }
    }

    /// What its import dropped or moved, if it plays from one.
    pub fn remarks(&self) -> &[String] {
        if let Content::Imported(imported) = &self.content { &imported.remarks } else { &[] }
    }

    /// If the file is just that.
    pub fn recording(&self) -> Option<&Arc<Sample>> {
        if let Content::Imported(imported) = &self.content { imported.project.samples.values().next() } else { None }
    }

    /// What is wanted, as a bank that the engine accepts.
    pub fn compile(&self, wanted: Choice) -> Result<Compiled, Failure> {
        self.compile_within(wanted, None)
    }

    /// With a `console`, a project's song is compiled for that, whichever module it is written for.
    pub fn compile_within(&self, wanted: Choice, console: Option<Room>) -> Result<Compiled, Failure> {
        let [songs, sounds] = self.indices(wanted).map_err(|cause| Failure::in_file(&self.path, cause))?;
        let of_project = |project: &Project| {
            let compiled = match console.filter(|_| !songs.is_empty()) {
                Some(room) => compile_for_console(project, songs.start, room),
                None => compile(project, songs.clone()),
            };
            compiled.map(|it| it.with_sounds(project, sounds.clone())).map_err(|faults| self.failure(&faults))
        };
        let compiled = match &self.content {
            Content::Project(text) => of_project(&text.project)?,
            Content::Imported(imported) => of_project(&imported.project)?,
            Content::Vgs(file) => BankData { songs: vec![file.song.clone()], ..BankData::default() }.into(),
            Content::Bank(bank) => {
                let instruments = if songs.is_empty() { Vec::new() } else { bank.instruments.clone() };
                BankData {
                    songs: bank.songs[songs].to_vec(),
                    sounds: bank.sounds[sounds].to_vec(),
                    instruments,
                    ..*bank
                }
                .into()
            }
        };
        compiled.bank.clone().into_bank().map_err(|error| Failure::in_file(&self.path, error))?;
        Ok(compiled)
    }

    fn failure(&self, faults: &[CompileError]) -> Failure {
        let Content::Project(text) = &self.content else { return Failure::in_file(&self.path, &faults[0]) };
        let problems: Vec<_> = faults.iter().map(|fault| fault.problem(&text.project)).collect();
        Failure::at_lines(&self.path, &text.locate(&problems))
    }

    /// Of the songs, and of the sounds.
    fn names(&self) -> [Vec<&str>; 2] {
        fn of(project: &Project) -> [Vec<&str>; 2] {
            [project.songs.keys().map(Name::as_str).collect(), project.sounds.keys().map(Name::as_str).collect()]
        }
        match &self.content {
            Content::Project(text) => of(&text.project),
            Content::Imported(imported) => of(&imported.project),
            Content::Vgs(file) => [vec![&file.song.name], Vec::new()],
            Content::Bank(bank) => [
                bank.songs.iter().map(|song| song.name.as_str()).collect(),
                bank.sounds.iter().map(|sound| sound.name.as_str()).collect(),
            ],
        }
    }

    fn indices(&self, wanted: Choice) -> Result<[Range<usize>; 2], String> {
        let [songs, sounds] = self.names();
        match wanted {
            Choice::All => Ok([0..songs.len(), 0..sounds.len()]),
            Choice::First if !songs.is_empty() => Ok([0..1, 0..0]),
            Choice::First if sounds.is_empty() => Err("it has no songs or sounds, and so no notes".into()),
            Choice::FirstSound | Choice::EverySound if sounds.is_empty() => Err("it has no sounds".into()),
            Choice::First | Choice::FirstSound => Ok([0..0, 0..1]),
            Choice::EverySound => Ok([0..0, 0..sounds.len()]),
            Choice::Song(name) => find(name, ("song", &songs), ("sound", &sounds)).map(|song| [song, 0..0]),
            Choice::Sound(name) => find(name, ("sound", &sounds), ("song", &songs)).map(|sound| [0..0, sound]),
        }
    }
}

fn find(
    name: &str,
    (kind, names): (&str, &[&str]),
    (other_kind, others): (&str, &[&str]),
) -> Result<Range<usize>, String> {
    let is_meant = |other: &&str| Name::from_any(other).folded() == Name::from_any(name).folded();
    match names.iter().position(is_meant) {
        Some(index) => Ok(index..index + 1),
        None if others.iter().any(is_meant) => Err(format!("`{name}` is a {other_kind}; use --{other_kind}")),
        None if names.is_empty() => Err(format!("there is no {kind} `{name}`; it has no {kind}s")),
        None => Err(format!("there is no {kind} `{name}`; it has {}", names.join(", "))),
    }
}
