//! Remembers the audio that a build has written, so that the next one renders only what has changed.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use keyon_bank::BankData;
use keyon_project::compile::Compiled;

use crate::export::report::AudioFile;

/// The audio files of earlier builds, each with what it was rendered from.
#[derive(Default)]
pub struct BuildCache {
    files: HashMap<PathBuf, CachedFile>,
}

struct CachedFile {
    bank: BankData,
    track_names: Vec<String>,
    file: AudioFile,
}

impl BuildCache {
    /// The file at `path`, if it was rendered from just this and at this rate.
    pub(super) fn get(&self, path: &Path, compiled: &Compiled, rate_hz: u32) -> Option<&AudioFile> {
        let cached = self.files.get(path)?;
        let is_current = cached.bank == compiled.bank
            && cached.track_names == compiled.track_names
            && cached.file.rate_hz == rate_hz;
        is_current.then_some(&cached.file)
    }

    pub(super) fn insert(&mut self, path: PathBuf, compiled: &Compiled, file: AudioFile) {
        let cached = CachedFile { bank: compiled.bank.clone(), track_names: compiled.track_names.clone(), file };
        self.files.insert(path, cached);
    }
}
