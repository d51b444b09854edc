//! The Stage's Game mix: groups of sounds, stingers, what is done to the music as a whole, and a saved game.

use std::sync::Arc;

use eframe::egui::{Button, Ui, Vec2, vec2};
use keyon_bank::{Field, Rules};
use keyon_engine::authoring::controls::LOW_PASS;
use keyon_session::Session;
use keyon_session::link::call::GameCall;

use super::pad::{LEVEL, LEVEL_WIDTH, pad, pad_grid, pads_height};
use crate::ui::theme::Colors;
use crate::ui::widgets;

const DUCK: Field = Field { max: 30.0, ..Rules::DUCK };
const MOST_GROUPS_IN_A_ROW: usize = 2;
const STOP_WIDTH: f32 = 40.0;

pub fn show(ui: &mut Ui, session: &mut Session) {
    let bank = Arc::clone(&session.stage.bank);

    widgets::caption(ui, "Groups of sounds: click to pause");
    let groups = Vec::from_iter(bank.group_names());
    if groups.len() < 2 {
        widgets::remark(ui, "Give a sound a group in the Sounds workspace, under In a game.");
    }
    for row in groups.chunks(MOST_GROUPS_IN_A_ROW) {
        pad_grid(ui, row, pads_height(ui), |ui, name, size| group(ui, session, name, size));
    }

    ui.separator();
    widgets::caption(ui, "Stingers: a song once, over the music");
    pad_grid(ui, &Vec::from_iter(bank.song_names()), pads_height(ui), |ui, name, size| {
        if pad(ui, "Stinger", name, size, Colors::of(ui.ctx()).volume, false).clicked() {
            session.play_staged_stinger(name);
        }
    });
    ui.checkbox(&mut session.stage.sounds.is_in_time, "Sounds are stingers too")
        .on_hover_text("A stinger starts where a section would: at the next beat, bar or section end");

    ui.separator();
    widgets::caption(ui, "The music");
    ui.horizontal_wrapped(|ui| music(ui, session));

    ui.separator();
    widgets::caption(ui, "Saved in the project");
    ui.horizontal_wrapped(|ui| project_settings(ui, session));
}

/// A pad that pauses and resumes a group, its volume, and a button that stops it.
fn group(ui: &mut Ui, session: &mut Session, name: &str, size: Vec2) {
    let mut group = session.stage.mix.group(name);
    let size = size - vec2(LEVEL_WIDTH + STOP_WIDTH + 2.0 * ui.spacing().item_spacing.x, 0.0);
    if pad(ui, "Group", name, size, Colors::of(ui.ctx()).accent, !group.is_paused).clicked() {
        group.is_paused = !group.is_paused;
    }
    widgets::number(ui, &format!("Volume of group {name}"), LEVEL, &mut group.volume, LEVEL_WIDTH);
    if group != session.stage.mix.group(name) {
        session.set_staged_group(name, group);
    }

    let stop = ui.add(Button::new("Stop").min_size(vec2(STOP_WIDTH, 0.0)));
    if stop.accessible_name(format!("Stop group {name}")).clicked() {
        session.call_as_game(GameCall::StopGroup { name: name.to_owned() });
    }
}

fn music(ui: &mut Ui, session: &mut Session) {
    let colors = Colors::of(ui.ctx());
    if widgets::knob(ui, "Music", LOW_PASS, &mut session.stage.mix.low_pass_hz, colors.instrument) {
        session.call_as_game(GameCall::SetMusicLowPass { hz: session.stage.mix.low_pass_hz, fade_seconds: 0.0 });
    }
    if widgets::knob(ui, "Music", DUCK, &mut session.stage.mix.duck_db, colors.volume) {
        session.call_as_game(GameCall::DuckMusic { decibels: session.stage.mix.duck_db, fade_seconds: 0.0 });
    }

    ui.vertical(|ui| {
        ui.add_space(12.0);
        ui.horizontal(|ui| saved_game(ui, session));
        if ui.checkbox(&mut session.stage.mix.has_beat_events, "Log beats, bars and loops").changed() {
            session.call_as_game(GameCall::SetBeatEvents(session.stage.mix.has_beat_events));
        }
    });
}

fn saved_game(ui: &mut Ui, session: &mut Session) {
    let save = ui.add_enabled(session.live.song_position().is_some(), Button::new("Save its state"));
    if save.on_hover_text("As for a saved game: the song, its place, the layers, the tempo and the low-pass").clicked()
    {
        session.stage.saved_music = session.save_staged_music();
    }
    let restore = ui.add_enabled(session.stage.saved_music.is_some(), Button::new("Restore"));
    if restore.clicked()
        && let Some(saved) = session.stage.saved_music.clone()
    {
        session.restore_staged_music(saved);
    }
}

fn project_settings(ui: &mut Ui, session: &mut Session) {
    let mut game = session.editor.project().game;
    widgets::knobs(ui, "Ducking", &mut game.ducking, Colors::of(ui.ctx()).effect);
    ui.vertical(|ui| {
        ui.add_space(12.0);
        widgets::remark(ui, "How quickly sounds duck the music.");
        ui.checkbox(&mut game.has_limiter, "Limiter").on_hover_text("Turns a mix down that would clip");
    });

    if game != session.editor.project().game {
        session.editor.set("change the game's mix", |draft| draft.project.game = game);
    }
}
