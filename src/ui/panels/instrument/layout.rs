//! Pieces of layout that the instruments panel and the Sounds workspace share, above all those of their lists.

use eframe::egui::{FontId, Frame, Painter, Rect, Response, ScrollArea, Ui};
use keyon_project::Name;

use crate::ui::theme::Colors;
use crate::ui::widgets;

pub const CORNER_RADIUS: f32 = 3.0;

/// Scrolls a list to its current row when that changes, and otherwise leaves the scrolling to the user.
#[derive(Default)]
pub struct ListScroll {
    revealed_index: usize,
}

impl ListScroll {
    pub fn follow(&mut self, current_index: usize, current_row: &Response) {
        if self.revealed_index != current_index {
            self.revealed_index = current_index;
            current_row.scroll_to_me(None);
        }
    }
}

/// Draws `rows` in an inset box that scrolls.
pub fn inset_list(ui: &mut Ui, scroll_area: ScrollArea, rows: impl FnOnce(&mut Ui)) {
    Frame::new().fill(Colors::of(ui.ctx()).inset).corner_radius(CORNER_RADIUS).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        scroll_area.auto_shrink(false).show(ui, rows);
    });
}

/// Paints the background of a row that is current or under the pointer.
pub fn paint_highlight(painter: &Painter, row: &Response, is_current: bool) {
    if is_current || row.hovered() {
        let colors = Colors::of(painter.ctx());
        let fill = if is_current { colors.selection } else { colors.bar };
        painter.rect_filled(row.rect, CORNER_RADIUS, fill);
    }
}

pub fn paint_name(painter: &Painter, rect: Rect, name: &Name, colors: &Colors) {
    widgets::fitted_text(painter, rect, name.as_str(), FontId::proportional(13.0), colors.text);
}

/// Returns the width, in whole points, at which `count` widgets fill a row.
pub fn share_of_row(ui: &Ui, count: usize) -> f32 {
    let gaps = (count - 1) as f32 * ui.spacing().item_spacing.x;
    ((ui.available_width() - gaps) / count as f32).floor()
}
