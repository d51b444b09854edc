//! Why a file could not be opened or saved, or a song not be compiled.

use std::io;
use std::path::PathBuf;

use keyon_design::ClipError;
use keyon_project::compile::CompileError;
use keyon_project::{Name, Project};

/// A cause that comes from another crate's reader or writer.
pub type Cause = Box<dyn std::error::Error + Send + Sync>;

/// A failure with one of the user's files. Its text starts with the file's path.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("{path}: cannot be read: {source}")]
    Read { path: PathBuf, source: io::Error },
    #[error("{path}: cannot be written: {source}")]
    Write { path: PathBuf, source: io::Error },
    #[error("{path}: cannot be made a folder: {source}")]
    CreateFolder { path: PathBuf, source: io::Error },
    #[error("{path}:{line}: {}", source.message().trim())]
    Toml { path: PathBuf, line: usize, source: Box<toml_edit::de::Error> },
    #[error("{0}")]
    Store(String),

    #[error("{path}: it has no sounds")]
    NoSounds { path: PathBuf },
    #[error("{path}: it has no instruments")]
    NoInstruments { path: PathBuf },
    #[error("{path}: cannot be matched: {source}. To play it as it is, add it as a layer")]
    Unmatchable { path: PathBuf, source: ClipError },
    /// What is in the file, or was to go into it, is at fault.
    #[error("{path}: {source}")]
    Content { path: PathBuf, source: Cause },
    #[error(transparent)]
    Format(#[from] keyon_formats::Error),
}

/// Why the project was not loaded again after its file changed.
#[derive(Debug, thiserror::Error)]
pub enum ReloadError {
    #[error("it cannot be opened: {0}")]
    Unreadable(#[from] FileError),
    #[error("it cannot be opened: it is no longer a project")]
    NotAProject,
    #[error("you have changes too; saving will ask which to keep")]
    UnsavedChanges,
    #[error("it has been cut short; saving will ask which to keep")]
    CutShort,
}

/// Why a song does not compile, with the song's name in front.
#[derive(Debug, thiserror::Error)]
#[error("{name}: {error}")]
pub struct SongCompileError {
    name: Name,
    error: Box<CompileError>,
}

impl SongCompileError {
    /// The first of the errors that compiling `project` gave.
    pub(crate) fn first_of(project: &Project, mut errors: Vec<CompileError>) -> Self {
        let error = errors.swap_remove(0);
        Self { name: project.songs.keys()[error.song].clone(), error: Box::new(error) }
    }
}
