//! The command palette, which finds any command by a few letters of its name.

use eframe::egui::{Button, Key, Ui};
use keyon_session::Session;
use keyon_session::commands::Command;
use strum::IntoEnumIterator;

use super::controls::{consume_key, first_field, list_area, move_with_arrows};
use super::modal::{Dialog, DialogOutcome};
use crate::ui::settings::WindowSettings;

const LIST_HEIGHT: f32 = 300.0;
const ROW_HEIGHT: f32 = 21.0;

/// The commands with every word of `query` in their group or label. Those whose label starts with it come first.
pub fn matching_commands(query: &str) -> Vec<Command> {
    let query = query.trim().to_lowercase();
    let has_every_word = |command: &Command| {
        let text = format!("{} {}", command.group(), command.label()).to_lowercase();
        query.split_whitespace().all(|word| text.contains(word))
    };

    let mut commands: Vec<_> = Command::iter().filter(has_every_word).collect();
    commands.sort_by_key(|command| !command.label().to_lowercase().starts_with(&query));
    commands
}

/// A search field over the list of commands.
#[derive(Default)]
pub struct PaletteDialog {
    query: String,
    /// The command that Enter runs, as an index into those that match.
    highlighted: usize,
}

impl PaletteDialog {
    /// Lists `commands`, and returns the one that was clicked.
    fn list(&self, ui: &mut Ui, commands: &[Command], scrolls_to_highlight: bool) -> Option<Command> {
        let settings = WindowSettings::of(ui.ctx());
        let mut clicked = None;

        ui.spacing_mut().item_spacing.y = 1.0;
        for (index, &command) in commands.iter().enumerate() {
            let is_highlighted = index == self.highlighted;
            let label = format!("{}: {}", command.group(), command.label());
            let button = Button::selectable(is_highlighted, label).shortcut_text(settings.keys.first_as_text(command));

            let response = ui.add_sized([ui.available_width(), ROW_HEIGHT], button);
            if is_highlighted && scrolls_to_highlight {
                response.scroll_to_me(None);
            }
            if response.clicked() {
                clicked = Some(command);
            }
        }
        clicked
    }
}

impl Dialog for PaletteDialog {
    fn title(&self) -> String {
        "Commands".into()
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) -> DialogOutcome {
        let has_moved = move_with_arrows(ui, &mut self.highlighted, matching_commands(&self.query).len());
        if first_field(ui, "Command", &mut self.query, "Type a few letters").changed() {
            self.highlighted = 0;
        }

        let commands = matching_commands(&self.query);
        let entered = match commands.get(self.highlighted) {
            Some(&command) if consume_key(ui, Key::Enter) => Some(command),
            _ => None,
        };
        let clicked = list_area(LIST_HEIGHT).show(ui, |ui| self.list(ui, &commands, has_moved)).inner;

        let Some(command) = entered.or(clicked) else { return DialogOutcome::Stay };
        session.run(command);
        DialogOutcome::Close
    }
}
