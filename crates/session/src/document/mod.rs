//! The project's file: opening, saving, and never dropping unsaved work unasked.

mod import;
mod open;
mod recovery;
mod reload;
mod save;
pub mod share;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use keyon_formats::export::ExportOptions;
use keyon_formats::file_name;
use keyon_project::Name;
use keyon_project::file::ProjectText;

use crate::Session;
use crate::platform::storage::{Checksum, FileWatch};

pub use import::THEME_EXTENSION;

/// The file that the open project belongs to, and how far that file agrees with it.
#[derive(Default)]
pub struct Document {
    pub path: Option<PathBuf>,
    /// The foreign file that the project came from. It suggests where to save, and no export may replace it.
    pub imported_from: Option<PathBuf>,
    pub last_export: LastExport,
    /// The file's text as last read or written, for its comments and order.
    text: Option<Arc<ProjectText>>,
    /// The file's checksum at that time.
    checksum: Option<Checksum>,
    watch: Option<Box<dyn FileWatch>>,
    /// The editor's version that the file holds, if it holds any of them.
    saved_version: Option<u64>,
    /// Whether the file has gone or been damaged since, so that the editor has the only good copy.
    is_file_lost: bool,
    recovery_copy: RecoveryCopy,
    /// Whether the user has quit, and so has saved or given up the work.
    has_quit: bool,
}

/// What was last exported from this project, to be offered again.
#[derive(Clone, Default)]
pub struct LastExport {
    pub path: Option<PathBuf>,
    pub options: ExportOptions,
}

/// What the recovery store was last told.
#[derive(Clone, Copy, Default, PartialEq)]
enum RecoveryCopy {
    /// Nothing since this project was opened, so it may still hold the one before.
    #[default]
    Unknown,
    Cleared,
    OfVersion(u64),
}

impl Session {
    /// Whether the editor holds anything that its file does not.
    pub fn has_unsaved_work(&self) -> bool {
        self.has_unsaved_edits() || self.document.is_file_lost
    }

    fn has_unsaved_edits(&self) -> bool {
        self.document.saved_version != Some(self.editor.version())
    }

    /// Whether closing the window now would lose nothing that the user wants.
    pub fn may_close(&self) -> bool {
        self.document.has_quit || !self.has_unsaved_work()
    }

    /// The project's name as a file: its file's, or else one made from its title.
    pub fn file_stem(&self) -> String {
        if let Some(path) = self.own_file() {
            return file_name::stem(path);
        }
        match self.editor.project().title.trim() {
            "" => "untitled".into(),
            title => Name::from_any(title).as_str().to_lowercase(),
        }
    }

    /// The folder of the project, or of the last project that had a file.
    pub fn folder(&self) -> PathBuf {
        let last_file = self.options.recent_files.first().map(Path::new);
        match self.own_file().or(last_file).and_then(Path::parent) {
            Some(folder) => folder.to_owned(),
            None => self.platform.storage.working_folder(),
        }
    }

    fn own_file(&self) -> Option<&Path> {
        self.document.path.as_deref().or(self.document.imported_from.as_deref())
    }

    /// Makes `path` the project's file.
    fn attach_to_file(&mut self, path: &Path, checksum: Option<Checksum>) {
        self.document.watch = Some(self.platform.storage.watch(path));
        self.document.path = Some(path.to_owned());
        self.document.checksum = checksum;
        if !self.platform.storage.makes_downloads() {
            self.options.remember_file(path);
        }
    }

    /// Notes that the file at `path` holds just what the editor does.
    fn mark_saved(&mut self, path: &Path, text: ProjectText, checksum: Checksum) {
        self.editor.end_gesture();
        self.attach_to_file(path, Some(checksum));
        self.document.is_file_lost = false;
        self.document.text = Some(Arc::new(text));
        self.document.saved_version = Some(self.editor.version());
    }
}
