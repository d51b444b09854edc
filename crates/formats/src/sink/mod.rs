//! Where exports put their files: the disk, memory, or whatever else a platform has.

mod memory;

use std::io::{self, Seek, Write};
use std::path::Path;

pub use memory::MemorySink;

use crate::error::Error;

/// A place to which files can be written.
pub trait Sink {
    /// Begins a file. An older one at `path` stays as it is until the new one is committed.
    fn create(&self, path: &Path) -> io::Result<Box<dyn SinkFile>>;

    /// Makes a folder and those above it, as far as they are missing.
    fn create_folder(&self, path: &Path) -> io::Result<()>;

    /// Reads a file back, so that a build can leave it alone if it would not change.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    fn exists(&self, path: &Path) -> bool;

    /// Whether two paths lead to one file that exists.
    fn is_same_file(&self, first: &Path, second: &Path) -> bool;
}

/// A file that is being written. It appears whole when it is committed, and leaves nothing if it is dropped.
pub trait SinkFile: Write + Seek {
    fn commit(self: Box<Self>) -> io::Result<()>;
}

/// Writes a whole file at once.
pub(crate) fn write_file(sink: &dyn Sink, path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let write = || {
        let mut file = sink.create(path)?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().map_err(|error| Error::write(path, error))
}

/// Makes the folder in which the file at `path` is to be.
pub(crate) fn create_folder_of(sink: &dyn Sink, path: &Path) -> Result<(), Error> {
    let folder = path.parent().unwrap_or(path);
    sink.create_folder(folder).map_err(|source| Error::CreateFolder { path: folder.to_owned(), source })
}
