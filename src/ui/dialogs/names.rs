//! Renaming things, and deleting those that are in use.

use eframe::egui::{ComboBox, Ui};
use keyon_session::Session;
use keyon_session::request::DeletedKind;
use keyon_session::request::ItemKind;

use super::{Dialog, Flow, confirm, first_field, problem};
use keyon_project::Name;
use keyon_session::edit::Editor;

const MOST_USES_LISTED: usize = 8;

pub struct Rename {
    kind: ItemKind,
    old: Name,
    text: String,
    problem: Option<String>,
}

impl Rename {
    pub fn new(kind: ItemKind, old: Name) -> Self {
        Self { kind, text: old.to_string(), old, problem: None }
    }

    /// Returns whether the name was accepted.
    fn apply(&self, editor: &mut Editor, name: Name) -> bool {
        match self.kind {
            ItemKind::Song => editor.rename_song(name),
            ItemKind::Channel => editor.rename_channel(name),
            ItemKind::Pattern => editor.rename_pattern(name),
            ItemKind::Instrument => editor.rename_instrument(name),
            ItemKind::Sound => editor.rename_sound(name),
            ItemKind::Wave => editor.rename_wave(&self.old, name),
        }
    }
}

impl Dialog for Rename {
    fn title(&self) -> String {
        format!("Rename {}", self.kind)
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) -> Flow {
        first_field(ui, "New name", &mut self.text, "letters, digits, - and _");
        problem(ui, self.problem.as_deref());
        confirm(ui, "Rename", || {
            self.problem =
                match self.text.trim().replace(' ', "-").parse().map(|name| self.apply(&mut session.editor, name)) {
                    Ok(true) => None,
                    Ok(false) => session.editor.notice.take().map(|notice| notice.text),
                    Err(cause) => Some(cause.to_string()),
                };
            self.problem.is_none()
        })
    }
}

pub struct InUse {
    kind: DeletedKind,
    name: Name,
    uses: Vec<String>,
    /// None clears the uses.
    choices: Vec<Option<Name>>,
    chosen: usize,
}

impl InUse {
    /// Deletes an item that nothing uses. For any other it gives the dialog that asks.
    pub fn delete_or_ask(editor: &mut Editor, kind: DeletedKind, name: Name) -> Option<Self> {
        let project = editor.project();
        let (uses, names): (_, Vec<_>) = match kind {
            DeletedKind::Instrument => (editor.instrument_uses(), project.instruments.keys().cloned().collect()),
            DeletedKind::Sound => (editor.sound_uses(), project.sounds.keys().cloned().collect()),
            DeletedKind::Wave => (editor.wave_uses(&name), project.wave_names().collect()),
        };
        let mut choices: Vec<_> = names.into_iter().filter(|other| *other != name).map(Some).collect();
        if kind != DeletedKind::Wave {
            choices.push(None);
        }

        let dialog = Self { kind, name, uses, choices, chosen: 0 };
        if dialog.uses.is_empty() {
            dialog.delete(editor);
            return None;
        }
        Some(dialog)
    }

    fn delete(&self, editor: &mut Editor) {
        match (self.kind, self.choices[self.chosen].as_ref()) {
            (DeletedKind::Wave, Some(replacement)) => editor.delete_wave(&self.name, replacement),
            (DeletedKind::Sound, replacement) => editor.delete_sound(replacement),
            (_, replacement) => editor.delete_instrument(replacement),
        }
    }
}

impl Dialog for InUse {
    fn title(&self) -> String {
        format!("Delete {}?", self.name)
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) -> Flow {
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
            self.delete(&mut session.editor);
            true
        })
    }
}
