//! Makes selections, in the grid and in the order lanes, and says what they cover.

use std::ops::{Range, RangeInclusive};

use keyon_project::Cell;
use keyon_project::Position;
use keyon_project::Row;

use crate::edit::cursor::CursorColumn;
use crate::edit::editor::Editor;
use crate::edit::field::CellField;
use crate::edit::selection::{Corner, GridBlock, OrderBlock, Selection, range_between};

impl Editor {
    /// Returns the cursor's place as the corner of a selection.
    pub fn cursor_corner(&self) -> Corner {
        Corner { channel: self.cursor.channel, field: self.cursor.column.field, row: self.cursor.row }
    }

    /// Returns what is selected in the grid, if anything is.
    pub fn selected_grid_block(&self) -> Option<GridBlock> {
        match self.selection {
            Selection::Grid { anchor, end } => Some(GridBlock::between(self.song(), anchor, end)),
            Selection::Order { .. } | Selection::None => None,
        }
    }

    /// Returns the selected block, or else the cursor's field. A note goes with its instrument and volume.
    pub(in crate::edit) fn grid_block(&self) -> GridBlock {
        if let Some(block) = self.selected_grid_block() {
            return block;
        }
        let first = self.cursor_corner();
        let mut last = first;
        if first.field == CellField::Note {
            last.field = CellField::Volume;
        }
        GridBlock::between(self.song(), first, last)
    }

    /// Moves the cursor to `corner`, and selects from where the selection began.
    pub fn select_to(&mut self, corner: Corner) {
        let anchor = match self.selection {
            Selection::Grid { anchor, .. } => anchor,
            Selection::Order { .. } | Selection::None => self.cursor_corner(),
        };
        self.cursor.channel = corner.channel;
        self.cursor.row = corner.row;
        self.cursor.column = CursorColumn::start_of(corner.field);
        self.clamp_cursor();
        self.selection = Selection::Grid { anchor, end: self.cursor_corner() };
    }

    /// Moves the end of the selection down by `rows`, within the cursor's position.
    pub fn select_rows(&mut self, rows: isize) {
        let mut corner = self.cursor_corner();
        corner.row = corner.row.moved_by(rows);
        self.select_to(corner);
    }

    /// Moves the end of the selection one field to the right.
    pub fn select_right(&mut self) {
        let mut corner = self.cursor_corner();
        if corner.field < CellField::last_in(self.channel()) {
            corner.field = CellField::from_index(corner.field.index() + 1);
        } else if corner.channel + 1 < self.song().channels.len() {
            corner.channel += 1;
            corner.field = CellField::Note;
        }
        self.select_to(corner);
    }

    /// Moves the end of the selection one field to the left.
    pub fn select_left(&mut self) {
        let mut corner = self.cursor_corner();
        if corner.field != CellField::Note {
            corner.field = CellField::from_index(corner.field.index() - 1);
        } else if corner.channel > 0 {
            corner.channel -= 1;
            corner.field = CellField::last_in(&self.song().channels[corner.channel]);
        }
        self.select_to(corner);
    }

    /// Selects every row of the cursor's field, then of its channel, then of the whole position, and so on round.
    pub fn select_wider(&mut self) {
        let Corner { channel, field, .. } = self.cursor_corner();
        let all_fields = CellField::Note..=CellField::from_index(Cell::FIELDS - 1);
        let stages = [
            self.selection_of_all_rows(channel..channel + 1, field..=field),
            self.selection_of_all_rows(channel..channel + 1, all_fields.clone()),
            self.selection_of_all_rows(0..self.song().channels.len(), all_fields),
        ];

        // In a song of one channel the last two stages are equal, and the later one leads back to the first.
        let current = stages.iter().rposition(|&stage| stage == self.selection);
        let next = current.map_or(0, |index| (index + 1) % stages.len());
        self.selection = stages[next];
    }

    fn selection_of_all_rows(&self, channels: Range<usize>, fields: RangeInclusive<CellField>) -> Selection {
        let rows = channels.clone().map(|channel| self.rows_of_channel(channel)).max().unwrap_or(1);
        Selection::Grid {
            anchor: Corner { channel: channels.start, field: *fields.start(), row: Row::FIRST },
            end: Corner { channel: channels.end - 1, field: *fields.end(), row: Row(rows - 1) },
        }
    }

    /// Returns whether the selection is in the order lanes, so that commands act on entries and not on cells.
    pub(super) fn has_order_selection(&self) -> bool {
        matches!(self.selection, Selection::Order { .. })
    }

    /// Returns the selected entries of the order, or else the cursor's.
    pub fn order_block(&self) -> OrderBlock {
        let cursor = self.cursor;
        match self.selection {
            Selection::Order { position, channel } => OrderBlock {
                positions: range_between(position, cursor.position),
                channels: range_between(channel, cursor.channel),
            },
            Selection::Grid { .. } | Selection::None => OrderBlock {
                positions: cursor.position..cursor.position + 1,
                channels: cursor.channel..cursor.channel + 1,
            },
        }
    }

    /// Moves the cursor to an entry of the order and selects it. With `extends`, the selection keeps its beginning.
    pub fn select_entry(&mut self, position: Position, channel: usize, extends: bool) {
        if !extends {
            self.selection = Selection::Order { position, channel };
        } else if !self.has_order_selection() {
            self.selection = Selection::Order { position: self.cursor.position, channel: self.cursor.channel };
        }
        self.cursor.position = position;
        self.cursor.channel = channel;
        self.clamp_cursor();
    }

    /// Moves the end of the selection in the order lanes by so many positions and channels.
    pub fn select_entries_by(&mut self, positions: isize, channels: isize) {
        let position = self.cursor.position.moved_by(positions);
        let channel = self.cursor.channel.saturating_add_signed(channels);
        self.select_entry(position, channel, true);
    }
}
