//! The panels, and where each goes in the window.
//!
//! A panel is a function `show(ui, session, view)`: it draws the [`Session`], and keeps whatever else it must
//! remember in a view of its own.

pub mod grid;
pub mod instrument;
mod lanes;
pub mod mixer;
mod notes_bar;
pub mod roll;
pub mod scopes;
pub mod song_panel;
mod sounds;
mod stage;
mod status;
mod toolbar;

use eframe::egui::{CentralPanel, Frame, Margin, Panel, Ui};
use keyon_session::Session;
use keyon_session::commands::Command;
use keyon_session::options::NotesView;
use keyon_session::workspace::Workspace;

use super::theme::Colors;
use super::widgets;
use scopes::FrequencyPlot;

const SIDE_WIDTH: f32 = 336.0;
const BOTTOM_HEIGHT: f32 = 176.0;
/// In a lower window the grid needs the room.
const LEAST_HEIGHT_FOR_BOTTOM: f32 = 360.0;
const LEAST_HEIGHT_FOR_ROLL_AND_BOTTOM: f32 = 760.0;
/// The most of the remaining height that the order lanes take.
const LANES_SHARE: f32 = 0.36;
/// The same beside a piano roll, which needs height for its keys.
const LANES_SHARE_WITH_ROLL: f32 = 0.24;
/// The share of the width that the grid starts with, beside the roll.
const GRID_SHARE: f32 = 0.36;
const LEAST_NOTES_WIDTH: f32 = 140.0;

/// A panel of the Song workspace that shares its place with others, as tabs.
struct DockedPanel {
    dock: Dock,
    title: &'static str,
    /// The command that shows and hides it.
    command: Command,
    show: fn(&mut Ui, &mut Session, &mut Views),
}

/// A place beside the grid.
#[derive(Clone, Copy, PartialEq)]
enum Dock {
    Side,
    Bottom,
}

/// The docked panels, in the order of their tabs.
const DOCKED_PANELS: &[DockedPanel] = &[
    DockedPanel {
        dock: Dock::Side,
        title: "Instruments",
        command: Command::InstrumentsPanel,
        show: |ui, session, views| instrument::show(ui, session, &mut views.instrument),
    },
    DockedPanel {
        dock: Dock::Side,
        title: "Presets",
        command: Command::PresetsPanel,
        show: |ui, session, views| instrument::presets::show(ui, session, &mut views.presets),
    },
    DockedPanel {
        dock: Dock::Side,
        title: "Song",
        command: Command::SongPanel,
        show: |ui, session, _| song_panel::show(ui, session),
    },
    DockedPanel {
        dock: Dock::Bottom,
        title: "Scopes",
        command: Command::ScopesPanel,
        show: |ui, session, views| scopes::show(ui, session, &mut views.scopes, FrequencyPlot::Spectrum),
    },
    DockedPanel {
        dock: Dock::Bottom,
        title: "Spectrogram",
        command: Command::SpectrogramPanel,
        show: |ui, session, views| scopes::show(ui, session, &mut views.scopes, FrequencyPlot::Spectrogram),
    },
    DockedPanel {
        dock: Dock::Bottom,
        title: "Mixer",
        command: Command::MixerPanel,
        show: |ui, session, views| mixer::show(ui, session, &mut views.mixer),
    },
];

/// Each panel's own state.
#[derive(Default)]
struct Views {
    grid: grid::GridView,
    roll: roll::RollView,
    lanes: lanes::LanesView,
    instrument: instrument::InstrumentView,
    presets: instrument::presets::PresetsView,
    scopes: scopes::ScopesView,
    mixer: mixer::MixerView,
    sounds: sounds::SoundsView,
    stage: stage::StageView,
}

/// Which panels show, and their state.
pub struct Panels {
    /// The command of the panel that shows in the side dock, unless that dock is closed.
    side: Option<Command>,
    /// The same for the bottom dock.
    bottom: Option<Command>,
    /// Whether the window is too low for both the piano roll and the bottom dock.
    is_room_needed: bool,
    /// The panel that has given way to the roll.
    displaced_bottom: Option<Command>,
    views: Views,
}

impl Default for Panels {
    fn default() -> Self {
        Self {
            side: Some(Command::InstrumentsPanel),
            bottom: Some(Command::ScopesPanel),
            is_room_needed: false,
            displaced_bottom: None,
            views: Views::default(),
        }
    }
}

impl Panels {
    /// The commands of the docked panels that show.
    pub fn shown(&self) -> Vec<Command> {
        [self.side, self.bottom].into_iter().flatten().collect()
    }

    /// Shows the panel of a command, or closes its dock if it shows already. Any other command does nothing.
    pub fn toggle(&mut self, command: Command) {
        let Some(panel) = docked_panel(command) else { return };
        let shown = self.shown_in(panel.dock);
        *shown = if *shown == Some(command) { None } else { Some(command) };
    }

    /// Zooms the piano roll as a command asks. Any other command does nothing.
    pub fn zoom_roll(&mut self, command: Command) {
        self.views.roll.ask_for_zoom(command);
    }

    #[cfg(test)]
    pub fn roll(&self) -> &roll::RollView {
        &self.views.roll
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        Panel::top("toolbar").frame(panel_frame(ui, 8, 5)).show(ui, |ui| toolbar::show(ui, session, &self.shown()));
        Panel::bottom("status").frame(panel_frame(ui, 8, 2)).show(ui, |ui| status::show(ui, session));
        match session.workspace() {
            Workspace::Song => self.song_workspace(ui, session),
            Workspace::Sounds => sounds::show(ui, session, &mut self.views.sounds),
            Workspace::Stage => stage::show(ui, session, &mut self.views.stage),
        }
        if self.side != Some(Command::PresetsPanel) {
            session.piano.tried_preset = None;
        }
    }

    fn song_workspace(&mut self, ui: &mut Ui, session: &mut Session) {
        if self.side.is_some() {
            Panel::right("side")
                .frame(panel_frame(ui, 8, 6))
                .default_size(SIDE_WIDTH)
                .size_range(SIDE_WIDTH..=2.0 * SIDE_WIDTH)
                .show(ui, |ui| self.dock(ui, session, Dock::Side));
        }
        let has_roll = session.options.notes_view != NotesView::Grid;
        self.fit_bottom_dock(has_roll && ui.available_height() < LEAST_HEIGHT_FOR_ROLL_AND_BOTTOM);
        if self.bottom.is_some() && ui.available_height() >= LEAST_HEIGHT_FOR_BOTTOM {
            Panel::bottom("bottom")
                .frame(panel_frame(ui, 8, 4))
                .resizable(true)
                .default_size(BOTTOM_HEIGHT)
                .size_range(BOTTOM_HEIGHT..=BOTTOM_HEIGHT.max(ui.available_height() / 2.0))
                .show(ui, |ui| self.dock(ui, session, Dock::Bottom));
        }

        let share = if has_roll { LANES_SHARE_WITH_ROLL } else { LANES_SHARE };
        let lanes_height = lanes::LanesView::height_within(&session.editor, ui.available_height() * share);
        Panel::top("order")
            .frame(panel_frame(ui, 0, 0))
            .exact_size(lanes_height)
            .show(ui, |ui| lanes::show(ui, session, &mut self.views.lanes));
        self.notes(ui, session);
    }

    /// Draws the song's notes as a grid, as a piano roll, or as both side by side.
    fn notes(&mut self, ui: &mut Ui, session: &mut Session) {
        Panel::top("notes bar").frame(panel_frame(ui, 8, 2)).show(ui, |ui| notes_bar::show(ui, session));

        let view = session.options.notes_view;
        if view == NotesView::Both {
            let width = ui.available_width();
            Panel::left("grid beside roll")
                .frame(Frame::NONE)
                .resizable(true)
                .default_size(GRID_SHARE * width)
                .size_range(LEAST_NOTES_WIDTH..=LEAST_NOTES_WIDTH.max(width - LEAST_NOTES_WIDTH))
                .show(ui, |ui| {
                    grid::show(ui, session, &mut self.views.grid);
                    ui.take_available_space();
                });
        }
        CentralPanel::no_frame().show(ui, |ui| match view {
            NotesView::Grid => grid::show(ui, session, &mut self.views.grid),
            NotesView::Roll | NotesView::Both => roll::show(ui, session, &mut self.views.roll),
        });
    }

    /// Closes the bottom dock when a piano roll comes to need its room, and opens it again afterwards.
    fn fit_bottom_dock(&mut self, is_room_needed: bool) {
        if is_room_needed && !self.is_room_needed {
            self.displaced_bottom = self.bottom.take();
        } else if !is_room_needed && self.is_room_needed {
            self.bottom = self.bottom.or(self.displaced_bottom.take());
        }
        self.is_room_needed = is_room_needed;
    }

    /// Draws a dock's tabs, and the panel that it shows.
    fn dock(&mut self, ui: &mut Ui, session: &mut Session, dock: Dock) {
        let shown = self.shown_in(dock);
        let Some(panel) = shown.and_then(docked_panel) else { return };

        let own_panels = DOCKED_PANELS.iter().filter(|panel| panel.dock == dock);
        let tabs = own_panels.map(|panel| (Some(panel.command), panel.title));
        ui.horizontal(|ui| widgets::tabs(ui, shown, tabs));
        (panel.show)(ui, session, &mut self.views);
    }

    fn shown_in(&mut self, dock: Dock) -> &mut Option<Command> {
        match dock {
            Dock::Side => &mut self.side,
            Dock::Bottom => &mut self.bottom,
        }
    }
}

fn docked_panel(command: Command) -> Option<&'static DockedPanel> {
    DOCKED_PANELS.iter().find(|panel| panel.command == command)
}

fn panel_frame(ui: &Ui, margin_x: i8, margin_y: i8) -> Frame {
    Frame::new().fill(Colors::of(ui.ctx()).panel).inner_margin(Margin::symmetric(margin_x, margin_y))
}
