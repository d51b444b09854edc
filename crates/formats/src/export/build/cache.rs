//! Remembers the audio that a build has written, so that the next one renders only what has changed.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use keyon_bank::BankData;

use crate::export::options::ExportOptions;
use crate::export::report::AudioFile;
use crate::export::subject::AudioSubject;

/// The exports of earlier builds, each with what it was rendered from.
#[derive(Clone, Default)]
pub struct BuildCache {
    exports: HashMap<PathBuf, Arc<CachedExport>>,
}

struct CachedExport {
    bank: BankData,
    track_names: Vec<String>,
    options: ExportOptions,
    files: Vec<AudioFile>,
}

impl BuildCache {
    /// Takes in the exports of a later build.
    pub fn merge(&mut self, later: Self) {
        self.exports.extend(later.exports);
    }

    /// Leaves the exports that were made since this was a copy of `earlier`.
    pub(super) fn without(mut self, earlier: &Self) -> Self {
        self.exports.retain(|path, export| earlier.exports.get(path).is_none_or(|old| !Arc::ptr_eq(old, export)));
        self
    }

    /// The files of the export to `path`, if it was of just this and with these options.
    pub(super) fn get(&self, path: &Path, subject: &AudioSubject, options: ExportOptions) -> Option<&[AudioFile]> {
        let cached = self.exports.get(path)?;
        let is_current =
            cached.bank == *subject.bank && cached.track_names == subject.track_names && cached.options == options;
        is_current.then_some(&cached.files)
    }

    pub(super) fn insert(
        &mut self,
        path: PathBuf,
        subject: &AudioSubject,
        options: ExportOptions,
        files: Vec<AudioFile>,
    ) {
        let cached =
            CachedExport { bank: subject.bank.clone(), track_names: subject.track_names.to_vec(), options, files };
        self.exports.insert(path, Arc::new(cached));
    }
}
