//! The Sounds workspace: a sound's layers on a timeline, with its curves over its own picture.

mod browser;
mod candidates;
mod curves;
mod layer_panel;
mod picture;
mod sound_panel;
mod timeline;

use crate::ui::menus;
use eframe::egui::{Align, CentralPanel, Frame, Layout, Margin, Panel, RichText, Sense, Ui, vec2};
use keyon_bank::CurveTarget;
use keyon_session::Session;
use keyon_session::commands::Command;

use crate::ui::panels::SIDE_WIDTH;
use crate::ui::theme::Colors;
use crate::ui::widgets::{self, Icon};
use curves::CurveEditor;
use picture::{Picture, Thumbnails};

const BROWSER_WIDTH: f32 = 212.0;
const CANDIDATES_HEIGHT: f32 = 84.0;
/// In a lower window the plots need the room.
const LEAST_HEIGHT_FOR_CANDIDATES: f32 = 420.0;

pub struct SoundsView {
    picture: Option<Picture>,
    thumbnails: Thumbnails,
    tab: layer_panel::Tab,
    /// Over the spectrogram, and over the waveform.
    editors: [CurveEditor; 2],
    /// The sound that the list last scrolled to.
    revealed: usize,
}

impl Default for SoundsView {
    fn default() -> Self {
        Self {
            picture: None,
            thumbnails: Thumbnails::default(),
            tab: layer_panel::Tab::default(),
            editors: [CurveTarget::Pitch, CurveTarget::Volume].map(CurveEditor::new),
            revealed: 0,
        }
    }
}

pub fn show(ui: &mut Ui, session: &mut Session, view: &mut SoundsView) {
    let colors = Colors::of(ui.ctx());
    let frame = |fill| Frame::new().fill(fill).inner_margin(Margin::symmetric(8, 6));
    view.thumbnails.start_frame(&session.editor);
    let browser = Panel::left("browser").frame(frame(colors.panel)).exact_size(BROWSER_WIDTH).resizable(false);
    browser.show(ui, |ui| browser::show(ui, session, view));
    if session.editor.sound().is_some() {
        let side = Panel::right("side").frame(frame(colors.panel)).default_size(SIDE_WIDTH);
        side.size_range(SIDE_WIDTH..=2.0 * SIDE_WIDTH).show(ui, |ui| layer_panel::show(ui, session, view));
    }
    if ui.available_height() >= LEAST_HEIGHT_FOR_CANDIDATES {
        let strip = Panel::bottom("candidates").frame(frame(colors.panel)).exact_size(CANDIDATES_HEIGHT);
        strip.resizable(false).show(ui, |ui| candidates::show(ui, session, view));
    }
    CentralPanel::no_frame().frame(frame(colors.ground)).show(ui, |ui| match session.editor.sound() {
        Some(_) => stage(ui, session, view),
        None => welcome(ui, session),
    });
}

fn welcome(ui: &mut Ui, session: &mut Session) {
    ui.vertical_centered(|ui| {
        ui.add_space(ui.available_height() * 0.35);
        ui.heading("No sounds yet");
        ui.weak("Click a generator on the left, paste an sfxr link, or drop a file here.");
        ui.add_space(8.0);
        menus::button(ui, session, "Start from a plain tone", Command::AddSound);
        menus::button(ui, session, "Add the arcade pack", Command::AddArcadePack);
    });
}

fn stage(ui: &mut Ui, session: &mut Session, view: &mut SoundsView) {
    let Some(picture) = Picture::of_current(ui.ctx(), session, view) else { return };
    header(ui, session, &picture);
    let (lanes, _) = ui.allocate_exact_size(
        vec2(ui.available_width(), timeline::height(session, ui.available_height())),
        Sense::hover(),
    );
    let room = (ui.available_height() - 2.0 * curves::HEADER_HEIGHT).max(48.0);
    let across = curves::show(ui, session, view, &picture, 0, 0.6 * room);
    curves::show(ui, session, view, &picture, 1, 0.4 * room);
    timeline::show(ui, session, lanes, across, picture.seconds);
}

fn header(ui: &mut Ui, session: &mut Session, picture: &Picture) {
    let colors = Colors::of(ui.ctx());
    ui.horizontal(|ui| {
        let lit = session.audition.is_held().then_some(colors.volume);
        menus::wire(session, widgets::icon_button(ui, Icon::Play, "Play the sound", lit), Command::PlaySound);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            menus::button(ui, session, "Export…", Command::Export);
            if session.editor.is_on_trial() {
                menus::button(ui, session, "Keep", Command::KeepSound);
            }
            let (Some(name), Some(sound)) = (session.editor.sound_name(), session.editor.sound()) else { return };
            let level = if picture.peak >= 1.0 {
                "clips".into()
            } else {
                format!("peak {:.1} dB", 20.0 * picture.peak.max(1e-5).log10())
            };
            let facts =
                format!("{:.2} s, {level}, {} bytes", sound.seconds(), widgets::with_commas(picture.bank_bytes));
            let facts =
                ui.label(RichText::new(facts).color(if picture.peak >= 1.0 { colors.error } else { colors.dim }));
            facts.on_hover_text("Its length without echo and reverb, its highest sample, and what it adds to a bank");
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(eframe::egui::Label::new(RichText::new(name.as_str()).size(16.0).color(colors.note)).truncate());
            });
        });
    });
}
