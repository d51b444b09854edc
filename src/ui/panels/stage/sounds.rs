//! The Stage's sound effects.

use std::sync::Arc;

use eframe::egui::Ui;
use keyon_bank::Strip;
use keyon_engine::SoundMode;
use keyon_engine::authoring::controls::{PITCH, VOICE_LIMIT};
use keyon_session::Session;
use keyon_session::link::call::GameCall;

use super::pad::{LEVEL, LEVEL_WIDTH, pad, pad_grid};
use crate::ui::theme::Colors;
use crate::ui::widgets;

/// The height of all that lies under the pads.
const CONTROLS_HEIGHT: f32 = 96.0;

pub fn show(ui: &mut Ui, session: &mut Session) {
    widgets::caption(ui, &format!("Sound effects, {} playing", session.stage.sounds.play_count()));
    let bank = Arc::clone(&session.stage.bank);
    if bank.sound_names().next().is_none() {
        widgets::remark(ui, "This project has none. Make some in the Sounds workspace.");
    }
    pad_grid(ui, &Vec::from_iter(bank.sound_names()), ui.available_height() - CONTROLS_HEIGHT, |ui, name, size| {
        if pad(ui, "Sound", name, size, Colors::of(ui.ctx()).accent, session.stage.sounds.is_playing(name)).clicked() {
            session.press_stage_sound(name);
        }
    });

    ui.horizontal_wrapped(|ui| controls_for_each_play(ui, session));
    ui.horizontal_wrapped(|ui| controls_for_all_sounds(ui, session));
}

fn controls_for_each_play(ui: &mut Ui, session: &mut Session) {
    let color = Colors::of(ui.ctx()).instrument;
    let mut settings = session.stage.sounds.settings;
    widgets::knob(ui, "Play", LEVEL, &mut settings.volume, color);
    widgets::knob(ui, "Play", Strip::PAN, &mut settings.pan, color);
    widgets::knob(ui, "Play", PITCH, &mut settings.pitch_semitones, color);
    ui.checkbox(&mut settings.restarts, "Restart")
        .on_hover_text("Stops earlier plays of the same sound, which otherwise overlap");
    session.set_stage_play_settings(settings);

    ui.checkbox(&mut session.stage.sounds.repeats, "Repeat")
        .on_hover_text("Plays a sound again each time it ends, until its pad is pressed again");
}

fn controls_for_all_sounds(ui: &mut Ui, session: &mut Session) {
    widgets::caption(ui, "All");
    if widgets::number(ui, "Volume of all sounds", LEVEL, &mut session.stage.sounds.volume, LEVEL_WIDTH) {
        session.call_as_game(GameCall::SetSoundVolume(session.stage.sounds.volume));
    }
    mode_button(ui, session, SoundMode::Mix, "Sounds add up");
    mode_button(ui, session, SoundMode::Priority, "Only the lowest slot is heard");

    ui.weak("Voices");
    if widgets::whole_number(ui, "Voice limit", &mut session.stage.sounds.voice_limit, 1..=VOICE_LIMIT.max as usize) {
        session.call_as_game(GameCall::SetVoiceLimit(session.stage.sounds.voice_limit as u32));
    }
    if ui.button("Stop all").clicked() {
        session.stop_stage_sounds();
    }
}

fn mode_button(ui: &mut Ui, session: &mut Session, mode: SoundMode, hint: &str) {
    let button = ui.selectable_value(&mut session.stage.sounds.mode, mode, format!("{mode:?}"));
    if button.on_hover_text(hint).changed() {
        session.call_as_game(GameCall::SetSoundMode(mode));
    }
}
