//! Reads and writes files on the disk.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::Path;

use keyon_bank::limits::FILE_BYTES;
use keyon_formats::{Sink, SinkFile};

#[cfg(target_os = "linux")]
use atomic_write_file::AtomicWriteFile as Replacement;

#[cfg(not(target_os = "linux"))]
use super::replacement::Replacement;

/// Reads a file, but stops one byte past the limit on a file's size, so that the caller can refuse it.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Writes a file that appears whole or not at all. An older one stays until then.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    Disk.write(path, bytes)
}

fn open_to_replace(path: &Path) -> io::Result<Replacement> {
    // Replacing needs only the folder's permission, and version control marks files this way.
    if path.metadata().is_ok_and(|file| file.permissions().readonly()) {
        return Err(io::Error::other("it is read-only"));
    }
    // Through a link, the file that it points to is the one to replace.
    Replacement::open(path.canonicalize().as_deref().unwrap_or(path))
}

/// The disk, as the place where projects are saved and to which exports write.
pub struct Disk;

impl Sink for Disk {
    fn create(&self, path: &Path) -> io::Result<Box<dyn SinkFile>> {
        let file = open_to_replace(path)?;
        Ok(Box::new(DiskFile(BufWriter::new(file))))
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        fs::create_dir_all(path)
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        read(path)
    }

    fn exists(&self, path: &Path) -> bool {
        path.exists()
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn is_same_file(&self, first: &Path, second: &Path) -> bool {
        match (first.canonicalize(), second.canonicalize()) {
            (Ok(first), Ok(second)) => first == second,
            _ => false,
        }
    }
}

/// A temporary file that takes the place of its target when it is committed.
struct DiskFile(BufWriter<Replacement>);

impl SinkFile for DiskFile {
    fn commit(self: Box<Self>) -> io::Result<()> {
        self.0.into_inner()?.commit()
    }
}

impl Write for DiskFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl Seek for DiskFile {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.0.seek(position)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_takes_the_place_of_an_older_one_only_when_it_is_committed() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("song.wav");
        write(&path, b"older").unwrap();

        let mut dropped = Disk.create(&path).unwrap();
        dropped.write_all(b"half").unwrap();
        drop(dropped);
        assert_eq!(read(&path).unwrap(), b"older");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);

        let mut committed = Disk.create(&path).unwrap();
        committed.write_all(b"newer").unwrap();
        committed.commit().unwrap();
        assert_eq!(read(&path).unwrap(), b"newer");
    }
}
