//! What is selected, in the grid, the piano roll or the order lanes.

use std::ops::{Add, Range};

use keyon_project::CellAddress;
use keyon_project::Position;
use keyon_project::Row;
use keyon_project::Song;

use super::field::{CellField, shown_fields};

/// One corner of a selection in the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Corner {
    pub channel: usize,
    pub column: usize,
    pub field: CellField,
    pub row: Row,
}

/// The selection as the user made it. [`GridBlock`] and [`OrderBlock`] say what it covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selection {
    None,
    /// Cells of the cursor's position, from the corner where the selection began to the one that moves.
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

/// A rectangle of the grid, in the cursor's position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GridBlock {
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
    fn is_left_of(self, other: Self) -> bool {
        (self.channel, self.column, self.field) < (other.channel, other.column, other.field)
    }
}

impl GridBlock {
    /// Returns the block that two opposite corners span, without the fields that `song` does not show.
    pub(super) fn between(song: &Song, one: Corner, other: Corner) -> Self {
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
        Self { rows: range_between(one.row, other.row), columns }
    }

    /// Whether any field of the cell is in the block, if that is in the cell's position.
    pub(super) fn touches(&self, address: CellAddress) -> bool {
        let is_in_column = |part: &ColumnFields| part.channel == address.channel && part.column == address.column;
        self.rows.contains(&address.row) && self.columns.iter().any(is_in_column)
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
