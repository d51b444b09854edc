//! The ADSR, with corners to drag.

use eframe::egui::{Id, Ui, vec2};
use keyon_bank::{Envelope, Parameters};

use crate::ui::theme::Colors;
use crate::ui::widgets::chart::{self, Axis, Chart};
use crate::ui::widgets::{self, tidy};

const SHORTEST_SPAN_SECONDS: f32 = 0.12;
/// Of the plot's width: how long the drawn note is sustained.
const HELD_SHARE: f32 = 0.2;

pub fn show(ui: &mut Ui, envelope: &mut Envelope, height: f32) {
    let color = Colors::of(ui.ctx()).volume;
    let Envelope { attack_seconds: attack, decay_seconds: decay, sustain, release_seconds: release } = *envelope;
    // The axis holds still under a drag.
    let memory = Id::unique("envelope span");
    let held_span = ui.data(|data| data.get_temp(memory)).filter(|_| ui.input(|input| input.pointer.any_down()));
    let span: f32 = held_span.unwrap_or((1.6 * (attack + decay + release)).max(SHORTEST_SPAN_SECONDS));
    ui.data_mut(|data| data.insert_temp(memory, span));
    let key_off = attack + decay + HELD_SHARE * span;
    let corners = [[0.0, 0.0], [attack, 1.0], [attack + decay, sustain], [key_off, sustain], [key_off + release, 0.0]];

    widgets::caption(ui, "Envelope");
    let axes = [
        Axis::seconds(-0.025 * span..=span),
        Axis::new(-0.08..=1.1, [0.0, 0.5, 1.0], |level| format!("{}%", 100.0 * level)),
    ];
    let chart = Chart::show(ui, "Envelope plot", vec2(ui.available_width(), height), axes, |plot| {
        plot.line(chart::line(corners, color).fill(0.0).fill_alpha(0.14));
    });
    if let Some([_, level]) = chart.handle(ui, "Sustain corner", corners[3], color) {
        envelope.sustain = tidy(Envelope::SUSTAIN, level);
    }
    if let Some([seconds, _]) = chart.handle(ui, "Release corner", corners[4], color) {
        envelope.release_seconds = tidy(Envelope::RELEASE, seconds - key_off);
    }
    if let Some([seconds, _]) = chart.handle(ui, "Attack corner", corners[1], color) {
        envelope.attack_seconds = tidy(Envelope::ATTACK, seconds);
    }
    // Last, so that it is the one to be grabbed where it lies on the attack's.
    if let Some([seconds, level]) = chart.handle(ui, "Decay corner", corners[2], color) {
        (envelope.decay_seconds, envelope.sustain) =
            (tidy(Envelope::DECAY, seconds - attack), tidy(Envelope::SUSTAIN, level));
    }
    ui.horizontal(|ui| {
        let width = (ui.available_width() - 3.0 * ui.spacing().item_spacing.x) / 4.0;
        envelope
            .fields()
            .for_each(|(field, value)| _ = widgets::labelled_number(ui, "Envelope", field, value, width.floor()));
    });
}
