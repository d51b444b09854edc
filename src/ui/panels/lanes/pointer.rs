//! Clicks and drags in the order lanes, which select, move and copy entries.

use eframe::egui::{PointerButton, Response, Ui};
use keyon_project::{GridRange, Position, Row};
use keyon_session::Session;
use keyon_session::commands::Command;
use keyon_session::edit::{Editor, OrderBlock, Selection};

use super::geometry::LanesGeometry;

/// What the lanes remember of a press until its release.
#[derive(Default)]
pub struct LanesPointer {
    /// Where the selected entries were grabbed, if the press was on them.
    grip: Option<BlockGrip>,

    /// Whether the last press was on a channel's name.
    pub is_on_names: bool,
}

/// Where a drag would leave what it holds.
pub enum DropTarget {
    /// Entries take the place of others.
    Over(OrderBlock),

    /// Whole positions go between the others.
    Before(Position),
}

/// How far a grabbed entry is from the first of its block.
#[derive(Clone, Copy)]
struct BlockGrip {
    positions: usize,
    channels: usize,
}

/// The entry that is nearest to the pointer.
#[derive(Clone, Copy)]
struct PointedEntry {
    position: Position,
    channel: usize,
    /// Whether the press began on the ruler, which stands for all the channels of a position.
    is_on_ruler: bool,
}

impl LanesPointer {
    /// Does what the pointer asks. While entries are being dragged, it returns where they would land.
    pub fn handle(
        &mut self,
        ui: &Ui,
        response: &Response,
        geometry: &LanesGeometry,
        session: &mut Session,
    ) -> Option<DropTarget> {
        let pointer = response.interact_pointer_pos()?;
        let modifiers = ui.input(|input| input.modifiers);
        let press_origin = ui.input(|input| input.pointer.press_origin()).unwrap_or(pointer);

        let position_count = session.editor.song().positions.len();
        let channel_count = session.editor.song().channels.len();
        let block = session.editor.order_block();
        let pointed = PointedEntry {
            position: geometry.position_at(pointer.x).min(session.editor.song().last_position()),
            channel: geometry.channel_at(pointer.y).min(channel_count - 1),
            is_on_ruler: press_origin.y < geometry.visible.top(),
        };

        // A channel's name stands for the channel, and for none of its entries.
        if ui.input(|input| input.pointer.any_pressed()) {
            self.is_on_names = press_origin.x < geometry.visible.left();
        }
        if self.is_on_names {
            if !pointed.is_on_ruler {
                session.editor.selection = Selection::None;
                session.editor.go_to_channel(pointed.channel);
            }
            return None;
        }

        if ui.input(|input| input.pointer.any_pressed()) {
            self.grip = if modifiers.shift { None } else { pointed.grip_on_selection(&session.editor) };
            let is_for_menu = !ui.input(|input| input.pointer.primary_pressed());
            let is_above_selection = pointed.is_on_ruler
                && matches!(session.editor.selection, Selection::Order { .. })
                && block.positions.contains(&pointed.position);
            if self.grip.is_none() && !(is_for_menu && is_above_selection) {
                pointed.select(&mut session.editor, modifiers.shift);
            }
        }

        if response.double_clicked() {
            session.run(if pointed.is_on_ruler { Command::ToggleLoopPoint } else { Command::RenamePattern });
            return None;
        }
        if response.clicked() && !modifiers.shift {
            pointed.select(&mut session.editor, false);
            session.editor.cursor.row = Row::FIRST;
            session.editor.notify("Drag the selection to move it, or with Ctrl to copy it");
            session.take_playback_along();
            return None;
        }
        if !response.dragged_by(PointerButton::Primary) && !response.drag_stopped_by(PointerButton::Primary) {
            return None;
        }
        let Some(grip) = self.grip else {
            if response.dragged() {
                pointed.select(&mut session.editor, true);
            }
            return None;
        };

        let keeps_originals = modifiers.command || modifiers.alt;
        if session.editor.has_positions_selected() {
            let target = geometry.position_starting_near(pointer.x).min(Position(position_count));
            if response.drag_stopped() {
                session.editor.drop_positions(target, keeps_originals);
            }
            return Some(DropTarget::Before(target));
        }

        // Entries may be dropped just after the last position, but not below the last channel.
        let position =
            geometry.position_at(pointer.x).moved_by(-(grip.positions as isize)).min(Position(position_count));
        let channel = pointed.channel.saturating_sub(grip.channels).min(channel_count - block.channels.len());
        if response.drag_stopped() {
            session.editor.drop_entries(position, channel, keeps_originals);
        }
        Some(DropTarget::Over(OrderBlock {
            positions: position..position + block.positions.length(),
            channels: channel..channel + block.channels.len(),
        }))
    }
}

impl PointedEntry {
    /// Returns where a press here grabs the selected entries, if it is on one of them.
    fn grip_on_selection(self, editor: &Editor) -> Option<BlockGrip> {
        if self.is_on_ruler && !editor.has_positions_selected() || !matches!(editor.selection, Selection::Order { .. })
        {
            return None;
        }
        let block = editor.order_block();
        if !block.positions.contains(&self.position) || !block.channels.contains(&self.channel) {
            return None;
        }
        Some(BlockGrip {
            positions: self.position - block.positions.start,
            channels: self.channel - block.channels.start,
        })
    }

    /// Selects the entry, or on the ruler its whole position. With `extends`, the selection keeps its beginning.
    fn select(self, editor: &mut Editor, extends: bool) {
        if self.is_on_ruler {
            editor.select_position(self.position, extends);
        } else {
            editor.select_entry(self.position, self.channel, extends);
        }
    }
}
