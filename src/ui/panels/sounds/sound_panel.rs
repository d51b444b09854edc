//! What belongs to the whole sound, and what all sounds share.

use crate::ui::menus;
use eframe::egui::Ui;
use keyon_bank::{GAIN, Parameters, Playback, SoundBus};
use keyon_session::Session;
use keyon_session::commands::Command;

use super::layer_panel::numbers;
use crate::ui::theme::Colors;
use crate::ui::widgets;
use keyon_project::{Sound, rounded};

pub fn show(ui: &mut Ui, session: &mut Session) {
    let colors = Colors::of(ui.ctx());
    ui.horizontal(|ui| {
        session.editor.adjust_sound("change gain", |sound| {
            _ = widgets::knob(ui, "Sound", GAIN, &mut sound.playback.gain_db, colors.accent)
        });
        ui.vertical(|ui| {
            ui.add_space(10.0);
            menus::button(ui, session, "Match the generators' loudness", Command::MatchLoudness);
            menus::button(ui, session, "Use as an instrument", Command::UseAsInstrument);
        });
    });
    ui.separator();
    session.editor.adjust_sound("change loop", |sound| looping(ui, sound));
    ui.separator();
    widgets::caption(ui, "Variation");
    ui.horizontal(|ui| {
        session.editor.adjust_sound("change variation", |sound| {
            _ = widgets::knobs(ui, "Variation", &mut sound.variation, colors.effect)
        });
        widgets::remark(ui, "Each play in a game is up to this far above or below.");
    });
    ui.separator();
    let mut bus = session.editor.project().sound_bus;
    for (name, is_reverb, color) in [("Echo", false, colors.instrument), ("Reverb", true, colors.effect)] {
        widgets::caption(ui, &format!("{name} of all sounds"));
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            let own =
                bus.fields().filter(|(field, _)| [SoundBus::DECAY, SoundBus::DAMPING].contains(field) == is_reverb);
            own.for_each(|(field, value)| _ = widgets::knob(ui, name, field, value, color));
        });
    }
    if bus != session.editor.project().sound_bus {
        session.editor.set("change echo and reverb", |draft| draft.project.sound_bus = bus);
    }
}

fn looping(ui: &mut Ui, sound: &mut Sound) {
    let mut loops = sound.playback.loops();
    if ui.checkbox(&mut loops, "Loop until released").changed() {
        let ends = sound.layers.iter().map(|layer| layer.timing.release_starts_seconds());
        let end = Playback::LOOP_END.clamp(rounded(ends.fold(Playback::SHORTEST_LOOP_SECONDS, f32::max).into(), 6));
        (sound.playback.loop_start_seconds, sound.playback.loop_end_seconds) = (0.0, if loops { end } else { 0.0 });
    }
    if loops {
        let Playback { loop_start_seconds, loop_end_seconds, .. } = &mut sound.playback;
        let end = keyon_bank::Field { min: Playback::SHORTEST_LOOP_SECONDS, ..Playback::LOOP_END };
        numbers(ui, "Loop", [(Playback::LOOP_START, loop_start_seconds), (end, loop_end_seconds)]);
        widgets::remark(
            ui,
            "A layer that spans the loop is held. One that starts inside it plays in every pass, and one after it on release.",
        );
    }
}
