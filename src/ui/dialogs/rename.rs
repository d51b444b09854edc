//! Renames a song, a channel, a pattern, an instrument, a sound or a wave.

use eframe::egui::Ui;
use keyon_project::Name;
use keyon_session::Session;
use keyon_session::edit::Editor;
use keyon_session::question::ItemKind;

use super::controls::{first_field, problem_label, try_or_cancel};
use super::modal::{Dialog, DialogOutcome};

/// Asks for an item's new name.
pub struct RenameDialog {
    kind: ItemKind,
    old_name: Name,
    text: String,
    problem: Option<String>,
}

impl RenameDialog {
    pub fn new(kind: ItemKind, old_name: Name) -> Self {
        Self { kind, text: old_name.to_string(), old_name, problem: None }
    }

    /// Gives the item the name that was typed. Returns whether that went without a problem.
    fn submit(&mut self, editor: &mut Editor) -> bool {
        let text = self.text.trim().replace(' ', "-");
        self.problem = None;
        match Name::new(&text) {
            Ok(name) => {
                if !self.rename(editor, name) {
                    // The editor's reason belongs beside the field, not in the status line behind the dialog.
                    self.problem = editor.notice.take().map(|notice| notice.text);
                }
            }
            Err(error) => self.problem = Some(error.to_string()),
        }
        self.problem.is_none()
    }

    /// Returns whether the editor accepted the name.
    fn rename(&self, editor: &mut Editor, name: Name) -> bool {
        match self.kind {
            ItemKind::Song => editor.rename_song(name),
            ItemKind::Channel => editor.rename_channel(name),
            ItemKind::Pattern => editor.rename_pattern(name),
            ItemKind::Instrument => editor.rename_instrument(name),
            ItemKind::Sound => editor.rename_sound(name),
            ItemKind::Wave => editor.rename_wave(&self.old_name, name),
        }
    }
}

impl Dialog for RenameDialog {
    fn title(&self) -> String {
        format!("Rename {}", self.kind)
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) -> DialogOutcome {
        first_field(ui, "New name", &mut self.text, "letters, digits, - and _");
        problem_label(ui, self.problem.as_ref());
        try_or_cancel(ui, "Rename", || self.submit(&mut session.editor))
    }
}
