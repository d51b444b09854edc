//! What the table says about one command.

use crate::Session;
use crate::workspace::Workspace;

/// A command's label, keys and action. The functions below make one, and its methods refine it.
pub(super) struct Definition {
    pub label: &'static str,
    /// The default shortcuts, with spaces between them.
    pub default_keys: &'static str,
    /// What the session does. Without it, the window carries the command out.
    pub action: Option<fn(&mut Session)>,
    /// For a switch, whether it is on.
    pub is_on: Option<fn(&Session) -> bool>,
    pub reach: Reach,
    /// Whether holding its key does it again and again.
    pub repeats: bool,
}

/// Where a command's keys work and its menu item shows.
#[derive(Clone, Copy)]
pub(super) enum Reach {
    AsItsGroup,
    Everywhere,
    Only(Workspace),
}

/// A command that the session carries out.
pub(super) fn action(label: &'static str, default_keys: &'static str, action: fn(&mut Session)) -> Definition {
    Definition { action: Some(action), ..for_window(label, default_keys) }
}

/// A command that the window carries out, such as one that shows a dialog or a panel.
pub(super) fn for_window(label: &'static str, default_keys: &'static str) -> Definition {
    Definition { label, default_keys, action: None, is_on: None, reach: Reach::AsItsGroup, repeats: true }
}

impl Definition {
    /// Makes it a switch, which is lit while `is_on` holds.
    pub fn switch(self, is_on: fn(&Session) -> bool) -> Self {
        Self { is_on: Some(is_on), ..self.once() }
    }

    /// Makes a held key do it once.
    pub fn once(self) -> Self {
        Self { repeats: false, ..self }
    }

    /// Makes it work in every workspace, although its group belongs to one.
    pub fn everywhere(self) -> Self {
        Self { reach: Reach::Everywhere, ..self }
    }

    /// Keeps it to one workspace, although its group works in all.
    pub fn only_in(self, workspace: Workspace) -> Self {
        Self { reach: Reach::Only(workspace), ..self }
    }
}
