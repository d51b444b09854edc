//! How a drag changes the value of a number, a knob or a fader.

use eframe::egui::{Response, Ui};
use keyon_bank::Field;

use super::quantity::{place_of, value_at};

/// How far the pointer usually moves to take a value through its whole range.
pub const USUAL_TRAVEL_POINTS: f32 = 240.0;
/// The share of the usual speed that is left while Shift is held.
const FINE_SPEED: f32 = 0.15;

/// Changes `value` by this frame's drag, if there is one. Right or up is more, and Shift is finer.
pub fn apply_drag(ui: &Ui, response: &Response, field: Field, value: &mut f32, travel_points: f32) {
    // The place is kept apart from the value, whose rounding would swallow a slow drag.
    let place_id = response.id.with("place");
    if response.drag_started() {
        ui.data_mut(|data| data.insert_temp(place_id, place_of(field, *value)));
    }

    // A drag is only known for one after the pointer has gone some way, which counts too.
    let delta =
        if response.drag_started() { response.total_drag_delta().unwrap_or_default() } else { response.drag_delta() };
    let motion = delta.x - delta.y;
    if motion == 0.0 {
        return;
    }

    let speed = if ui.input(|input| input.modifiers.shift) { FINE_SPEED } else { 1.0 };
    let last_place: f32 = ui.data(|data| data.get_temp(place_id)).unwrap_or(0.0);
    let place = last_place + speed * motion / travel_points;
    ui.data_mut(|data| data.insert_temp(place_id, place.clamp(0.0, 1.0)));
    *value = value_at(field, place);
}
