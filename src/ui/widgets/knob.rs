//! Knobs, each with its name above it and its number below.

use std::f32::consts::PI;
use std::ops::RangeInclusive;

use eframe::egui::{Align, Color32, Layout, Pos2, Response, Role, Sense, Shape, Stroke, Ui, Vec2, lerp, vec2};
use keyon_bank::{Field, Parameters};

use super::accessibility::with_accessible_name;
use super::drag::{USUAL_TRAVEL_POINTS, apply_drag};
use super::number::{field_heading, number, offer_default};
use super::quantity::place_of;
use crate::ui::theme::Colors;

pub const KNOB_WIDTH: f32 = 64.0;
const KNOB_HEIGHT: f32 = 64.0;
const RING_RADIUS: f32 = 12.5;
const CAP_RADIUS: f32 = 9.0;
const ARC_SEGMENTS: u32 = 24;

/// Shows a knob, which a double click returns to the field's default. Returns whether the value changed.
///
/// `group` comes first in its accessible name.
pub fn knob(ui: &mut Ui, group: &str, field: Field, value: &mut f32, color: Color32) -> bool {
    let before = *value;
    let name = format!("{group} {}", field.key);

    ui.allocate_ui_with_layout(vec2(KNOB_WIDTH, KNOB_HEIGHT), Layout::top_down(Align::Center), |ui| {
        field_heading(ui, field);

        let (_, response) = ui.allocate_exact_size(vec2(KNOB_WIDTH, 2.0 * RING_RADIUS + 3.0), Sense::click_and_drag());
        apply_drag(ui, &response, field, value, USUAL_TRAVEL_POINTS);
        offer_default(&response, field, value);
        if response.double_clicked() {
            *value = field.default;
        }
        paint_dial(ui, &response, field, *value, color);
        with_accessible_name(response, Role::Slider, &format!("{name} knob"));

        number(ui, &name, field, value, KNOB_WIDTH - 4.0);
    });
    *value != before
}

/// Shows a row with a knob for each field of `parameters`. Returns whether any changed.
pub fn knobs(ui: &mut Ui, group: &str, parameters: &mut impl Parameters, color: Color32) -> bool {
    let before = *parameters;
    knob_row(ui, |ui| {
        for (field, value) in parameters.fields() {
            knob(ui, group, field, value, color);
        }
    });
    *parameters != before
}

/// Shows a row of knobs that stand shoulder to shoulder.
pub fn knob_row(ui: &mut Ui, knobs: impl FnOnce(&mut Ui)) {
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        knobs(ui);
    });
}

fn paint_dial(ui: &Ui, response: &Response, field: Field, value: f32, color: Color32) {
    let colors = Colors::of(ui.ctx());
    let painter = ui.painter();
    let centre = response.rect.center() + vec2(0.0, 1.0);
    let place = place_of(field, value);

    let origin = fill_origin(field);
    painter.add(arc(centre, 0.0..=1.0, colors.line));
    painter.add(arc(centre, origin.min(place)..=origin.max(place), color));

    let cap_color = if response.hovered() { colors.selection } else { colors.control };
    painter.circle_filled(centre, CAP_RADIUS, cap_color);
    let pointer = [on_dial(centre, place, 3.0), on_dial(centre, place, CAP_RADIUS)];
    painter.line_segment(pointer, (2.0, colors.text));
}

/// The place from which the ring is filled: that of zero, except that a level fills from its lowest.
fn fill_origin(field: Field) -> f32 {
    let is_level = field.unit == "dB" && field.min != -field.max;
    if is_level { 0.0 } else { place_of(field, 0.0) }
}

/// The stretch of the ring between two places.
fn arc(centre: Pos2, places: RangeInclusive<f32>, color: Color32) -> Shape {
    let corner = |index: u32| {
        let place = lerp(places.clone(), index as f32 / ARC_SEGMENTS as f32);
        on_dial(centre, place, RING_RADIUS)
    };
    Shape::line((0..=ARC_SEGMENTS).map(corner).collect(), Stroke::new(2.5, color))
}

/// Where a place from 0 to 1 lies on a dial, which makes three quarters of a turn from the lower left.
fn on_dial(centre: Pos2, place: f32, radius: f32) -> Pos2 {
    let angle = PI * (0.75 + 1.5 * place);
    centre + radius * Vec2::angled(angle)
}
