//! The channel/step grid: its scrolling, focus and pointer.

mod header;
mod layout;
mod paint;

use crate::ui::menus;
use keyon_session::Session;
use keyon_session::commands::CommandGroup;
use std::sync::Arc;

use eframe::egui::{EventFilter, Id, PointerButton, Rect, Response, Role, Sense, Ui, vec2};

use crate::ui::theme::Colors;
use crate::ui::widgets;
pub use header::mute_and_solo;
use keyon_project::Song;
use keyon_session::edit::{Corner, Cursor, Editor, Field, Selection};
use layout::{FONT, Layout, ROW_HEIGHT};

#[derive(Default)]
pub struct GridView {
    scroll_x: f32,
    /// The cursor that was last scrolled into view.
    revealed: Cursor,
    /// A cursor set by the pointer, and its distance from the middle. The rows stay put under the pointer.
    pinned: Option<(Cursor, f32)>,
    /// Of the wheel's motion, what is less than a row.
    wheel_rest: f32,
    /// For each channel, with the song that they were counted in: that takes a look at every cell.
    field_counts: Option<(Arc<Song>, Vec<usize>)>,
}

impl GridView {
    fn field_counts(&mut self, song: &Arc<Song>) -> &[usize] {
        self.field_counts.take_if(|(counted, _)| !Arc::ptr_eq(counted, song));
        let count = || (Arc::clone(song), song.channels.iter().map(|channel| Field::count_in(channel)).collect());
        &self.field_counts.get_or_insert_with(count).1
    }
}

pub fn show(ui: &mut Ui, session: &mut Session, view: &mut GridView) {
    let area = ui.available_rect_before_wrap();
    let (headers, body) = area.split_top_bottom_at_y(area.top() + header::HEIGHT);
    let response = ui.interact(body, Id::unique("grid"), Sense::click_and_drag());
    hold_focus(ui, &response, session.window.is_dialog_open);
    let character_width = ui.fonts_mut(|fonts| fonts.glyph_width(&FONT, '0'));
    let lay_out = |session: &Session, view: &mut GridView| {
        let offset =
            view.pinned.filter(|(cursor, _)| *cursor == session.editor.cursor).map_or(0.0, |(_, offset)| offset);
        let scroll_x = view.scroll_x;
        Layout::new(
            &session.editor,
            view.field_counts(session.editor.song()),
            body,
            character_width,
            scroll_x,
            body.center().y + offset,
        )
    };
    take_pointer(ui, &response, &lay_out(session, view), session, view);
    scroll(ui, &response, &lay_out(session, view), session, view);
    response.context_menu(|ui| menus::items(ui, session, CommandGroup::Edit));

    let layout = lay_out(session, view);
    paint::rows(&ui.painter_at(body), &layout, session);
    scroll_bar(ui, &layout, view);
    header::show(ui, headers, &layout, session);
    let Cursor { position, row, .. } = session.editor.cursor;
    let place = format!(
        "Channel {}, position {position}, row {row}, {}",
        session.editor.channel().name,
        session.editor.explain_cursor()
    );
    widgets::named(response, Role::Grid, &place);
}

/// The grid has the keys unless something else asks for them.
fn hold_focus(ui: &Ui, response: &Response, has_dialog: bool) {
    if !has_dialog && !ui.ctx().any_popup_open() && ui.memory(|memory| memory.focused().is_none()) {
        response.request_focus();
        ui.ctx().request_repaint();
    }
    let filter =
        EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape: !ui.ctx().any_popup_open() };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
}

fn take_pointer(ui: &Ui, response: &Response, layout: &Layout, session: &mut Session, view: &mut GridView) {
    let Some(pointer) = response.interact_pointer_pos() else { return };
    let (is_pressed, extends) = ui.input(|input| (input.pointer.any_pressed(), input.modifiers.shift));
    let is_selecting = response.dragged_by(PointerButton::Primary) && !is_pressed || is_pressed && extends;
    let page = if is_selecting { layout.pages[0] } else { layout.page_at(pointer.y) };
    let (editor, (channel, column)) = (&mut session.editor, layout.column_at(pointer));
    let clock = editor.song().channel_clock(channel, page.position);
    let (rows_per_beat, reach) = (clock.rows_per_beat, layout.body.y_range().expand(ROW_HEIGHT / 2.0));
    let row = page.row_at(reach.clamp(pointer.y), rows_per_beat).min(clock.rows - 1);
    let is_menu_on_selection = !ui.input(|input| input.pointer.primary_pressed()) && editor.selected_block().is_some();
    if is_selecting {
        editor.select_to(Corner { channel, field: column.field, row });
        ui.ctx().request_repaint();
    } else if is_pressed && !is_menu_on_selection {
        place_cursor(editor, Cursor { position: page.position, channel, row, column, ..editor.cursor });
    } else {
        return;
    }
    // Past an edge, holding the row at that edge is what scrolls.
    let y = layout.body.y_range().shrink(ROW_HEIGHT / 2.0).clamp(page.row_y(row, rows_per_beat).center());
    view.pinned = Some((editor.cursor, y - layout.body.center().y)).filter(|_| !session.is_following());
}

fn place_cursor(editor: &mut Editor, cursor: Cursor) {
    (editor.cursor, editor.selection, editor.notice) = (cursor, Selection::None, None);
}

fn scroll(ui: &Ui, response: &Response, layout: &Layout, session: &mut Session, view: &mut GridView) {
    let editor = &mut session.editor;
    let wheel = if response.hovered() { ui.input(|input| input.smooth_scroll_delta) } else { vec2(0.0, 0.0) };
    view.wheel_rest -= wheel.y / ROW_HEIGHT;
    let rows = view.wheel_rest.trunc();
    if rows != 0.0 {
        view.wheel_rest -= rows;
        editor.move_rows(rows as isize);
    }
    view.scroll_x -= wheel.x;
    let before = std::mem::replace(&mut view.revealed, editor.cursor);
    if (before.channel, before.column) != (editor.cursor.channel, editor.cursor.column) {
        let (lane, shown) = (layout.lanes[editor.cursor.channel].x, layout.lanes_x());
        view.scroll_x += (lane.max - shown.max).max(0.0) - (shown.min - lane.min).max(0.0);
    }
    view.scroll_x = view.scroll_x.min(layout.lanes_width() - layout.lanes_x().span()).max(0.0);
}

fn scroll_bar(ui: &Ui, layout: &Layout, view: &mut GridView) {
    let (track, scale) = (layout.lanes_x(), layout.lanes_x().span() / layout.lanes_width());
    if scale < 1.0 {
        let left = track.min + view.scroll_x * scale;
        let thumb = Rect::from_x_y_ranges(
            left..=left + track.span() * scale,
            layout.body.bottom() - 8.0..=layout.body.bottom() - 2.0,
        );
        let response = widgets::named(
            ui.interact(thumb, Id::unique("grid scroll"), Sense::DRAG),
            Role::ScrollBar,
            "Scroll the channels",
        );
        view.scroll_x += response.drag_delta().x / scale;
        ui.painter().rect_filled(
            thumb,
            3.0,
            Colors::of(ui.ctx()).dim.gamma_multiply(if response.hovered() { 1.0 } else { 0.5 }),
        );
    }
}
