//! The place where the user's files are.

use std::io;
use std::path::{Path, PathBuf};

use keyon_formats::{Sink, SinkFile};
use serde::{Deserialize, Serialize};

/// Files by their paths.
pub trait Storage {
    /// Reads a whole file. It may stop once it is past [`keyon_bank::limits::FILE_BYTES`].
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// Writes a file that appears whole or not at all.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// Makes a folder and any that are missing above it.
    fn create_folder(&self, path: &Path) -> io::Result<()>;

    fn exists(&self, path: &Path) -> bool;

    /// Whether two paths lead to one existing file.
    fn is_same_file(&self, first: &Path, second: &Path) -> bool;

    /// The path in a form that does not depend on the working folder.
    fn absolute(&self, path: &Path) -> PathBuf;

    /// The folder to offer when no file has been opened yet.
    fn working_folder(&self) -> PathBuf;

    /// The folder that `~` stands for.
    fn home_folder(&self) -> Option<PathBuf>;

    /// The same files, for an export to write to from wherever it runs.
    fn sink(&self) -> BoxedSink;

    /// Watches a file for as long as the result lives.
    fn watch(&self, path: &Path) -> Box<dyn FileWatch>;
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

// SHIM: use `Box<dyn Sink + Send>`, once that is a `Sink`.
pub struct BoxedSink(pub Box<dyn Sink + Send>);

impl Sink for BoxedSink {
    fn create(&self, path: &Path) -> io::Result<Box<dyn SinkFile>> {
        self.0.create(path)
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        self.0.create_folder(path)
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0.read(path)
    }

    fn exists(&self, path: &Path) -> bool {
        self.0.exists(path)
    }

    fn is_same_file(&self, first: &Path, second: &Path) -> bool {
        self.0.is_same_file(first, second)
    }
}
