//! Saves the project, and asks first if that would overwrite what another program wrote.

use std::path::{Path, PathBuf};

use keyon_project::file::{EXTENSION, ProjectText};

use crate::Request;
use crate::Session;
use crate::error::FileError;
use crate::platform::storage::Checksum;
use crate::question::{NextStep, Question};
use crate::storage;

impl Session {
    /// Saves, and takes the next step once that has worked.
    pub fn save(&mut self, next: NextStep) {
        if self.is_changed_on_disk() {
            self.request(Request::Ask(Question::ChangedOnDisk(next)));
        } else {
            self.overwrite(next);
        }
    }

    /// Saves to the project's file, whatever that holds now.
    pub fn overwrite(&mut self, next: NextStep) {
        let Some(path) = self.document.path.clone() else {
            self.save_as(next);
            return;
        };
        // The folder may have gone along with the file. If it cannot be made, the write says why.
        if let Some(folder) = path.parent() {
            _ = self.platform.storage.sink().create_folder(folder);
        }
        match self.save_to(&path) {
            Ok(()) => self.proceed(next),
            Err(error) => self.request(Request::Ask(Question::NotSaved(error, next))),
        }
    }

    /// Asks where to save.
    pub fn save_as(&mut self, next: NextStep) {
        self.request(Request::Ask(Question::SaveAs(next)));
    }

    /// The path to offer for saving. It leaves alone a file that has changed on disk.
    pub fn suggested_path(&self) -> PathBuf {
        let suffix = if self.is_changed_on_disk() { "-mine" } else { "" };
        self.folder().join(format!("{}{suffix}.{EXTENSION}", self.file_stem()))
    }

    /// Writes the project to `path`, which becomes its file.
    pub fn save_to(&mut self, path: &Path) -> Result<(), FileError> {
        let text = ProjectText::write(&self.editor.stored_project(), self.document.text.as_deref())
            .map_err(|error| FileError::Content { path: path.to_owned(), source: error.into() })?;
        let bytes = text.text().as_bytes();
        storage::write(self.platform.storage.as_ref(), path, bytes)?;

        let checksum = Checksum::of(bytes);
        self.mark_saved(path, text, checksum);
        self.editor.notify(format!("Saved {}", path.display()));
        Ok(())
    }
}
