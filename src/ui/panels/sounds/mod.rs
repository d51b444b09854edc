//! The Sounds workspace: a sound's layers on a timeline, with its curves over its own picture.

mod browser;
mod candidates;
mod curves;
mod header;
mod heard;
mod layer_panel;
mod picture;
mod sound_panel;
mod thumbnails;
mod timeline;

use eframe::egui::{CentralPanel, Color32, Frame, Margin, Panel, Sense, Ui, vec2};
use keyon_bank::{CurveTarget, Field};
use keyon_session::Session;
use keyon_session::commands::Command;

use super::SIDE_WIDTH;
use super::instrument::layout::ListScroll;
use crate::ui::theme::Colors;
use crate::ui::{menus, widgets};
use curves::CurveEditor;
use layer_panel::LayerTab;
use picture::PictureCache;
use thumbnails::Thumbnails;
use timeline::TimeScale;

const BROWSER_WIDTH: f32 = 212.0;
const CANDIDATES_HEIGHT: f32 = 84.0;
/// In a lower window the plots need the room.
const LEAST_HEIGHT_FOR_CANDIDATES: f32 = 420.0;
/// The least height of the two plots together.
const LEAST_PLOTS_HEIGHT: f32 = 48.0;
const FREQUENCY_PLOT_SHARE: f32 = 0.6;
const LEVEL_PLOT_SHARE: f32 = 0.4;
/// The share of an empty workspace's height that lies above the welcome.
const WELCOME_TOP_SHARE: f32 = 0.35;
const NUMBER_WIDTH: f32 = 74.0;

/// What the Sounds workspace remembers between frames.
pub struct SoundsView {
    picture: PictureCache,
    thumbnails: Thumbnails,
    list_scroll: ListScroll,
    tab: LayerTab,
    /// The editor of pitch and cutoff, over the spectrogram.
    frequency_curves: CurveEditor,
    /// The editor of volume and duty, over the waveform.
    level_curves: CurveEditor,
}

impl Default for SoundsView {
    fn default() -> Self {
        Self {
            picture: PictureCache::default(),
            thumbnails: Thumbnails::default(),
            list_scroll: ListScroll::default(),
            tab: LayerTab::default(),
            frequency_curves: CurveEditor::new(CurveTarget::Pitch),
            level_curves: CurveEditor::new(CurveTarget::Volume),
        }
    }
}

pub fn show(ui: &mut Ui, session: &mut Session, view: &mut SoundsView) {
    let colors = Colors::of(ui.ctx());
    view.thumbnails.start_frame(&session.editor);

    Panel::left("browser")
        .frame(frame(colors.panel))
        .exact_size(BROWSER_WIDTH)
        .resizable(false)
        .show(ui, |ui| browser::show(ui, session, &mut view.thumbnails, &mut view.list_scroll));
    if session.editor.sound().is_some() {
        Panel::right("side")
            .frame(frame(colors.panel))
            .default_size(SIDE_WIDTH)
            .size_range(SIDE_WIDTH..=2.0 * SIDE_WIDTH)
            .show(ui, |ui| layer_panel::show(ui, session, &mut view.tab));
    }
    if ui.available_height() >= LEAST_HEIGHT_FOR_CANDIDATES {
        Panel::bottom("candidates")
            .frame(frame(colors.panel))
            .exact_size(CANDIDATES_HEIGHT)
            .resizable(false)
            .show(ui, |ui| candidates::show(ui, session, &mut view.thumbnails));
    }
    CentralPanel::no_frame().frame(frame(colors.ground)).show(ui, |ui| match session.editor.sound() {
        Some(_) => current_sound(ui, session, view),
        None => welcome(ui, session),
    });
}

fn frame(fill: Color32) -> Frame {
    Frame::new().fill(fill).inner_margin(Margin::symmetric(8, 6))
}

fn welcome(ui: &mut Ui, session: &mut Session) {
    ui.vertical_centered(|ui| {
        ui.add_space(ui.available_height() * WELCOME_TOP_SHARE);
        ui.heading("No sounds yet");
        ui.weak("Click a generator on the left, paste an sfxr link, or drop a file here.");
        ui.add_space(8.0);
        menus::button(ui, session, "Start from a plain tone", Command::AddSound);
        menus::button(ui, session, "Add the arcade pack", Command::AddArcadePack);
    });
}

/// Draws the middle of the workspace: the header, the timeline and the two plots.
fn current_sound(ui: &mut Ui, session: &mut Session, view: &mut SoundsView) {
    let Some(picture) = view.picture.refresh(ui.ctx(), &session.editor, &mut session.designer.previewer) else {
        return;
    };
    header::show(ui, session, picture);

    // The timeline lies above the plots but is drawn after them, because it shares their time axis.
    let timeline_size = vec2(ui.available_width(), timeline::height(&session.editor, ui.available_height()));
    let (timeline_area, _) = ui.allocate_exact_size(timeline_size, Sense::hover());

    let plots_height = (ui.available_height() - 2.0 * curves::HEADER_HEIGHT).max(LEAST_PLOTS_HEIGHT);
    let x_range = view.frequency_curves.show(ui, session, picture, FREQUENCY_PLOT_SHARE * plots_height);
    view.level_curves.show(ui, session, picture, LEVEL_PLOT_SHARE * plots_height);

    timeline::show(ui, session, timeline_area, TimeScale { x_range, span_seconds: picture.span_seconds() });
}

/// Draws a labelled number at the width that all those in the side panel have.
fn side_number(ui: &mut Ui, group: &str, field: Field, value: &mut f32) {
    widgets::labelled_number(ui, group, field, value, NUMBER_WIDTH);
}
