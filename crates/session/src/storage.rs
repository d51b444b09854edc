//! Reads and writes the user's files through the platform's [`Storage`], with errors that name the file.

use std::path::{Path, PathBuf};

use keyon_formats::format::{Imported, InputFile};
use keyon_formats::import::{Content, SourceFile};
use keyon_project::file::ProjectText;
use serde::de::DeserializeOwned;

use crate::error::FileError;
use crate::platform::storage::{Checksum, Storage};

pub fn read(storage: &dyn Storage, path: &Path) -> Result<Vec<u8>, FileError> {
    storage.read(path).map_err(|source| FileError::Read { path: path.to_owned(), source })
}

pub fn write(storage: &dyn Storage, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    storage.write(path, bytes).map_err(|source| FileError::Write { path: path.to_owned(), source })
}

pub fn read_toml<T: DeserializeOwned>(storage: &dyn Storage, path: &Path) -> Result<T, FileError> {
    let bytes = read(storage, path)?;
    let text = InputFile::new(path, &bytes)?.text()?;
    parse_toml(path, &text)
}

/// Reads TOML text. `path` only names it in an error.
pub fn parse_toml<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T, FileError> {
    toml_edit::de::from_str(text).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        let lines_before = text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        FileError::Toml { path: path.to_owned(), line: lines_before + 1, source: Box::new(error) }
    })
}

/// A file that has been read and can be edited: a project, or an import.
pub struct Opened {
    pub(crate) path: PathBuf,
    pub(crate) imported: Imported,
    pub(crate) checksum: Checksum,
    /// The file's text, if it is a project.
    pub(crate) text: Option<ProjectText>,
}

impl Opened {
    pub fn read(storage: &dyn Storage, path: &Path) -> Result<Self, FileError> {
        let bytes = read(storage, path)?;
        let checksum = Checksum::of(&bytes);
        let source = SourceFile::from_bytes(path, bytes)?;
        let imported = source.import()?;
        let text = match source.content {
            Content::Project(text) => Some(*text),
            _ => None,
        };
        Ok(Self { path: storage.absolute(path), imported, checksum, text })
    }
}
