//! Renaming things, and deleting those that are in use.

use eframe::egui::{ComboBox, Ui};

use super::{Dialog, Flow, confirm, first_field, problem};
use crate::ui::App;
use keyon_project::Name;
use keyon_session::edit::Editor;

const MOST_USES_LISTED: usize = 8;

/// Returns whether the name was accepted.
type Renaming = Box<dyn Fn(&mut Editor, Name) -> bool>;

pub struct Rename {
    what: &'static str,
    text: String,
    problem: Option<String>,
    apply: Renaming,
}

impl Rename {
    pub fn ask(
        app: &mut App,
        what: &'static str,
        old: Option<Name>,
        apply: impl Fn(&mut Editor, Name) -> bool + 'static,
    ) {
        match old {
            Some(old) => app.show(Self { what, text: old.to_string(), problem: None, apply: Box::new(apply) }),
            None => app.editor.notify_error(format!("There is no {what} here to rename")),
        }
    }
}

impl Dialog for Rename {
    fn title(&self) -> String {
        format!("Rename {}", self.what)
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Flow {
        first_field(ui, "New name", &mut self.text, "letters, digits, - and _");
        problem(ui, self.problem.as_deref());
        confirm(ui, "Rename", || {
            self.problem =
                match self.text.trim().replace(' ', "-").parse().map(|name| (self.apply)(&mut app.editor, name)) {
                    Ok(true) => None,
                    Ok(false) => app.editor.notice.take().map(|notice| notice.text),
                    Err(cause) => Some(cause),
                };
            self.problem.is_none()
        })
    }
}

enum Doomed {
    Instrument,
    Sound,
    Wave,
}

pub struct InUse {
    doomed: Doomed,
    name: Name,
    uses: Vec<String>,
    /// None clears the uses.
    choices: Vec<Option<Name>>,
    chosen: usize,
}

impl InUse {
    pub fn delete_instrument(app: &mut App) {
        let Some(name) = app.editor.instrument_name().cloned() else { return };
        let others = app.editor.project().instruments.keys().filter(|other| **other != name).cloned();
        let choices = others.map(Some).chain([None]).collect();
        Self { doomed: Doomed::Instrument, uses: app.editor.instrument_uses(), name, choices, chosen: 0 }.ask(app);
    }

    pub fn delete_sound(app: &mut App) {
        let Some(name) = app.editor.sound_name().cloned() else { return };
        let others = app.editor.project().sounds.keys().filter(|other| **other != name).cloned();
        let choices = others.map(Some).chain([None]).collect();
        Self { doomed: Doomed::Sound, uses: app.editor.sound_uses(), name, choices, chosen: 0 }.ask(app);
    }

    pub fn delete_wave(app: &mut App, name: Name) {
        let choices = app.editor.project().wave_names().filter(|other| *other != name).map(Some).collect();
        Self { doomed: Doomed::Wave, uses: app.editor.wave_uses(&name), name, choices, chosen: 0 }.ask(app);
    }

    fn ask(self, app: &mut App) {
        if self.uses.is_empty() { self.delete(&mut app.editor) } else { app.show(self) }
    }

    fn delete(&self, editor: &mut Editor) {
        match (&self.doomed, self.choices[self.chosen].as_ref()) {
            (Doomed::Wave, Some(replacement)) => editor.delete_wave(&self.name, replacement),
            (Doomed::Sound, replacement) => editor.delete_sound(replacement),
            (_, replacement) => editor.delete_instrument(replacement),
        }
    }
}

impl Dialog for InUse {
    fn title(&self) -> String {
        format!("Delete {}?", self.name)
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Flow {
        ui.label("It is used by:");
        self.uses.iter().take(MOST_USES_LISTED).for_each(|line| _ = ui.weak(line));
        if self.uses.len() > MOST_USES_LISTED {
            ui.weak(format!("and {} more", self.uses.len() - MOST_USES_LISTED));
        }
        let text = |index: usize| {
            self.choices[index].as_ref().map_or("Clear its notes".into(), |name| format!("Replace it with {name}"))
        };
        let combo = ComboBox::from_id_salt("replacement").width(260.0);
        combo.show_index(ui, &mut self.chosen, self.choices.len(), text).accessible_name("What to do with its uses");
        confirm(ui, "Delete it", || {
            self.delete(&mut app.editor);
            true
        })
    }
}
