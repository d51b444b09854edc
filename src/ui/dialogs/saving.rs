//! The questions that come up around saving a project.

use std::mem;

use eframe::egui::Ui;
use keyon_session::Session;
use keyon_session::error::FileError;
use keyon_session::question::NextStep;

use super::controls::{act_or_cancel, buttons, problem_label};
use super::modal::{Dialog, DialogOutcome};

/// Asks whether to save a project before it is left.
pub struct UnsavedDialog {
    /// What the user was about to do.
    pub next: NextStep,
}

#[derive(Clone, Copy)]
enum UnsavedChoice {
    Save,
    Discard,
    Cancel,
}

impl Dialog for UnsavedDialog {
    fn title(&self) -> String {
        "Save your changes?".into()
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) -> DialogOutcome {
        ui.label(format!("{} has changes that are not saved.", session.file_stem()));

        let choices =
            [(UnsavedChoice::Save, "Save"), (UnsavedChoice::Discard, "Discard"), (UnsavedChoice::Cancel, "Cancel")];
        let Some(choice) = buttons(ui, &choices) else { return DialogOutcome::Stay };

        let next = mem::take(&mut self.next);
        match choice {
            UnsavedChoice::Save => session.save(next),
            UnsavedChoice::Discard => session.proceed(next),
            UnsavedChoice::Cancel => {}
        }
        DialogOutcome::Close
    }
}

/// Says why saving failed, and offers to save somewhere else.
pub struct NotSavedDialog {
    pub error: FileError,
    /// What was to follow the save.
    pub next: NextStep,
}

impl Dialog for NotSavedDialog {
    fn title(&self) -> String {
        "Not saved".into()
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) -> DialogOutcome {
        problem_label(ui, Some(&self.error));
        ui.label("The file is as it was, and your work is still open.");
        act_or_cancel(ui, "Save as…", || session.save_as(mem::take(&mut self.next)))
    }
}

/// Asks which version to keep, when a save would replace what another program has written.
pub struct ChangedOnDiskDialog {
    /// What was to follow the save.
    pub next: NextStep,
}

#[derive(Clone, Copy)]
enum ConflictChoice {
    SaveCopy,
    Overwrite,
    Reload,
    Cancel,
}

impl Dialog for ChangedOnDiskDialog {
    fn title(&self) -> String {
        "The file has changed on disk".into()
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) -> DialogOutcome {
        ui.label(format!("Another program has written {} since it was opened or saved here.", session.file_stem()));
        ui.weak("Overwrite loses what that program wrote. Reload takes it, and undo then brings back your version.");

        let choices = [
            (ConflictChoice::SaveCopy, "Save a copy…"),
            (ConflictChoice::Overwrite, "Overwrite"),
            (ConflictChoice::Reload, "Reload"),
            (ConflictChoice::Cancel, "Cancel"),
        ];
        let Some(choice) = buttons(ui, &choices) else { return DialogOutcome::Stay };

        let next = mem::take(&mut self.next);
        match choice {
            ConflictChoice::SaveCopy => session.save_as(next),
            ConflictChoice::Overwrite => session.overwrite(next),
            ConflictChoice::Reload => {
                if let Err(error) = session.reload() {
                    session.editor.notify_error(format!("Not reloaded: {error}"));
                }
            }
            ConflictChoice::Cancel => {}
        }
        DialogOutcome::Close
    }
}
