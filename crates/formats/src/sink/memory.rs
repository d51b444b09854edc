//! A sink that keeps its files in memory.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Sink, SinkFile};

/// Files in memory. Clones share them, so a job can be given one clone and its files be read from another.
#[derive(Clone, Default)]
pub struct MemorySink {
    files: Arc<Mutex<BTreeMap<PathBuf, Vec<u8>>>>,
}

impl MemorySink {
    /// The paths of the files that have been committed, in sorted order.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.files().keys().cloned().collect()
    }

    /// Hands over all the files, and keeps none.
    pub fn take_files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        std::mem::take(&mut self.files())
    }

    fn files(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Vec<u8>>> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Sink for MemorySink {
    fn create(&self, path: &Path) -> io::Result<Box<dyn SinkFile>> {
        Ok(Box::new(MemoryFile { sink: self.clone(), path: path.to_owned(), bytes: Cursor::default() }))
    }

    fn create_folder(&self, _path: &Path) -> io::Result<()> {
        Ok(())
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.files().get(path).cloned().ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    fn exists(&self, path: &Path) -> bool {
        self.files().contains_key(path)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.files().remove(path).map(drop).ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    fn is_same_file(&self, first: &Path, second: &Path) -> bool {
        first == second && self.exists(first)
    }
}

struct MemoryFile {
    sink: MemorySink,
    path: PathBuf,
    bytes: Cursor<Vec<u8>>,
}

impl SinkFile for MemoryFile {
    fn commit(self: Box<Self>) -> io::Result<()> {
        self.sink.files().insert(self.path, self.bytes.into_inner());
        Ok(())
    }
}

impl Write for MemoryFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for MemoryFile {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.bytes.seek(position)
    }
}
