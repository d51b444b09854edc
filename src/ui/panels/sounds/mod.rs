//! The Sounds workspace: a sound's layers on a timeline, with its curves over its own picture.

mod browser;
mod candidates;
mod curves;
mod explore;
mod header;
mod heard;
mod layer_panel;
mod picture;
mod reference;
mod sound_panel;
mod thumbnails;
mod timeline;
mod waveform;
mod zoom;

use std::ops::Range;

use eframe::egui::{CentralPanel, Color32, Frame, Margin, Rect, ScrollArea, Sense, Ui, vec2};
use keyon_bank::{CurveTarget, Field};
use keyon_project::Name;
use keyon_session::Session;
use keyon_session::commands::Command;

use super::SIDE;
use super::instrument::fm::FmView;
use super::instrument::layout::ListScroll;
use crate::ui::menus;
use crate::ui::theme::Colors;
use crate::ui::widgets::{self, Edge, Pane};
use curves::CurveEditor;
use layer_panel::LayerTab;
use picture::PictureCache;
use thumbnails::Thumbnails;
use timeline::TimeScale;

const BROWSER: Pane = Pane { least: 190.0, most: 420.0, ..Pane::new("sound_list", "Sounds", Edge::Left, 212.0) };
const CANDIDATES: Pane =
    Pane { least: 70.0, most: 180.0, ..Pane::new("candidates", "Recent candidates", Edge::Bottom, 84.0) };
/// In a lower window the plots need the room.
const LEAST_HEIGHT_FOR_CANDIDATES: f32 = 520.0;
/// The least height of the three plots together.
const LEAST_PLOTS_HEIGHT: f32 = 170.0;
const FREQUENCY_PLOT_SHARE: f32 = 0.5;
const LEVEL_PLOT_SHARE: f32 = 0.28;
const WAVEFORM_SHARE: f32 = 0.22;
/// The share of an empty workspace's height that lies above the welcome.
const WELCOME_TOP_SHARE: f32 = 0.35;
const NUMBER_WIDTH: f32 = 74.0;

/// What the Sounds workspace remembers between frames.
pub struct SoundsView {
    picture: PictureCache,
    thumbnails: Thumbnails,
    list_scroll: ListScroll,
    tab: LayerTab,
    fm: FmView,
    pub zoom: zoom::TimeZoom,

    /// The sound that the zoom is for.
    zoomed_sound: Option<Name>,
    /// The editor of pitch and cutoff, over the spectrogram.
    frequency_curves: CurveEditor,
    /// The editor of the volume, and of the other curves that are not frequencies.
    level_curves: CurveEditor,
}

impl Default for SoundsView {
    fn default() -> Self {
        Self {
            picture: PictureCache::default(),
            thumbnails: Thumbnails::default(),
            list_scroll: ListScroll::default(),
            tab: LayerTab::default(),
            fm: FmView::default(),
            zoom: zoom::TimeZoom::default(),
            zoomed_sound: None,
            frequency_curves: CurveEditor::new(CurveTarget::Pitch),
            level_curves: CurveEditor::new(CurveTarget::Volume),
        }
    }
}

pub fn show(ui: &mut Ui, session: &mut Session, view: &mut SoundsView) {
    let colors = Colors::of(ui.ctx());
    view.thumbnails.start_frame(session);

    BROWSER.show(ui, |ui| browser::show(ui, session, &mut view.thumbnails, &mut view.list_scroll));
    let side = Pane { name: "layer", title: "Layer", ..SIDE };
    if session.designer.explorer.is_some() {
        side.show(ui, |ui| explore::show(ui, session, &mut view.thumbnails));
    } else if session.editor.sound().is_some() {
        side.show(ui, |ui| layer_panel::show(ui, session, &mut view.tab, &mut view.fm));
    }

    let starts_folded = ui.available_height() < LEAST_HEIGHT_FOR_CANDIDATES;
    Pane { starts_folded, ..CANDIDATES }.show(ui, |ui| candidates::show(ui, session, &mut view.thumbnails));
    CentralPanel::no_frame().frame(frame(colors.ground)).show(ui, |ui| match session.editor.sound() {
        Some(_) => {
            let area = ScrollArea::vertical().id_salt("sound").auto_shrink(false);
            area.show(ui, |ui| current_sound(ui, session, view));
        }
        None if session.designer.reference.is_some() => reference_alone(ui, session, view),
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
        ui.weak("Click a generator on the left, paste an sfxr link, or drop a recording here to match it.");
        ui.add_space(8.0);
        menus::button(ui, session, "Start from a plain tone", Command::AddSound);
        menus::button(ui, session, "Add the arcade pack", Command::AddArcadePack);
    });
}

fn reference_alone(ui: &mut Ui, session: &mut Session, view: &mut SoundsView) {
    reference::bar(ui, session);
    let Some(picture) = view.picture.refresh(ui.ctx(), session, &zoom::TimeZoom::default()) else { return };
    let Some(reference) = &session.designer.reference else { return };

    let plots_height = ui.available_height().max(LEAST_PLOTS_HEIGHT);
    view.frequency_curves.show_reference(ui, reference, picture, FREQUENCY_PLOT_SHARE * plots_height);
    view.level_curves.show_reference(ui, reference, picture, LEVEL_PLOT_SHARE * plots_height);
    waveform::show(ui, session, picture, ui.available_height());
}

/// Draws the middle of the workspace: the header, the timeline and the plots.
fn current_sound(ui: &mut Ui, session: &mut Session, view: &mut SoundsView) {
    if view.zoomed_sound.as_ref() != session.editor.sound_name() {
        view.zoomed_sound = session.editor.sound_name().cloned();
        view.zoom = zoom::TimeZoom::default();
    }

    let Some(picture) = view.picture.refresh(ui.ctx(), session, &view.zoom) else { return };
    reference::bar(ui, session);
    header::show(ui, session, picture);

    // The timeline lies above the plots but is drawn after them, because it shares their time axis.
    let timeline_size = vec2(ui.available_width(), timeline::height(&session.editor, ui.available_height()));
    let (timeline_area, _) = ui.allocate_exact_size(timeline_size, Sense::hover());

    let plots_height = (ui.available_height() - 2.0 * curves::HEADER_HEIGHT - zoom::BAR_HEIGHT).max(LEAST_PLOTS_HEIGHT);
    let x_range = view.frequency_curves.show(ui, session, picture, FREQUENCY_PLOT_SHARE * plots_height);
    view.level_curves.show(ui, session, picture, LEVEL_PLOT_SHARE * plots_height);

    waveform::show(ui, session, picture, WAVEFORM_SHARE * plots_height);

    let Range { start, end } = picture.seconds;
    timeline::show(ui, session, timeline_area, TimeScale { x_range, start_seconds: start, span_seconds: end - start });

    let bottom = ui.min_rect().bottom();
    view.zoom.follow_wheel(ui, Rect::from_x_y_ranges(x_range, timeline_area.top()..=bottom));
    view.zoom.show_bar(ui, Rect::from_x_y_ranges(x_range, bottom..=bottom + zoom::BAR_HEIGHT));
}

/// Draws a labelled number at the width that all those in the side panel have.
fn side_number(ui: &mut Ui, group: &str, field: Field, value: &mut f32) {
    widgets::labelled_number(ui, group, field, value, NUMBER_WIDTH);
}
