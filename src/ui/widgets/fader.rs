//! An upright fader.

use eframe::egui::{Color32, Rect, Role, Sense, Ui, lerp, pos2, vec2};
use keyon_bank::Field;

use super::accessibility::with_accessible_name;
use super::drag::{USUAL_TRAVEL_POINTS, apply_drag};
use super::number::offer_default;
use super::quantity::place_of;
use crate::ui::theme::Colors;

/// A fader that is shorter than this moves more slowly than the pointer, so that it can still be set finely.
const SHORTEST_TRAVEL_POINTS: f32 = USUAL_TRAVEL_POINTS / 2.0;

/// Shows a fader in `rect`, with a mark at the field's default, to which a double click returns it.
pub fn fader(ui: &mut Ui, rect: Rect, name: &str, field: Field, value: &mut f32, color: Color32) {
    let track = rect.shrink2(vec2(0.0, 4.0));
    let response = ui.interact(rect, ui.scope_id().with(name), Sense::click_and_drag());
    let response = with_accessible_name(response, Role::Slider, name);

    apply_drag(ui, &response, field, value, track.height().max(SHORTEST_TRAVEL_POINTS));
    offer_default(&response, field, value);
    if response.double_clicked() {
        *value = field.default;
    }

    let colors = Colors::of(ui.ctx());
    let painter = ui.painter();
    let on_track = |value| pos2(rect.center().x, lerp(track.bottom()..=track.top(), place_of(field, value)));
    painter.vline(rect.center().x, track.y_range(), (2.0, colors.line));
    painter.hline(rect.x_range(), on_track(field.default).y, (1.0, colors.line));
    painter.line_segment([on_track(field.min), on_track(*value)], (2.0, color));

    let cap = Rect::from_center_size(on_track(*value), vec2(rect.width() - 4.0, 7.0));
    painter.rect_filled(cap, 2.0, colors.text);
}
