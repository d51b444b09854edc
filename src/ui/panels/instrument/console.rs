//! An instrument in a VGS song: just what the console can play.

use eframe::egui::{Ui, vec2};
use keyon_bank::{Envelope, Tone, Voice};
use keyon_project::console::TONE_WAVES;
use keyon_project::{Instrument, Name, Project};
use keyon_session::edit::Editor;

use super::{KNOB_GROUP, wave_picture};
use crate::ui::theme::Colors;
use crate::ui::widgets;

const PICTURE_HEIGHT: f32 = 64.0;

pub fn show(ui: &mut Ui, editor: &mut Editor, mut instrument: Instrument) {
    ui.separator();
    if let Err(extras) = instrument.console_voice() {
        ui.colored_label(Colors::of(ui.ctx()).error, format!("It has what VGS lacks: {extras}."));
        if ui.button("Make it fit").on_hover_text("Removes them, also for other songs that use it").clicked() {
            editor.adjust_instrument("fit instrument to VGS", instrument.fitted_to_console());
        }
        return;
    }

    wave_choice(ui, editor.project(), &mut instrument.voice.generators[0]);
    ui.separator();
    ui.horizontal_top(|ui| knobs(ui, &mut instrument));
    widgets::remark(
        ui,
        "A release always starts from full level. Pitch down is the time for each semitone, as for a drum; 0 is off.",
    );
    editor.adjust_instrument("change tone", instrument);
}

fn wave_choice(ui: &mut Ui, project: &Project, chosen: &mut Name) {
    widgets::caption(ui, "Tone");
    wave_picture::show(ui, project, chosen, &Voice::new(chosen.clone()), vec2(ui.available_width(), PICTURE_HEIGHT));
    ui.horizontal(|ui| {
        for wave in TONE_WAVES {
            ui.selectable_value(chosen, Name::from_any(wave), widgets::capitalised(wave));
        }
    });
}

fn knobs(ui: &mut Ui, instrument: &mut Instrument) {
    let colors = Colors::of(ui.ctx());
    let envelope = &mut instrument.voice.envelope;
    let transpose = &mut instrument.voice.tone.transpose_semitones;

    ui.spacing_mut().item_spacing.x = 0.0;
    widgets::knob(ui, KNOB_GROUP, Envelope::ATTACK, &mut envelope.attack_seconds, colors.volume);
    widgets::knob(ui, KNOB_GROUP, Envelope::RELEASE, &mut envelope.release_seconds, colors.volume);
    widgets::knob(ui, KNOB_GROUP, Instrument::GATE, &mut instrument.gate_percent, colors.volume);
    widgets::knob(ui, KNOB_GROUP, Instrument::PITCH_DOWN, &mut instrument.pitch_down_seconds, colors.effect);
    widgets::knob(ui, KNOB_GROUP, Tone::TRANSPOSE, transpose, colors.accent);
    // The console has only whole semitones.
    *transpose = transpose.round();
}
