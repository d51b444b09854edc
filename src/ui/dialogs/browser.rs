//! The dialogs that only the editor in a browser has.

use eframe::egui::Ui;
use keyon_session::Session;
use keyon_session::error::FileError;
use keyon_session::question::NextStep;

use super::controls::{buttons, close_button, first_field, problem_label};
use super::modal::{Dialog, DialogOutcome};
use crate::ui::widgets;

/// Shows a link, since a page is not always allowed to write to the clipboard.
pub struct SharedDialog {
    pub link: String,
}

impl Dialog for SharedDialog {
    fn title(&self) -> String {
        "The link is copied".into()
    }

    fn show(&mut self, ui: &mut Ui, _: &mut Session) -> DialogOutcome {
        ui.label("Paste it anywhere. All that it plays is in the link itself, so nothing is uploaded, and later changes need a new link.");
        first_field(ui, "Link", &mut self.link.clone(), "");
        ui.weak(format!(
            "{} characters. Some chat programs cut a long link short.",
            widgets::with_commas(self.link.len())
        ));
        close_button(ui)
    }
}

/// Says that the browser's store is full or blocked, and offers a download.
pub struct NotKeptDialog {
    pub error: FileError,
}

impl Dialog for NotKeptDialog {
    fn title(&self) -> String {
        "This browser cannot keep your work".into()
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) -> DialogOutcome {
        problem_label(ui, Some(&self.error));
        ui.label("What you make will be gone when this tab closes, unless you download it. File > Save does that at any time.");

        let Some(wants_download) = buttons(ui, &[(true, "Download"), (false, "Later")]) else {
            return DialogOutcome::Stay;
        };
        if wants_download {
            session.save(NextStep::Stay);
        }
        DialogOutcome::Close
    }
}
