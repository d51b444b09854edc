//! The envelope, with corners to drag and segments to bend.

use eframe::egui::{Color32, Id, Ui, Vec2, lerp, vec2};
use keyon_bank::{Envelope, Voice};
use keyon_project::{Name, plays_fm};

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

/// The straight pieces that a curved segment is drawn with.
const CURVE_PIECES: usize = 24;
/// A segment that is narrower or flatter than this on the screen has no room for a handle in its middle.
const LEAST_BENDABLE_SIZE: Vec2 = vec2(14.0, 12.0);
/// A dragged curve that is nearer to straight than this becomes straight.
const STRAIGHT_CURVE: f32 = 0.07;

/// The shapes that the plot's menu offers, each as its attack, decay, sustain and release.
const SHAPES: [(&str, [f32; 4]); 4] = [
    ("Organ", [0.0, 0.0, 1.0, 0.01]),
    ("Lead", [0.002, 0.15, 0.6, 0.08]),
    ("Pluck", [0.0, 0.25, 0.0, 0.1]),
    ("Pad", [0.4, 0.5, 0.8, 0.7]),
];

pub fn show(ui: &mut Ui, voice: &mut Voice<Name>, height: f32) {
    let is_left_to_operators = plays_fm(voice) && voice.is_unshaped();
    // Only a sound's layer has a key-off of its own.
    let length_seconds = Some(voice.timing.length_seconds).filter(|&seconds| seconds > 0.0);

    widgets::caption(ui, "Envelope");
    let chart = plot(ui, &mut voice.envelope, length_seconds, height);
    if is_left_to_operators {
        chart.annotate("Left to the FM operators");
    }
    ui.horizontal(|ui| numbers(ui, &mut voice.envelope));
}

/// The line of the level of a note that is released at `key_off_seconds`, which may be before it has settled.
pub fn outline(envelope: Envelope, key_off_seconds: f32) -> Vec<[f32; 2]> {
    let mut points = held_outline(envelope);
    points.retain(|&[seconds, _]| seconds <= key_off_seconds);

    let key_off = [key_off_seconds, envelope.held_level(key_off_seconds)];
    points.extend(segment(key_off, [key_off_seconds + envelope.release_seconds, 0.0], envelope.release_curve));
    points.dedup();
    points
}

/// The line of the attack, the hold and the decay.
fn held_outline(envelope: Envelope) -> Vec<[f32; 2]> {
    let hold_end = [envelope.attack_seconds + envelope.hold_seconds, 1.0];
    let attack = segment([0.0, 0.0], [envelope.attack_seconds, 1.0], envelope.attack_curve);
    attack.chain(segment(hold_end, [envelope.settling_seconds(), envelope.sustain], envelope.decay_curve)).collect()
}

fn segment(from: [f32; 2], to: [f32; 2], curve: f32) -> impl Iterator<Item = [f32; 2]> {
    let pieces = if curve == 0.0 { 1 } else { CURVE_PIECES };
    (0..=pieces).map(move |point| point_along(from, to, curve, point as f32 / pieces as f32))
}

fn point_along(from: [f32; 2], to: [f32; 2], curve: f32, progress: f32) -> [f32; 2] {
    [lerp(from[0]..=to[0], progress), lerp(from[1]..=to[1], Envelope::curved(progress, curve))]
}

fn plot(ui: &mut Ui, envelope: &mut Envelope, length_seconds: Option<f32>, height: f32) -> Chart {
    let color = Colors::of(ui.ctx()).volume;
    let span = span_seconds(ui, envelope, length_seconds);
    let key_off_seconds = length_seconds.unwrap_or(envelope.settling_seconds() + HELD_SHARE * span);

    let axes = [
        Axis::seconds(-LEAD_IN_SHARE * span..=span),
        Axis::new(-0.08..=1.1, [0.0, 0.5, 1.0], |level| format!("{}%", 100.0 * level)),
    ];
    let chart = Chart::show(ui, "Envelope plot", vec2(ui.available_width(), height), axes, |plot| {
        if key_off_seconds < envelope.settling_seconds() {
            plot.line(chart::line(held_outline(*envelope), color.gamma_multiply(UNPLAYED_ALPHA)));
        }
        plot.line(chart::line(outline(*envelope, key_off_seconds), color).fill(0.0).fill_alpha(FILL_ALPHA));
    });

    chart.response.context_menu(|ui| {
        for (name, [attack_seconds, decay_seconds, sustain, release_seconds]) in SHAPES {
            let shape = Envelope { attack_seconds, decay_seconds, sustain, release_seconds, ..Envelope::default() };
            ui.selectable_value(envelope, shape, name);
        }
    });
    handles(ui, &chart, envelope, key_off_seconds, color);
    chart
}

fn handles(ui: &Ui, chart: &Chart, envelope: &mut Envelope, key_off_seconds: f32, color: Color32) {
    let attack_end = [envelope.attack_seconds, 1.0];
    let hold_end = [envelope.attack_seconds + envelope.hold_seconds, 1.0];
    let decay_end = [envelope.settling_seconds(), envelope.sustain];
    let key_off = [key_off_seconds, envelope.held_level(key_off_seconds)];
    let release_end = [key_off_seconds + envelope.release_seconds, 0.0];

    bend(ui, chart, "Attack curve", [[0.0, 0.0], attack_end], &mut envelope.attack_curve, color);
    bend(ui, chart, "Decay curve", [hold_end, decay_end], &mut envelope.decay_curve, color);
    bend(ui, chart, "Release curve", [key_off, release_end], &mut envelope.release_curve, color);

    let is_settled = key_off_seconds >= envelope.settling_seconds();
    if is_settled && let Some([_, level]) = chart.dragged_point(ui, "Sustain corner", key_off, color) {
        envelope.sustain = round_as_typed(Envelope::SUSTAIN, level);
    }
    if let Some([seconds, _]) = chart.dragged_point(ui, "Release corner", release_end, color) {
        envelope.release_seconds = round_as_typed(Envelope::RELEASE, seconds - key_off_seconds);
    }
    if let Some([seconds, _]) = chart.dragged_point(ui, "Attack corner", attack_end, color) {
        envelope.attack_seconds = round_as_typed(Envelope::ATTACK, seconds);
    }
    if envelope.hold_seconds > 0.0
        && let Some([seconds, _]) = chart.dragged_point(ui, "Hold corner", hold_end, color)
    {
        envelope.hold_seconds = round_as_typed(Envelope::HOLD, seconds - attack_end[0]);
    }
    // The decay's corner comes last, so that it is the one to be grabbed where it lies on the attack's.
    if let Some([seconds, level]) = chart.dragged_point(ui, "Decay corner", decay_end, color) {
        envelope.decay_seconds = round_as_typed(Envelope::DECAY, seconds - hold_end[0]);
        envelope.sustain = round_as_typed(Envelope::SUSTAIN, level);
    }
}

/// Shows a handle in the middle of a segment, which bends it.
fn bend(ui: &Ui, chart: &Chart, name: &str, [from, to]: [[f32; 2]; 2], curve: &mut f32, color: Color32) {
    let size = (chart.to_screen(to) - chart.to_screen(from)).abs();
    if size.x < LEAST_BENDABLE_SIZE.x || size.y < LEAST_BENDABLE_SIZE.y {
        return;
    }
    if let Some([_, level]) = chart.dragged_small_point(ui, name, point_along(from, to, *curve, 0.5), color) {
        let share = (level - from[1]) / (to[1] - from[1]);
        let dragged = round_as_typed(Envelope::ATTACK_CURVE, (share - 0.5) / Envelope::MOST_BEND);
        *curve = if dragged.abs() < STRAIGHT_CURVE { 0.0 } else { dragged };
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

    let settling_seconds = envelope.settling_seconds();
    let span = match length_seconds {
        Some(length) => KNOWN_SPAN_FACTOR * settling_seconds.max(length + envelope.release_seconds),
        None => SPAN_FACTOR * (settling_seconds + envelope.release_seconds),
    };
    let span = span.max(SHORTEST_SPAN_SECONDS);
    ui.data_mut(|data| data.insert_temp(memory, span));
    span
}

fn numbers(ui: &mut Ui, envelope: &mut Envelope) {
    let numbers = [
        (Envelope::ATTACK, &mut envelope.attack_seconds),
        (Envelope::HOLD, &mut envelope.hold_seconds),
        (Envelope::DECAY, &mut envelope.decay_seconds),
        (Envelope::SUSTAIN, &mut envelope.sustain),
        (Envelope::RELEASE, &mut envelope.release_seconds),
    ];
    ui.spacing_mut().item_spacing.x = 3.0;
    let width = share_of_row(ui, numbers.len());
    for (field, value) in numbers {
        widgets::labelled_number(ui, "Envelope", field, value, width);
    }
}
