//! Deletes an instrument, a sound or a wave that is in use.

use eframe::egui::{ComboBox, Ui};
use keyon_project::{Name, Project};
use keyon_session::Session;
use keyon_session::edit::Editor;
use keyon_session::question::DeletedKind;

use super::controls::act_or_cancel;
use super::modal::{Dialog, DialogOutcome};

const MOST_USES_LISTED: usize = 8;

/// Lists an item's uses, and asks what is to take its place in them.
pub struct DeleteDialog {
    kind: DeletedKind,
    name: Name,
    /// A line for each place that uses the item.
    uses: Vec<String>,
    /// What may take the item's place. `None` stands for clearing its notes.
    replacements: Vec<Option<Name>>,
    /// An index into `replacements`.
    chosen: usize,
}

impl DeleteDialog {
    /// Deletes an item that nothing uses. For any other it gives the dialog that asks.
    pub fn delete_or_ask(editor: &mut Editor, kind: DeletedKind, name: Name) -> Option<Self> {
        let uses = match kind {
            DeletedKind::Instrument => editor.instrument_uses(),
            DeletedKind::Sound => editor.sound_uses(),
            DeletedKind::Wave => editor.wave_uses(&name),
        };
        let replacements = replacements_for(editor.project(), kind, &name);

        let dialog = Self { kind, name, uses, replacements, chosen: 0 };
        if dialog.uses.is_empty() {
            dialog.delete(editor);
            return None;
        }
        Some(dialog)
    }

    fn delete(&self, editor: &mut Editor) {
        let replacement = self.replacements[self.chosen].as_ref();
        match self.kind {
            DeletedKind::Instrument => editor.delete_instrument(replacement),
            DeletedKind::Sound => editor.delete_sound(replacement),
            DeletedKind::Wave => {
                if let Some(replacement) = replacement {
                    editor.delete_wave(&self.name, replacement);
                }
            }
        }
    }

    fn list_uses(&self, ui: &mut Ui) {
        ui.label("It is used by:");
        for line in self.uses.iter().take(MOST_USES_LISTED) {
            ui.weak(line);
        }
        if self.uses.len() > MOST_USES_LISTED {
            ui.weak(format!("and {} more", self.uses.len() - MOST_USES_LISTED));
        }
    }

    fn choose_replacement(&mut self, ui: &mut Ui) {
        let label_of = |index: usize| match &self.replacements[index] {
            Some(name) => format!("Replace it with {name}"),
            None => "Clear its notes".to_owned(),
        };
        ComboBox::from_id_salt("replacement")
            .width(260.0)
            .show_index(ui, &mut self.chosen, self.replacements.len(), label_of)
            .accessible_name("What to do with its uses");
    }
}

/// The other items of the same kind, and then nothing at all, except that an instrument cannot go without a wave.
fn replacements_for(project: &Project, kind: DeletedKind, deleted: &Name) -> Vec<Option<Name>> {
    let names: Vec<Name> = match kind {
        DeletedKind::Instrument => project.instruments.keys().cloned().collect(),
        DeletedKind::Sound => project.sounds.keys().cloned().collect(),
        DeletedKind::Wave => project.wave_names().collect(),
    };

    let mut replacements: Vec<_> = names.into_iter().filter(|name| name != deleted).map(Some).collect();
    if kind != DeletedKind::Wave {
        replacements.push(None);
    }
    replacements
}

impl Dialog for DeleteDialog {
    fn title(&self) -> String {
        format!("Delete {}?", self.name)
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) -> DialogOutcome {
        self.list_uses(ui);
        self.choose_replacement(ui);
        act_or_cancel(ui, "Delete it", || self.delete(&mut session.editor))
    }
}
