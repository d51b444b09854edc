//! Where exports put their files: the disk, memory, or whatever else a platform has.

mod memory;

use std::io::{self, Seek, Write};
use std::path::Path;
use std::sync::Arc;

pub use memory::MemorySink;

use crate::error::Error;

/// A place to which files can be written.
pub trait Sink {
    /// Begins a file. An older one at `path` stays as it is until the new one is committed.
    fn create(&self, path: &Path) -> io::Result<Box<dyn SinkFile>>;

    /// Writes a whole file, which appears whole or not at all.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut file = self.create(path)?;
        file.write_all(bytes)?;
        file.commit()
    }

    /// Makes a folder and those above it, as far as they are missing.
    fn create_folder(&self, path: &Path) -> io::Result<()>;

    /// Reads a whole file. It may stop once it is past [`keyon_bank::limits::FILE_BYTES`].
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    fn exists(&self, path: &Path) -> bool;

    fn remove(&self, path: &Path) -> io::Result<()>;

    /// Whether two paths lead to one file that exists.
    fn is_same_file(&self, first: &Path, second: &Path) -> bool;
}

impl<S: Sink + ?Sized> Sink for Arc<S> {
    fn create(&self, path: &Path) -> io::Result<Box<dyn SinkFile>> {
        self.as_ref().create(path)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.as_ref().write(path, bytes)
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        self.as_ref().create_folder(path)
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.as_ref().read(path)
    }

    fn exists(&self, path: &Path) -> bool {
        self.as_ref().exists(path)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.as_ref().remove(path)
    }

    fn is_same_file(&self, first: &Path, second: &Path) -> bool {
        self.as_ref().is_same_file(first, second)
    }
}

/// A file that is being written. It appears whole when it is committed, and leaves nothing if it is dropped.
pub trait SinkFile: Write + Seek {
    fn commit(self: Box<Self>) -> io::Result<()>;
}

/// Writes a whole file, with an error that names it.
pub(crate) fn write_file(sink: &dyn Sink, path: &Path, bytes: &[u8]) -> Result<(), Error> {
    sink.write(path, bytes).map_err(|error| Error::write(path, error))
}

/// Makes the folder in which the file at `path` is to be.
pub(crate) fn create_folder_of(sink: &dyn Sink, path: &Path) -> Result<(), Error> {
    let folder = path.parent().unwrap_or(path);
    sink.create_folder(folder).map_err(|source| Error::CreateFolder { path: folder.to_owned(), source })
}

/// Writes a file, and its folder, unless it has these bytes already. So no game's build or reload is set off in vain.
pub(crate) fn write_if_changed(sink: &dyn Sink, path: &Path, bytes: &[u8]) -> Result<(), Error> {
    create_folder_of(sink, path)?;
    let is_unchanged = sink.read(path).is_ok_and(|old| old == bytes);
    if is_unchanged { Ok(()) } else { write_file(sink, path, bytes) }
}
