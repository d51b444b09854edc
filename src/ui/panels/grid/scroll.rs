//! Scrolls the grid. Sideways the channels move; up and down the cursor does, and the rows follow it.

use eframe::egui::{Id, Rect, Response, Role, Sense, Ui, Vec2};
use keyon_session::edit::{Cursor, Editor};

use super::geometry::GridGeometry;
use super::page::ROW_HEIGHT;
use crate::ui::theme::Colors;
use crate::ui::widgets;

const BAR_HEIGHT: f32 = 6.0;
const BAR_MARGIN: f32 = 2.0;

/// How far the grid is scrolled.
#[derive(Default)]
pub struct GridScroll {
    offset_x: f32,
    /// The cursor that was last scrolled into view.
    revealed: Cursor,

    /// The width that the grid had then.
    revealed_width: f32,
    /// The part of a row by which the wheel has turned since it last moved the cursor.
    pending_rows: f32,
}

impl GridScroll {
    pub fn offset_x(&self) -> f32 {
        self.offset_x
    }

    /// Follows the wheel, and brings the cursor's channel into view when the cursor has moved sideways.
    pub fn update(&mut self, ui: &Ui, response: &Response, geometry: &GridGeometry, editor: &mut Editor) {
        let wheel = if response.hovered() { ui.input(|input| input.smooth_scroll_delta) } else { Vec2::ZERO };
        self.scroll_rows(wheel.y, editor);
        self.offset_x -= wheel.x;
        self.reveal(editor.cursor, geometry);

        let most_offset = geometry.content_width() - geometry.visible_x().span();
        self.offset_x = self.offset_x.min(most_offset).max(0.0);
    }

    /// Shows the scroll bar, unless all the channels fit.
    pub fn show_bar(&mut self, ui: &Ui, geometry: &GridGeometry) {
        let track = geometry.visible_x();
        let visible_share = track.span() / geometry.content_width();
        if visible_share >= 1.0 {
            return;
        }

        let left = track.min + self.offset_x * visible_share;
        let bottom = geometry.body.bottom() - BAR_MARGIN;
        let thumb = Rect::from_x_y_ranges(left..=left + track.span() * visible_share, bottom - BAR_HEIGHT..=bottom);
        let response = ui.interact(thumb, Id::unique("grid scroll"), Sense::DRAG);
        let response = widgets::with_accessible_name(response, Role::ScrollBar, "Scroll the channels");
        self.offset_x += response.drag_delta().x / visible_share;

        let opacity = if response.hovered() { 1.0 } else { 0.5 };
        ui.painter().rect_filled(thumb, 3.0, Colors::of(ui.ctx()).dim.gamma_multiply(opacity));
    }

    fn scroll_rows(&mut self, wheel_y: f32, editor: &mut Editor) {
        self.pending_rows -= wheel_y / ROW_HEIGHT;
        let whole_rows = self.pending_rows.trunc();
        if whole_rows != 0.0 {
            self.pending_rows -= whole_rows;
            editor.move_rows(whole_rows as isize);
        }
    }

    fn reveal(&mut self, cursor: Cursor, geometry: &GridGeometry) {
        let has_moved_sideways = cursor.channel != self.revealed.channel
            || cursor.column != self.revealed.column
            || cursor.caret != self.revealed.caret;
        let is_resized = self.revealed_width != geometry.body.width();
        self.revealed = cursor;
        self.revealed_width = geometry.body.width();

        if has_moved_sideways || is_resized {
            let visible = geometry.visible_x();
            let mut channel = geometry.channels[cursor.channel].x;
            if channel.span() > visible.span() {
                channel = geometry.column_x(cursor.channel, cursor.column);
            }
            let hidden_right = (channel.max - visible.max).max(0.0);
            let hidden_left = (visible.min - channel.min).max(0.0);
            self.offset_x += hidden_right - hidden_left;
        }
    }
}
