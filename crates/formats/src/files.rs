//! Reading and writing whole files.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use keyon_bank::limits::FILE_BYTES;

use crate::error::Failure;

pub fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| Failure::in_file(path, format!("cannot be read: {error}")))?;
    if bytes.len() > FILE_BYTES {
        return Err(Failure::in_file(path, "the file is larger than the limit of 64 MiB"));
    }
    Ok(bytes)
}

/// UTF-8, or UTF-16 with a byte-order mark.
pub fn text(path: &Path, bytes: &[u8]) -> Result<String, Failure> {
    let (text, _, has_errors) = encoding_rs::UTF_8.decode(bytes);
    if has_errors {
        let line = text.lines().take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER)).count() + 1;
        return Err(Failure(format!("{}:{line}: this is not UTF-8 text; save the file as UTF-8", path.display())));
    }
    Ok(text.into_owned())
}

pub fn read_toml<T: serde::de::DeserializeOwned>(path: &Path) -> Result<T, Failure> {
    parse_toml(path, &text(path, &read(path)?)?)
}

pub fn parse_toml<T: serde::de::DeserializeOwned>(path: &Path, text: &str) -> Result<T, Failure> {
    toml_edit::de::from_str(text).map_err(|error| {
        let line =
            text.bytes().take(error.span().map_or(0, |span| span.start)).filter(|&byte| byte == b'\n').count() + 1;
        Failure(format!("{}:{line}: {}", path.display(), error.message().trim()))
    })
}

/// The file appears whole or not at all, and an older one stays until then.
pub fn write_with<T>(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&mut AtomicWriteFile>) -> io::Result<T>,
) -> Result<T, Failure> {
    let attempt = || {
        // Replacing needs only the folder's permission, and version control marks files this way.
        if path.metadata().is_ok_and(|file| file.permissions().readonly()) {
            return Err(io::Error::other("it is read-only"));
        }
        // Through a link, the file that it points to is the one to replace.
        let mut file = AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?;
        let mut buffered = BufWriter::new(&mut file);
        let outcome = write(&mut buffered)?;
        buffered.flush()?;
        drop(buffered);
        file.commit().map(|()| outcome)
    };
    attempt().map_err(|error: io::Error| Failure::in_file(path, format!("cannot be written: {error}")))
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    write_with(path, |file| file.write_all(bytes))
}

/// In lower case; empty if there is none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn are_the_same(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

pub fn create_folder_of(path: &Path) -> Result<(), Failure> {
    let folder = path.parent().unwrap_or(path);
    std::fs::create_dir_all(folder)
        .map_err(|error| Failure::in_file(folder, format!("cannot be made a folder: {error}")))
}
