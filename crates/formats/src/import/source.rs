//! A file that has been read, and what can be made of it: a project to edit, or a bank to play.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use keyon_bank::{BankData, Sample};
use keyon_engine::authoring::IntoBank;
use keyon_project::Project;
use keyon_project::compile::CompileError;
use keyon_project::compile::{Compiled, ConsoleLimits, compile_console_song, compile_songs};

use super::choice::{Catalogue, Choice, ChosenIndices};
use crate::error::{Error, InputError};
use crate::format::content::Content;
use crate::format::reader::InputFile;
use crate::format::{Imported, Remark, table};

/// A file of any format that Keyon reads.
pub struct SourceFile {
    /// The name under which its problems are reported.
    pub path: PathBuf,
    pub content: Content,
}

impl SourceFile {
    /// Recognises and reads a file's bytes. More than 64 MiB are refused.
    pub fn from_bytes(path: &Path, bytes: Vec<u8>) -> Result<Self, Error> {
        let content = table::read(&InputFile::new(path, &bytes)?)?;
        Ok(Self { path: path.to_owned(), content })
    }

    /// The file as a project to edit.
    pub fn import(&self) -> Result<Imported, Error> {
        match &self.content {
            Content::Project(text) => Ok(text.project.clone().into()),
            Content::Imported(imported) => Ok(Imported::clone(imported)),
            Content::Recording(recording) => {
                Ok(Imported { project: recording.project.clone(), remarks: recording.remarks.clone() })
            }
            Content::Vgs(song) => song.import().map_err(|error| Error::invalid(&self.path, error)),
            Content::Bank(_) => Err(Error::read(&self.path, InputError::BankIsNotEditable)),
        }
    }

    /// What was dropped or moved, in reading the file.
    pub fn remarks(&self) -> &[Remark] {
        match &self.content {
            Content::Imported(imported) => &imported.remarks,
            Content::Recording(recording) => &recording.remarks,
            Content::Vgs(song) => &song.warnings,
            Content::Project(_) | Content::Bank(_) => &[],
        }
    }

    /// The audio, if the file is a recording.
    pub fn recording(&self) -> Option<&Arc<Sample>> {
        match &self.content {
            Content::Recording(recording) => Some(&recording.sample),
            _ => None,
        }
    }

    /// The chosen songs and sounds, as a bank that the engine accepts.
    pub fn compile(&self, choice: Choice) -> Result<Compiled, Error> {
        self.compile_within(choice, None)
    }

    /// Does as [`Self::compile`]. With a `console`, a project's song is compiled for that, whichever module it names.
    pub fn compile_within(&self, choice: Choice, console: Option<ConsoleLimits>) -> Result<Compiled, Error> {
        let compiled = match &self.content {
            Content::Project(text) => self.compile_project(&text.project, choice, console)?,
            Content::Imported(imported) => self.compile_project(&imported.project, choice, console)?,
            Content::Recording(recording) => self.compile_project(&recording.project, choice, console)?,
            Content::Vgs(file) => {
                let bank = BankData { songs: vec![file.song.clone()], ..BankData::default() };
                self.take_from_bank(&bank, choice)?
            }
            Content::Bank(bank) => self.take_from_bank(bank, choice)?,
        };
        match compiled.bank.clone().into_bank() {
            Ok(_) => Ok(compiled),
            Err(source) => Err(Error::Unplayable { path: self.path.clone(), source }),
        }
    }

    fn compile_project(
        &self,
        project: &Project,
        choice: Choice,
        console: Option<ConsoleLimits>,
    ) -> Result<Compiled, Error> {
        let ChosenIndices { songs, sounds } = self.choose(&Catalogue::of_project(project), choice)?;
        let outcome = match console {
            Some(limits) if !songs.is_empty() => compile_console_song(project, songs.start, limits),
            _ => compile_songs(project, songs),
        };
        let compiled = outcome.map_err(|errors| self.locate(&errors))?;
        Ok(compiled.with_sounds(project, sounds))
    }

    fn take_from_bank(&self, bank: &BankData, choice: Choice) -> Result<Compiled, Error> {
        let ChosenIndices { songs, sounds } = self.choose(&Catalogue::of_bank(bank), choice)?;
        let instruments = if songs.is_empty() { Vec::new() } else { bank.instruments.clone() };
        let songs = bank.songs[songs].to_vec();
        let sounds = bank.sounds[sounds].to_vec();
        Ok(BankData { instruments, songs, sounds, ..*bank }.into())
    }

    fn choose(&self, catalogue: &Catalogue, choice: Choice) -> Result<ChosenIndices, Error> {
        catalogue.choose(choice).map_err(|source| Error::Choice { path: self.path.clone(), source })
    }

    /// Gives each error its line, if the file is a project's text. Otherwise only the first is told.
    fn locate(&self, errors: &[CompileError]) -> Error {
        let Content::Project(text) = &self.content else { return Error::compile(&self.path, &errors[0]) };
        let problems: Vec<_> = errors.iter().map(|error| error.problem(&text.project)).collect();
        Error::at_lines(&self.path, text.text(), text.locate(&problems))
    }
}
