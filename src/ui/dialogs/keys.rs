//! Lists the keyboard shortcuts, and changes them.

use eframe::egui::{Button, Event, Grid, Key, Ui};
use keyon_session::Session;
use keyon_session::commands::{Command, CommandGroup};
use keyon_session::workspace::Workspace;
use strum::IntoEnumIterator;

use super::controls::{close_button, first_field, list_area};
use super::modal::{Dialog, DialogOutcome};
use super::palette::matching_commands;
use crate::ui::keymap::Keymap;
use crate::ui::settings::WindowSettings;
use crate::ui::shortcut::{Shortcut, has_mac_control};

const LIST_HEIGHT: f32 = 340.0;

/// A table of the commands, in which a click adds or removes a shortcut.
#[derive(Default)]
pub struct KeysDialog {
    query: String,
    /// The command that the next key press is for.
    awaiting_key: Option<Command>,
    /// Says which command lost the shortcut that was bound last, if one did.
    remark: String,
}

impl KeysDialog {
    /// Gives `shortcut` to `command`, and takes it from any command that would compete for it.
    fn bind(&mut self, command: Command, shortcut: Shortcut, keymap: &mut Keymap) {
        self.remark.clear();
        for workspace in Workspace::iter().filter(|&workspace| command.is_in(workspace)) {
            if let Some(owner) = keymap.command_for(shortcut, workspace, command.group() == CommandGroup::Roll) {
                unbind(owner, shortcut, keymap);
                self.remark = format!("{} was taken from {}.", shortcut.label(), owner.label());
            }
        }

        let mut shortcuts = keymap.shortcuts(command);
        shortcuts.push(shortcut);
        keymap.set(command, shortcuts);
    }

    fn table(&mut self, ui: &mut Ui, keymap: &mut Keymap) {
        Grid::new("keys").striped(true).min_col_width(70.0).show(ui, |ui| {
            for command in matching_commands(&self.query) {
                ui.weak(command.group().to_string());
                ui.label(command.label());
                ui.horizontal(|ui| self.shortcut_buttons(ui, command, keymap));
                ui.end_row();
            }
        });
    }

    /// Shows a button that removes each of a command's shortcuts, and one that adds another.
    fn shortcut_buttons(&mut self, ui: &mut Ui, command: Command, keymap: &mut Keymap) {
        for shortcut in keymap.shortcuts(command) {
            if ui.button(shortcut.label()).on_hover_text("Click to remove").clicked() {
                unbind(command, shortcut, keymap);
            }
        }

        let is_awaiting = self.awaiting_key == Some(command);
        let label = if is_awaiting { "Press a key…" } else { "+" };
        let add_button = ui.add(Button::selectable(is_awaiting, label));
        if add_button.accessible_name(format!("Add a key for {}", command.label())).clicked() {
            self.awaiting_key = if is_awaiting { None } else { Some(command) };
        }
    }
}

impl Dialog for KeysDialog {
    fn title(&self) -> String {
        "Keys".into()
    }

    fn width(&self) -> f32 {
        560.0
    }

    fn show(&mut self, ui: &mut Ui, _: &mut Session) -> DialogOutcome {
        let mut keymap = WindowSettings::of(ui.ctx()).keys.clone();
        if let Some(command) = self.awaiting_key
            && let Some(shortcut) = take_pressed_shortcut(ui)
        {
            self.bind(command, shortcut, &mut keymap);
            self.awaiting_key = None;
        }

        ui.weak("The Z and Q rows are a piano of two octaves, on any layout.");
        first_field(ui, "Filter the commands", &mut self.query, "Filter");
        list_area(LIST_HEIGHT).show(ui, |ui| self.table(ui, &mut keymap));
        ui.horizontal(|ui| {
            if ui.add_enabled(!keymap.is_default(), Button::new("Restore the defaults")).clicked() {
                keymap = Keymap::default();
            }
            ui.weak(&self.remark);
        });

        WindowSettings::change(ui.ctx(), |settings| settings.keys = keymap);
        close_button(ui)
    }
}

fn unbind(command: Command, shortcut: Shortcut, keymap: &mut Keymap) {
    let mut shortcuts = keymap.shortcuts(command);
    shortcuts.retain(|&other| other != shortcut);
    keymap.set(command, shortcuts);
}

/// The first shortcut pressed in this frame. All of the frame's events are taken, so that none also works the dialog.
fn take_pressed_shortcut(ui: &Ui) -> Option<Shortcut> {
    let held_modifiers = ui.input(|input| input.modifiers);
    let events = ui.input_mut(|input| std::mem::take(&mut input.events));

    events.into_iter().find_map(|event| match event {
        Event::Key { key, physical_key, pressed: true, repeat: false, modifiers }
            if !is_modifier(key) && !has_mac_control(modifiers) =>
        {
            Some(Shortcut::pressed(key, physical_key.unwrap_or(key), modifiers))
        }
        Event::Copy => Some(Shortcut::of_clipboard(Key::C, held_modifiers)),
        Event::Cut => Some(Shortcut::of_clipboard(Key::X, held_modifiers)),
        Event::Paste(_) => Some(Shortcut::of_clipboard(Key::V, held_modifiers)),
        _ => None,
    })
}

fn is_modifier(key: Key) -> bool {
    ["Shift", "Control", "Alt", "Super"].iter().any(|name| key.name().starts_with(name))
}
