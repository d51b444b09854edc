//! A level slider between two opposites.

use eframe::egui::{Align2, Color32, CursorIcon, FontId, Rect, Role, Sense, Ui, Vec2, pos2, remap, remap_clamp, vec2};

use super::accessibility::with_accessible_name;
use crate::ui::theme::Colors;

const HEIGHT: f32 = 24.0;
const WORD_WIDTH: f32 = 66.0;
const CAP_SIZE: Vec2 = vec2(7.0, 16.0);
/// A value this near to the middle is taken for it.
const DETENT: f32 = 0.03;

/// Shows a slider from -1 to 1, with a word at each end. A double click returns it to the middle.
pub fn centred_slider(ui: &mut Ui, [less, more]: [&str; 2], value: &mut f32, color: Color32) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
    let track = rect.shrink2(vec2(WORD_WIDTH, 0.0));
    let response = ui.interact(track.expand2(vec2(CAP_SIZE.x, 0.0)), ui.scope_id().with(more), Sense::click_and_drag());
    let response = with_accessible_name(response, Role::Slider, more).on_hover_cursor(CursorIcon::ResizeHorizontal);

    if response.double_clicked() {
        *value = 0.0;
    } else if let Some(pointer) = response.interact_pointer_pos() {
        let place = remap_clamp(pointer.x, track.x_range(), -1.0..=1.0);
        *value = if place.abs() < DETENT { 0.0 } else { place };
    }

    let colors = Colors::of(ui.ctx());
    let painter = ui.painter();
    let cap = pos2(remap(*value, -1.0..=1.0, track.x_range()), track.center().y);
    painter.hline(track.x_range(), cap.y, (2.0, colors.line));
    painter.vline(track.center().x, track.shrink(7.0).y_range(), (1.0, colors.line));
    painter.line_segment([track.center(), cap], (3.0, color));
    painter.rect_filled(Rect::from_center_size(cap, CAP_SIZE), 2.0, colors.text);

    let ink = |is_towards: bool| if is_towards { color } else { colors.dim };
    let font = FontId::proportional(12.5);
    painter.text(rect.left_center(), Align2::LEFT_CENTER, less, font.clone(), ink(*value < 0.0));
    painter.text(rect.right_center(), Align2::RIGHT_CENTER, more, font, ink(*value > 0.0));
}
