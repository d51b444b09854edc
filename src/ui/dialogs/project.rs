//! Leaving one project and starting another.

use eframe::egui::{Button, RichText, Ui};

use super::{Dialog, Flow, buttons, confirm, problem, steer};
use crate::ui::App;
use crate::ui::document::Sequel;
use keyon_formats::Failure;
use keyon_session::edit::library::{TEMPLATES, built_in};

pub struct Unsaved(pub Option<Sequel>);

impl Dialog for Unsaved {
    fn title(&self) -> String {
        "Save your changes?".into()
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Flow {
        ui.label(format!("{} has changes that are not saved.", app.file_stem()));
        let Some(choice) = buttons(ui, &["Save", "Discard", "Cancel"]) else { return Flow::Stay };
        match (choice, self.0.take()) {
            ("Save", Some(sequel)) => app.save(sequel),
            ("Discard", Some(sequel)) => sequel(app),
            _ => {}
        }
        Flow::Close
    }
}

pub struct NotSaved(pub Failure, pub Option<Sequel>);

impl Dialog for NotSaved {
    fn title(&self) -> String {
        "Not saved".into()
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Flow {
        problem(ui, Some(&self.0.0));
        ui.label("The file is as it was, and your work is still open.");
        confirm(ui, "Save as…", || self.1.take().map(|sequel| app.save_as(sequel)).is_some())
    }
}

pub struct ChangedOnDisk(pub Option<Sequel>);

impl Dialog for ChangedOnDisk {
    fn title(&self) -> String {
        "The file has changed on disk".into()
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Flow {
        ui.label(format!("Another program has written {} since it was opened or saved here.", app.file_stem()));
        ui.weak("Overwrite loses what that program wrote. Reload takes it, and undo then brings back your version.");
        let Some(choice) = buttons(ui, &["Save a copy…", "Overwrite", "Reload", "Cancel"]) else { return Flow::Stay };
        match (choice, self.0.take()) {
            ("Save a copy…", Some(sequel)) => app.save_as(sequel),
            ("Overwrite", Some(sequel)) => app.save_over(sequel),
            ("Reload", _) => {
                app.reload().unwrap_or_else(|cause| app.editor.notify_error(format!("Not reloaded: {cause}")))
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

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Flow {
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
        app.leave_project(move |app| {
            app.start_project(keyon_project::Project { title: String::new(), ..built_in(text) })
        });
        Flow::Close
    }
}
