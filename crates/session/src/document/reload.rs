//! Notices that another program has changed the project's file, and loads it again.

use std::path::Path;

use keyon_formats::format::InputFile;
use keyon_project::file::ProjectText;

use crate::Session;
use crate::error::{FileError, ReloadError};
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
        if storage.makes_downloads() || !storage.exists(path) {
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
        if watch.take_change() {
            self.check_file();
        }
    }

    /// Compares the file with the editor now. The watch may be late, so this also comes before the project is left.
    pub fn check_file(&mut self) {
        let Some(path) = self.document.path.clone().filter(|_| !self.platform.storage.makes_downloads()) else {
            return;
        };
        let name = self.file_stem();
        let was_lost = self.document.is_file_lost;

        if !self.platform.storage.exists(&path) {
            self.document.is_file_lost = true;
            self.editor.notify_error(format!("The file of {name} has been moved or deleted; saving writes it again"));
        } else if !self.is_changed_on_disk() {
            self.document.is_file_lost = false;
            if was_lost {
                self.editor.notify(format!("The file of {name} is back"));
            }
        } else if let Err(error) = self.reload_if_nothing_is_lost(&path) {
            self.document.is_file_lost = true;
            self.editor.notify_error(format!("{name} has changed on disk, but {error}"));
        }
    }

    fn reload_if_nothing_is_lost(&mut self, path: &Path) -> Result<(), ReloadError> {
        if self.has_unsaved_edits() {
            return Err(ReloadError::UnsavedChanges);
        }
        if self.is_cut_short(path)? {
            return Err(ReloadError::CutShort);
        }
        self.reload()
    }

    /// Whether the file is only the start of what it was. That can still be a valid project, with less in it.
    fn is_cut_short(&self, path: &Path) -> Result<bool, FileError> {
        let Some(known) = &self.document.text else { return Ok(false) };
        let bytes = storage::read(self.platform.storage.as_ref(), path)?;
        let text = InputFile::new(path, &bytes)?.text()?.replace("\r\n", "\n");
        let is_start = known.text().starts_with(&text);
        Ok(is_start && !ProjectText::read(&text).is_ok_and(|start| start.project == known.project))
    }
}
