//! Numbers that are dragged or typed.

use std::ops::RangeInclusive;

use eframe::egui::{Align, DragValue, Id, Layout, Response, RichText, Ui, vec2};
use keyon_bank::Field;

use super::drag::{USUAL_TRAVEL_POINTS, apply_drag};
use super::quantity::{parse_typed, shown};
use super::text::capitalised;

const HEIGHT: f32 = 18.0;
/// A wide range is dragged at one unit to a point, up to this distance.
const LONGEST_TRAVEL_POINTS: f32 = 1000.0;

/// Shows a field's value with its unit. Returns whether it changed.
pub fn number(ui: &mut Ui, name: &str, field: Field, value: &mut f32, width: f32) -> bool {
    let before = *value;
    let mut entered = *value;

    // egui reads the typed text twice, and the first reading may change the unit that is shown.
    let memory = Id::unique(("value before typing", name));
    let before_typing = ui.data(|data| data.get_temp(memory)).unwrap_or(before);

    // egui only takes the typing: its own drag is turned off, as it would be linear and unrounded.
    let drag_value = DragValue::new(&mut entered)
        .speed(0.0)
        .max_decimals(9)
        .update_while_editing(false)
        .custom_formatter(|_, _| shown(field, before))
        .custom_parser(|text| parse_typed(field, before_typing, text).map(f64::from));
    let scope = ui.scope(|ui| {
        ui.spacing_mut().button_padding.x = 1.0;
        ui.add_sized([width, HEIGHT], drag_value)
    });
    let response = scope.inner.accessible_name(name);
    if !response.has_focus() && !response.lost_focus() {
        ui.data_mut(|data| data.insert_temp(memory, before));
    }

    offer_default(&response, field, value);
    if response.dragged() {
        let travel_points = (field.max - field.min).clamp(USUAL_TRAVEL_POINTS, LONGEST_TRAVEL_POINTS);
        apply_drag(ui, &response, field, value, travel_points);
    } else if shown(field, entered) != shown(field, before) {
        *value = field.clamp(entered);
    }
    *value != before
}

/// Shows a [`number`] under its field's name. `group` comes first in its accessible name. Returns whether it changed.
pub fn labelled_number(ui: &mut Ui, group: &str, field: Field, value: &mut f32, width: f32) -> bool {
    let column = ui.allocate_ui_with_layout(vec2(width, 34.0), Layout::top_down(Align::Center), |ui| {
        field_heading(ui, field);
        number(ui, &format!("{group} {}", field.key), field, value, width)
    });
    column.inner
}

/// Begins a tight column with a field's name.
pub(super) fn field_heading(ui: &mut Ui, field: Field) {
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.label(RichText::new(capitalised(field.key)).small().weak());
}

/// Shows a whole number. Returns whether it changed.
pub fn whole_number(ui: &mut Ui, name: &str, value: &mut usize, range: RangeInclusive<usize>) -> bool {
    let drag_value =
        DragValue::new(value).range(range).clamp_existing_to_range(false).speed(0.1).update_while_editing(false);
    ui.add_sized([38.0, HEIGHT], drag_value).accessible_name(name).changed()
}

/// Gives a control a menu that returns it to its field's default.
pub(super) fn offer_default(control: &Response, field: Field, value: &mut f32) {
    control.context_menu(|ui| {
        if ui.button(format!("Reset to {}", shown(field, field.default))).clicked() {
            *value = field.default;
        }
    });
}
