//! Starts a new project from a template.

use eframe::egui::{Button, RichText, Ui};
use keyon_session::Session;
use keyon_session::edit::library::Template;

use super::controls::{act_or_cancel, move_with_arrows};
use super::modal::{Dialog, DialogOutcome};

const ROW_HEIGHT: f32 = 28.0;

/// Lists the templates.
#[derive(Default)]
pub struct NewProjectDialog {
    /// An index into [`Template::ALL`].
    chosen: usize,
}

impl NewProjectDialog {
    /// Shows the list. Returns whether the chosen template was double-clicked.
    fn list_templates(&mut self, ui: &mut Ui) -> bool {
        let mut is_double_clicked = false;
        for (index, template) in Template::ALL.iter().enumerate() {
            let is_chosen = index == self.chosen;
            let summary = RichText::new(template.summary).weak();
            let button = Button::selectable(is_chosen, template.name).right_text(summary);

            let response = ui.add_sized([ui.available_width(), ROW_HEIGHT], button).accessible_name(template.name);
            if is_chosen && response.double_clicked() {
                is_double_clicked = true;
            }
            if response.clicked() {
                self.chosen = index;
            }
        }
        is_double_clicked
    }
}

impl Dialog for NewProjectDialog {
    fn title(&self) -> String {
        "New project".into()
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) -> DialogOutcome {
        move_with_arrows(ui, &mut self.chosen, Template::ALL.len());
        let mut is_picked = self.list_templates(ui);
        let outcome = act_or_cancel(ui, "Create", || is_picked = true);

        if is_picked {
            session.start_template(Template::ALL[self.chosen]);
            return DialogOutcome::Close;
        }
        outcome
    }
}
