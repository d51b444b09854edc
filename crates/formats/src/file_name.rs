//! The parts of a file's name.

use std::path::{Path, PathBuf};

use keyon_project::Name;

/// A file's extension in lower case, or an empty string if it has none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// A file's name without its folder and its extension.
pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Turns `song.wav` into `song-SUFFIX.wav`, for each suffix in turn.
pub(crate) fn with_suffixes(path: &Path, suffixes: &[String]) -> PathBuf {
    let mut stem = path.file_stem().unwrap_or_default().to_owned();
    for suffix in suffixes {
        stem.push(format!("-{}", Name::from_any(suffix)));
    }
    path.with_file_name(stem).with_added_extension(path.extension().unwrap_or_default())
}
