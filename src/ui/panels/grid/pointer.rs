//! Clicks and drags in the grid, which place the cursor and select.

use eframe::egui::{PointerButton, Response, Ui};
use keyon_session::edit::{Corner, Cursor, Editor, Selection};

use super::geometry::GridGeometry;
use super::page::ROW_HEIGHT;

/// Places the cursor or extends the selection, as the pointer asks.
///
/// If it did either, it returns how far below the middle of the grid the cursor's row should stay.
pub fn move_cursor(ui: &Ui, response: &Response, geometry: &GridGeometry, editor: &mut Editor) -> Option<f32> {
    let pointer = response.interact_pointer_pos()?;
    let is_pressed = ui.input(|input| input.pointer.any_pressed());
    let is_selecting =
        if is_pressed { ui.input(|input| input.modifiers.shift) } else { response.dragged_by(PointerButton::Primary) };

    // A selection stays within one position.
    let page = if is_selecting { geometry.cursor_page() } else { geometry.page_at(pointer.y) };
    let channel = geometry.channel_at(pointer.x);
    let column = geometry.column_at(channel, pointer.x);
    let caret = geometry.caret_at(channel, column, pointer.x);
    let clock = editor.song().channel_clock(channel, page.position);
    let reach_y = geometry.body.y_range().expand(ROW_HEIGHT / 2.0);
    let row = page.row_at(reach_y.clamp(pointer.y), clock.rows_per_beat).min(clock.last_row());
    let row_y = page.row_y(row, clock.rows_per_beat);

    if is_selecting {
        editor.select_to(Corner { channel, column, field: caret.field, row });
        ui.ctx().request_repaint();
    } else if is_pressed && !opens_menu_on_selection(ui, editor) {
        editor.cursor = Cursor { position: page.position, channel, row, column, caret, ..editor.cursor };
        editor.selection = Selection::None;
        editor.notice = None;
    } else {
        return None;
    }

    // A row past an edge is held at that edge, which is what scrolls the grid during a drag.
    let held_y = geometry.body.y_range().shrink(ROW_HEIGHT / 2.0).clamp(row_y.center());
    Some(held_y - geometry.body.center().y)
}

/// Returns whether this frame's press is for the context menu, which needs the selection left as it is.
fn opens_menu_on_selection(ui: &Ui, editor: &Editor) -> bool {
    let is_primary = ui.input(|input| input.pointer.primary_pressed());
    !is_primary && matches!(editor.selection, Selection::Grid { .. } | Selection::Notes)
}
