//! The ADSR, with corners to drag.

use eframe::egui::{Id, Ui, lerp, vec2};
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
/// The opacity of the attack and decay that a short note does not get to.
const UNPLAYED_ALPHA: f32 = 0.35;
/// How many times longer the plot is than a note whose length is known.
const KNOWN_SPAN_FACTOR: f32 = 1.15;

/// The shapes that the plot's menu offers.
const SHAPES: [(&str, Envelope); 4] = [
    ("Organ", Envelope { attack_seconds: 0.0, decay_seconds: 0.0, sustain: 1.0, release_seconds: 0.01 }),
    ("Lead", Envelope { attack_seconds: 0.002, decay_seconds: 0.15, sustain: 0.6, release_seconds: 0.08 }),
    ("Pluck", Envelope { attack_seconds: 0.0, decay_seconds: 0.25, sustain: 0.0, release_seconds: 0.1 }),
    ("Pad", Envelope { attack_seconds: 0.4, decay_seconds: 0.5, sustain: 0.8, release_seconds: 0.7 }),
];

/// `length_seconds` is the time of the key-off, for a layer that has its own.
pub fn show(ui: &mut Ui, envelope: &mut Envelope, length_seconds: Option<f32>, height: f32) {
    widgets::caption(ui, "Envelope");
    plot(ui, envelope, length_seconds, height);
    ui.horizontal(|ui| numbers(ui, envelope));
}

/// The corners of the level of a note that is released at `key_off_seconds`, which may be before it has settled.
pub fn outline(envelope: Envelope, key_off_seconds: f32) -> Vec<[f32; 2]> {
    let Envelope { attack_seconds, decay_seconds, sustain, release_seconds } = envelope;
    let decay_end_seconds = attack_seconds + decay_seconds;
    let level_at_key_off = if key_off_seconds < attack_seconds {
        key_off_seconds / attack_seconds
    } else if key_off_seconds < decay_end_seconds {
        lerp(1.0..=sustain, (key_off_seconds - attack_seconds) / decay_seconds)
    } else {
        sustain
    };

    let mut corners = vec![[0.0, 0.0], [attack_seconds, 1.0], [decay_end_seconds, sustain]];
    corners.retain(|&[seconds, _]| seconds <= key_off_seconds);
    corners.extend([[key_off_seconds, level_at_key_off], [key_off_seconds + release_seconds, 0.0]]);
    corners
}

fn plot(ui: &mut Ui, envelope: &mut Envelope, length_seconds: Option<f32>, height: f32) {
    let color = Colors::of(ui.ctx()).volume;
    let span = span_seconds(ui, envelope, length_seconds);
    let Envelope { attack_seconds, decay_seconds, sustain, release_seconds } = *envelope;
    let key_off_seconds = length_seconds.unwrap_or(attack_seconds + decay_seconds + HELD_SHARE * span);
    let is_settled = key_off_seconds >= attack_seconds + decay_seconds;

    let attack_end = [attack_seconds, 1.0];
    let decay_end = [attack_seconds + decay_seconds, sustain];
    let sustain_end = [key_off_seconds, sustain];
    let release_end = [key_off_seconds + release_seconds, 0.0];

    let axes = [
        Axis::seconds(-LEAD_IN_SHARE * span..=span),
        Axis::new(-0.08..=1.1, [0.0, 0.5, 1.0], |level| format!("{}%", 100.0 * level)),
    ];
    let chart = Chart::show(ui, "Envelope plot", vec2(ui.available_width(), height), axes, |plot| {
        if !is_settled {
            plot.line(chart::line([[0.0, 0.0], attack_end, decay_end], color.gamma_multiply(UNPLAYED_ALPHA)));
        }
        plot.line(chart::line(outline(*envelope, key_off_seconds), color).fill(0.0).fill_alpha(FILL_ALPHA));
    });

    chart.response.context_menu(|ui| {
        for (name, shape) in SHAPES {
            ui.selectable_value(envelope, shape, name);
        }
    });

    if is_settled && let Some([_, level]) = chart.dragged_point(ui, "Sustain corner", sustain_end, color) {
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
fn span_seconds(ui: &Ui, envelope: &Envelope, length_seconds: Option<f32>) -> f32 {
    let memory = Id::unique("envelope span");
    if ui.input(|input| input.pointer.any_down())
        && let Some(span) = ui.data(|data| data.get_temp(memory))
    {
        return span;
    }

    let settling_seconds = envelope.attack_seconds + envelope.decay_seconds;
    let span = match length_seconds {
        Some(length) => KNOWN_SPAN_FACTOR * settling_seconds.max(length + envelope.release_seconds),
        None => SPAN_FACTOR * (settling_seconds + envelope.release_seconds),
    };
    let span = span.max(SHORTEST_SPAN_SECONDS);
    ui.data_mut(|data| data.insert_temp(memory, span));
    span
}

fn numbers(ui: &mut Ui, envelope: &mut Envelope) {
    let width = share_of_row(ui, Envelope::FIELDS.len());
    for (field, value) in envelope.fields() {
        widgets::labelled_number(ui, "Envelope", field, value, width);
    }
}
