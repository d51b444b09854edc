//! Why a command fails. The text of each error is what the user is told.

use std::io;
use std::path::PathBuf;

use keyon_bank::limits::SOUNDS;
use keyon_design::ClipError;
use keyon_project::file::WriteError;

#[cfg(feature = "editor")]
use keyon_session::platform::sound::DeviceError;

#[cfg(feature = "editor")]
use crate::ui::desktop::StartError;

/// The failure of any command.
#[derive(Debug, thiserror::Error)]
pub enum CliError {
    /// The arguments do not go together.
    #[error(transparent)]
    Usage(clap::Error),
    #[error(transparent)]
    Formats(#[from] keyon_formats::Error),
    #[error("{path}: cannot be read: {source}")]
    Read { path: PathBuf, source: io::Error },
    #[error("{path}: an import cannot replace its own input")]
    ImportReplacesInput { path: PathBuf },
    /// What was imported from `path` cannot be put into a project's text.
    #[error("{path}: {source}")]
    Unsaveable { path: PathBuf, source: Box<WriteError> },
    #[error("{path}: only a recording can be matched: WAV, AIFF, FLAC or Ogg Vorbis")]
    NoRecording { path: PathBuf },
    #[error("{path}: cannot be matched: {source}")]
    Match { path: PathBuf, source: ClipError },
    #[error("{count} sounds are asked for; a project holds {SOUNDS}")]
    TooManySounds { count: usize },
    #[error("cannot write the list: {0}")]
    WriteList(#[source] io::Error),
    #[cfg(feature = "editor")]
    #[error("{path}: cannot be played: {source}")]
    OpenDevice { path: PathBuf, source: DeviceError },
    #[cfg(feature = "editor")]
    #[error("{path}: the sound device was lost")]
    DeviceLost { path: PathBuf },
    #[cfg(feature = "editor")]
    #[error(transparent)]
    Editor(#[from] StartError),
    #[cfg(not(feature = "editor"))]
    #[error("this build has no window and no sound; build it with the `editor` feature")]
    NoEditor,
}
