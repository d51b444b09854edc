//! Makes selections, in the grid and in the order lanes, and says what they cover.

use keyon_project::{GridRange, Position, Row};

use crate::edit::cursor::Caret;
use crate::edit::editor::Editor;
use crate::edit::field::CellField;
use crate::edit::selection::{Corner, GridBlock, OrderBlock, Selection, range_between};

impl Editor {
    /// Returns the cursor's place as the corner of a selection.
    pub fn cursor_corner(&self) -> Corner {
        self.cursor.corner()
    }

    /// Returns what is selected in the grid, if anything is.
    pub fn selected_grid_block(&self) -> Option<GridBlock> {
        match self.selection {
            Selection::Grid { anchor, end } => Some(GridBlock::between(self.song(), anchor, end)),
            Selection::Order { .. } | Selection::Notes | Selection::None => None,
        }
    }

    /// Returns the selected block, or else the cursor's field. A note goes with its instrument and volume.
    pub(in crate::edit) fn grid_block(&self) -> GridBlock {
        if let Some(block) = self.selected_grid_block() {
            return block;
        }
        if let Some(block) = self.block_around_notes() {
            return block;
        }

        let first = self.cursor_corner();
        let mut last = first;
        if first.field == CellField::Note {
            last.field = CellField::Volume;
        }
        GridBlock::between(self.song(), first, last)
    }

    /// Returns the rows of the cursor's channel and position that the selected notes lie in, with every column.
    fn block_around_notes(&self) -> Option<GridBlock> {
        if self.selection != Selection::Notes {
            return None;
        }
        let selected = self.roll.selected.iter().filter(|address| address.position == self.cursor.position);
        let rows = selected.map(|address| address.row);
        let first = Corner { column: 0, field: CellField::Note, row: rows.clone().min()?, ..self.cursor_corner() };
        Some(GridBlock::between(self.song(), first, self.last_field(Corner { row: rows.max()?, ..first })))
    }

    /// Moves the cursor to `corner`, and selects from where the selection began.
    pub fn select_to(&mut self, corner: Corner) {
        let anchor = match self.selection {
            Selection::Grid { anchor, .. } => anchor,
            Selection::Order { .. } | Selection::Notes | Selection::None => self.cursor_corner(),
        };
        self.cursor.position = corner.position;
        self.cursor.channel = corner.channel;
        self.cursor.column = corner.column;
        self.cursor.row = corner.row;
        self.cursor.caret = Caret::start_of(corner.field);
        self.clamp_cursor();
        self.selection = Selection::Grid { anchor, end: self.cursor_corner() };
    }

    /// Moves the end of the selection down by `rows`, on into other positions and as far as the song's ends.
    pub fn select_rows(&mut self, rows: isize) {
        self.select_to(self.corner_below(self.cursor_corner(), rows));
    }

    /// Moves the end of the selection to a row of its position, or to the last.
    pub fn select_to_row(&mut self, row: Row) {
        self.select_to(Corner { row, ..self.cursor_corner() });
    }

    /// The number of a corner's row among all the rows of its channel.
    pub(super) fn row_number(&self, corner: Corner) -> isize {
        let earlier = (Position::FIRST..corner.position).iter();
        let rows_before: usize = earlier.map(|position| self.song().channel_clock(corner.channel, position).rows).sum();
        (rows_before + corner.row.index()) as isize
    }

    /// The corner so many rows further down its channel, or at the song's nearest end.
    pub(super) fn corner_below(&self, corner: Corner, rows: isize) -> Corner {
        let mut rows_left = (self.row_number(corner) + rows).max(0) as usize;
        let mut found = corner;
        for position in self.song().all_positions() {
            let count = self.song().channel_clock(corner.channel, position).rows;
            found = Corner { position, row: Row(rows_left.min(count - 1)), ..corner };
            let Some(beyond) = rows_left.checked_sub(count) else { break };
            rows_left = beyond;
        }
        found
    }

    /// Moves the end of the selection one field to the right.
    pub fn select_right(&mut self) {
        let corner = self.cursor_corner();
        let has_next_channel = corner.channel + 1 < self.song().channels.len();
        let in_next_channel = Corner { channel: corner.channel + 1, column: 0, field: CellField::Note, ..corner };
        self.select_to(self.field_after(corner).or(has_next_channel.then_some(in_next_channel)).unwrap_or(corner));
    }

    /// Moves the end of the selection one field to the left.
    pub fn select_left(&mut self) {
        let corner = self.cursor_corner();
        let in_previous_channel =
            corner.channel.checked_sub(1).map(|channel| self.last_field(Corner { channel, ..corner }));
        self.select_to(self.field_before(corner).or(in_previous_channel).unwrap_or(corner));
    }

    /// Selects every row of the cursor's field, then of its channel, then of the whole position, and so on round.
    pub fn select_wider(&mut self) {
        if self.roll.has_focus {
            self.select_all_notes();
            return;
        }

        let here = self.cursor_corner();
        let start_of = |channel| Corner { channel, column: 0, field: CellField::Note, ..here };
        let end_of = |channel| self.last_field(start_of(channel));
        let stages = [
            self.selection_of_all_rows(here, here),
            self.selection_of_all_rows(start_of(here.channel), end_of(here.channel)),
            self.selection_of_all_rows(start_of(0), end_of(self.song().channels.len() - 1)),
        ];

        // In a song of one channel the last two stages are equal, and the later one leads back to the first.
        let current = stages.iter().rposition(|&stage| stage == self.selection);
        let next = current.map_or(0, |index| (index + 1) % stages.len());
        self.selection = stages[next];
    }

    fn selection_of_all_rows(&self, left: Corner, right: Corner) -> Selection {
        let rows = (left.channel..=right.channel).map(|channel| self.rows_of_channel(channel)).max().unwrap_or(1);
        Selection::Grid { anchor: Corner { row: Row::FIRST, ..left }, end: Corner { row: Row(rows - 1), ..right } }
    }

    /// Returns whether the selection is in the order lanes, so that commands act on entries and not on cells.
    pub(super) fn has_order_selection(&self) -> bool {
        matches!(self.selection, Selection::Order { .. })
    }

    /// Returns whether whole positions are selected: on the ruler, or as the entries of each of several channels.
    pub fn has_positions_selected(&self) -> bool {
        let channel_count = self.song().channels.len();
        match self.selection {
            Selection::Order { channel: None, .. } => true,
            Selection::Order { .. } => channel_count > 1 && self.order_block().channels.len() == channel_count,
            _ => false,
        }
    }

    /// Returns the selected entries of the order, or else the cursor's.
    pub fn order_block(&self) -> OrderBlock {
        let cursor = self.cursor;
        match self.selection {
            Selection::Order { position, channel } => OrderBlock {
                positions: range_between(position, cursor.position),
                channels: channel
                    .map_or(0..self.song().channels.len(), |channel| range_between(channel, cursor.channel)),
            },
            Selection::Grid { .. } | Selection::Notes | Selection::None => OrderBlock {
                positions: cursor.position..cursor.position + 1,
                channels: cursor.channel..cursor.channel + 1,
            },
        }
    }

    /// Moves the cursor to an entry of the order and selects it. With `extends`, the selection keeps its beginning.
    pub fn select_entry(&mut self, position: Position, channel: usize, extends: bool) {
        if !extends {
            self.selection = Selection::Order { position, channel: Some(channel) };
        } else if !self.has_order_selection() {
            self.selection = Selection::Order { position: self.cursor.position, channel: Some(self.cursor.channel) };
        }
        self.cursor.position = position;
        self.cursor.channel = channel;
        self.clamp_cursor();
    }

    /// Selects a whole position, or with `extends` all up to it. The cursor stays in its channel.
    pub fn select_position(&mut self, position: Position, extends: bool) {
        self.select_entry(position, self.cursor.channel, extends);
        if let Selection::Order { channel, .. } = &mut self.selection {
            *channel = None;
        }
    }

    /// Moves the end of the selection in the order lanes by so many positions and channels.
    pub fn select_entries_by(&mut self, positions: isize, channels: isize) {
        let position = self.cursor.position.moved_by(positions);
        let channel = self.cursor.channel.saturating_add_signed(channels);
        self.select_entry(position, channel, true);
    }
}
