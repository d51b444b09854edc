//! The Stage's songs, sections and layers.

use keyon_session::Session;
use keyon_session::stage::StageMusic;

use eframe::egui::{Button, Sense, Ui, vec2};
use keyon_bank::Field;
use keyon_engine::authoring::controls::{FADE, TEMPO_SCALE, VOLUME};
use keyon_engine::{Boundary, Handle};

use crate::ui::theme::Colors;
use crate::ui::widgets;

const SHORT_FADE: Field = Field { max: 10.0, ..FADE };
pub const LEVEL: Field = Field { max: 1.0, ..VOLUME };

pub fn pad(ui: &mut Ui, name: &str, is_lit: bool) -> eframe::egui::Response {
    ui.add(Button::selectable(is_lit, name).frame_when_inactive(true).min_size(vec2(84.0, 28.0)))
}

pub fn show(ui: &mut Ui, session: &mut Session) {
    let (bank, is_playing) = (session.stage.bank.clone(), session.is_playing());
    widgets::caption(ui, "Songs");
    ui.horizontal_wrapped(|ui| {
        for name in bank.song_names() {
            if pad(ui, name, is_playing && name == session.stage.music.song)
                .accessible_name(format!("Song {name}"))
                .clicked()
            {
                session.stage_song(name);
            }
        }
    });
    transport(ui, session);
    knobs(ui, session);
    let song = if session.stage.music.song.is_empty() {
        session.editor.song_name().to_string()
    } else {
        session.stage.music.song.clone()
    };
    ui.separator();
    sections(ui, session, bank.section_names(&song).collect());
    ui.separator();
    layers(ui, session, bank.layer_names(&song).collect());
}

fn transport(ui: &mut Ui, session: &mut Session) {
    let position = session.live.handle().and_then(|handle| handle.song_position());
    ui.add_enabled_ui(position.is_some(), |ui| {
        ui.horizontal_wrapped(|ui| {
            let (is_paused, seconds) = (session.stage.music.is_paused, session.stage.music.fade_seconds);
            if ui.button(if is_paused { "Resume" } else { "Pause" }).clicked() {
                session.stage.music.is_paused = !is_paused;
                if is_paused {
                    session.call("resume_song()".into(), Handle::resume_song)
                } else {
                    session.call("pause_song()".into(), Handle::pause_song)
                };
            }
            if ui.button("Stop").accessible_name("Stop the song").clicked() {
                session.call("stop_song()".into(), Handle::stop_song);
            }
            if ui.button("Fade out").clicked() {
                session.call(format!("fade_out_song({seconds:?})"), |handle| handle.fade_out_song(seconds));
            }
            position
                .iter()
                .for_each(|it| _ = ui.monospace(format!("{}, beat {:.1}", widgets::clock_time(it.seconds), it.beat)));
        });
    });
    let length = session.stage.bank.song_seconds(&session.stage.music.song).unwrap_or(1.0);
    let (colors, (bar, response)) =
        (Colors::of(ui.ctx()), ui.allocate_exact_size(vec2(ui.available_width(), 12.0), Sense::CLICK));
    ui.painter().rect_filled(bar, 3.0, colors.inset);
    // A section that only the game enters lies outside the pass that the bar stands for.
    let share = position.map(|it| (it.seconds / length) as f32).filter(|&share| share <= 1.0).unwrap_or(0.0);
    ui.painter().rect_filled(bar.with_max_x(bar.left() + share * bar.width()), 3.0, colors.volume);
    let response = widgets::named(response, eframe::egui::Role::Slider, "Seek").on_hover_text("Click to seek");
    if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked()) {
        let seconds = (f64::from((pointer.x - bar.left()) / bar.width()) * length * 100.0).floor().max(0.0) / 100.0;
        session.seek_stage(seconds);
    }
}

fn knobs(ui: &mut Ui, session: &mut Session) {
    let colors = Colors::of(ui.ctx());
    ui.horizontal(|ui| {
        if widgets::knob(ui, "Music", LEVEL, &mut session.stage.music.volume, colors.volume) {
            let volume = session.stage.music.volume;
            session.call(format!("set_music_volume({volume:?})"), |handle| handle.set_music_volume(volume));
        }
        if widgets::knob(ui, "Music", TEMPO_SCALE, &mut session.stage.music.tempo_scale, colors.accent) {
            let scale = session.stage.music.tempo_scale;
            session.call(format!("set_tempo_scale({scale:?})"), |handle| handle.set_tempo_scale(scale));
        }
        widgets::knob(ui, "Music", SHORT_FADE, &mut session.stage.music.fade_seconds, colors.effect);
        ui.checkbox(&mut session.stage.music.crossfades, "Crossfade songs");
    });
}

fn sections(ui: &mut Ui, session: &mut Session, names: Vec<&str>) {
    ui.horizontal_wrapped(|ui| {
        widgets::caption(ui, "Sections, at the next");
        for (boundary, name) in
            [(Boundary::Beat, "Beat"), (Boundary::Bar, "Bar"), (Boundary::SectionEnd, "Section end")]
        {
            ui.selectable_value(&mut session.stage.music.boundary, boundary, name);
        }
    });
    if names.is_empty() {
        widgets::remark(ui, "This song has none. Name a position's section in the Song panel.");
    }
    ui.horizontal_wrapped(|ui| {
        for name in names {
            let StageMusic { section, awaited_section, boundary: at, .. } = &session.stage.music;
            let (at, response) = (*at, pad(ui, name, section.as_deref() == Some(name) && session.is_playing()));
            if awaited_section.as_deref() == Some(name) {
                ui.painter().rect_stroke(
                    response.rect,
                    3.0,
                    (1.5, Colors::of(ui.ctx()).accent),
                    eframe::egui::StrokeKind::Inside,
                );
            }
            if response.accessible_name(format!("Section {name}")).clicked() {
                let outcome =
                    session.call(format!("enter_section({name:?}, Boundary::{at:?})"), |it| it.enter_section(name, at));
                session.stage.music.awaited_section = outcome.map(|()| name.to_owned());
            }
        }
    });
}

fn layers(ui: &mut Ui, session: &mut Session, names: Vec<&str>) {
    widgets::caption(ui, "Layers");
    if names.is_empty() {
        widgets::remark(ui, "This song has none. Give a channel a layer in the Song panel.");
    }
    ui.horizontal_wrapped(|ui| {
        for name in names {
            let (mut volume, seconds) =
                (session.stage.music.layers.get(name).copied().unwrap_or(1.0), session.stage.music.fade_seconds);
            let is_switched = pad(ui, name, volume > 0.0).accessible_name(format!("Layer {name}")).clicked();
            volume = if is_switched { f32::from(volume == 0.0) } else { volume };
            if widgets::number(ui, &format!("Volume of layer {name}"), LEVEL, &mut volume, 44.0) || is_switched {
                session.stage.music.layers.insert(name.to_owned(), volume);
                session.call(format!("set_layer({name:?}, {volume:?}, {seconds:?})"), |it| {
                    it.set_layer(name, volume, seconds)
                });
            }
        }
    });
}
