//! Everything that the editor can be told to do. Menus, the palette, keys and `docs/keys.md` all come from here.

mod definition;
mod table;

use std::time::Duration;

use keyon_project::Name;
use strum::{Display, EnumIter};

use crate::edit::{Editor, PasteMode};
use crate::question::{DeletedKind, ItemKind, Question};
use crate::workspace::Workspace;
use crate::{Request, Session};
use definition::Reach;

pub use table::Command;

/// A menu, or another set of commands that the palette and the manual name together.
#[derive(Clone, Copy, Debug, Display, EnumIter, PartialEq, Eq)]
pub enum CommandGroup {
    File,
    Examples,
    Edit,
    Song,
    Order,
    Instrument,
    Sound,
    Layer,
    Design,
    Play,
    View,
    Help,
    Grid,
    Roll,
}

impl CommandGroup {
    pub fn is_in_menu_bar(self) -> bool {
        !matches!(self, Self::Examples | Self::Grid | Self::Roll)
    }

    pub fn commands(self) -> impl Iterator<Item = Command> {
        self.sections().iter().copied().flatten().copied()
    }

    /// The workspace that its commands belong to, unless the table says otherwise. None is all of them.
    fn workspace(self) -> Option<Workspace> {
        match self {
            Self::File | Self::Examples | Self::Play | Self::Help => None,
            Self::Sound | Self::Layer | Self::Design => Some(Workspace::Sounds),
            Self::Edit | Self::Song | Self::Order | Self::Instrument | Self::View | Self::Grid | Self::Roll => {
                Some(Workspace::Song)
            }
        }
    }
}

impl Command {
    /// Its name in the settings file, which never changes.
    pub fn id(self) -> &'static str {
        self.into()
    }

    pub fn label(self) -> &'static str {
        self.definition().label
    }

    /// Its shortcuts until the user chooses others, each written like `Ctrl+Shift+V`.
    pub fn default_keys(self) -> impl Iterator<Item = &'static str> {
        self.definition().default_keys.split_whitespace()
    }

    /// Whether holding its key does it again and again.
    pub fn repeats(self) -> bool {
        self.definition().repeats
    }

    /// The one workspace in which its keys work and its menu item shows. None is all of them.
    pub fn workspace(self) -> Option<Workspace> {
        match self.definition().reach {
            Reach::AsItsGroup => self.group().workspace(),
            Reach::Everywhere => None,
            Reach::Only(workspace) => Some(workspace),
        }
    }

    pub fn is_in(self, workspace: Workspace) -> bool {
        self.workspace().is_none_or(|own| own == workspace)
    }
}

impl Session {
    /// Carries out a command, in the workspace that it belongs to.
    pub fn run(&mut self, command: Command) {
        self.editor.notice = None;
        if let Some(workspace) = command.workspace() {
            self.enter(workspace);
        }
        if command.group() == CommandGroup::Roll {
            self.enter_roll();
        }
        match command.definition().action {
            Some(action) => action(self),
            None => self.request(Request::Run(command)),
        }
        self.editor.sync_channel_choices();
        self.request(Request::FrameAfter(Duration::ZERO));
    }

    /// Whether a command makes sense on this platform, and so is in the menus.
    pub fn offers(&self, command: Command) -> bool {
        match command {
            Command::Share => self.platform.page_address.is_some(),
            Command::Quit => self.platform.page_address.is_none(),
            _ => true,
        }
    }

    /// Whether a command is one of the session's switches, and is on.
    pub fn is_on(&self, command: Command) -> bool {
        command.definition().is_on.is_some_and(|is_on| is_on(self))
    }

    /// Pastes the clipboard's text: rows in the Song workspace, and sounds elsewhere.
    pub fn paste_text(&mut self, text: &str, mode: PasteMode) {
        if self.workspace == Workspace::Song {
            self.editor.paste(text, mode);
        } else if !self.editor.paste_sounds(text) {
            self.editor.notify_error("The clipboard holds no sound from Keyon, sfxr, jfxr or Bfxr");
        }
    }

    fn copy_with(&mut self, copy: fn(&mut Editor) -> Option<String>) {
        if let Some(text) = copy(&mut self.editor) {
            self.request(Request::Copy(text));
        }
    }

    /// Asks for the new name of the current song, channel, pattern, instrument or sound.
    fn ask_to_rename(&mut self, kind: ItemKind) {
        match self.current_name(kind) {
            Some(name) => self.request(Request::Ask(Question::Rename(kind, name))),
            None => self.editor.notify_error(format!("There is no {kind} here to rename")),
        }
    }

    /// Deletes the current instrument or sound, after asking what becomes of its uses.
    fn ask_to_delete(&mut self, kind: DeletedKind) {
        let current = match kind {
            DeletedKind::Instrument => self.editor.instrument_name(),
            DeletedKind::Sound => self.editor.sound_name(),
            DeletedKind::Wave => None,
        };
        if let Some(name) = current.cloned() {
            self.request(Request::Ask(Question::Delete(kind, name)));
        }
    }

    /// The name of the item of this kind that the cursor is on. The cursor is never on a wave.
    fn current_name(&self, kind: ItemKind) -> Option<Name> {
        let name = match kind {
            ItemKind::Song => self.editor.song_name(),
            ItemKind::Channel => &self.editor.channel().name,
            ItemKind::Pattern => &self.editor.entry()?.pattern,
            ItemKind::Instrument => self.editor.instrument_name()?,
            ItemKind::Sound => self.editor.sound_name()?,
            ItemKind::Wave => return None,
        };
        Some(name.clone())
    }
}
