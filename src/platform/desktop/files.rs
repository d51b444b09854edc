//! Reads and writes whole files on the disk.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use keyon_bank::limits::FILE_BYTES;

/// Reads a file, but stops one byte past the limit on a file's size, so that the caller can refuse it.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Writes a file that appears whole or not at all. An older one stays until then.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = open_to_replace(path)?;
    file.write_all(bytes)?;
    file.commit()
}

fn open_to_replace(path: &Path) -> io::Result<AtomicWriteFile> {
    // Replacing needs only the folder's permission, and version control marks files this way.
    if path.metadata().is_ok_and(|file| file.permissions().readonly()) {
        return Err(io::Error::other("it is read-only"));
    }
    // Through a link, the file that it points to is the one to replace.
    AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))
}
