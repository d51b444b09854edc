//! Which shortcut runs which command.

use std::collections::BTreeMap;

use keyon_session::commands::{Command, CommandGroup};
use keyon_session::workspace::Workspace;
use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use super::shortcut::Shortcut;

/// The default shortcuts that a browser never passes on to a page.
pub const KEPT_BY_BROWSERS: [&str; 7] =
    ["Ctrl+N", "Ctrl+T", "Ctrl+W", "Ctrl+Q", "Ctrl+F4", "Ctrl+PageUp", "Ctrl+PageDown"];

/// The user's own shortcuts, laid over the commands' defaults.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Keymap {
    /// The shortcuts that differ from the defaults, by the command's id. An id from a later release is kept.
    changed: BTreeMap<String, Vec<Shortcut>>,
}

impl Keymap {
    pub fn is_default(&self) -> bool {
        self.changed.is_empty()
    }

    pub fn shortcuts(&self, command: Command) -> Vec<Shortcut> {
        match self.changed.get(command.id()) {
            Some(shortcuts) => shortcuts.clone(),
            None => default_shortcuts(command),
        }
    }

    pub fn set(&mut self, command: Command, shortcuts: Vec<Shortcut>) {
        if shortcuts == default_shortcuts(command) {
            self.changed.remove(command.id());
        } else {
            self.changed.insert(command.id().to_owned(), shortcuts);
        }
    }

    /// The command's first shortcut as a menu shows it, or an empty text.
    pub fn first_as_text(&self, command: Command) -> String {
        self.shortcuts(command).first().map(|shortcut| shortcut.label()).unwrap_or_default()
    }

    /// The command that a shortcut runs.
    ///
    /// One that the user chose comes first, then one of the piano roll if that has the keys, and then one of this
    /// workspace alone.
    pub fn command_for(&self, shortcut: Shortcut, workspace: Workspace, is_in_roll: bool) -> Option<Command> {
        let is_for_roll = |command: &Command| command.group() == CommandGroup::Roll;
        let is_bound = |command: &Command| {
            command.is_in(workspace)
                && (is_in_roll || !is_for_roll(command))
                && self.shortcuts(*command).contains(&shortcut)
        };
        Command::iter().filter(is_bound).min_by_key(|command| {
            let is_by_default = !self.changed.contains_key(command.id());
            let works_everywhere = command.workspace().is_none();
            (is_by_default, !is_for_roll(command), works_everywhere)
        })
    }
}

fn default_shortcuts(command: Command) -> Vec<Shortcut> {
    let usable =
        command.default_keys().filter(|text| !cfg!(target_arch = "wasm32") || !KEPT_BY_BROWSERS.contains(text));
    usable.filter_map(|text| text.parse().ok()).collect()
}
