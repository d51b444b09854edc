//! Any file that Keyon can play, known by its content.

use std::path::{Path, PathBuf};

use keyon_engine::authoring::{BankData, decode};

use crate::compile::{Compiled, compile};
use crate::failure::Failure;
use crate::files;
use crate::project::Name;
use crate::project::file::ProjectText;

pub struct Source {
    pub path: PathBuf,
    pub content: Content,
}

pub enum Content {
    Project(Box<ProjectText>),
    Bank(BankData),
}

/// Which of a file's songs are wanted.
#[derive(Clone, Copy)]
pub enum Songs<'a> {
    All,
    First,
    Named(&'a str),
}

impl Source {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        let bytes = files::read(path)?;
        let content = if BankData::has_signature(&bytes) || files::extension(path) == "kob" {
            Content::Bank(decode(&bytes).map_err(|error| Failure::in_file(path, error))?)
        } else {
            let text = ProjectText::parse(&files::text(path, &bytes)?);
            Content::Project(Box::new(text.map_err(|problems| Failure::at_lines(path, &problems))?))
        };
        Ok(Self { path: path.to_owned(), content })
    }

    /// The editor opens only projects.
    #[cfg(feature = "editor")]
    pub fn open_project(path: &Path) -> Result<ProjectText, Failure> {
        match Self::open(path)?.content {
            Content::Project(text) => Ok(*text),
            Content::Bank(_) => {
                Err(Failure::in_file(path, "a bank has no grid to edit; open its project, or use `keyon play`"))
            }
        }
    }

    /// The wanted songs as a bank that the engine accepts. A `.kob` has no names for its instruments.
    pub fn compile(&self, wanted: Songs) -> Result<Compiled, Failure> {
        let indices = self.song_indices(wanted)?;
        let compiled = match &self.content {
            Content::Project(text) => compile(&text.project, indices).map_err(|faults| {
                let problems: Vec<_> = faults.iter().map(|fault| fault.problem(&text.project)).collect();
                Failure::at_lines(&self.path, &text.locate(&problems))
            })?,
            Content::Bank(bank) => {
                let songs = bank.songs[indices].to_vec();
                let bank = BankData { songs, instruments: bank.instruments.clone(), equalizer: bank.equalizer };
                Compiled { bank, instrument_names: Vec::new() }
            }
        };
        compiled.bank.clone().into_bank().map_err(|error| Failure::in_file(&self.path, error))?;
        Ok(compiled)
    }

    fn song_indices(&self, wanted: Songs) -> Result<std::ops::Range<usize>, Failure> {
        let names: Vec<_> = match &self.content {
            Content::Project(text) => text.project.songs.keys().map(|name| name.as_str()).collect(),
            Content::Bank(bank) => bank.songs.iter().map(|song| song.name.as_str()).collect(),
        };
        match wanted {
            Songs::All => Ok(0..names.len()),
            _ if names.is_empty() => Err(Failure::in_file(&self.path, "it has no songs, and so no notes")),
            Songs::First => Ok(0..1),
            Songs::Named(name) => {
                let index =
                    names.iter().position(|other| Name::from_any(other).folded() == Name::from_any(name).folded());
                let cause = || format!("there is no song `{name}`; it has {}", names.join(", "));
                index.map(|index| index..index + 1).ok_or_else(|| Failure::in_file(&self.path, cause()))
            }
        }
    }
}
