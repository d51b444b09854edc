//! Guards the work against a crash, and the file against being overwritten unseen.

use std::path::{Path, PathBuf};

use super::Opened;
use super::recovery::{Abandoned, Origin, Recovery, Work};
use super::watch::{Checksum, Watch};
use crate::ui::App;
use crate::ui::dialogs::Recover;
use keyon_formats::Failure;
use keyon_formats::files;
use keyon_project::file::ProjectText;

impl App {
    pub fn start_recovery(&mut self, folder: PathBuf) {
        let ctx = self.ctx.clone();
        self.recovery = Recovery::start(folder, move || ctx.request_repaint());
        self.offer_recovery();
    }

    /// Returns whether there is anything to offer.
    pub fn offer_recovery(&mut self) -> bool {
        let abandoned = self.recovery.abandoned();
        (!abandoned.is_empty()).then(|| self.show(Recover::new(abandoned))).is_some()
    }

    /// The file stays as it is until the work is saved.
    pub fn recover(&mut self, abandoned: Abandoned, text: ProjectText) {
        self.start_project(text.project.clone());
        if let Some(path) = &abandoned.origin.path {
            self.belong_to(path.as_ref(), abandoned.origin.checksum);
        }
        (self.document.text, self.document.saved_version) = (Some(text.into()), None);
        self.editor.notify(format!("Recovered {}; it is not saved yet", abandoned.origin.name));
        self.recovery.take_over(abandoned);
    }

    /// For the end of each frame.
    pub fn keep_unsaved_work(&mut self) {
        let version = (self.has_unsaved_work() && !self.document.may_close).then(|| self.editor.version());
        if self.document.kept_version.replace(version) != Some(version) {
            let path = self.document.path.as_deref().and_then(Path::to_str).map(Into::into);
            let origin = Origin { name: self.file_stem(), path, checksum: self.document.checksum };
            let work = |_| Work { origin, project: self.editor.stored_project(), text: self.document.text.clone() };
            self.recovery.keep(version.map(work));
        }
        if let Some(failure) = self.recovery.failure() {
            self.editor.notify_error(format!("Save soon, as no copy for recovery can be kept: {failure}"));
        }
    }

    /// A file that has gone has nothing to lose.
    pub(super) fn is_changed_on_disk(&self) -> bool {
        let checksum = |path| files::read(path).ok().map(|bytes| Checksum::of(&bytes));
        self.document.path.as_deref().is_some_and(|path| path.exists() && checksum(path) != self.document.checksum)
    }

    /// It waits for a dialog to close, as that may be about something that the new version lacks.
    pub(super) fn watch_file(&mut self) {
        let is_busy = self.dialog.is_some() || self.ctx.input(|input| input.pointer.any_down());
        if is_busy || !self.document.watch.as_ref().is_some_and(Watch::take_touch) {
            return;
        }
        let name = self.file_stem();
        if self.document.path.as_ref().is_some_and(|path| !path.exists()) {
            self.document.saved_version = None;
            self.editor.notify_error(format!("The file of {name} has been moved or deleted; saving writes it again"));
        } else if self.is_changed_on_disk() {
            let outcome = if self.has_unsaved_work() {
                Err(Failure("you have changes too; saving will ask which to keep".into()))
            } else {
                self.reload()
            };
            outcome
                .unwrap_or_else(|cause| self.editor.notify_error(format!("{name} has changed on disk, but {cause}")));
        }
    }

    /// As one step, so that undo brings back what the editor had.
    pub fn reload(&mut self) -> Result<(), Failure> {
        let Some(path) = self.document.path.clone() else { return Ok(()) };
        let unreadable = |cause| Failure(format!("it cannot be opened: {cause}"));
        let Opened { text, checksum, .. } = Opened::read(&path).map_err(|failure| unreadable(failure.to_string()))?;
        let text = text.ok_or_else(|| unreadable("it is no longer a project".into()))?;
        self.editor.reload(text.project.clone());
        self.agree_with_file(&path, text, checksum);
        self.editor.notify(format!("{} has changed on disk and was reloaded; undo goes back", self.file_stem()));
        Ok(())
    }
}
