//! The panels that share a place beside the notes, as tabs.

use eframe::egui::{Context, Ui};
use keyon_session::Session;
use keyon_session::commands::Command;

use super::{DOCKED_PANELS, Views};
use crate::ui::settings::layout::PaneState;
use crate::ui::widgets;

/// A panel of the Song workspace that shares its place with others, as tabs.
pub struct DockedPanel {
    pub dock: Dock,
    pub title: &'static str,
    /// The command that shows and hides it.
    pub command: Command,
    pub show: fn(&mut Ui, &mut Session, &mut Views),
}

pub fn panel_of(command: Command) -> Option<&'static DockedPanel> {
    DOCKED_PANELS.iter().find(|panel| panel.command == command)
}

/// A place beside the notes.
#[derive(Clone, Copy, PartialEq)]
pub enum Dock {
    Side,
    Bottom,
}

impl Dock {
    /// The dock's name in the settings file.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Side => "side",
            Self::Bottom => "bottom",
        }
    }

    fn panels(self) -> impl Iterator<Item = &'static DockedPanel> {
        DOCKED_PANELS.iter().filter(move |panel| panel.dock == self)
    }

    /// The panel whose tab is chosen, also while the dock is folded.
    pub fn chosen(self, ctx: &Context) -> &'static DockedPanel {
        let tab = PaneState::of(ctx, self.name()).tab;
        let chosen = self.panels().find(|panel| tab.as_deref() == Some(panel.command.id()));
        chosen.or(self.panels().next()).expect("each dock has a panel")
    }

    pub fn choose(self, ctx: &Context, command: Command) {
        PaneState::change(ctx, self.name(), |state| state.tab = Some(command.id().to_owned()));
    }

    /// Draws the tabs, and the chosen panel.
    pub(super) fn show(self, ui: &mut Ui, session: &mut Session, views: &mut Views) {
        let panel = self.chosen(ui.ctx());
        let mut clicked = panel.command;
        ui.horizontal(|ui| widgets::tabs(ui, &mut clicked, self.panels().map(|panel| (panel.command, panel.title))));
        if clicked != panel.command {
            self.choose(ui.ctx(), clicked);
        }

        (panel.show)(ui, session, views);
    }
}
