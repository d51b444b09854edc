//! The knobs and numbers of the open operator.

use eframe::egui::{Align, Color32, ComboBox, Layout, Ui};
use keyon_bank::{Field, Fm, Operator, Repeat};

use super::rack::color_of;
use crate::ui::panels::instrument::layout::share_of_row;
use crate::ui::widgets;

const GROUP: &str = "Operator";
/// The knob of a fixed frequency has no place for 0, which a checkbox stands for.
const FIXED: Field = Field { min: 1.0, default: 440.0, ..Operator::FIXED };
const REPEAT_WIDTH: f32 = 118.0;

pub fn show(ui: &mut Ui, patch: &mut Fm, index: usize) {
    let color = color_of(ui, patch, index);
    let role = if patch.algorithm.is_carrier(index) { "is heard" } else { "shapes the tone" };
    let operator = &mut patch.operators[index];
    if !operator.is_off() {
        ui.horizontal(|ui| {
            widgets::caption(ui, &format!("Operator {} {role}", index + 1));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| switches(ui, operator));
        });
        widgets::knob_row(ui, |ui| knobs(ui, operator, color));
        ui.horizontal(|ui| envelope_numbers(ui, operator));
        ui.horizontal(|ui| repeat(ui, operator));
    }
    ui.checkbox(&mut patch.clips, "Clip the sum, as the chips do");
}

/// Draws its two controls from right to left.
fn switches(ui: &mut Ui, operator: &mut Operator) {
    if ui.button("Off").accessible_name("Turn the operator off").clicked() {
        operator.level_db = Operator::LEVEL.min;
    }
    let mut is_fixed = operator.fixed_hz > 0.0;
    if ui.checkbox(&mut is_fixed, "Fixed Hz").on_hover_text("Its frequency ignores the note").changed() {
        operator.fixed_hz = if is_fixed { FIXED.default } else { 0.0 };
    }
}

fn knobs(ui: &mut Ui, operator: &mut Operator, color: Color32) {
    if operator.fixed_hz > 0.0 {
        widgets::knob(ui, GROUP, FIXED, &mut operator.fixed_hz, color);
    } else if widgets::knob(ui, GROUP, Operator::RATIO, &mut operator.ratio, color)
        && ui.input(|input| input.pointer.is_decidedly_dragging() && !input.modifiers.shift)
    {
        operator.ratio = nearest_harmonic_ratio(operator.ratio);
    }
    widgets::knob(ui, GROUP, Operator::LEVEL, &mut operator.level_db, color);
    widgets::knob(ui, GROUP, Operator::DETUNE, &mut operator.detune_cents, color);
    widgets::knob(ui, GROUP, Operator::KEY_LEVEL, &mut operator.key_level_db, color);
    widgets::knob(ui, GROUP, Operator::KEY_SCALING, &mut operator.key_scaling, color);
}

/// A drag stops at the ratios that are in tune: whole numbers, and octaves down. With Shift it goes between them.
fn nearest_harmonic_ratio(ratio: f32) -> f32 {
    if ratio < 1.0 { ratio.log2().round().max(-2.0).exp2() } else { ratio.round() }
}

fn envelope_numbers(ui: &mut Ui, operator: &mut Operator) {
    let numbers = [
        (Operator::ATTACK, &mut operator.attack_seconds),
        (Operator::DECAY, &mut operator.decay_seconds),
        (Operator::SUSTAIN, &mut operator.sustain_db),
        (Operator::FADE, &mut operator.fade_db_per_second),
        (Operator::RELEASE, &mut operator.release_seconds),
    ];
    ui.spacing_mut().item_spacing.x = 3.0;
    let width = share_of_row(ui, numbers.len());
    for (field, value) in numbers {
        widgets::labelled_number(ui, GROUP, field, value, width);
    }
}

fn repeat(ui: &mut Ui, operator: &mut Operator) {
    ui.weak("At 48 dB down");
    let combo = ComboBox::from_id_salt("repeat").width(REPEAT_WIDTH).selected_text(repeat_name(operator.repeat));
    let shown = combo.show_ui(ui, |ui| {
        for repeat in [None].into_iter().chain(Repeat::ALL.map(Some)) {
            ui.selectable_value(&mut operator.repeat, repeat, repeat_name(repeat));
        }
    });
    shown.response.accessible_name("Operator repeat");
    if operator.repeat.is_some() {
        ui.checkbox(&mut operator.is_inverted, "Inverted");
    }
}

fn repeat_name(repeat: Option<Repeat>) -> &'static str {
    match repeat {
        None => "goes on falling",
        Some(Repeat::Restart) => "starts again",
        Some(Repeat::Bounce) => "bounces",
        Some(Repeat::Stop) => "stops",
        Some(Repeat::Hold) => "holds full level",
    }
}
