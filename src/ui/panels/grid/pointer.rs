//! Clicks and drags in the grid, which place the cursor, select, and move a selected block.

use eframe::egui::{CursorIcon, PointerButton, Pos2, Response, Ui};
use keyon_session::edit::{Corner, Cursor, Editor, GridBlock, Selection};

use super::geometry::GridGeometry;
use super::page::ROW_HEIGHT;

/// The share of the pointer's distance beyond an edge by which a dragged block scrolls the grid in each frame.
const EDGE_SCROLL_SHARE: f32 = 0.2;

/// What the grid remembers of a press until its release.
#[derive(Default)]
pub struct GridPointer {
    /// The cell by which the selected block is held.
    grip: Option<Corner>,

    /// Where that block would land.
    pub drop_target: Option<GridBlock>,
}

impl GridPointer {
    /// Does what the pointer asks. Returns how far below the middle of the grid the cursor's row should then stay.
    pub fn handle(
        &mut self,
        ui: &Ui,
        response: &Response,
        geometry: &GridGeometry,
        editor: &mut Editor,
    ) -> Option<f32> {
        self.drop_target = None;
        let pointer = response.interact_pointer_pos()?;
        let is_pressed = ui.input(|input| input.pointer.any_pressed());
        let modifiers = ui.input(|input| input.modifiers);
        let pointed = cursor_at(pointer, geometry, editor);
        let corner = pointed.corner();

        if is_pressed {
            let is_on_block = editor.selected_grid_block().is_some_and(|block| block.touches(corner.cell_address()));
            self.grip = Some(corner).filter(|_| is_on_block && !modifiers.shift);
        }

        if let Some(grip) = self.grip
            && !response.clicked()
        {
            let mut scroll = 0.0;
            let corners = editor.dragged_corners(grip, corner);
            if response.drag_stopped_by(PointerButton::Primary) {
                editor.drop_block(corners, modifiers.command || modifiers.alt);
            } else if response.dragged_by(PointerButton::Primary) {
                self.drop_target = Some(GridBlock::between(editor.song(), corners[0], corners[1]));
                scroll = EDGE_SCROLL_SHARE * (pointer.y - geometry.body.y_range().clamp(pointer.y));
                ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
                ui.ctx().request_repaint();
            }
            return Some(cursor_y(geometry, editor) - scroll - geometry.body.center().y);
        }

        if is_pressed && modifiers.shift || response.dragged_by(PointerButton::Primary) {
            editor.select_to(corner);
            ui.ctx().request_repaint();
        } else if is_pressed && !opens_menu_on_selection(ui, editor) || self.grip.take().is_some() {
            editor.cursor = pointed;
            editor.selection = Selection::None;
            editor.notice = None;
        } else {
            return None;
        }

        // A row past an edge is held at that edge, which is what scrolls the grid during a drag.
        let held_y = geometry.body.y_range().shrink(ROW_HEIGHT / 2.0).clamp(cursor_y(geometry, editor));
        Some(held_y - geometry.body.center().y)
    }
}

/// The cursor that a click at `pointer` would give.
fn cursor_at(pointer: Pos2, geometry: &GridGeometry, editor: &Editor) -> Cursor {
    let y = geometry.body.y_range().expand(ROW_HEIGHT / 2.0).clamp(pointer.y);
    let page = geometry.page_at(y);
    let channel = geometry.channel_at(pointer.x);
    let column = geometry.column_at(channel, pointer.x);
    let caret = geometry.caret_at(channel, column, pointer.x);
    let clock = editor.song().channel_clock(channel, page.position);
    let row = page.row_at(y, clock.rows_per_beat).min(clock.last_row());

    Cursor { position: page.position, channel, row, column, caret, ..editor.cursor }
}

/// The middle of the cursor's row, as the grid was laid out before the cursor moved.
fn cursor_y(geometry: &GridGeometry, editor: &Editor) -> f32 {
    let Cursor { position, channel, row, .. } = editor.cursor;
    let page = geometry.pages.iter().find(|page| page.position == position);
    let rows_per_beat = editor.song().channel_clock(channel, position).rows_per_beat;
    page.map_or(geometry.body.center().y, |page| page.row_y(row, rows_per_beat).center())
}

/// Returns whether this frame's press is for the context menu, which needs the selection left as it is.
fn opens_menu_on_selection(ui: &Ui, editor: &Editor) -> bool {
    let is_primary = ui.input(|input| input.pointer.primary_pressed());
    !is_primary && matches!(editor.selection, Selection::Grid { .. } | Selection::Notes)
}
