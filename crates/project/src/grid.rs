//! The coordinates of a song's grid. They are types of their own, so that one is never taken for the other.

use std::fmt;
use std::ops::{Add, Index, IndexMut, Range, Sub};

/// A row of a pattern, counted from 0. A number of rows is a plain `usize`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Row(pub usize);

/// A place in a song's order, counted from 0. It indexes any list that has an item for each position.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position(pub usize);

/// Where a cell is in its song.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CellAddress {
    pub position: Position,
    pub channel: usize,
    /// The channel's note column, counted from 0.
    pub column: usize,
    pub row: Row,
}

impl CellAddress {
    pub fn slot(self) -> Slot {
        Slot { row: self.row, column: self.column }
    }
}

/// Where a cell is in its pattern. It is written `4` in the first note column, and `4:2` in the second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slot {
    pub row: Row,
    /// The note column, counted from 0.
    pub column: usize,
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.column {
            0 => write!(f, "{}", self.row),
            column => write!(f, "{}:{}", self.row, column + 1),
        }
    }
}

/// One note column of a song.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ColumnAddress {
    pub channel: usize,
    pub column: usize,
}

/// What a range of numbers can do, for a range of rows or of positions.
pub trait GridRange {
    type Item;

    /// The same range as plain numbers, to slice a list with.
    fn indices(&self) -> Range<usize>;

    fn iter(&self) -> impl DoubleEndedIterator<Item = Self::Item> + ExactSizeIterator + use<Self>;

    fn length(&self) -> usize {
        self.indices().len()
    }
}

/// Gives a coordinate its arithmetic: a count moves it, and two of a kind are a count apart.
macro_rules! coordinate {
    ($name:ident) => {
        impl $name {
            pub const FIRST: Self = Self(0);

            pub const fn index(self) -> usize {
                self.0
            }

            /// This one moved forwards or backwards, but not past the first.
            pub fn moved_by(self, offset: isize) -> Self {
                Self(self.0.saturating_add_signed(offset))
            }
        }

        impl Add<usize> for $name {
            type Output = Self;

            fn add(self, count: usize) -> Self {
                Self(self.0 + count)
            }
        }

        impl Sub<usize> for $name {
            type Output = Self;

            fn sub(self, count: usize) -> Self {
                Self(self.0 - count)
            }
        }

        impl Sub for $name {
            type Output = usize;

            fn sub(self, earlier: Self) -> usize {
                self.0 - earlier.0
            }
        }

        impl GridRange for Range<$name> {
            type Item = $name;

            fn indices(&self) -> Range<usize> {
                self.start.0..self.end.0
            }

            fn iter(&self) -> impl DoubleEndedIterator<Item = $name> + ExactSizeIterator + use<> {
                self.indices().map($name)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(&self.0, f)
            }
        }

        /// Shows the bare number, so that a range reads like `0..8`.
        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Debug::fmt(&self.0, f)
            }
        }
    };
}

coordinate!(Row);
coordinate!(Position);

impl<T> Index<Position> for Vec<T> {
    type Output = T;

    fn index(&self, position: Position) -> &T {
        &self[position.0]
    }
}

impl<T> IndexMut<Position> for Vec<T> {
    fn index_mut(&mut self, position: Position) -> &mut T {
        &mut self[position.0]
    }
}
