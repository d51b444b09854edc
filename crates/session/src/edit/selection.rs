//! What is selected, in the grid, the piano roll or the order lanes.

use std::ops::{Add, Range};

use keyon_project::{CellAddress, GridRange, Pattern, Position, Row, Song};

use super::field::{CellField, shown_fields};

/// One corner of a selection in the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Corner {
    pub position: Position,
    pub channel: usize,
    pub column: usize,
    pub field: CellField,
    pub row: Row,
}

/// The selection as the user made it. [`GridBlock`] and [`OrderBlock`] say what it covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selection {
    None,
    /// Cells, from the corner where the selection began to the one that moves.
    Grid {
        anchor: Corner,
        end: Corner,
    },
    /// Entries of the order lanes, from this one to the cursor's. With no channel, it is whole positions.
    Order {
        position: Position,
        channel: Option<usize>,
    },
    /// Whole notes of the cursor's channel, in any positions. The roll's state lists them.
    Notes,
}

/// A rectangle of the grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GridBlock {
    pub positions: Range<Position>,
    /// The first row in the first position, and the end of the rows in the last.
    pub rows: Range<Row>,
    /// The block's note columns from left to right. There is at least one.
    pub columns: Vec<ColumnFields>,
}

/// The fields of one note column that lie in a [`GridBlock`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ColumnFields {
    pub channel: usize,
    pub column: usize,
    /// The fields' indices, as [`CellField::index`] gives them.
    pub fields: Range<usize>,
}

/// A rectangle of entries in the order lanes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OrderBlock {
    pub positions: Range<Position>,
    pub channels: Range<usize>,
}

impl Corner {
    pub fn cell_address(self) -> CellAddress {
        CellAddress { position: self.position, channel: self.channel, column: self.column, row: self.row }
    }

    fn is_left_of(self, other: Self) -> bool {
        (self.channel, self.column, self.field) < (other.channel, other.column, other.field)
    }
}

impl GridBlock {
    /// Returns the block that two opposite corners span, without the fields that `song` does not show.
    pub fn between(song: &Song, one: Corner, other: Corner) -> Self {
        let (left, right) = if one.is_left_of(other) { (one, other) } else { (other, one) };

        let mut columns = Vec::new();
        for channel in left.channel..=right.channel {
            let shown = shown_fields(&song.channels[channel]);
            let last_shown = shown.len() - 1;
            let first = if channel == left.channel { left.column.min(last_shown) } else { 0 };
            let last = if channel == right.channel { right.column.min(last_shown) } else { last_shown };

            for (column, &count) in shown.iter().enumerate().take(last + 1).skip(first) {
                let mut fields = 0..count;
                if channel == left.channel && column == left.column {
                    fields.start = left.field.index().min(count - 1);
                }
                if channel == right.channel && column == right.column {
                    fields.end = count.min(right.field.index() + 1);
                }
                columns.push(ColumnFields { channel, column, fields });
            }
        }
        let (top, bottom) =
            if (one.position, one.row) < (other.position, other.row) { (one, other) } else { (other, one) };
        Self { positions: top.position..bottom.position + 1, rows: top.row..bottom.row + 1, columns }
    }

    pub(super) fn spans_positions(&self) -> bool {
        self.positions.length() > 1
    }

    /// The block's rows in one of its positions, which has `row_count` of them.
    ///
    /// Only a block that reaches the last possible row takes in the rows hidden past the position's end.
    pub fn rows_in(&self, position: Position, row_count: usize) -> Range<Row> {
        let start = if position == self.positions.start { self.rows.start } else { Row::FIRST };
        let is_last = position + 1 == self.positions.end;
        let end = match self.rows.end {
            end if is_last && end == Pattern::END_ROW => end,
            end if is_last => end.min(Row(row_count)),
            _ => Row(row_count),
        };
        start..end.max(start)
    }

    /// The block's cells in one note column, from the top.
    pub(super) fn addresses(&self, song: &Song, channel: usize, column: usize) -> Vec<CellAddress> {
        let mut addresses = Vec::new();
        for position in self.positions.iter() {
            let rows = self.rows_in(position, song.channel_clock(channel, position).rows);
            addresses.extend(rows.iter().map(|row| CellAddress { position, channel, column, row }));
        }
        addresses
    }

    pub(super) fn top_left(&self) -> Corner {
        let ColumnFields { channel, column, ref fields } = self.columns[0];
        let field = CellField::from_index(fields.start);
        Corner { position: self.positions.start, channel, column, field, row: self.rows.start }
    }

    pub(super) fn bottom_right(&self) -> Corner {
        let ColumnFields { channel, column, ref fields } = self.columns[self.columns.len() - 1];
        let field = CellField::from_index(fields.end - 1);
        Corner { position: self.positions.end - 1, channel, column, field, row: self.rows.end - 1 }
    }

    /// Whether any field of the cell is in the block.
    pub fn touches(&self, address: CellAddress) -> bool {
        let is_in_column = |part: &ColumnFields| part.channel == address.channel && part.column == address.column;
        self.positions.contains(&address.position)
            && self.rows_in(address.position, Pattern::MOST_ROWS).contains(&address.row)
            && self.columns.iter().any(is_in_column)
    }

    /// Returns the same rows and channels, with `field` in place of whichever fields the block has.
    pub(super) fn with_only(mut self, field: CellField) -> Self {
        for part in &mut self.columns {
            part.fields = field.index()..field.index() + 1;
        }
        self
    }
}

/// Returns the range that includes both indices, whichever is the lower.
pub(super) fn range_between<T: Copy + Ord + Add<usize, Output = T>>(one: T, other: T) -> Range<T> {
    one.min(other)..one.max(other) + 1
}
