//! Everything that the editor can be told to do. Menus, the palette, keys and `docs/keys.md` all come from here.

mod chord;
mod table;

use eframe::egui::{Button, Response, Ui, ViewportCommand};

use super::App;
use super::app::Workspace;
use super::settings::Settings;
pub use chord::Shortcut;
use keyon_session::edit::{Editor, PasteMode};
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

/// A key that the user chose comes first, and then one that belongs to this workspace alone.
pub fn bound_to(chord: Shortcut, workspace: Workspace, settings: &Settings) -> Option<&'static Command> {
    let bound = all().filter(|command| command.is_in(workspace) && command.keys(settings).contains(&chord));
    bound.min_by_key(|command| (!settings.keys.contains_key(command.id), command.workspace().is_none()))
}

impl Command {
    /// The one in which its keys work and its menu item shows. None is all of them.
    pub fn workspace(&self) -> Option<Workspace> {
        match self.id.split_once('.')? {
            ("sound" | "layer", _) => Some(Workspace::Sounds),
            ("edit", "undo" | "redo" | "paste") | ("grid", "octave_up" | "octave_down") => None,
            ("play", "edit" | "row" | "quantise" | "key_offs") => Some(Workspace::Song),
            ("file" | "play" | "workspace" | "help", _) => None,
            ("view", name) if name.starts_with("zoom") => None,
            _ => Some(Workspace::Song),
        }
    }

    pub fn is_in(&self, workspace: Workspace) -> bool {
        self.workspace().is_none_or(|own| own == workspace)
    }

    pub fn keys(&self, settings: &Settings) -> Vec<Shortcut> {
        let defaults = || self.default_keys.split_whitespace().filter_map(|text| text.parse().ok()).collect();
        settings.keys.get(self.id).cloned().unwrap_or_else(defaults)
    }

    pub fn set_keys(&self, keys: Vec<Shortcut>, settings: &mut Settings) {
        settings.keys.remove(self.id);
        if keys != self.keys(settings) {
            settings.keys.insert(self.id.to_owned(), keys);
        }
    }

    pub fn shortcut(&self, settings: &Settings) -> String {
        let text = self.keys(settings).first().map(Shortcut::to_string).unwrap_or_default();
        if cfg!(target_os = "macos") { text.replace("Ctrl", "Cmd") } else { text }
    }

    /// Holding the key of a switch, or one that starts playback, does it once.
    pub fn repeats(&self) -> bool {
        self.is_on.is_none() && (!self.id.contains("play") || self.id == "play.row")
    }
}

impl App {
    pub fn run(&mut self, command: &Command) {
        self.editor.notice = None;
        self.enter(command.workspace().unwrap_or(self.workspace));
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
        let workspace = self.workspace;
        let shown = sections.map(|section| section.iter().filter(|it| it.is_in(workspace)).collect::<Vec<_>>());
        for (index, section) in shown.filter(|section| !section.is_empty()).enumerate() {
            if index > 0 {
                ui.separator();
            }
            section.into_iter().for_each(|command| self.menu_item(ui, command));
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

    pub fn paste_text(&mut self, text: &str, mode: PasteMode) {
        match self.workspace {
            Workspace::Song => self.editor.paste(text, mode),
            _ if self.editor.paste_sounds(text) => {}
            _ => self.editor.notify_error("The clipboard holds no sound from Keyon or sfxr"),
        }
    }

    fn paste(&mut self, mode: PasteMode) {
        match self.keyboard.pasted_text.take() {
            Some(text) => self.paste_text(&text, mode),
            None => {
                self.keyboard.requested_paste = Some(mode);
                self.ctx.send_viewport_cmd(ViewportCommand::RequestPaste);
            }
        }
    }
}
