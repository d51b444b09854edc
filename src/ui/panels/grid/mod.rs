//! The grid, in which notes are written: a column for each channel, and a row for each step of time.

mod geometry;
pub mod header;
mod mute_solo;
mod page;
mod paint;
mod pointer;
mod scroll;

use std::sync::Arc;

use eframe::egui::{EventFilter, Rect, Response, Role, Sense, Ui};
use keyon_project::Song;
use keyon_session::Session;
use keyon_session::commands::CommandGroup;
use keyon_session::edit::{CellField, Cursor, Editor};

use crate::ui::widgets::grid_id;
use crate::ui::{menus, widgets};
use geometry::{CELL_FONT, GridGeometry, GridViewport};
pub use mute_solo::mute_and_solo;
use scroll::GridScroll;

/// What the grid remembers from one frame to the next.
#[derive(Default)]
pub struct GridView {
    scroll: GridScroll,
    pin: Option<CursorPin>,
    field_counts: FieldCounts,
}

/// Holds a cursor that the pointer set away from the middle of the grid, so that the rows stay put under the pointer.
#[derive(Clone, Copy)]
struct CursorPin {
    cursor: Cursor,
    /// How far the cursor's row is below the middle of the grid.
    offset_y: f32,
}

/// How many fields each channel shows. Counting them takes a look at every cell, so it is done once for each edit.
#[derive(Default)]
struct FieldCounts {
    counted_in: Option<Arc<Song>>,
    counts: Vec<usize>,
}

impl FieldCounts {
    fn of(&mut self, song: &Arc<Song>) -> &[usize] {
        let is_current = self.counted_in.as_ref().is_some_and(|counted| Arc::ptr_eq(counted, song));
        if !is_current {
            self.counts = song.channels.iter().map(|channel| CellField::count_in(channel)).collect();
            self.counted_in = Some(Arc::clone(song));
        }
        &self.counts
    }
}

impl GridView {
    fn geometry(&mut self, editor: &Editor, body: Rect, character_width: f32) -> GridGeometry {
        let offset_y = match self.pin {
            Some(pin) if pin.cursor == editor.cursor => pin.offset_y,
            _ => 0.0,
        };
        let viewport = GridViewport {
            body,
            character_width,
            scroll_x: self.scroll.offset_x(),
            cursor_y: body.center().y + offset_y,
        };
        GridGeometry::new(editor, self.field_counts.of(editor.song()), viewport)
    }
}

pub fn show(ui: &mut Ui, session: &mut Session, view: &mut GridView) {
    let area = ui.available_rect_before_wrap();
    let (headers, body) = area.split_top_bottom_at_y(area.top() + header::HEIGHT);
    let response = ui.interact(body, grid_id(), Sense::click_and_drag());
    hold_focus(ui, &response, session.window.is_dialog_open);

    // Each kind of input may move the cursor or the scroll, so the geometry is worked out anew after it.
    let character_width = ui.fonts_mut(|fonts| fonts.glyph_width(&CELL_FONT, '0'));
    let geometry = view.geometry(&session.editor, body, character_width);
    if let Some(offset_y) = pointer::move_cursor(ui, &response, &geometry, &mut session.editor) {
        let pin = CursorPin { cursor: session.editor.cursor, offset_y };
        view.pin = if session.is_following() { None } else { Some(pin) };
    }

    let geometry = view.geometry(&session.editor, body, character_width);
    view.scroll.update(ui, &response, &geometry, &mut session.editor);
    response.context_menu(|ui| menus::items(ui, session, CommandGroup::Edit));

    let geometry = view.geometry(&session.editor, body, character_width);
    paint::body(&ui.painter_at(body), &geometry, session);
    view.scroll.show_bar(ui, &geometry);
    header::show(ui, session, &geometry, headers);
    widgets::with_accessible_name(response, Role::Grid, &describe_cursor(&session.editor));
}

/// Gives the grid the keyboard, unless something else asks for it.
fn hold_focus(ui: &Ui, response: &Response, is_dialog_open: bool) {
    let is_popup_open = ui.ctx().any_popup_open();
    let is_focus_free = ui.memory(|memory| memory.focused().is_none());
    if is_focus_free && !is_dialog_open && !is_popup_open {
        response.request_focus();
        ui.ctx().request_repaint();
    }

    let filter = EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape: !is_popup_open };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
}

/// Returns what a screen reader says of the grid.
fn describe_cursor(editor: &Editor) -> String {
    let Cursor { position, row, .. } = editor.cursor;
    format!("Channel {}, position {position}, row {row}, {}", editor.channel().name, editor.explain_cursor())
}
