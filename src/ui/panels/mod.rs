//! The panels, and where each goes in the window.
//!
//! A panel is a function `show(ui, session, view)`: it draws the [`Session`], and keeps whatever else it must
//! remember in a view of its own.

mod docks;
mod effects;
pub mod grid;
pub mod instrument;
mod lanes;
pub mod mixer;
mod notes_bar;
mod piano;
pub mod roll;
pub mod scopes;
pub mod song_panel;
mod sounds;
mod stage;
mod status;
mod toolbar;

use eframe::egui::{CentralPanel, Context, Frame, Margin, Panel, Ui};
use keyon_session::Session;
use keyon_session::commands::Command;
use keyon_session::options::NotesView;
use keyon_session::workspace::Workspace;

use super::theme::Colors;
use crate::ui::help::tour::Landmark;
use crate::ui::settings::WindowSettings;
use crate::ui::widgets::{Edge, Pane};
use docks::{Dock, DockedPanel};
use scopes::FrequencyPlot;

/// The pane on the right of each workspace. Its controls need its usual width.
const SIDE: Pane =
    Pane { least: 336.0, most: 720.0, ..Pane::new(Dock::Side.name(), "Instruments", Edge::Right, 336.0) };

const BOTTOM: Pane = Pane {
    least: 130.0,
    margin: Margin::symmetric(8, 4),
    ..Pane::new(Dock::Bottom.name(), "Scopes and mixer", Edge::Bottom, 176.0)
};

/// The same place where the notes need the room. It is folded and unfolded apart from the other.
const CRAMPED_BOTTOM: Pane = Pane { name: "cramped_bottom", starts_folded: true, ..BOTTOM };

const PIANO: Pane = Pane {
    least: 62.0,
    most: 160.0,
    margin: Margin { left: 8, right: 8, top: 9, bottom: 4 },
    ..Pane::new("piano", "Piano", Edge::Bottom, 70.0)
};

/// The heights of the Song workspace below which the notes need the room of the panes under them.
const LEAST_HEIGHT_FOR_BOTTOM: f32 = 540.0;
const LEAST_HEIGHT_FOR_ALL: f32 = 760.0;

/// The most of the remaining height that the order lanes usually take.
const LANES_SHARE: f32 = 0.36;

/// The same beside a piano roll, which needs height for its keys.
const LANES_SHARE_WITH_ROLL: f32 = 0.24;

/// The share of the width that the grid starts with, beside the roll.
const GRID_SHARE: f32 = 0.36;
const LEAST_GRID_WIDTH: f32 = 140.0;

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
        dock: Dock::Side,
        title: "Effects",
        command: Command::EffectsHelp,
        show: |ui, session, _| effects::show(ui, session),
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
    piano: piano::PianoView,
    instrument: instrument::InstrumentView,
    presets: instrument::presets::PresetsView,
    scopes: scopes::ScopesView,
    mixer: mixer::MixerView,
    sounds: sounds::SoundsView,
    stage: stage::StageView,
}

/// The panels' state. Which of them show, and how large, is in the window's settings.
pub struct Panels {
    /// The panes under the notes, as they suit the window's height.
    bottom: Pane,
    piano: Pane,
    views: Views,
}

impl Default for Panels {
    fn default() -> Self {
        Self { bottom: BOTTOM, piano: PIANO, views: Views::default() }
    }
}

impl Panels {
    /// The commands of the panels that show.
    pub fn shown(&self, ctx: &Context) -> Vec<Command> {
        let docked = [Dock::Side, Dock::Bottom].map(|dock| dock.chosen(ctx).command);
        let commands = docked.into_iter().chain([Command::LanesPanel, Command::PianoPanel]);
        commands.filter(|&command| self.pane_of(command).is_some_and(|pane| !pane.is_folded(ctx))).collect()
    }

    /// The pane that a command shows and hides.
    fn pane_of(&self, command: Command) -> Option<Pane> {
        match command {
            Command::LanesPanel => Some(lanes::PANE),
            Command::PianoPanel => Some(self.piano),
            _ if docks::panel_of(command)?.dock == Dock::Side => Some(SIDE),
            _ => Some(self.bottom),
        }
    }

    /// Carries out a command that shows, hides or zooms a panel. Any other command does nothing.
    pub fn run(&mut self, ctx: &Context, command: Command) {
        self.views.roll.ask_for_zoom(command);
        self.views.sounds.zoom.follow_command(command);
        if command == Command::ResetLayout {
            WindowSettings::change(ctx, |settings| settings.layout.panes.clear());
        }

        if let Some(pane) = self.pane_of(command) {
            pane.set_folded(ctx, self.shown(ctx).contains(&command));
        }
        if let Some(panel) = docks::panel_of(command) {
            panel.dock.choose(ctx, command);
        }
    }

    #[cfg(test)]
    pub fn roll(&self) -> &roll::RollView {
        &self.views.roll
    }

    #[cfg(test)]
    pub fn sound_zoom(&self) -> f32 {
        self.views.sounds.zoom.factor()
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let shown = self.shown(ui.ctx());
        Panel::top("toolbar").frame(panel_frame(ui, 8, 5)).show(ui, |ui| toolbar::show(ui, session, &shown));
        Panel::bottom("status").frame(panel_frame(ui, 8, 2)).show(ui, |ui| status::show(ui, session));

        match session.workspace() {
            Workspace::Song => self.song_workspace(ui, session),
            Workspace::Sounds => sounds::show(ui, session, &mut self.views.sounds),
            Workspace::Stage => stage::show(ui, session, &mut self.views.stage),
        }

        if !shown.contains(&Command::PresetsPanel) {
            session.piano.tried_preset = None;
        }
    }

    fn song_workspace(&mut self, ui: &mut Ui, session: &mut Session) {
        let has_roll = session.options.notes_view != NotesView::Grid;
        let is_low = ui.available_height() < LEAST_HEIGHT_FOR_ALL;
        let is_cramped = has_roll && is_low || ui.available_height() < LEAST_HEIGHT_FOR_BOTTOM;
        self.bottom = if is_cramped { CRAMPED_BOTTOM } else { BOTTOM };
        self.piano = Pane { starts_folded: is_low, ..PIANO };

        let side = SIDE.show(ui, |ui| Dock::Side.show(ui, session, &mut self.views));
        Landmark::Instruments.mark(ui.ctx(), side);

        // The mixer's strips need the dock's usual height.
        let has_mixer = Dock::Bottom.chosen(ui.ctx()).command == Command::MixerPanel;
        let bottom = Pane { least: if has_mixer { BOTTOM.usual } else { BOTTOM.least }, ..self.bottom };
        bottom.show(ui, |ui| Dock::Bottom.show(ui, session, &mut self.views));
        self.piano.show(ui, |ui| piano::show(ui, session, &mut self.views.piano));

        let share = if has_roll { LANES_SHARE_WITH_ROLL } else { LANES_SHARE };
        let lanes = lanes::show_pane(ui, session, &mut self.views.lanes, share * ui.available_height());
        Landmark::Lanes.mark(ui.ctx(), lanes);

        Landmark::Notes.mark(ui.ctx(), ui.available_rect_before_wrap());
        self.notes(ui, session);
    }

    /// Draws the song's notes as a grid, as a piano roll, or as both side by side.
    fn notes(&mut self, ui: &mut Ui, session: &mut Session) {
        Panel::top("notes bar").frame(panel_frame(ui, 8, 2)).show(ui, |ui| notes_bar::show(ui, session));

        // The roll centres on the key of a channel that has just been clicked.
        session.editor.sync_channel_choices();

        let view = session.options.notes_view;
        if view == NotesView::Both {
            let pane = Pane::new("grid", "Grid", Edge::Left, GRID_SHARE * ui.available_width());
            Pane { least: LEAST_GRID_WIDTH, margin: Margin { right: 8, ..Margin::ZERO }, ..pane }
                .show(ui, |ui| grid::show(ui, session, &mut self.views.grid));
        }

        CentralPanel::no_frame().show(ui, |ui| match view {
            NotesView::Grid => grid::show(ui, session, &mut self.views.grid),
            NotesView::Roll | NotesView::Both => roll::show(ui, session, &mut self.views.roll),
        });
    }
}

fn panel_frame(ui: &Ui, margin_x: i8, margin_y: i8) -> Frame {
    Frame::new().fill(Colors::of(ui.ctx()).panel).inner_margin(Margin::symmetric(margin_x, margin_y))
}
