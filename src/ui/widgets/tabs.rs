//! A row of tabs.

use eframe::egui::{Color32, FontId, Response, Role, Sense, Stroke, Ui, vec2};

use super::accessibility::with_accessible_name;
use crate::ui::theme::Colors;

const HEIGHT: f32 = 21.0;
/// How much wider than its name a tab is.
const PADDING: f32 = 10.0;

/// Shows a tab for each value and its name. A click makes that value the `current` one.
pub fn tabs<'a, T: Copy + PartialEq>(ui: &mut Ui, current: &mut T, tabs: impl IntoIterator<Item = (T, &'a str)>) {
    for (value, name) in tabs {
        if tab(ui, name, *current == value).clicked() {
            *current = value;
        }
    }
}

fn tab(ui: &mut Ui, name: &str, is_current: bool) -> Response {
    let colors = Colors::of(ui.ctx());
    let text = ui.painter().layout_no_wrap(name.to_owned(), FontId::proportional(13.0), Color32::PLACEHOLDER);
    let (rect, response) = ui.allocate_exact_size(vec2(text.size().x + PADDING, HEIGHT), Sense::click());

    let color = if is_current || response.hovered() { colors.text } else { colors.dim };
    let text_corner = rect.center() - text.size() / 2.0 - vec2(0.0, 1.0);
    ui.painter().galley(text_corner, text, color);
    if is_current {
        ui.painter().hline(rect.x_range().shrink(4.0), rect.bottom() - 1.0, Stroke::new(2.0, colors.accent));
    }
    with_accessible_name(response, Role::Tab, name)
}
