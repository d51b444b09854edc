//! The order lanes: a lane for each channel, with a block for each entry of its order.

mod geometry;
mod paint;
mod pointer;
mod ruler;

use eframe::egui::{Rect, Role, ScrollArea, Sense, Ui, vec2};
use keyon_session::Session;
use keyon_session::commands::{Command, CommandGroup};
use keyon_session::edit::Editor;

use crate::ui::{menus, widgets};
use geometry::{ADD_BUTTON_ROOM, EntryAddress, HEADINGS_SIZE, LANE_HEIGHT, LanesGeometry, NAMES_WIDTH, RULER_HEIGHT};
use pointer::LanesPointer;

/// The room below the last lane.
const BOTTOM_MARGIN: f32 = 8.0;
/// The lanes are so much smaller than their panel, so that no scroll bar appears while they fit.
const SCROLL_SLACK: f32 = 4.0;
const LEAST_ENTRY_WIDTH: f32 = 52.0;
const MOST_ENTRY_WIDTH: f32 = 110.0;

/// What the order lanes remember from one frame to the next.
#[derive(Default)]
pub struct LanesView {
    /// The entry that was last scrolled into view.
    revealed: EntryAddress,
    pointer: LanesPointer,
}

impl LanesView {
    /// Returns the height of the panel with as many whole lanes as fit into `room`, and at least one.
    pub fn height_within(editor: &Editor, room: f32) -> f32 {
        let full_height = full_height(editor);
        let hidden_lanes = ((full_height - room).max(0.0) / LANE_HEIGHT).ceil();
        (full_height - hidden_lanes * LANE_HEIGHT).max(RULER_HEIGHT + LANE_HEIGHT)
    }

    /// Scrolls to the cursor's entry, if the cursor has come to another one.
    fn reveal_cursor(&mut self, ui: &Ui, editor: &Editor, geometry: &LanesGeometry) {
        let current = EntryAddress { position: editor.cursor.position, channel: editor.cursor.channel };
        if self.revealed != current {
            self.revealed = current;
            let entry = geometry.entry(current.position, current.channel);
            let surroundings = Rect::from_min_max(entry.min - HEADINGS_SIZE, entry.max + vec2(ADD_BUTTON_ROOM, 0.0));
            ui.scroll_to_rect(surroundings, None);
        }
    }
}

pub fn show(ui: &mut Ui, session: &mut Session, view: &mut LanesView) {
    let panel = ui.available_rect_before_wrap();
    let position_count = session.editor.song().positions.len();
    let entries_room = panel.width() - NAMES_WIDTH - (ADD_BUTTON_ROOM + SCROLL_SLACK);
    let entry_width = (entries_room / position_count as f32).floor().clamp(LEAST_ENTRY_WIDTH, MOST_ENTRY_WIDTH);

    ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        let width = NAMES_WIDTH + entry_width * position_count as f32 + ADD_BUTTON_ROOM;
        let height = full_height(&session.editor) - SCROLL_SLACK;
        let (content, response) = ui.allocate_exact_size(vec2(width, height), Sense::CLICK | Sense::DRAG);
        let geometry = LanesGeometry::new(panel, content, entry_width);

        let drop_target = view.pointer.handle(ui, &response, &geometry, session);
        widgets::with_accessible_name(response, Role::Table, "Order").context_menu(|ui| context_menu(ui, session));

        paint::lanes(ui, &geometry, &session.editor, drop_target);
        ruler::paint(ui, &geometry, session);
        let add_button = widgets::letter_switch(ui, geometry.add_button(position_count), "+", "Add a position", None);
        menus::wire(session, add_button, Command::AddPosition);

        view.reveal_cursor(ui, &session.editor, &geometry);
    });
}

/// Returns the height of the panel with all its lanes in view.
fn full_height(editor: &Editor) -> f32 {
    RULER_HEIGHT + LANE_HEIGHT * editor.song().channels.len() as f32 + BOTTOM_MARGIN
}

fn context_menu(ui: &mut Ui, session: &mut Session) {
    ui.menu_button("Pattern", |ui| pattern_menu(ui, &mut session.editor));
    ui.separator();
    menus::items(ui, session, CommandGroup::Order);
}

/// Offers the patterns of the cursor's channel for the selected entries.
fn pattern_menu(ui: &mut Ui, editor: &mut Editor) {
    let names: Vec<_> = editor.channel().patterns.keys().cloned().collect();
    ScrollArea::vertical().show(ui, |ui| {
        for name in &names {
            if ui.button(name.as_str()).clicked() {
                editor.choose_pattern(Some(name));
            }
        }
        if ui.button("(none)").clicked() {
            editor.choose_pattern(None);
        }
    });
}
