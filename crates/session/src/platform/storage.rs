//! The place where the user's files are.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use keyon_formats::Sink;
use serde::{Deserialize, Serialize};

/// A [`Sink`] that can be handed to a job on any thread.
pub type SharedSink = Arc<dyn Sink + Send + Sync>;

/// The user's files, and what an editor needs to know about them beyond reading and writing.
pub trait Storage {
    /// The files themselves.
    fn sink(&self) -> SharedSink;

    /// The path in a form that does not depend on the working folder.
    fn absolute(&self, path: &Path) -> PathBuf;

    /// The folder to offer when no file has been opened yet.
    fn working_folder(&self) -> PathBuf;

    /// The folder that `~` stands for.
    fn home_folder(&self) -> Option<PathBuf>;

    /// Watches a file for as long as the result lives.
    fn watch(&self, path: &Path) -> Box<dyn FileWatch>;

    /// Whether what is written is handed to the user as a download, and so cannot be found again.
    fn makes_downloads(&self) -> bool {
        false
    }

    /// Says that an export has written its last file, or has ended without all of them.
    fn end_export(&self, _is_complete: bool) {}

    /// A shorthand for [`Sink::read`].
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.sink().read(path)
    }

    /// A shorthand for [`Sink::write`].
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.sink().write(path, bytes)
    }

    /// A shorthand for [`Sink::exists`].
    fn exists(&self, path: &Path) -> bool {
        self.sink().exists(path)
    }
}

/// Notices that another program has written, moved or deleted a file.
pub trait FileWatch {
    /// Whether the file may have changed since the last call. The first call says yes.
    fn take_change(&mut self) -> bool;
}

/// Tells one version of a file from another.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checksum(u32);

impl Checksum {
    pub fn of(bytes: &[u8]) -> Self {
        Self(crc32fast::hash(bytes))
    }
}
