//! What is selected, in the grid or in the order lanes.

use std::ops::{Add, Range};

use keyon_project::Position;
use keyon_project::Row;
use keyon_project::Song;

use super::field::CellField;

/// One corner of a selection in the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Corner {
    pub channel: usize,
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
    /// Entries of the order lanes, from this one to the cursor's.
    Order {
        position: Position,
        channel: usize,
    },
}

/// A rectangle of the grid, in the cursor's position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GridBlock {
    pub rows: Range<Row>,
    /// The block's channels from left to right. There is at least one.
    pub channels: Vec<ChannelFields>,
}

/// The fields of one channel that lie in a [`GridBlock`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChannelFields {
    pub channel: usize,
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
        (self.channel, self.field) < (other.channel, other.field)
    }
}

impl GridBlock {
    /// Returns the block that two opposite corners span, without the fields that `song` does not show.
    pub(super) fn between(song: &Song, one: Corner, other: Corner) -> Self {
        let (left, right) = if one.is_left_of(other) { (one, other) } else { (other, one) };

        let mut channels = Vec::new();
        for channel in left.channel..=right.channel {
            let shown = CellField::count_in(&song.channels[channel]);
            let mut fields = 0..shown;
            if channel == left.channel {
                fields.start = left.field.index().min(shown - 1);
            }
            if channel == right.channel {
                fields.end = shown.min(right.field.index() + 1);
            }
            channels.push(ChannelFields { channel, fields });
        }
        Self { rows: range_between(one.row, other.row), channels }
    }

    /// Returns the same rows and channels, with `field` in place of whichever fields the block has.
    pub(super) fn with_only(mut self, field: CellField) -> Self {
        for part in &mut self.channels {
            part.fields = field.index()..field.index() + 1;
        }
        self
    }
}

/// Returns the range that includes both indices, whichever is the lower.
pub(super) fn range_between<T: Copy + Ord + Add<usize, Output = T>>(one: T, other: T) -> Range<T> {
    one.min(other)..one.max(other) + 1
}
