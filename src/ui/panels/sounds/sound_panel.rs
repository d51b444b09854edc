//! The Whole sound tab: what belongs to no one layer, and what all sounds share.

use eframe::egui::{Color32, Ui};
use keyon_bank::{DEFAULT_GROUP, Field, GAIN, Parameters, Playback, SoundBus};
use keyon_project::{Sound, rounded};
use keyon_session::Session;
use keyon_session::commands::Command;
use keyon_session::edit::Editor;

use super::side_number;
use crate::ui::theme::Colors;
use crate::ui::{menus, widgets};

/// The fields of the sound bus that are the reverb's. The others are the echo's.
const REVERB_FIELDS: [Field; 2] = [SoundBus::DECAY, SoundBus::DAMPING];

pub fn show(ui: &mut Ui, session: &mut Session) {
    ui.horizontal(|ui| gain_and_commands(ui, session));
    ui.separator();
    session.editor.adjust_sound("change loop", |sound| loop_controls(ui, sound));
    ui.separator();
    variation(ui, &mut session.editor);
    ui.separator();
    session.editor.adjust_sound("change group and rules", |sound| in_a_game(ui, sound));
    ui.separator();
    echo_and_reverb(ui, &mut session.editor);
}

fn gain_and_commands(ui: &mut Ui, session: &mut Session) {
    let color = Colors::of(ui.ctx()).accent;
    session.editor.adjust_sound("change gain", |sound| {
        widgets::knob(ui, "Sound", GAIN, &mut sound.playback.gain_db, color);
    });
    ui.vertical(|ui| {
        ui.add_space(10.0);
        menus::button(ui, session, "Match the generators' loudness", Command::MatchLoudness);
        menus::button(ui, session, "Use as an instrument", Command::UseAsInstrument);
    });
}

fn loop_controls(ui: &mut Ui, sound: &mut Sound) {
    let mut loops = sound.playback.loops();
    if ui.checkbox(&mut loops, "Loop until released").changed() {
        sound.playback.loop_start_seconds = 0.0;
        sound.playback.loop_end_seconds = if loops { new_loop_end_seconds(sound) } else { 0.0 };
    }
    if !loops {
        return;
    }

    ui.horizontal(|ui| {
        let end_field = Field { min: Playback::SHORTEST_LOOP_SECONDS, ..Playback::LOOP_END };
        side_number(ui, "Loop", Playback::LOOP_START, &mut sound.playback.loop_start_seconds);
        side_number(ui, "Loop", end_field, &mut sound.playback.loop_end_seconds);
    });
    widgets::remark(
        ui,
        "A layer that spans the loop is held. One that starts inside it plays in every pass, and one after it on release.",
    );
}

/// Returns where a new loop ends: at the release of the last layer.
fn new_loop_end_seconds(sound: &Sound) -> f32 {
    let releases = sound.layers.iter().map(|layer| layer.timing.release_starts_seconds());
    let last_release = releases.fold(Playback::SHORTEST_LOOP_SECONDS, f32::max);
    Playback::LOOP_END.clamp(rounded(last_release.into(), 6))
}

pub fn variation(ui: &mut Ui, editor: &mut Editor) {
    let color = Colors::of(ui.ctx()).effect;
    widgets::caption(ui, "Variation");
    ui.horizontal(|ui| {
        editor.adjust_sound("change variation", |sound| {
            widgets::knobs(ui, "Variation", &mut sound.variation, color);
        });
        widgets::remark(ui, "Each play in a game is up to this far above or below.");
    });
}

fn in_a_game(ui: &mut Ui, sound: &mut Sound) {
    let color = Colors::of(ui.ctx()).volume;
    ui.horizontal(|ui| {
        widgets::caption(ui, "In a game");
        ui.weak("Group");
        widgets::name_field(ui, "Name of the group", DEFAULT_GROUP, &mut sound.group);
    });
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        widgets::knobs(ui, "Rules", &mut sound.rules, color);
    });
    sound.rules.instances = sound.rules.instances.round();
    widgets::remark(ui, "A higher priority keeps its voice. 0 instances is no cap. Duck turns the music down.");
}

fn echo_and_reverb(ui: &mut Ui, editor: &mut Editor) {
    let colors = Colors::of(ui.ctx());
    let mut bus = editor.project().sound_bus;
    bus_knobs(ui, &mut bus, "Echo", colors.instrument, |field| !REVERB_FIELDS.contains(field));
    bus_knobs(ui, &mut bus, "Reverb", colors.effect, |field| REVERB_FIELDS.contains(field));

    if bus != editor.project().sound_bus {
        editor.set("change echo and reverb", |draft| draft.project.sound_bus = bus);
    }
}

fn bus_knobs(ui: &mut Ui, bus: &mut SoundBus, effect_name: &str, color: Color32, belongs: fn(&Field) -> bool) {
    widgets::caption(ui, &format!("{effect_name} of all sounds"));
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for (field, value) in bus.fields() {
            if belongs(&field) {
                widgets::knob(ui, effect_name, field, value, color);
            }
        }
    });
}
