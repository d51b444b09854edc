//! The grid, in which notes are written: a column for each channel, and a row for each step of time.

mod geometry;
pub mod header;
mod hint;
mod layout;
mod mute_solo;
mod page;
mod paint;
mod pointer;
mod scroll;

use eframe::egui::{Id, Rect, Role, Sense, Ui};
use keyon_session::Session;
use keyon_session::commands::CommandGroup;
use keyon_session::edit::{Cursor, Editor};

use crate::ui::menus;
use crate::ui::widgets::{self, grid_id};
use geometry::{CELL_FONT, GridGeometry, GridViewport};
use layout::ChannelLayouts;
use scroll::GridScroll;

pub use mute_solo::mute_and_solo;

/// What the grid remembers from one frame to the next.
#[derive(Default)]
pub struct GridView {
    scroll: GridScroll,
    pointer: pointer::GridPointer,
    pin: Option<CursorPin>,
    layouts: ChannelLayouts,
}

/// Holds a cursor that the pointer set away from the middle of the grid, so that the rows stay put under the pointer.
#[derive(Clone, Copy)]
struct CursorPin {
    cursor: Cursor,
    /// How far the cursor's row is below the middle of the grid.
    offset_y: f32,
}

impl GridView {
    fn geometry(&mut self, session: &Session, body: Rect, character_width: f32) -> GridGeometry {
        let editor = &session.editor;
        let offset_y = match self.pin {
            Some(pin) if pin.cursor == editor.cursor => pin.offset_y,
            _ => 0.0,
        };
        let viewport = GridViewport {
            body,
            character_width,
            scroll_x: self.scroll.offset_x(),
            cursor_y: body.center().y + offset_y,
            allows_gap: session.options.centre_cursor,
        };
        GridGeometry::new(editor, self.layouts.of(editor), viewport)
    }
}

pub fn show(ui: &mut Ui, session: &mut Session, view: &mut GridView) {
    let area = ui.available_rect_before_wrap();
    let (headers, body) = area.split_top_bottom_at_y(area.top() + header::HEIGHT);
    let response = ui.interact(body, Id::unique("grid body"), Sense::CLICK | Sense::DRAG);
    if response.is_pointer_button_down_on() {
        session.editor.roll.has_focus = false;
    }

    // Each kind of input may move the cursor or the scroll, so the geometry is worked out anew after it.
    let character_width = ui.fonts_mut(|fonts| fonts.glyph_width(&CELL_FONT, '0'));
    let geometry = view.geometry(session, body, character_width);
    if let Some(offset_y) = view.pointer.handle(ui, &response, &geometry, &mut session.editor) {
        let pin = CursorPin { cursor: session.editor.cursor, offset_y };
        view.pin = if session.is_following() { None } else { Some(pin) };
    }
    if session.options.centre_cursor && !response.is_pointer_button_down_on() {
        view.pin = None;
    }

    let geometry = view.geometry(session, body, character_width);
    view.scroll.update(ui, &response, &geometry, &mut session.editor);
    response.context_menu(|ui| menus::items(ui, session, CommandGroup::Edit));

    let geometry = view.geometry(session, body, character_width);
    paint::body(&ui.painter_at(body), &geometry, session, view.pointer.drop_target.as_ref());
    view.scroll.show_bar(ui, &geometry);
    header::show(ui, session, &geometry, headers);
    hint::show(ui, session, body);
    if !session.editor.roll.has_focus {
        let focus = ui.interact(body, grid_id(), Sense::FOCUSABLE);
        widgets::hold_focus(ui, &focus, session.window.is_dialog_open);
        widgets::with_accessible_name(focus, Role::Grid, &describe_cursor(&session.editor));
    }
}

/// Returns what a screen reader says of the grid.
fn describe_cursor(editor: &Editor) -> String {
    let Cursor { position, row, .. } = editor.cursor;
    format!("Channel {}, position {position}, row {row}, {}", editor.channel().name, editor.explain_cursor())
}
