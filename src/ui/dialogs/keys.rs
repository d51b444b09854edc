//! Lists the keys, and changes them.

use crate::ui::keymap::Keymap;
use crate::ui::settings::WindowSettings;
use crate::ui::shortcut::Shortcut;
use eframe::egui::{Button, Event, Grid, Key, ScrollArea, Ui};
use keyon_session::Session;
use keyon_session::commands::Command;
use keyon_session::workspace::Workspace;
use strum::IntoEnumIterator;

use super::help::matching;
use super::{Dialog, Flow, close_button, first_field};

#[derive(Default)]
pub struct Keys {
    query: String,
    /// The command that the next key press is for.
    awaited: Option<Command>,
    news: String,
}

/// Takes all of this frame's key presses, so that none also works the dialog.
fn pressed_chord(ui: &Ui) -> Option<Shortcut> {
    let (events, held) = ui.input_mut(|input| (std::mem::take(&mut input.events), input.modifiers));
    let is_modifier = |key: &Key| ["Shift", "Control", "Alt", "Super"].iter().any(|name| key.name().starts_with(name));
    events.into_iter().find_map(|event| match event {
        Event::Key { key, physical_key, pressed: true, repeat: false, modifiers } if !is_modifier(&key) => {
            Some(Shortcut::pressed(key, physical_key.unwrap_or(key), modifiers))
        }
        Event::Copy => Some(Shortcut::of_clipboard(Key::C, held)),
        Event::Cut => Some(Shortcut::of_clipboard(Key::X, held)),
        Event::Paste(_) => Some(Shortcut::of_clipboard(Key::V, held)),
        _ => None,
    })
}

fn unbind(command: Command, chord: Shortcut, keymap: &mut Keymap) {
    keymap.set(command, keymap.shortcuts(command).into_iter().filter(|other| *other != chord).collect());
}

impl Keys {
    fn bind(&mut self, command: Command, chord: Shortcut, keymap: &mut Keymap) {
        self.news.clear();
        for workspace in Workspace::iter().filter(|&workspace| command.is_in(workspace)) {
            let Some(owner) = keymap.command_for(chord, workspace) else { continue };
            unbind(owner, chord, keymap);
            self.news = format!("{chord} was taken from {}.", owner.label());
        }
        keymap.set(command, [keymap.shortcuts(command), vec![chord]].concat());
    }

    fn row(&mut self, ui: &mut Ui, command: Command, keymap: &mut Keymap) {
        for chord in keymap.shortcuts(command) {
            if ui.button(chord.to_string()).on_hover_text("Click to remove").clicked() {
                unbind(command, chord, keymap);
            }
        }
        let is_awaited = self.awaited == Some(command);
        let button = ui.add(Button::selectable(is_awaited, if is_awaited { "Press a key…" } else { "+" }));
        if button.accessible_name(format!("Add a key for {}", command.label())).clicked() {
            self.awaited = Some(command).filter(|_| !is_awaited);
        }
    }
}

impl Dialog for Keys {
    fn title(&self) -> String {
        "Keys".into()
    }

    fn width(&self) -> f32 {
        560.0
    }

    fn show(&mut self, ui: &mut Ui, _: &mut Session) -> Flow {
        let mut keymap = WindowSettings::of(ui.ctx()).keys.clone();
        if let Some((command, chord)) = self.awaited.and_then(|command| Some((command, pressed_chord(ui)?))) {
            self.bind(command, chord, &mut keymap);
            self.awaited = None;
        }
        ui.weak("The Z and Q rows are a piano of two octaves, on any layout.");
        first_field(ui, "Filter the commands", &mut self.query, "Filter");
        ScrollArea::vertical().auto_shrink(false).max_height(340.0).min_scrolled_height(340.0).show(ui, |ui| {
            Grid::new("keys").striped(true).min_col_width(70.0).show(ui, |ui| {
                for command in matching(&self.query) {
                    ui.weak(command.group().to_string());
                    ui.label(command.label());
                    ui.horizontal(|ui| self.row(ui, command, &mut keymap));
                    ui.end_row();
                }
            });
        });
        ui.horizontal(|ui| {
            if ui.add_enabled(!keymap.is_default(), Button::new("Restore the defaults")).clicked() {
                keymap = Keymap::default();
            }
            ui.weak(&self.news);
        });
        WindowSettings::change(ui.ctx(), |settings| settings.keys = keymap);
        close_button(ui)
    }
}
