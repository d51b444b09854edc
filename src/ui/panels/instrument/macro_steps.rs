//! One macro as bars to draw on, with its length, rate, loop and release.

use std::ops::RangeInclusive;

use eframe::egui::{Align2, Button, FontId, Rect, Response, Ui, lerp, pos2};
use keyon_bank::{Macro, MacroTarget, limits};

use crate::ui::theme::Colors;
use crate::ui::widgets::{self, chart};

/// How many steps are offered for drawing a new macro.
const NEW_MACRO_STEPS: usize = 8;
/// The MIDI number of the fixed note that stands for an arpeggio step of 0.
const MIDDLE_C: f32 = 60.0;
const BARS_HEIGHT: f32 = 130.0;
const RATE_WIDTH: f32 = 64.0;
const MARKER_LABEL_GAP: f32 = 5.0;
const MARKER_LABEL_HEIGHT: f32 = 14.0;

/// Edits the macro in `stored`. If there is none, a flat one is shown, which is stored once it is changed.
pub fn show(ui: &mut Ui, stored: &mut Option<Macro>, target: MacroTarget, wave_count: usize) {
    let before = stored.clone().unwrap_or_else(|| Macro::new(vec![target.field().default; NEW_MACRO_STEPS]));
    let mut sequence = before.clone();

    bars(ui, &mut sequence, target, wave_count, stored.is_some()).context_menu(|ui| {
        if ui.button("Reverse").clicked() {
            sequence.steps.reverse();
        }
        if ui.button("Remove the macro").clicked() {
            *stored = None;
        }
    });
    ui.horizontal(|ui| length_and_rate(ui, &mut sequence, target));
    ui.horizontal(|ui| {
        let last_step = sequence.steps.len() - 1;
        optional_step(ui, "Loop", &mut sequence.loop_start, 0..=last_step);
        optional_step(ui, "Release", &mut sequence.release_start, 1..=last_step);
        if ui.add_enabled(stored.is_some(), Button::new("Remove")).clicked() {
            *stored = None;
        }
    });

    if sequence != before {
        *stored = Some(sequence);
    }
}

fn bars(ui: &mut Ui, sequence: &mut Macro, target: MacroTarget, wave_count: usize, is_stored: bool) -> Response {
    let colors = Colors::of(ui.ctx());
    let field = target.field();
    let range = shown_range(sequence, target, wave_count);
    widgets::caption(ui, &format!("{}, {} to {} {}", field.key, range.start(), range.end(), field.unit));

    let color = if is_stored { colors.effect } else { colors.dim.gamma_multiply(0.5) };
    let response = widgets::bars(ui, "Macro steps", BARS_HEIGHT, &mut sequence.steps, range, color);
    let rect = response.rect;
    if !is_stored {
        let font = FontId::proportional(12.0);
        chart::label(ui.painter(), rect.center(), Align2::CENTER_CENTER, "Draw here, or type above", font, colors.dim);
    }

    let x_of = |step: usize| lerp(rect.x_range(), step as f32 / sequence.steps.len() as f32);
    if let Some(step) = sequence.loop_start {
        paint_marker(ui, rect, x_of(step), "loop", 0.0);
    }
    if let Some(step) = sequence.release_start {
        paint_marker(ui, rect, x_of(step), "release", MARKER_LABEL_HEIGHT);
    }
    response
}

/// Returns the range that is usual for the target, widened to hold the steps.
fn shown_range(sequence: &Macro, target: MacroTarget, wave_count: usize) -> RangeInclusive<f32> {
    let usual = match target {
        MacroTarget::Arpeggio if sequence.fixed => 24.0..=96.0,
        MacroTarget::Arpeggio => -12.0..=24.0,
        MacroTarget::Pitch => -200.0..=200.0,
        MacroTarget::Cutoff => -48.0..=48.0,
        MacroTarget::Wave => 0.0..=wave_count.max(2) as f32 - 1.0,
        MacroTarget::Volume | MacroTarget::Duty => target.field().min..=target.field().max,
        _ => -24.0..=24.0,
    };
    let low = sequence.steps.iter().copied().fold(*usual.start(), f32::min);
    let high = sequence.steps.iter().copied().fold(*usual.end(), f32::max);
    low..=high
}

/// Paints a line at `x`, with its label on the side that has more room.
fn paint_marker(ui: &Ui, rect: Rect, x: f32, label: &str, label_rise: f32) {
    let color = Colors::of(ui.ctx()).accent;
    ui.painter().vline(x, rect.y_range(), (1.0, color));

    let is_in_left_half = x < rect.center().x;
    let anchor = if is_in_left_half { Align2::LEFT_BOTTOM } else { Align2::RIGHT_BOTTOM };
    let gap = if is_in_left_half { MARKER_LABEL_GAP } else { -MARKER_LABEL_GAP };
    let place = pos2(x + gap, rect.bottom() - 2.0 - label_rise);
    chart::label(ui.painter(), place, anchor, label, FontId::proportional(10.5), color);
}

fn length_and_rate(ui: &mut Ui, sequence: &mut Macro, target: MacroTarget) {
    let mut length = sequence.steps.len();
    let last_value = sequence.steps[length - 1];
    ui.weak("Steps");
    widgets::whole_number(ui, "Macro length", &mut length, 1..=limits::MACRO_STEPS);
    sequence.steps.resize(length, last_value);

    ui.weak("Rate");
    widgets::number(ui, "Macro rate", Macro::RATE, &mut sequence.rate_hz, RATE_WIDTH);

    if target == MacroTarget::Arpeggio && ui.checkbox(&mut sequence.fixed, "Fixed notes").changed() {
        let convert = if sequence.fixed { key_of_interval } else { interval_of_key };
        for step in &mut sequence.steps {
            *step = convert(*step);
        }
    }
}

fn key_of_interval(semitones: f32) -> f32 {
    let keys = limits::KEYS;
    (semitones + MIDDLE_C).round().clamp(f32::from(*keys.start()), f32::from(*keys.end()))
}

fn interval_of_key(key: f32) -> f32 {
    let field = MacroTarget::Arpeggio.field();
    (key - MIDDLE_C).round().clamp(field.min, field.max)
}

/// Draws a checkbox, and while it is on, the number of a step within `range`.
fn optional_step(ui: &mut Ui, name: &str, step: &mut Option<usize>, range: RangeInclusive<usize>) {
    let mut is_set = step.is_some();
    ui.checkbox(&mut is_set, name);
    if !is_set || range.is_empty() {
        *step = None;
        return;
    }

    let mut number = step.unwrap_or(0).clamp(*range.start(), *range.end());
    widgets::whole_number(ui, &format!("{name} step"), &mut number, range);
    *step = Some(number);
}
