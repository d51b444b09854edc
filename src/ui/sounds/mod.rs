//! The Sounds workspace: a sound's layers on a timeline, with its curves over its own picture.

mod audition;
mod browser;
mod candidates;
mod curves;
mod layer_panel;
mod picture;
mod sound_panel;
mod timeline;

use eframe::egui::{Align, CentralPanel, Frame, Layout, Margin, Panel, RichText, Sense, Ui, vec2};
use keyon_bank::CurveTarget;

use super::App;
use super::app::SIDE_WIDTH;
use super::theme::Colors;
use super::widgets::{self, Icon};
use audition::Audition;
use curves::CurveEditor;
use keyon_session::design::{Locks, Previewer, SoundKind};
use picture::{Picture, Thumbnails};

const BROWSER_WIDTH: f32 = 212.0;
const CANDIDATES_HEIGHT: f32 = 84.0;
/// In a lower window the plots need the room.
const LEAST_HEIGHT_FOR_CANDIDATES: f32 = 420.0;

pub struct SoundsView {
    previewer: Previewer,
    picture: Option<Picture>,
    thumbnails: Thumbnails,
    pub audition: Audition,
    /// Of the next generated or mutated sound.
    pub seed: u64,
    locks: Locks,
    tab: layer_panel::Tab,
    /// Over the spectrogram, and over the waveform.
    editors: [CurveEditor; 2],
    /// The sound that the list last scrolled to.
    revealed: usize,
}

impl Default for SoundsView {
    fn default() -> Self {
        Self {
            previewer: Previewer::default(),
            picture: None,
            thumbnails: Thumbnails::default(),
            audition: Audition::default(),
            seed: fastrand::u32(..).into(),
            locks: Locks::default(),
            tab: layer_panel::Tab::default(),
            editors: [CurveTarget::Pitch, CurveTarget::Volume].map(CurveEditor::new),
            revealed: 0,
        }
    }
}

impl App {
    pub fn generate(&mut self, generator: SoundKind) {
        self.sounds.seed += 1;
        self.editor.generate(generator, self.sounds.seed, &mut self.sounds.previewer);
    }

    pub fn mutate(&mut self) {
        self.sounds.seed += 1;
        self.editor.mutate(self.sounds.locks, self.sounds.seed, &mut self.sounds.previewer);
    }
}

pub fn show(ui: &mut Ui, app: &mut App) {
    let colors = Colors::of(ui.ctx());
    let frame = |fill| Frame::new().fill(fill).inner_margin(Margin::symmetric(8, 6));
    app.sounds.thumbnails.start_frame(&app.editor);
    let browser = Panel::left("browser").frame(frame(colors.panel)).exact_size(BROWSER_WIDTH).resizable(false);
    browser.show(ui, |ui| browser::show(ui, app));
    if app.editor.sound().is_some() {
        let side = Panel::right("side").frame(frame(colors.panel)).default_size(SIDE_WIDTH);
        side.size_range(SIDE_WIDTH..=2.0 * SIDE_WIDTH).show(ui, |ui| layer_panel::show(ui, app));
    }
    if ui.available_height() >= LEAST_HEIGHT_FOR_CANDIDATES {
        let strip = Panel::bottom("candidates").frame(frame(colors.panel)).exact_size(CANDIDATES_HEIGHT);
        strip.resizable(false).show(ui, |ui| candidates::show(ui, app));
    }
    CentralPanel::no_frame().frame(frame(colors.ground)).show(ui, |ui| match app.editor.sound() {
        Some(_) => stage(ui, app),
        None => welcome(ui, app),
    });
    app.play_changes();
}

fn welcome(ui: &mut Ui, app: &mut App) {
    ui.vertical_centered(|ui| {
        ui.add_space(ui.available_height() * 0.35);
        ui.heading("No sounds yet");
        ui.weak("Click a generator on the left, paste an sfxr link, or drop a file here.");
        ui.add_space(8.0);
        app.button(ui, "Start from a plain tone", "sound.add");
        app.button(ui, "Add the arcade pack", "sound.pack");
    });
}

fn stage(ui: &mut Ui, app: &mut App) {
    let Some(picture) = Picture::of_current(ui.ctx(), app) else { return };
    header(ui, app, &picture);
    let (lanes, _) = ui
        .allocate_exact_size(vec2(ui.available_width(), timeline::height(app, ui.available_height())), Sense::hover());
    let room = (ui.available_height() - 2.0 * curves::HEADER_HEIGHT).max(48.0);
    let across = curves::show(ui, app, &picture, 0, 0.6 * room);
    curves::show(ui, app, &picture, 1, 0.4 * room);
    timeline::show(ui, app, lanes, across, picture.seconds);
}

fn header(ui: &mut Ui, app: &mut App, picture: &Picture) {
    let colors = Colors::of(ui.ctx());
    ui.horizontal(|ui| {
        let lit = app.sounds.audition.is_held().then_some(colors.volume);
        app.wire(widgets::icon_button(ui, Icon::Play, "Play the sound", lit), "sound.play");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            app.button(ui, "Export…", "file.export");
            if app.editor.is_on_trial() {
                app.button(ui, "Keep", "sound.keep");
            }
            let (Some(name), Some(sound)) = (app.editor.sound_name(), app.editor.sound()) else { return };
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
