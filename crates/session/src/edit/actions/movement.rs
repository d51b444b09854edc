//! Moves the cursor through the grid.

use keyon_project::CellAddress;
use keyon_project::Position;
use keyon_project::Row;

use crate::edit::cursor::{Caret, wrapped_index};
use crate::edit::editor::Editor;
use crate::edit::field::{CellField, shown_fields};
use crate::edit::selection::{Corner, Selection};

impl Editor {
    /// Moves the cursor down by `rows`, on into the neighbouring positions and round the song's ends.
    pub fn move_rows(&mut self, rows: isize) {
        self.selection = Selection::None;

        let mut row = self.cursor.row.index() as isize + rows;
        while row < 0 {
            self.cursor.position = self.position_beside_cursor(-1);
            row += self.rows() as isize;
        }
        while row >= self.rows() as isize {
            row -= self.rows() as isize;
            self.cursor.position = self.position_beside_cursor(1);
        }
        self.cursor.row = Row(row as usize);
    }

    /// Returns how many rows a bar has in the cursor's pattern.
    pub fn rows_in_a_bar(&self) -> isize {
        let clock = self.song().channel_clock(self.cursor.channel, self.cursor.position);
        let bar_beats = self.song().meter_at(self.cursor.position).bar_beats();
        (clock.rows_per_beat as f64 * bar_beats).ceil() as isize
    }

    pub fn move_bars(&mut self, bars: isize) {
        self.move_rows(bars * self.rows_in_a_bar());
    }

    /// Moves the cursor to `row` of its position, or to the last row if there are fewer.
    pub fn go_to_row(&mut self, row: Row) {
        self.cursor.row = row;
        self.selection = Selection::None;
        self.clamp_cursor();
    }

    /// Moves the cursor to a cell of the current song.
    pub fn go_to(&mut self, address: CellAddress) {
        self.cursor.position = address.position;
        self.cursor.channel = address.channel;
        self.cursor.column = address.column;
        self.go_to_row(address.row);
    }

    /// Moves the cursor one digit to the right, on into the next channel.
    pub fn move_right(&mut self) {
        self.selection = Selection::None;
        if !self.cursor.caret.is_last_digit() {
            self.cursor.caret.digit += 1;
        } else if let Some(next) = self.field_after(self.cursor_corner()) {
            self.cursor.column = next.column;
            self.cursor.caret = Caret::start_of(next.field);
        } else {
            self.move_channels(1);
        }
    }

    /// Moves the cursor one digit to the left, on into the previous channel.
    pub fn move_left(&mut self) {
        self.selection = Selection::None;
        if self.cursor.caret.digit > 0 {
            self.cursor.caret.digit -= 1;
            return;
        }
        let previous = self.field_before(self.cursor_corner()).unwrap_or_else(|| {
            self.move_channels(-1);
            self.last_field(self.cursor_corner())
        });
        self.cursor.column = previous.column;
        self.cursor.caret = Caret::end_of(previous.field);
    }

    /// Returns the field to the right of `corner`, within its channel.
    pub(super) fn field_after(&self, corner: Corner) -> Option<Corner> {
        let shown = shown_fields(&self.song().channels[corner.channel]);
        let next = corner.field.index() + 1;
        if next < shown[corner.column] {
            return Some(Corner { field: CellField::from_index(next), ..corner });
        }
        let column = corner.column + 1;
        (column < shown.len()).then_some(Corner { column, field: CellField::Note, ..corner })
    }

    /// Returns the field to the left of `corner`, within its channel.
    pub(super) fn field_before(&self, corner: Corner) -> Option<Corner> {
        if let Some(previous) = corner.field.index().checked_sub(1) {
            return Some(Corner { field: CellField::from_index(previous), ..corner });
        }
        let column = corner.column.checked_sub(1)?;
        let shown = shown_fields(&self.song().channels[corner.channel]);
        Some(Corner { column, field: CellField::from_index(shown[column] - 1), ..corner })
    }

    /// Returns the rightmost field in the channel and row of `corner`.
    pub(super) fn last_field(&self, corner: Corner) -> Corner {
        let shown = shown_fields(&self.song().channels[corner.channel]);
        let column = shown.len() - 1;
        Corner { column, field: CellField::from_index(shown[column] - 1), ..corner }
    }

    /// Moves the cursor to the note field of a channel to the right, going round at the last.
    pub fn move_channels(&mut self, channels: isize) {
        let channel = wrapped_index(self.cursor.channel, channels, self.song().channels.len());
        self.go_to_channel(channel);
        self.cursor.column = 0;
        self.cursor.caret = Caret::start_of(CellField::Note);
        self.selection = Selection::None;
    }

    /// Moves the cursor to the same time in `channel`, which is another row if that has its own rows a beat.
    pub fn go_to_channel(&mut self, channel: usize) {
        let song = self.song();
        let position = self.cursor.position;
        let tick = song.channel_clock(self.cursor.channel, position).start(self.cursor.row);

        self.cursor.row = song.channel_clock(channel, position).row_at(tick);
        self.cursor.channel = channel;
        self.clamp_cursor();
    }

    /// Moves the cursor to a later position, going round at the song's end.
    pub fn move_positions(&mut self, positions: isize) {
        self.cursor.position = self.position_beside_cursor(positions);
        self.selection = Selection::None;
        self.clamp_cursor();
    }

    /// The position that is `offset` away from the cursor's, going round the song's ends.
    fn position_beside_cursor(&self, offset: isize) -> Position {
        Position(wrapped_index(self.cursor.position.index(), offset, self.song().positions.len()))
    }
}
