//! Lists the keys, and changes them.

use eframe::egui::{Button, Event, Grid, Key, ScrollArea, Ui};

use super::help::matching;
use super::{Dialog, Flow, close_button, first_field};
use crate::ui::App;
use crate::ui::app::Workspace;
use crate::ui::commands::{self, Command, Shortcut};
use crate::ui::settings::Settings;

#[derive(Default)]
pub struct Keys {
    query: String,
    /// The command that the next key press is for.
    awaited: Option<&'static Command>,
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

fn unbind(command: &Command, chord: Shortcut, settings: &mut Settings) {
    command.set_keys(command.keys(settings).into_iter().filter(|other| *other != chord).collect(), settings);
}

impl Keys {
    fn bind(&mut self, command: &Command, chord: Shortcut, settings: &mut Settings) {
        self.news.clear();
        for workspace in Workspace::ALL.into_iter().filter(|&workspace| command.is_in(workspace)) {
            let Some(owner) = commands::bound_to(chord, workspace, settings) else { continue };
            unbind(owner, chord, settings);
            self.news = format!("{chord} was taken from {}.", owner.label);
        }
        command.set_keys([command.keys(settings), vec![chord]].concat(), settings);
    }

    fn row(&mut self, ui: &mut Ui, command: &'static Command, settings: &mut Settings) {
        for chord in command.keys(settings) {
            if ui.button(chord.to_string()).on_hover_text("Click to remove").clicked() {
                unbind(command, chord, settings);
            }
        }
        let is_awaited = self.awaited.is_some_and(|awaited| awaited.id == command.id);
        let button = ui.add(Button::selectable(is_awaited, if is_awaited { "Press a key…" } else { "+" }));
        if button.accessible_name(format!("Add a key for {}", command.label)).clicked() {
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

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Flow {
        if let Some((command, chord)) = self.awaited.and_then(|command| Some((command, pressed_chord(ui)?))) {
            self.bind(command, chord, &mut app.settings);
            self.awaited = None;
        }
        ui.weak("The Z and Q rows are a piano of two octaves, on any layout.");
        first_field(ui, "Filter the commands", &mut self.query, "Filter");
        ScrollArea::vertical().auto_shrink(false).max_height(340.0).min_scrolled_height(340.0).show(ui, |ui| {
            Grid::new("keys").striped(true).min_col_width(70.0).show(ui, |ui| {
                for (group, command) in matching(&self.query) {
                    ui.weak(group);
                    ui.label(command.label);
                    ui.horizontal(|ui| self.row(ui, command, &mut app.settings));
                    ui.end_row();
                }
            });
        });
        ui.horizontal(|ui| {
            if ui.add_enabled(!app.settings.keys.is_empty(), Button::new("Restore the defaults")).clicked() {
                app.settings.keys.clear();
            }
            ui.weak(&self.news);
        });
        close_button(ui)
    }
}
