//! An instrument in a VGS song: just what the console can play.

use eframe::egui::Ui;
use keyon_bank::{Envelope, Tone};
use keyon_session::Session;

use super::list;
use crate::ui::theme::Colors;
use crate::ui::widgets;
use keyon_project::console::TONE_WAVES;
use keyon_project::{Instrument, Name};

pub fn show(ui: &mut Ui, session: &mut Session, mut instrument: Instrument) {
    let colors = Colors::of(ui.ctx());
    ui.separator();
    if let Err(extras) = instrument.console_voice() {
        ui.colored_label(colors.error, format!("It has what VGS lacks: {extras}."));
        if ui.button("Make it fit").on_hover_text("Removes them, also for other songs that use it").clicked() {
            session.editor.adjust_instrument("fit instrument to VGS", instrument.fitted_to_console());
        }
        return;
    }
    widgets::caption(ui, "Tone");
    list::wave_picture(
        ui,
        session.editor.project(),
        &instrument.voice.generators[0],
        Tone::DUTY.default,
        [ui.available_width(), 64.0].into(),
    );
    ui.horizontal(|ui| {
        for wave in TONE_WAVES {
            ui.selectable_value(&mut instrument.voice.generators[0], Name::from_any(wave), widgets::capitalised(wave));
        }
    });
    ui.separator();
    let Instrument { voice: keyon_bank::Voice { envelope, tone, .. }, gate_percent, pitch_down_seconds, .. } =
        &mut instrument;
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for (field, value, color) in [
            (Envelope::ATTACK, &mut envelope.attack_seconds, colors.volume),
            (Envelope::RELEASE, &mut envelope.release_seconds, colors.volume),
            (Instrument::GATE, gate_percent, colors.volume),
            (Instrument::PITCH_DOWN, pitch_down_seconds, colors.effect),
            (Tone::TRANSPOSE, &mut tone.transpose_semitones, colors.accent),
        ] {
            widgets::knob(ui, "Instrument", field, value, color);
        }
    });
    tone.transpose_semitones = tone.transpose_semitones.round();
    widgets::remark(
        ui,
        "A release always starts from full level. Pitch down is the time for each semitone, as for a drum; 0 is off.",
    );
    session.editor.adjust_instrument("change tone", instrument);
}
