//! The Stage: a rehearsal of the game, whose controls make the very calls that a game would.

mod log;
mod mix;
mod music;
mod pad;
mod sounds;
mod space;

use eframe::egui::{CentralPanel, Color32, Frame, Margin, ScrollArea, Ui, vec2};
use keyon_session::Session;

use super::SIDE;
use crate::ui::panels::scopes::{self, ScopesView};
use crate::ui::theme::Colors;
use crate::ui::widgets::{self, Edge, Pane};

/// The share of the side panel's height that the plots of the ears take.
const EARS_SHARE: f32 = 0.5;
const SCOPES: Pane = Pane::new("stage_scopes", "Scopes", Edge::Bottom, 140.0);
const LEAST_HEIGHT_FOR_SCOPES: f32 = 520.0;
const LEAST_WIDTH_FOR_LOG: f32 = 1100.0;

/// What the Stage's plots keep between frames. The controls' values are the session's.
#[derive(Default)]
pub struct StageView {
    scopes: ScopesView,
    tab: StageTab,
    /// The probe is slow to make, so that waits until the Stage is shown.
    ears: Option<space::ears::EarProbe>,
}

/// What the second column shows.
#[derive(Clone, Copy, Default, PartialEq)]
enum StageTab {
    #[default]
    Space,
    Mix,
}

pub fn show(ui: &mut Ui, session: &mut Session, view: &mut StageView) {
    let colors = Colors::of(ui.ctx());
    let starts_folded = ui.available_width() < LEAST_WIDTH_FOR_LOG;
    Pane { name: "log", title: "Calls and events", starts_folded, ..SIDE }
        .show(ui, |ui| log_and_ears(ui, session, view));

    let starts_folded = ui.available_height() < LEAST_HEIGHT_FOR_SCOPES;
    Pane { starts_folded, ..SCOPES }.show(ui, |ui| scopes::show_plots(ui, session, &mut view.scopes));

    CentralPanel::no_frame().frame(padded_frame(colors.ground)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 10.0;
        ui.columns(2, |columns| {
            card(&mut columns[0], 0, |ui| music_and_sounds(ui, session));
            card(&mut columns[1], 1, |ui| space_or_mix(ui, session, &mut view.tab));
        });
    });
}

fn log_and_ears(ui: &mut Ui, session: &mut Session, view: &mut StageView) {
    let probe = view.ears.get_or_insert_with(space::ears::EarProbe::new);
    let pane = Pane::new("ears", "The ears", Edge::Bottom, EARS_SHARE * ui.available_height());
    Pane { margin: Margin { top: 10, ..Margin::ZERO }, ..pane }
        .show(ui, |ui| space::ears::show(ui, &session.stage.space, probe));
    log::show(ui, session);
}

fn music_and_sounds(ui: &mut Ui, session: &mut Session) {
    music::show(ui, session);
    ui.separator();
    sounds::show(ui, session);
}

fn space_or_mix(ui: &mut Ui, session: &mut Session, tab: &mut StageTab) {
    ui.horizontal_wrapped(|ui| {
        widgets::tabs(ui, tab, [(StageTab::Space, "3D sound"), (StageTab::Mix, "Game mix")]);
        if *tab == StageTab::Space {
            ui.separator();
            space::header(ui, session);
        }
    });
    match tab {
        StageTab::Space => space::show(ui, session),
        StageTab::Mix => mix::show(ui, session),
    }
}

/// Fills a column with a rounded box that scrolls.
fn card(ui: &mut Ui, column: usize, contents: impl FnOnce(&mut Ui)) {
    padded_frame(Colors::of(ui.ctx()).panel).corner_radius(5).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(6.0, 5.0);
        ScrollArea::vertical().id_salt(("stage", column)).auto_shrink(false).show(ui, contents);
    });
}

fn padded_frame(fill: Color32) -> Frame {
    Frame::new().fill(fill).inner_margin(Margin::symmetric(10, 8))
}
