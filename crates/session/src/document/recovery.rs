//! Guards unsaved work against a crash, and brings it back after one.

use std::path::Path;
use std::sync::Arc;

use keyon_project::file::{EXTENSION, ProjectText};

use super::RecoveryCopy;
use crate::platform::recovery::{Abandoned, Keeping, UnsavedWork, WorkOrigin};
use crate::question::{NextStep, Question};
use crate::{Request, Session};

impl Session {
    /// Asks about the work that other editors have left unsaved. Returns whether there is any.
    pub fn offer_recovery(&mut self) -> bool {
        let abandoned = self.platform.recovery.abandoned();
        if abandoned.is_empty() {
            return false;
        }
        self.request(Request::Ask(Question::Recover(abandoned)));
        true
    }

    /// Like [`Self::offer_recovery`], for a user who has asked and so needs an answer.
    pub(crate) fn look_for_unsaved_work(&mut self) {
        if !self.offer_recovery() {
            self.editor.notify("There is no unsaved work to recover");
        }
    }

    /// Goes on with a copy, after asking about any work that this would drop.
    pub fn open_copy(&mut self, copy: Abandoned) {
        match copy.read() {
            Ok(text) => self.leave_project(NextStep::Recover(Box::new(copy), Box::new(text))),
            Err(error) => self.editor.notify_error(error.to_string()),
        }
    }

    /// Goes on with abandoned work. Its file stays as it is until the work is saved.
    pub(super) fn recover(&mut self, abandoned: Abandoned, text: ProjectText) {
        self.start_project(text.project.clone());
        if self.platform.storage.makes_downloads() {
            self.document.imported_from = Some(format!("{}.{EXTENSION}", abandoned.origin.name).into());
        } else if let Some(path) = &abandoned.origin.path {
            self.attach_to_file(Path::new(path), abandoned.origin.checksum);
        }
        self.document.text = Some(Arc::new(text));
        self.document.saved_version = None;

        self.editor.notify(match self.platform.recovery.keeping() {
            Keeping::UntilSaved => format!("Recovered {}; it is not saved yet", abandoned.origin.name),
            _ => format!("Here is {}, as this browser has kept it", abandoned.origin.name),
        });
        abandoned.claim.take_over();
    }

    /// Keeps the recovery copy in step with the project.
    pub(crate) fn keep_unsaved_work(&mut self) {
        let keeping = self.platform.recovery.keeping();
        let has_lasting_copy =
            keeping != Keeping::UntilSaved && matches!(self.document.recovery_copy, RecoveryCopy::OfVersion(_));
        let wanted = if self.may_close() && !has_lasting_copy {
            RecoveryCopy::Cleared
        } else {
            RecoveryCopy::OfVersion(self.editor.version())
        };
        if self.document.recovery_copy != wanted {
            self.document.recovery_copy = wanted;
            if wanted == RecoveryCopy::Cleared {
                self.platform.recovery.clear();
            } else {
                self.platform.recovery.keep(self.unsaved_work());
            }
        }

        // A question must not break into a drag or another question.
        let is_user_busy = self.window.is_pointer_down || self.window.is_dialog_open;
        if keeping == Keeping::UntilSaved
            && let Some(error) = self.platform.recovery.take_failure()
        {
            self.editor.notify_error(format!("Save soon, as no copy for recovery can be kept: {error}"));
        } else if !is_user_busy && let Some(error) = self.platform.recovery.take_failure() {
            self.request(Request::Ask(Question::NotKept(error)));
        }
    }

    fn unsaved_work(&self) -> UnsavedWork {
        let path = self.document.path.as_deref().and_then(Path::to_str).map(String::from);
        UnsavedWork {
            origin: WorkOrigin { name: self.file_stem(), path, checksum: self.document.checksum },
            project: self.editor.stored_project(),
            text: self.document.text.clone(),
        }
    }
}
