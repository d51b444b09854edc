//! Everything that the editor can be told to do. Menus, the palette, keys and `docs/keys.md` all come from here.

mod chord;
mod table;

use eframe::egui::{Button, Response, Ui, ViewportCommand};

use super::App;
use super::settings::Settings;
use crate::edit::{Editor, PasteMode};
pub use chord::Chord;
pub use table::GROUPS;

pub struct Command {
    /// Its name in the settings file, so it never changes.
    pub id: &'static str,
    pub label: &'static str,
    /// With spaces between them.
    default_keys: &'static str,
    action: fn(&mut App),
    /// For a switch.
    pub is_on: Option<fn(&App) -> bool>,
}

pub struct Group {
    pub name: &'static str,
    pub is_menu: bool,
    /// A menu has a line between them.
    pub sections: &'static [&'static [Command]],
}

impl Group {
    pub fn commands(&self) -> impl Iterator<Item = &'static Command> + use<> {
        self.sections.iter().copied().flatten()
    }
}

pub fn all() -> impl Iterator<Item = &'static Command> {
    GROUPS.iter().flat_map(Group::commands)
}

pub fn by_id(id: &str) -> &'static Command {
    all().find(|command| command.id == id).expect("the editor names only commands of its own table")
}

pub fn bound_to(chord: Chord, settings: &Settings) -> Option<&'static Command> {
    let is_bound = |command: &&Command| command.keys(settings).contains(&chord);
    all().filter(|command| settings.keys.contains_key(command.id)).find(is_bound).or_else(|| all().find(is_bound))
}

impl Command {
    pub fn keys(&self, settings: &Settings) -> Vec<Chord> {
        let defaults = || self.default_keys.split_whitespace().filter_map(|text| text.parse().ok()).collect();
        settings.keys.get(self.id).cloned().unwrap_or_else(defaults)
    }

    pub fn set_keys(&self, keys: Vec<Chord>, settings: &mut Settings) {
        settings.keys.remove(self.id);
        if keys != self.keys(settings) {
            settings.keys.insert(self.id.to_owned(), keys);
        }
    }

    pub fn shortcut(&self, settings: &Settings) -> String {
        let text = self.keys(settings).first().map(Chord::to_string).unwrap_or_default();
        if cfg!(target_os = "macos") { text.replace("Ctrl", "Cmd") } else { text }
    }

    /// Holding the key of a switch, or one that starts playback, does it once.
    pub fn repeats(&self) -> bool {
        self.is_on.is_none() && (!self.id.starts_with("play.") || self.id == "play.row")
    }
}

impl App {
    pub fn run(&mut self, command: &Command) {
        self.editor.notice = None;
        (command.action)(self);
        self.ctx.request_repaint();
    }

    pub fn menu_item(&mut self, ui: &mut Ui, command: &Command) {
        let step = match command.id {
            "edit.undo" => self.editor.undo_name(),
            "edit.redo" => self.editor.redo_name(),
            _ => None,
        };
        let label = step.map_or_else(|| command.label.to_owned(), |step| format!("{} {step}", command.label));
        let is_on = command.is_on.is_some_and(|is_on| is_on(self));
        if ui.add(Button::selectable(is_on, label).shortcut_text(command.shortcut(&self.settings))).clicked() {
            self.run(command);
            ui.close();
        }
    }

    pub fn menu_items(&mut self, ui: &mut Ui, group: &str) {
        let sections = GROUPS.iter().filter(|other| other.name == group).flat_map(|group| group.sections);
        for (index, section) in sections.enumerate() {
            if index > 0 {
                ui.separator();
            }
            section.iter().for_each(|command| self.menu_item(ui, command));
        }
    }

    /// Makes a control run a command, and name it with its key in a tooltip.
    pub fn wire(&mut self, control: Response, id: &str) {
        let command = by_id(id);
        let tooltip = |ui: &mut Ui| {
            ui.horizontal(|ui| (ui.label(command.label), ui.weak(command.shortcut(&self.settings))));
        };
        if control.on_hover_ui(tooltip).clicked() {
            self.run(command);
        }
    }

    pub fn button(&mut self, ui: &mut Ui, text: &str, id: &str) {
        self.wire(ui.button(text), id);
    }

    fn copy_with(&mut self, copy: fn(&mut Editor) -> Option<String>) {
        if let Some(text) = copy(&mut self.editor) {
            self.ctx.copy_text(text);
        }
    }

    fn paste(&mut self, mode: PasteMode) {
        match self.keyboard.pasted_text.take() {
            Some(text) => self.editor.paste(&text, mode),
            None => {
                self.keyboard.requested_paste = Some(mode);
                self.ctx.send_viewport_cmd(ViewportCommand::RequestPaste);
            }
        }
    }
}
