//! Notices that another program has changed the project's file, and loads it again.

use crate::Session;
use crate::error::ReloadError;
use crate::platform::storage::Checksum;
use crate::storage::{self, Opened};

impl Session {
    /// Loads the file again as one step, so that undo brings back what the editor had.
    pub fn reload(&mut self) -> Result<(), ReloadError> {
        let Some(path) = self.document.path.clone() else { return Ok(()) };
        let opened = Opened::read(self.platform.storage.as_ref(), &path)?;
        let text = opened.text.ok_or(ReloadError::NotAProject)?;

        self.editor.reload(text.project.clone());
        self.mark_saved(&path, text, opened.checksum);
        self.editor.notify(format!("{} has changed on disk and was reloaded; undo goes back", self.file_stem()));
        Ok(())
    }

    /// Whether the file holds something that this editor has not seen. A file that has gone holds nothing.
    pub(super) fn is_changed_on_disk(&self) -> bool {
        let Some(path) = &self.document.path else { return false };
        let storage = self.platform.storage.as_ref();
        if !storage.exists(path) {
            return false;
        }
        let checksum = storage::read(storage, path).ok().map(|bytes| Checksum::of(&bytes));
        checksum != self.document.checksum
    }

    /// Reloads a file that has changed if nothing is unsaved, and otherwise tells the user.
    pub(crate) fn watch_file(&mut self) {
        // A dialog or a drag may be about something that the new version lacks.
        if self.window.is_dialog_open || self.window.is_pointer_down {
            return;
        }
        let Some(watch) = &mut self.document.watch else { return };
        if !watch.take_change() {
            return;
        }

        let name = self.file_stem();
        let has_gone = self.document.path.as_ref().is_some_and(|path| !self.platform.storage.exists(path));
        if has_gone {
            self.document.saved_version = None;
            self.editor.notify_error(format!("The file of {name} has been moved or deleted; saving writes it again"));
        } else if self.is_changed_on_disk() {
            let outcome = if self.has_unsaved_work() { Err(ReloadError::UnsavedChanges) } else { self.reload() };
            if let Err(error) = outcome {
                self.editor.notify_error(format!("{name} has changed on disk, but {error}"));
            }
        }
    }
}
