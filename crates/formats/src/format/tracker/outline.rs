//! The rows of a song in the order that they are played, with its jumps and loops followed.

use std::ops::Range;

use keyon_project::{Pattern, Song};

use super::error::TrackerError;

/// The most rows that the songs of one file play, which is two hours at the usual speed.
const MOST_ROWS: usize = 65_536;
/// The most that the played rows times the channels come to.
const MOST_CELLS: usize = 1_500_000;

/// A row as its own tracker counts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SourceRow {
    pub order: usize,
    pub row: usize,
}

/// One playing of a row.
#[derive(Clone, Copy, Debug)]
pub struct PlayedRow {
    pub source: SourceRow,
    /// The tracker's speed, which is its weight in a groove.
    pub speed: u32,
    /// The number of the tracker's ticks in it.
    pub ticks: f64,
    pub seconds: f64,
    /// The gain of every channel.
    pub song_volume: f64,
}

impl PlayedRow {
    pub fn tick_hz(&self) -> f64 {
        self.ticks / self.seconds
    }
}

/// One pass through a song.
#[derive(Debug, Default)]
pub struct Outline {
    pub rows: Vec<PlayedRow>,
    /// The index of the row that follows the last, if the song loops.
    pub loop_row: Option<usize>,
}

impl Outline {
    /// The indices of the rows of each position. There is one for each visit to an entry of the order.
    pub(super) fn positions(&self) -> Result<Vec<Range<usize>>, TrackerError> {
        let mut positions: Vec<Range<usize>> = Vec::new();
        for (index, row) in self.rows.iter().enumerate() {
            match positions.last_mut() {
                Some(last)
                    if self.rows[last.start].source.order == row.source.order
                        && self.loop_row != Some(index)
                        && last.len() < Pattern::MOST_ROWS =>
                {
                    last.end += 1;
                }
                _ => positions.push(index..index + 1),
            }
        }

        match positions.len() {
            0 => Err(TrackerError::NothingPlayed),
            1..=Song::MOST_POSITIONS => Ok(positions),
            _ => Err(TrackerError::TooMany { what: "positions", most: Song::MOST_POSITIONS }),
        }
    }
}

/// Keeps a small file from unrolling into more than can be imported quickly.
pub struct RowBudget {
    most_rows: usize,
    spent_rows: usize,
}

impl RowBudget {
    pub fn for_channels(channels: usize) -> Self {
        Self { most_rows: MOST_ROWS.min(MOST_CELLS / channels.max(1)), spent_rows: 0 }
    }

    pub fn spend_row(&mut self) -> Result<(), TrackerError> {
        self.spent_rows += 1;
        if self.spent_rows > self.most_rows {
            return Err(TrackerError::TooMany { what: "rows to play", most: self.most_rows });
        }
        Ok(())
    }
}
