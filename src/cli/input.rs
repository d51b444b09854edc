//! The file that a command works on: the arguments that name it, reading it, and remarks on it.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use clap::Args;
use keyon_bank::BankData;
use keyon_formats::import::{Choice, SourceFile};

use super::error::CliError;
use crate::platform::desktop::files;

// A file, and perhaps one song or sound in it. (Clap would show a doc comment here as a command's help.)
#[derive(Args)]
pub struct InputArguments {
    /// A project (.keyon), a bank (.kob), a module, a FamiTracker song, MIDI, MML, a VGS song, an sfxr sound or a recording
    pub file: PathBuf,
    /// Which song [default: the first, or else the first sound; a .kob export gets all]
    #[arg(long, value_name = "NAME")]
    song: Option<String>,
    /// Which sound
    #[arg(long, value_name = "NAME", conflicts_with = "song")]
    pub sound: Option<String>,
}

impl InputArguments {
    /// The song or the sound that the arguments name, if they name one.
    pub fn choice(&self) -> Option<Choice<'_>> {
        match (&self.song, &self.sound) {
            (Some(song), _) => Some(Choice::Song(song)),
            (None, Some(sound)) => Some(Choice::Sound(sound)),
            (None, None) => None,
        }
    }

    /// A bank of the one song or sound that is named, or else of the file's first.
    pub fn compile_one(&self) -> Result<BankData, CliError> {
        let choice = self.choice().unwrap_or(Choice::First);
        let source = open(&self.file)?;
        print_remarks(&self.file, source.remarks());
        Ok(source.compile(choice)?.bank)
    }
}

pub fn open(path: &Path) -> Result<SourceFile, CliError> {
    let bytes = files::read(path).map_err(|source| CliError::Read { path: path.to_owned(), source })?;
    Ok(SourceFile::from_bytes(path, bytes)?)
}

pub fn print_remarks(path: &Path, remarks: &[impl Display]) {
    for remark in remarks {
        eprintln!("{}: {remark}", path.display());
    }
}
