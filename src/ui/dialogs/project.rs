//! Leaving one project and starting another.

use eframe::egui::{Button, RichText, Ui};
use keyon_session::Session;
use keyon_session::error::FileError;
use keyon_session::request::NextStep;

use super::{Dialog, Flow, buttons, confirm, problem, steer};
use keyon_session::edit::library::{TEMPLATES, built_in};

pub struct Unsaved(pub NextStep);

impl Dialog for Unsaved {
    fn title(&self) -> String {
        "Save your changes?".into()
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) -> Flow {
        ui.label(format!("{} has changes that are not saved.", session.file_stem()));
        let Some(choice) = buttons(ui, &["Save", "Discard", "Cancel"]) else { return Flow::Stay };
        match (choice, std::mem::take(&mut self.0)) {
            ("Save", next) => session.save(next),
            ("Discard", next) => session.proceed(next),
            _ => {}
        }
        Flow::Close
    }
}

pub struct NotSaved(pub FileError, pub NextStep);

impl Dialog for NotSaved {
    fn title(&self) -> String {
        "Not saved".into()
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) -> Flow {
        problem(ui, Some(&self.0.to_string()));
        ui.label("The file is as it was, and your work is still open.");
        confirm(ui, "Save as…", || {
            session.save_as(std::mem::take(&mut self.1));
            true
        })
    }
}

pub struct ChangedOnDisk(pub NextStep);

impl Dialog for ChangedOnDisk {
    fn title(&self) -> String {
        "The file has changed on disk".into()
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) -> Flow {
        ui.label(format!("Another program has written {} since it was opened or saved here.", session.file_stem()));
        ui.weak("Overwrite loses what that program wrote. Reload takes it, and undo then brings back your version.");
        let Some(choice) = buttons(ui, &["Save a copy…", "Overwrite", "Reload", "Cancel"]) else { return Flow::Stay };
        match (choice, std::mem::take(&mut self.0)) {
            ("Save a copy…", next) => session.save_as(next),
            ("Overwrite", next) => session.overwrite(next),
            ("Reload", _) => {
                session.reload().unwrap_or_else(|cause| session.editor.notify_error(format!("Not reloaded: {cause}")))
            }
            _ => {}
        }
        Flow::Close
    }
}

#[derive(Default)]
pub struct Templates {
    chosen: usize,
}

impl Dialog for Templates {
    fn title(&self) -> String {
        "New project".into()
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) -> Flow {
        steer(ui, &mut self.chosen, TEMPLATES.len());
        let mut is_picked = false;
        for (index, (name, summary, _)) in TEMPLATES.iter().enumerate() {
            let button = Button::selectable(index == self.chosen, *name).right_text(RichText::new(*summary).weak());
            let response = ui.add_sized([ui.available_width(), 28.0], button).accessible_name(*name);
            is_picked |= response.double_clicked() && self.chosen == index;
            self.chosen = if response.clicked() { index } else { self.chosen };
        }
        let flow = confirm(ui, "Create", || {
            is_picked = true;
            true
        });
        if !is_picked {
            return flow;
        }
        let text = TEMPLATES[self.chosen].2;
        session.leave_project(NextStep::Start(Box::new(keyon_project::Project {
            title: String::new(),
            ..built_in(text)
        })));
        Flow::Close
    }
}
