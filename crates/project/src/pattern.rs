//! A pattern: the cells that one channel plays in one position.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::cells::Cells;
use crate::grid::Row;

/// A run of cells that a channel's order can use many times.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pattern {
    /// The cells. Those past the end of a position are kept, but not played there.
    pub cells: Arc<Cells>,
    pub color: Option<PatternColor>,
    /// The pattern's own rows a beat. With these it has neither the song's swing nor its groove.
    pub rows_per_beat: Option<usize>,
}

impl Pattern {
    pub const MOST_ROWS: usize = 1024;
    /// The row after the last that a pattern can have.
    pub const END_ROW: Row = Row(Self::MOST_ROWS);
}

/// The colour of a pattern in the editor. The theme says what each looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PatternColor {
    Red,
    Orange,
    Yellow,
    Green,
    Teal,
    Blue,
    Purple,
    Pink,
}

impl PatternColor {
    pub const ALL: [Self; 8] =
        [Self::Red, Self::Orange, Self::Yellow, Self::Green, Self::Teal, Self::Blue, Self::Purple, Self::Pink];
}
