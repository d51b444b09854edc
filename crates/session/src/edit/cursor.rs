//! Where in the project the user is working.

use keyon_project::{CellAddress, Position, Row};

use super::field::CellField;
use super::selection::Corner;

/// The cursor's place within a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Caret {
    pub field: CellField,
    /// The digit within the field, counted from the left.
    pub digit: usize,
}

impl Caret {
    pub(super) fn start_of(field: CellField) -> Self {
        Self { field, digit: 0 }
    }

    pub(super) fn end_of(field: CellField) -> Self {
        Self { field, digit: field.digits() - 1 }
    }

    pub(super) fn is_last_digit(self) -> bool {
        self.digit + 1 == self.field.digits()
    }
}

/// The current place in the grid and in the sound editor, as indices. Undo restores it with the project.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cursor {
    pub song: usize,
    pub position: Position,
    pub channel: usize,
    /// The row of the channel's own pattern, which may have more rows a beat than the song.
    pub row: Row,
    /// The channel's note column, counted from 0.
    pub column: usize,
    pub caret: Caret,
    pub sound: usize,
    /// The layer within the current sound.
    pub layer: usize,
}

impl Cursor {
    pub fn corner(self) -> Corner {
        let Self { position, channel, column, row, caret, .. } = self;
        Corner { position, channel, column, field: caret.field, row }
    }

    pub fn cell_address(self) -> CellAddress {
        CellAddress { position: self.position, channel: self.channel, column: self.column, row: self.row }
    }
}

/// Moves `index` by `offset` in a list of `count` items, going round at its ends. An empty list gives 0.
pub(super) fn wrapped_index(index: usize, offset: isize, count: usize) -> usize {
    (index as isize + offset).rem_euclid(count.max(1) as isize) as usize
}
