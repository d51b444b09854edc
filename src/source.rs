//! Any file that Keyon can play, known by its content.

use std::ops::Range;
use std::path::{Path, PathBuf};

use keyon_engine::authoring::{BankData, decode};

use crate::compile::compile;
use crate::failure::Failure;
use crate::files;
use crate::formats::sfxr;
use crate::project::file::ProjectText;
use crate::project::{Name, Project};

pub struct Source {
    pub path: PathBuf,
    pub content: Content,
}

pub enum Content {
    Project(Box<ProjectText>),
    /// From another program's file.
    Imported(Box<Project>),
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

impl Source {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        let bytes = files::read(path)?;
        let content = if BankData::has_signature(&bytes) || files::extension(path) == "kob" {
            Content::Bank(decode(&bytes).map_err(|error| Failure::in_file(path, error))?)
        } else if let Some(sound) = sfxr::read_file(path, &bytes)? {
            let sounds = [(Name::from_any(&files::stem(path)), sound.into())].into();
            Content::Imported(Box::new(Project { sounds, ..Project::default() }))
        } else {
            let text = ProjectText::parse(&files::text(path, &bytes)?);
            Content::Project(Box::new(text.map_err(|problems| Failure::at_lines(path, &problems))?))
        };
        Ok(Self { path: path.to_owned(), content })
    }

    /// What there is to edit.
    pub fn project(&self) -> Result<&Project, Failure> {
        match &self.content {
            Content::Project(text) => Ok(&text.project),
            Content::Imported(project) => Ok(project),
            Content::Bank(_) => {
                Err(Failure::in_file(&self.path, "a bank has no grid to edit; open its project, or use `keyon play`"))
            }
        }
    }

    /// What is wanted, as a bank that the engine accepts.
    pub fn compile(&self, wanted: Choice) -> Result<BankData, Failure> {
        let [songs, sounds] = self.indices(wanted).map_err(|cause| Failure::in_file(&self.path, cause))?;
        let bank = if let Content::Bank(bank) = &self.content {
            let instruments = if songs.is_empty() { Vec::new() } else { bank.instruments.clone() };
            BankData { songs: bank.songs[songs].to_vec(), sounds: bank.sounds[sounds].to_vec(), instruments, ..*bank }
        } else {
            let project = self.project()?;
            let compiled = compile(project, songs).map_err(|faults| match &self.content {
                Content::Project(text) => {
                    let problems: Vec<_> = faults.iter().map(|fault| fault.problem(project)).collect();
                    Failure::at_lines(&self.path, &text.locate(&problems))
                }
                _ => Failure::in_file(&self.path, &faults[0]),
            })?;
            compiled.with_sounds(project, sounds).bank
        };
        bank.clone().into_bank().map_err(|error| Failure::in_file(&self.path, error))?;
        Ok(bank)
    }

    /// Of the songs, and of the sounds.
    fn names(&self) -> [Vec<&str>; 2] {
        fn of(project: &Project) -> [Vec<&str>; 2] {
            [project.songs.keys().map(Name::as_str).collect(), project.sounds.keys().map(Name::as_str).collect()]
        }
        match &self.content {
            Content::Project(text) => of(&text.project),
            Content::Imported(project) => of(project),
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
