//! Numbers that are dragged or typed, alone or under a knob or fader.

use std::f32::consts::PI;
use std::ops::RangeInclusive;

use eframe::egui::{
    Align, Color32, DragValue, Layout, Rect, Response, RichText, Role, Sense, Shape, Stroke, Ui, Vec2, lerp, pos2, vec2,
};
use keyon_bank::{Field, Parameters};

use super::named;
use super::quantity::{capitalised, place_of, shown, typed, value_at};
use crate::ui::theme::Colors;

const POINTS_FOR_THE_RANGE: f32 = 240.0;
pub const KNOB_WIDTH: f32 = 64.0;
const KNOB_RADIUS: f32 = 12.5;

/// Right or up is more, and Shift is finer. The place is kept apart from the value, which is rounded.
fn turn(ui: &Ui, response: &Response, field: Field, value: &mut f32, points: f32) {
    let memory = response.id.with("place");
    if response.drag_started() {
        ui.data_mut(|data| data.insert_temp(memory, place_of(field, *value)));
    }
    let motion = response.drag_delta().x - response.drag_delta().y;
    if motion != 0.0 {
        let fineness = if ui.input(|input| input.modifiers.shift) { 0.15 } else { 1.0 };
        let place = ui.data(|data| data.get_temp(memory)).unwrap_or(0.0) + fineness * motion / points;
        ui.data_mut(|data| data.insert_temp(memory, place.clamp(0.0, 1.0)));
        *value = value_at(field, place);
    }
}

/// A range that spans zero fills from there.
fn filled_places(field: Field, value: f32) -> [f32; 2] {
    let zero = if field.unit == "dB" && field.min != -field.max { 0.0 } else { place_of(field, 0.0) };
    let place = place_of(field, value);
    [zero.min(place), zero.max(place)]
}

/// Returns whether it changed.
pub fn number(ui: &mut Ui, name: &str, field: Field, value: &mut f32, width: f32) -> bool {
    let (before, mut entered) = (*value, *value);
    let drag_value = DragValue::new(&mut entered).speed(0.0).max_decimals(9).update_while_editing(false);
    let drag_value = drag_value
        .custom_formatter(|_, _| shown(field, before))
        .custom_parser(|text| typed(field, before, text).map(f64::from));
    let response = ui.scope(|ui| {
        ui.spacing_mut().button_padding.x = 1.0;
        ui.add_sized([width, 18.0], drag_value)
    });
    let response = response.inner.accessible_name(name);
    if response.dragged() {
        turn(ui, &response, field, value, POINTS_FOR_THE_RANGE.max((field.max - field.min).min(1000.0)));
    } else if shown(field, entered) != shown(field, before) {
        *value = field.clamp(entered);
    }
    *value != before
}

pub fn labelled_number(ui: &mut Ui, group: &str, field: Field, value: &mut f32, width: f32) -> bool {
    let column = ui.allocate_ui_with_layout(vec2(width, 34.0), Layout::top_down(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.label(RichText::new(capitalised(field.key)).small().weak());
        number(ui, &format!("{group} {}", field.key), field, value, width)
    });
    column.inner
}

pub fn count(ui: &mut Ui, name: &str, value: &mut usize, range: RangeInclusive<usize>) -> bool {
    let drag_value =
        DragValue::new(value).range(range).clamp_existing_to_range(false).speed(0.1).update_while_editing(false);
    ui.add_sized([38.0, 18.0], drag_value).accessible_name(name).changed()
}

/// A double click returns it to the default.
pub fn knob(ui: &mut Ui, group: &str, field: Field, value: &mut f32, color: Color32) -> bool {
    let (before, colors, name) = (*value, Colors::of(ui.ctx()), format!("{group} {}", field.key));
    ui.allocate_ui_with_layout(vec2(KNOB_WIDTH, 64.0), Layout::top_down(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.label(RichText::new(capitalised(field.key)).small().weak());
        let (rect, response) =
            ui.allocate_exact_size(vec2(KNOB_WIDTH, 2.0 * KNOB_RADIUS + 3.0), Sense::click_and_drag());
        turn(ui, &response, field, value, POINTS_FOR_THE_RANGE);
        if response.double_clicked() {
            *value = field.default;
        }
        let centre = rect.center() + vec2(0.0, 1.0);
        let at = |place: f32, radius: f32| centre + radius * Vec2::angled(PI * (0.75 + 1.5 * place));
        let arc = |[from, to]: [f32; 2], color| {
            Shape::line(
                (0..=24).map(|step| at(lerp(from..=to, step as f32 / 24.0), KNOB_RADIUS)).collect(),
                Stroke::new(2.5, color),
            )
        };
        let (painter, place) = (ui.painter(), place_of(field, *value));
        painter.extend([arc([0.0, 1.0], colors.line), arc(filled_places(field, *value), color)]);
        painter.circle_filled(
            centre,
            KNOB_RADIUS - 3.5,
            if response.hovered() { colors.selection } else { colors.control },
        );
        painter.line_segment([at(place, 3.0), at(place, KNOB_RADIUS - 3.5)], (2.0, colors.text));
        named(response, Role::Slider, &format!("{name} knob"));
        number(ui, &name, field, value, KNOB_WIDTH - 4.0);
    });
    *value != before
}

/// One for each field, in a row. Returns whether any changed.
pub fn knobs(ui: &mut Ui, group: &str, parameters: &mut impl Parameters, color: Color32) -> bool {
    let before = *parameters;
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        parameters.fields().for_each(|(field, value)| _ = knob(ui, group, field, value, color));
    });
    *parameters != before
}

pub fn fader(ui: &mut Ui, rect: Rect, name: &str, field: Field, value: &mut f32, color: Color32) {
    let (colors, travel) = (Colors::of(ui.ctx()), rect.shrink2(vec2(0.0, 4.0)));
    let response = named(ui.interact(rect, ui.scope_id().with(name), Sense::click_and_drag()), Role::Slider, name);
    turn(ui, &response, field, value, travel.height().max(POINTS_FOR_THE_RANGE / 2.0));
    if response.double_clicked() {
        *value = field.default;
    }
    let at = |value| pos2(rect.center().x, lerp(travel.bottom()..=travel.top(), place_of(field, value)));
    let painter = ui.painter();
    painter.vline(rect.center().x, travel.y_range(), (2.0, colors.line));
    painter.hline(rect.x_range(), at(field.default).y, (1.0, colors.line));
    painter.line_segment([at(field.min), at(*value)], (2.0, color));
    painter.rect_filled(Rect::from_center_size(at(*value), vec2(rect.width() - 4.0, 7.0)), 2.0, colors.text);
}
