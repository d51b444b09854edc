//! The order lanes: a lane for each channel, with a block for each entry of its order.

mod geometry;
mod paint;
mod pointer;
mod ruler;

use eframe::egui::{Margin, Rect, Role, ScrollArea, Sense, Ui, vec2};
use keyon_project::Position;
use keyon_session::Session;
use keyon_session::commands::{Command, CommandGroup};
use keyon_session::edit::{Editor, Selection};

use super::grid::header;
use crate::ui::menus;
use crate::ui::widgets::{self, Edge, Pane};
use geometry::{ADD_BUTTON_ROOM, EntryAddress, HEADINGS_SIZE, LANE_HEIGHT, LanesGeometry, NAMES_WIDTH, RULER_HEIGHT};
use pointer::LanesPointer;

/// The room below the last lane.
const BOTTOM_MARGIN: f32 = 4.0;
/// The lanes are so much smaller than their panel, so that no scroll bar appears while they fit.
const SCROLL_SLACK: f32 = 4.0;
const LEAST_ENTRY_WIDTH: f32 = 52.0;
const MOST_ENTRY_WIDTH: f32 = 110.0;
pub const REPEAT_WIDTH: f32 = 46.0;

/// The least height that lanes shrink to, so that all of them fit.
const LEAST_LANE_HEIGHT: f32 = 7.0;

pub const PANE: Pane =
    Pane { margin: Margin { bottom: PANE_MARGIN, ..Margin::ZERO }, ..Pane::new("lanes", "Order", Edge::Top, 0.0) };
const PANE_MARGIN: i8 = 6;

/// The height of the pane without its lanes.
const EMPTY_HEIGHT: f32 = RULER_HEIGHT + BOTTOM_MARGIN + PANE_MARGIN as f32;

/// What the order lanes remember from one frame to the next.
#[derive(Default)]
pub struct LanesView {
    /// The entry that was last scrolled into view.
    revealed: EntryAddress,
    pointer: LanesPointer,
}

impl LanesView {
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

/// Shows the lanes in a pane that usually has as many as fit into `room`. Returns its place.
pub fn show_pane(ui: &mut Ui, session: &mut Session, view: &mut LanesView, room: f32) -> Rect {
    let count = session.editor.song().channels.len() as f32;
    let height_of = |lanes: f32| EMPTY_HEIGHT + LANE_HEIGHT * lanes;
    let usual_lanes = ((room - EMPTY_HEIGHT) / LANE_HEIGHT).floor().clamp(1.0, count);
    let pane = Pane { least: height_of(1.0), usual: height_of(usual_lanes), most: height_of(count), ..PANE };

    let shows_all = pane.is_largest(ui);
    pane.show(ui, |ui| {
        let fitting_height = (ui.available_height() - RULER_HEIGHT - BOTTOM_MARGIN) / count;
        let lane_height = if shows_all { fitting_height.clamp(LEAST_LANE_HEIGHT, LANE_HEIGHT) } else { LANE_HEIGHT };
        show(ui, session, view, lane_height);
    })
}

fn show(ui: &mut Ui, session: &mut Session, view: &mut LanesView, lane_height: f32) {
    let panel = ui.available_rect_before_wrap();
    let position_count = session.editor.song().positions.len();
    let entries_room = panel.width() - NAMES_WIDTH - (ADD_BUTTON_ROOM + SCROLL_SLACK);
    let entry_width = (entries_room / position_count as f32).floor().clamp(LEAST_ENTRY_WIDTH, MOST_ENTRY_WIDTH);

    ScrollArea::both().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        let width = NAMES_WIDTH + entry_width * position_count as f32 + ADD_BUTTON_ROOM;
        let height = RULER_HEIGHT + lane_height * session.editor.song().channels.len() as f32;
        let (content, response) = ui.allocate_exact_size(vec2(width, height), Sense::CLICK | Sense::DRAG);
        let geometry = LanesGeometry::new(panel, content, vec2(entry_width, lane_height));

        let drop_target = view.pointer.handle(ui, &response, &geometry, session);
        widgets::with_accessible_name(response, Role::Table, "Order").context_menu(|ui| {
            if view.pointer.is_on_names {
                menus::lists(ui, session, &[header::MENU])
            } else {
                context_menu(ui, session)
            }
        });

        paint::lanes(ui, &geometry, &session.editor, drop_target);
        ruler::paint(ui, &geometry, session);
        let add_button = widgets::letter_switch(ui, geometry.add_button(position_count), "+", "Add a position", None);
        if add_button.on_hover_text("Add a position at the end").clicked() {
            session.editor.cursor.position = session.editor.song().last_position();
            session.run(Command::AddPosition);
        }
        repeat_buttons(ui, session, &geometry);

        view.reveal_cursor(ui, &session.editor, &geometry);
    });
}

/// Offers to repeat the pattern before, in the empty entries of the cursor's position that have room for that.
fn repeat_buttons(ui: &mut Ui, session: &mut Session, geometry: &LanesGeometry) {
    let position = session.editor.cursor.position;
    for channel in 0..session.editor.song().channels.len() {
        let entry = geometry.entry(position, channel).shrink(2.0);
        if entry.width() >= 2.0 * REPEAT_WIDTH && geometry.visible.contains_rect(entry) {
            repeat_button(ui, session, entry.with_min_x(entry.right() - REPEAT_WIDTH), position, channel);
        }
    }
}

/// Shows a button that repeats the pattern before an entry, if the entry is empty and there is one.
pub fn repeat_button(ui: &mut Ui, session: &mut Session, rect: Rect, position: Position, channel: usize) {
    if !session.editor.invites_repeat(position, channel) {
        return;
    }

    let name = format!("Repeat in position {position} of {}", session.editor.song().channels[channel].name);
    let button = widgets::letter_switch(ui, rect, "repeat", &name, None);
    if button.on_hover_text("Plays the pattern before once more").clicked() {
        session.editor.select_entry(position, channel, false);
        session.run(Command::RepeatPattern);
        session.editor.selection = Selection::None;
    }
}

fn context_menu(ui: &mut Ui, session: &mut Session) {
    ui.menu_button("Choose a pattern", |ui| pattern_menu(ui, &mut session.editor));
    menus::lists(ui, session, &[&[Command::Cut, Command::Copy, Command::Paste, Command::Clear]]);
    ui.separator();
    menus::items(ui, session, CommandGroup::Order);
}

/// Offers the patterns of the cursor's channel for the selected entries.
fn pattern_menu(ui: &mut Ui, editor: &mut Editor) {
    let names: Vec<_> = editor.channel().patterns.keys().cloned().collect();
    ScrollArea::vertical().show(ui, |ui| {
        for name in &names {
            let is_current = editor.entry().is_some_and(|entry| entry.pattern == *name);
            if ui.selectable_label(is_current, name.as_str()).clicked() {
                editor.choose_pattern(Some(name));
            }
        }
        if ui.button("(none)").clicked() {
            editor.choose_pattern(None);
        }
    });
}
