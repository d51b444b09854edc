//! The Stage's songs, sections and layers.

use std::collections::HashMap;

use eframe::egui::{Button, Sense, Ui, vec2};
use keyon_bank::Field;
use keyon_engine::authoring::controls::{FADE, TEMPO_SCALE, VOLUME};
use keyon_engine::{Boundary, Event, EventKind, Handle};

use crate::ui::theme::Colors;
use crate::ui::{App, widgets};

const SHORT_FADE: Field = Field { max: 10.0, ..FADE };
pub const LEVEL: Field = Field { max: 1.0, ..VOLUME };

pub struct Controls {
    song: String,
    is_paused: bool,
    crossfades: bool,
    fade_seconds: f32,
    tempo_scale: f32,
    volume: f32,
    boundary: Boundary,
    section: Option<String>,
    awaited_section: Option<String>,
    layers: HashMap<String, f32>,
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            song: String::new(),
            is_paused: false,
            crossfades: false,
            fade_seconds: FADE.default,
            tempo_scale: TEMPO_SCALE.default,
            volume: VOLUME.default,
            boundary: Boundary::Bar,
            section: None,
            awaited_section: None,
            layers: HashMap::new(),
        }
    }
}

impl Controls {
    pub fn hear_of(&mut self, event: &Event) {
        if event.kind() == EventKind::Section {
            self.awaited_section.take_if(|name| name == event.name());
            self.section = Some(event.name().to_owned());
        }
    }
}

impl App {
    /// The song that plays there, and its seconds.
    pub fn staged_position(&mut self) -> Option<(String, f64)> {
        let Controls { song, is_paused, .. } = &self.stage.music;
        let position = self.live.handle()?.song_position().filter(|_| !song.is_empty() && !is_paused)?;
        Some((song.clone(), (100.0 * position.seconds).floor() / 100.0))
    }

    pub fn seek_stage(&mut self, seconds: f64) {
        self.call(format!("seek_song({seconds:?})"), |handle| handle.seek_song(seconds));
    }

    pub fn stage_song(&mut self, name: &str) {
        let controls = &mut self.stage.music;
        (controls.song, controls.is_paused, controls.section, controls.awaited_section) =
            (name.to_owned(), false, None, None);
        match Some(controls.fade_seconds).filter(|_| controls.crossfades) {
            Some(seconds) => {
                self.call(format!("crossfade_to({name:?}, {seconds:?})"), |it| it.crossfade_to(name, seconds))
            }
            None => self.call(format!("play_song({name:?})"), |handle| handle.play_song(name)),
        };
    }
}

pub fn pad(ui: &mut Ui, name: &str, is_lit: bool) -> eframe::egui::Response {
    ui.add(Button::selectable(is_lit, name).frame_when_inactive(true).min_size(vec2(84.0, 28.0)))
}

pub fn show(ui: &mut Ui, app: &mut App) {
    let (bank, is_playing) = (app.stage.bank.clone(), app.is_playing());
    widgets::caption(ui, "Songs");
    ui.horizontal_wrapped(|ui| {
        for name in bank.song_names() {
            if pad(ui, name, is_playing && name == app.stage.music.song)
                .accessible_name(format!("Song {name}"))
                .clicked()
            {
                app.stage_song(name);
            }
        }
    });
    transport(ui, app);
    knobs(ui, app);
    let song =
        if app.stage.music.song.is_empty() { app.editor.song_name().to_string() } else { app.stage.music.song.clone() };
    ui.separator();
    sections(ui, app, bank.section_names(&song).collect());
    ui.separator();
    layers(ui, app, bank.layer_names(&song).collect());
}

fn transport(ui: &mut Ui, app: &mut App) {
    let position = app.live.handle().and_then(|handle| handle.song_position());
    ui.add_enabled_ui(position.is_some(), |ui| {
        ui.horizontal_wrapped(|ui| {
            let (is_paused, seconds) = (app.stage.music.is_paused, app.stage.music.fade_seconds);
            if ui.button(if is_paused { "Resume" } else { "Pause" }).clicked() {
                app.stage.music.is_paused = !is_paused;
                if is_paused {
                    app.call("resume_song()".into(), Handle::resume_song)
                } else {
                    app.call("pause_song()".into(), Handle::pause_song)
                };
            }
            if ui.button("Stop").accessible_name("Stop the song").clicked() {
                app.call("stop_song()".into(), Handle::stop_song);
            }
            if ui.button("Fade out").clicked() {
                app.call(format!("fade_out_song({seconds:?})"), |handle| handle.fade_out_song(seconds));
            }
            position
                .iter()
                .for_each(|it| _ = ui.monospace(format!("{}, beat {:.1}", widgets::clock_time(it.seconds), it.beat)));
        });
    });
    let length = app.stage.bank.song_seconds(&app.stage.music.song).unwrap_or(1.0);
    let (colors, (bar, response)) =
        (Colors::of(ui.ctx()), ui.allocate_exact_size(vec2(ui.available_width(), 12.0), Sense::CLICK));
    ui.painter().rect_filled(bar, 3.0, colors.inset);
    // A section that only the game enters lies outside the pass that the bar stands for.
    let share = position.map(|it| (it.seconds / length) as f32).filter(|&share| share <= 1.0).unwrap_or(0.0);
    ui.painter().rect_filled(bar.with_max_x(bar.left() + share * bar.width()), 3.0, colors.volume);
    let response = widgets::named(response, eframe::egui::Role::Slider, "Seek").on_hover_text("Click to seek");
    if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked()) {
        let seconds = (f64::from((pointer.x - bar.left()) / bar.width()) * length * 100.0).floor().max(0.0) / 100.0;
        app.seek_stage(seconds);
    }
}

fn knobs(ui: &mut Ui, app: &mut App) {
    let colors = Colors::of(ui.ctx());
    ui.horizontal(|ui| {
        if widgets::knob(ui, "Music", LEVEL, &mut app.stage.music.volume, colors.volume) {
            let volume = app.stage.music.volume;
            app.call(format!("set_music_volume({volume:?})"), |handle| handle.set_music_volume(volume));
        }
        if widgets::knob(ui, "Music", TEMPO_SCALE, &mut app.stage.music.tempo_scale, colors.accent) {
            let scale = app.stage.music.tempo_scale;
            app.call(format!("set_tempo_scale({scale:?})"), |handle| handle.set_tempo_scale(scale));
        }
        widgets::knob(ui, "Music", SHORT_FADE, &mut app.stage.music.fade_seconds, colors.effect);
        ui.checkbox(&mut app.stage.music.crossfades, "Crossfade songs");
    });
}

fn sections(ui: &mut Ui, app: &mut App, names: Vec<&str>) {
    ui.horizontal_wrapped(|ui| {
        widgets::caption(ui, "Sections, at the next");
        for (boundary, name) in
            [(Boundary::Beat, "Beat"), (Boundary::Bar, "Bar"), (Boundary::SectionEnd, "Section end")]
        {
            ui.selectable_value(&mut app.stage.music.boundary, boundary, name);
        }
    });
    if names.is_empty() {
        widgets::remark(ui, "This song has none. Name a position's section in the Song panel.");
    }
    ui.horizontal_wrapped(|ui| {
        for name in names {
            let Controls { section, awaited_section, boundary: at, .. } = &app.stage.music;
            let (at, response) = (*at, pad(ui, name, section.as_deref() == Some(name) && app.is_playing()));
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
                    app.call(format!("enter_section({name:?}, Boundary::{at:?})"), |it| it.enter_section(name, at));
                app.stage.music.awaited_section = outcome.map(|()| name.to_owned());
            }
        }
    });
}

fn layers(ui: &mut Ui, app: &mut App, names: Vec<&str>) {
    widgets::caption(ui, "Layers");
    if names.is_empty() {
        widgets::remark(ui, "This song has none. Give a channel a layer in the Song panel.");
    }
    ui.horizontal_wrapped(|ui| {
        for name in names {
            let (mut volume, seconds) =
                (app.stage.music.layers.get(name).copied().unwrap_or(1.0), app.stage.music.fade_seconds);
            let is_switched = pad(ui, name, volume > 0.0).accessible_name(format!("Layer {name}")).clicked();
            volume = if is_switched { f32::from(volume == 0.0) } else { volume };
            if widgets::number(ui, &format!("Volume of layer {name}"), LEVEL, &mut volume, 44.0) || is_switched {
                app.stage.music.layers.insert(name.to_owned(), volume);
                app.call(format!("set_layer({name:?}, {volume:?}, {seconds:?})"), |it| {
                    it.set_layer(name, volume, seconds)
                });
            }
        }
    });
}
