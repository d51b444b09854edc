//! A choice that shows a picture in place of its name.

use eframe::egui::{Color32, Painter, Rect, Response, Role, Sense, Ui, Vec2};

use super::accessibility::with_accessible_name;
use crate::ui::theme::Colors;

/// Shows a button, whose picture `paint` draws in the given place and colour. The name is its hint.
pub fn picture_button(
    ui: &mut Ui,
    name: &str,
    size: Vec2,
    is_chosen: bool,
    paint: impl FnOnce(&Painter, Rect, Color32),
) -> Response {
    let colors = Colors::of(ui.ctx());
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    let fill = if is_chosen { colors.selection } else { colors.inset };
    let ink = if is_chosen || response.hovered() { colors.text } else { colors.dim };

    ui.painter().rect_filled(rect, 3.0, fill);
    paint(ui.painter(), rect.shrink(4.0), ink);
    with_accessible_name(response, Role::Button, name).on_hover_text(name)
}
