//! The ADSR, with corners to drag.

use eframe::egui::{Id, Ui, vec2};
use keyon_bank::{Envelope, Parameters};

use super::layout::share_of_row;
use crate::ui::theme::Colors;
use crate::ui::widgets::chart::{self, Axis, Chart};
use crate::ui::widgets::{self, round_as_typed};

const SHORTEST_SPAN_SECONDS: f32 = 0.12;
/// How many times longer the plot is than the attack, decay and release together.
const SPAN_FACTOR: f32 = 1.6;
/// The share of the plot's width for which the drawn note is sustained.
const HELD_SHARE: f32 = 0.2;
/// The share of the plot's width that lies before the note.
const LEAD_IN_SHARE: f32 = 0.025;
const FILL_ALPHA: f32 = 0.14;

pub fn show(ui: &mut Ui, envelope: &mut Envelope, height: f32) {
    widgets::caption(ui, "Envelope");
    plot(ui, envelope, height);
    ui.horizontal(|ui| numbers(ui, envelope));
}

fn plot(ui: &mut Ui, envelope: &mut Envelope, height: f32) {
    let color = Colors::of(ui.ctx()).volume;
    let span = span_seconds(ui, envelope);
    let Envelope { attack_seconds, decay_seconds, sustain, release_seconds } = *envelope;
    let key_off_seconds = attack_seconds + decay_seconds + HELD_SHARE * span;

    let attack_end = [attack_seconds, 1.0];
    let decay_end = [attack_seconds + decay_seconds, sustain];
    let sustain_end = [key_off_seconds, sustain];
    let release_end = [key_off_seconds + release_seconds, 0.0];

    let axes = [
        Axis::seconds(-LEAD_IN_SHARE * span..=span),
        Axis::new(-0.08..=1.1, [0.0, 0.5, 1.0], |level| format!("{}%", 100.0 * level)),
    ];
    let chart = Chart::show(ui, "Envelope plot", vec2(ui.available_width(), height), axes, |plot| {
        let corners = [[0.0, 0.0], attack_end, decay_end, sustain_end, release_end];
        plot.line(chart::line(corners, color).fill(0.0).fill_alpha(FILL_ALPHA));
    });

    if let Some([_, level]) = chart.dragged_point(ui, "Sustain corner", sustain_end, color) {
        envelope.sustain = round_as_typed(Envelope::SUSTAIN, level);
    }
    if let Some([seconds, _]) = chart.dragged_point(ui, "Release corner", release_end, color) {
        envelope.release_seconds = round_as_typed(Envelope::RELEASE, seconds - key_off_seconds);
    }
    if let Some([seconds, _]) = chart.dragged_point(ui, "Attack corner", attack_end, color) {
        envelope.attack_seconds = round_as_typed(Envelope::ATTACK, seconds);
    }
    // The decay's corner comes last, so that it is the one to be grabbed where it lies on the attack's.
    if let Some([seconds, level]) = chart.dragged_point(ui, "Decay corner", decay_end, color) {
        envelope.decay_seconds = round_as_typed(Envelope::DECAY, seconds - attack_seconds);
        envelope.sustain = round_as_typed(Envelope::SUSTAIN, level);
    }
}

/// Returns the time that the plot spans. It fits the envelope, but holds still under a drag.
fn span_seconds(ui: &Ui, envelope: &Envelope) -> f32 {
    let memory = Id::unique("envelope span");
    if ui.input(|input| input.pointer.any_down())
        && let Some(span) = ui.data(|data| data.get_temp(memory))
    {
        return span;
    }

    let moving_seconds = envelope.attack_seconds + envelope.decay_seconds + envelope.release_seconds;
    let span = (SPAN_FACTOR * moving_seconds).max(SHORTEST_SPAN_SECONDS);
    ui.data_mut(|data| data.insert_temp(memory, span));
    span
}

fn numbers(ui: &mut Ui, envelope: &mut Envelope) {
    let width = share_of_row(ui, Envelope::FIELDS.len());
    for (field, value) in envelope.fields() {
        widgets::labelled_number(ui, "Envelope", field, value, width);
    }
}
