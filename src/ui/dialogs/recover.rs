//! Offers the work that an editor left unsaved.

use std::time::Duration;

use eframe::egui::{Button, RichText, Ui};
use keyon_session::Session;
use keyon_session::error::FileError;
use keyon_session::platform::recovery::{Abandoned, Keeping};
use keyon_session::question::NextStep;

use super::controls::{buttons, move_with_arrows, problem_label};
use super::modal::{Dialog, DialogOutcome};

const ROW_HEIGHT: f32 = 28.0;

/// Lists the abandoned copies, each of which can be recovered or discarded.
pub struct RecoverDialog {
    /// The copies on offer. The dialog closes when the last one goes.
    copies: Vec<Abandoned>,
    /// An index into `copies`.
    chosen: usize,
    error: Option<FileError>,

    /// Whether the copies are the user's songs in a browser, and not what a crash has left.
    is_library: bool,
}

#[derive(Clone, Copy)]
enum RecoverChoice {
    Recover,
    Later,
    Discard,
}

impl RecoverDialog {
    /// `copies` must not be empty.
    pub fn new(copies: Vec<Abandoned>, keeping: Keeping) -> Self {
        Self { copies, chosen: 0, error: None, is_library: keeping != Keeping::UntilSaved }
    }

    fn list_copies(&mut self, ui: &mut Ui) {
        for (index, copy) in self.copies.iter().enumerate() {
            let age = RichText::new(describe_age(copy.age)).weak();
            let button = Button::selectable(index == self.chosen, &copy.origin.name).truncate().right_text(age);
            if ui.add_sized([ui.available_width(), ROW_HEIGHT], button).clicked() {
                self.chosen = index;
            }
        }
    }

    fn recover(&mut self, session: &mut Session) -> DialogOutcome {
        match self.copies[self.chosen].read() {
            Ok(text) => {
                let copy = self.copies.remove(self.chosen);
                session.leave_project(NextStep::Recover(Box::new(copy), Box::new(text)));
                DialogOutcome::Close
            }
            Err(error) => {
                self.error = Some(error);
                DialogOutcome::Stay
            }
        }
    }

    fn discard(&mut self) -> DialogOutcome {
        let copy = self.copies.remove(self.chosen);
        copy.claim.discard();
        self.chosen = self.chosen.min(self.copies.len().saturating_sub(1));
        if self.copies.is_empty() { DialogOutcome::Close } else { DialogOutcome::Stay }
    }
}

impl Dialog for RecoverDialog {
    fn title(&self) -> String {
        if self.is_library { "Kept in this browser" } else { "Recover unsaved work?" }.into()
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) -> DialogOutcome {
        ui.label(if self.is_library {
            "Clearing the browser's data removes these, so save what you care about as files too."
        } else {
            "Keyon ended before this was saved."
        });
        move_with_arrows(ui, &mut self.chosen, self.copies.len());
        self.list_copies(ui);

        if !self.is_library {
            let origin = &self.copies[self.chosen].origin;
            ui.weak(origin.path.as_deref().unwrap_or("It has never been saved."));
            ui.weak("What you leave for later stays under File > Recover unsaved work.");
        }
        problem_label(ui, self.error.as_ref());

        let [open, leave, remove] =
            if self.is_library { ["Open", "Close", "Delete for good"] } else { ["Recover", "Later", "Discard"] };
        let choices = [(RecoverChoice::Recover, open), (RecoverChoice::Later, leave), (RecoverChoice::Discard, remove)];
        match buttons(ui, &choices) {
            Some(RecoverChoice::Recover) => self.recover(session),
            Some(RecoverChoice::Later) => DialogOutcome::Close,
            Some(RecoverChoice::Discard) => self.discard(),
            None => DialogOutcome::Stay,
        }
    }
}

/// An age in the largest unit of which it has two or more, as in "5 hours ago".
pub fn describe_age(age: Duration) -> String {
    let minutes = age.as_secs() / 60;
    let hours = minutes / 60;
    let days = hours / 24;

    if days >= 2 {
        format!("{days} days ago")
    } else if hours >= 2 {
        format!("{hours} hours ago")
    } else if minutes >= 2 {
        format!("{minutes} minutes ago")
    } else {
        "just now".to_owned()
    }
}
