//! The Stage's songs, sections and layers.

use std::sync::Arc;

use eframe::egui::{Role, Sense, StrokeKind, Ui, Vec2, vec2};
use keyon_bank::Field;
use keyon_engine::authoring::controls::{FADE, TEMPO_SCALE};
use keyon_engine::{Bank, Boundary, SongPosition};
use keyon_session::Session;
use keyon_session::link::call::GameCall;

use super::pad::{LEVEL, LEVEL_WIDTH, pad, pad_grid, pads_height};
use crate::ui::theme::Colors;
use crate::ui::widgets;

const SHORT_FADE: Field = Field { max: 10.0, ..FADE };
const SEEK_BAR_HEIGHT: f32 = 12.0;

const MOST_LAYERS_IN_A_ROW: usize = 3;
const CORNER_RADIUS: f32 = 3.0;

pub fn show(ui: &mut Ui, session: &mut Session) {
    let bank = Arc::clone(&session.stage.bank);
    songs(ui, session, &bank);

    let position = session.live.song_position();
    ui.add_enabled_ui(position.is_some(), |ui| {
        ui.horizontal_wrapped(|ui| transport(ui, session, position));
    });
    seek_bar(ui, session, position);
    ui.horizontal_wrapped(|ui| knobs(ui, session));

    let song = session.stage.music.song.clone().unwrap_or_else(|| session.editor.song_name().to_string());
    ui.separator();
    sections(ui, session, bank.section_names(&song).collect());
    ui.separator();
    layers(ui, session, bank.layer_names(&song).collect());
}

fn songs(ui: &mut Ui, session: &mut Session, bank: &Bank) {
    let is_playing = session.is_playing();
    widgets::caption(ui, "Songs");
    pad_grid(ui, &Vec::from_iter(bank.song_names()), pads_height(ui), |ui, name, size| {
        let is_lit = is_playing && session.stage.music.song.as_deref() == Some(name);
        if pad(ui, "Song", name, size, Colors::of(ui.ctx()).volume, is_lit).clicked() {
            session.stage_song(name);
        }
    });
}

fn transport(ui: &mut Ui, session: &mut Session, position: Option<SongPosition>) {
    let pause_label = if session.stage.music.is_paused { "Resume" } else { "Pause" };
    if ui.button(pause_label).clicked() {
        session.pause_or_resume_staged_song();
    }
    if ui.button("Stop").accessible_name("Stop the song").clicked() {
        session.call_as_game(GameCall::StopSong);
    }
    if ui.button("Fade out").clicked() {
        session.call_as_game(GameCall::FadeOutSong { seconds: session.stage.music.fade_seconds });
    }
    if let Some(position) = position {
        let SongPosition { seconds, bar, beat_in_bar, bpm, .. } = position;
        let time = widgets::clock_time(seconds);
        ui.monospace(format!("{time}, bar {}.{}, {bpm:.0} BPM", bar + 1, beat_in_bar as u32 + 1));
    }
}

fn seek_bar(ui: &mut Ui, session: &mut Session, position: Option<SongPosition>) {
    let seconds = position.map_or(0.0, |position| position.seconds);
    let share = (seconds / session.staged_song_seconds()) as f32;
    // A section that only the game enters lies outside the pass that the bar stands for.
    let filled_share = if share <= 1.0 { share } else { 0.0 };

    let colors = Colors::of(ui.ctx());
    let (bar, response) = ui.allocate_exact_size(vec2(ui.available_width(), SEEK_BAR_HEIGHT), Sense::CLICK);
    let filled = bar.with_max_x(bar.left() + filled_share * bar.width());
    ui.painter().rect_filled(bar, CORNER_RADIUS, colors.inset);
    ui.painter().rect_filled(filled, CORNER_RADIUS, colors.volume);

    let response = widgets::with_accessible_name(response, Role::Slider, "Seek").on_hover_text("Click to seek");
    if response.clicked()
        && let Some(pointer) = response.interact_pointer_pos()
    {
        session.seek_staged_song(f64::from((pointer.x - bar.left()) / bar.width()));
    }
}

fn knobs(ui: &mut Ui, session: &mut Session) {
    let colors = Colors::of(ui.ctx());
    if widgets::knob(ui, "Music", LEVEL, &mut session.stage.music.volume, colors.volume) {
        session.call_as_game(GameCall::SetMusicVolume(session.stage.music.volume));
    }
    if widgets::knob(ui, "Music", TEMPO_SCALE, &mut session.stage.music.tempo_scale, colors.accent) {
        session.call_as_game(GameCall::SetTempoScale(session.stage.music.tempo_scale));
    }
    widgets::knob(ui, "Music", SHORT_FADE, &mut session.stage.music.fade_seconds, colors.effect);
    ui.checkbox(&mut session.stage.music.crossfades, "Crossfade songs");
}

fn sections(ui: &mut Ui, session: &mut Session, names: Vec<&str>) {
    ui.horizontal_wrapped(|ui| {
        let boundary = &mut session.stage.music.boundary;
        widgets::caption(ui, "Change section at the next");
        ui.selectable_value(boundary, Boundary::Beat, "Beat");
        ui.selectable_value(boundary, Boundary::Bar, "Bar");
        ui.selectable_value(boundary, Boundary::SectionEnd, "Section end");
    });
    if names.is_empty() {
        widgets::remark(ui, "This song has none. Name a position's section in the Song panel.");
    }
    pad_grid(ui, &names, pads_height(ui), |ui, name, size| section(ui, session, name, size));
}

/// A section's pad: lit while it plays, and outlined while it is awaited.
fn section(ui: &mut Ui, session: &mut Session, name: &str, size: Vec2) {
    let music = &session.stage.music;
    let is_lit = session.is_playing() && music.section.as_deref() == Some(name);
    let response = pad(ui, "Section", name, size, Colors::of(ui.ctx()).instrument, is_lit);
    if music.awaits_section(name) {
        let outline = (1.5, Colors::of(ui.ctx()).accent);
        ui.painter().rect_stroke(response.rect, CORNER_RADIUS, outline, StrokeKind::Inside);
    }
    if response.clicked() {
        session.enter_staged_section(name);
    }
}

fn layers(ui: &mut Ui, session: &mut Session, names: Vec<&str>) {
    widgets::caption(ui, "Layers");
    if names.is_empty() {
        widgets::remark(ui, "This song has none. Give a channel a layer in the Song panel.");
    }
    for row in names.chunks(MOST_LAYERS_IN_A_ROW) {
        pad_grid(ui, row, pads_height(ui), |ui, name, size| layer(ui, session, name, size));
    }
}

/// A pad that switches a layer on and off, and its volume.
fn layer(ui: &mut Ui, session: &mut Session, name: &str, size: Vec2) {
    let mut volume = session.stage.music.layer_volume(name);
    let is_on = volume > 0.0;
    let size = size - vec2(LEVEL_WIDTH + ui.spacing().item_spacing.x, 0.0);
    let is_switched = pad(ui, "Layer", name, size, Colors::of(ui.ctx()).effect, is_on).clicked();
    if is_switched {
        volume = if is_on { 0.0 } else { 1.0 };
    }

    let is_adjusted = widgets::number(ui, &format!("Volume of layer {name}"), LEVEL, &mut volume, LEVEL_WIDTH);
    if is_switched || is_adjusted {
        session.set_staged_layer(name, volume);
    }
}
