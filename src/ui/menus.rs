//! Menu items and buttons that run commands.

use std::ops::Range;

use eframe::egui::{Button, Response, Ui};
use keyon_session::Session;
use keyon_session::commands::{Command, CommandGroup};
use keyon_session::platform::recovery::Keeping;

use super::settings::WindowSettings;

/// Lists a group's commands that work in the current workspace.
pub fn items(ui: &mut Ui, session: &mut Session, group: CommandGroup) {
    items_with_lit(ui, session, group, &[]);
}

/// Like [`items`], with the commands in `lit` shown as switched on. The session does not know the window's switches.
pub fn items_with_lit(ui: &mut Ui, session: &mut Session, group: CommandGroup, lit: &[Command]) {
    let workspace = session.workspace();
    let mut is_first = true;
    for section in group.sections() {
        let commands: Vec<_> =
            section.iter().copied().filter(|&command| command.is_in(workspace) && session.offers(command)).collect();
        if commands.is_empty() {
            continue;
        }
        if !is_first {
            ui.separator();
        }
        is_first = false;

        for command in commands {
            let is_on = session.is_on(command) || lit.contains(&command);
            draw_item(ui, session, command, is_on);
        }
    }
}

/// Lists some of a group's sections, by their indices.
pub fn section_items(ui: &mut Ui, session: &mut Session, group: CommandGroup, sections: Range<usize>) {
    lists(ui, session, &group.sections()[sections]);
}

/// Lists commands, with a line between each list and the next.
pub fn lists(ui: &mut Ui, session: &mut Session, lists: &[&[Command]]) {
    for (index, &commands) in lists.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for &command in commands {
            item(ui, session, command);
        }
    }
}

pub fn item(ui: &mut Ui, session: &mut Session, command: Command) {
    draw_item(ui, session, command, session.is_on(command));
}

fn draw_item(ui: &mut Ui, session: &mut Session, command: Command, is_on: bool) {
    let step = match command {
        Command::Undo => session.editor.undo_name(),
        Command::Redo => session.editor.redo_name(),
        _ => None,
    };
    let label = match step {
        Some(step) => format!("{} {step}", command.label()),
        None if command == Command::Recover && session.platform.recovery.keeping() != Keeping::UntilSaved => {
            "Kept in this browser…".to_owned()
        }
        None => command.label().to_owned(),
    };
    let shortcut = WindowSettings::of(ui.ctx()).keys.first_as_text(command);

    let is_enabled = step.is_some() || !matches!(command, Command::Undo | Command::Redo);
    if ui.add_enabled(is_enabled, Button::selectable(is_on, label).shortcut_text(shortcut)).clicked() {
        session.run(command);
        ui.close();
    }
}

/// Makes a control run a command, and names the command with its shortcut in a tooltip.
pub fn wire(session: &mut Session, control: Response, command: Command) {
    wire_with_hint(session, control, command, command.label());
}

/// Like [`wire`], with `hint` in place of the command's name.
pub fn wire_with_hint(session: &mut Session, control: Response, command: Command, hint: &str) {
    let tooltip = |ui: &mut Ui| {
        ui.horizontal(|ui| {
            ui.label(hint);
            ui.weak(WindowSettings::of(ui.ctx()).keys.first_as_text(command));
        });
    };
    if control.on_hover_ui(tooltip).clicked() {
        session.run(command);
    }
}

pub fn button(ui: &mut Ui, session: &mut Session, text: &str, command: Command) {
    wire(session, ui.button(text), command);
}
