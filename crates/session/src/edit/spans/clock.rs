//! The roll's time, and the cell and delay that stand for each moment of it.
//!
//! It counts ticks down the order, as if nothing jumped and no row were swung.

use std::ops::Range;
use std::sync::Arc;

use keyon_bank::Tick;
use keyon_project::{CellAddress, Position, Row, RowClock, Song, SongTime};

/// The parts of a row that the effects `G`, `L`, `S` and `U` count in.
const SUBROWS: i64 = 256;
pub const LAST_SUBROW: u8 = u8::MAX;

/// A moment as the grid can write it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RowTime {
    pub position: Position,
    pub row: Row,
    pub subrow: u8,
}

/// The rows of one channel, over the whole song.
#[derive(Clone)]
pub struct RollClock {
    pub song: Arc<Song>,
    pub channel: usize,
    /// The tick at which each position starts, and then the song's end.
    starts: Vec<Tick>,
}

/// The rows of one channel in one position.
pub struct PositionRows<'a> {
    pub clock: RowClock<'a>,
    pub ticks: Range<Tick>,
}

impl PositionRows<'_> {
    pub fn row_ticks(&self, row: Row) -> Range<Tick> {
        let end =
            if row >= self.clock.last_row() { self.ticks.end } else { self.ticks.start + self.clock.start(row + 1) };
        (self.ticks.start + self.clock.start(row)).min(end - Tick::ONE)..end
    }

    pub fn tick_at(&self, row: Row, subrow: u8) -> Tick {
        let ticks = self.row_ticks(row);
        ticks.start + ((ticks.end - ticks.start) * i64::from(subrow) + Tick(SUBROWS / 2)) / SUBROWS
    }

    /// The same for a note's end. The position's last subrow stands for its end, so that a pattern can end its own notes.
    pub fn end_tick_at(&self, row: Row, subrow: u8) -> Tick {
        if row == self.clock.last_row() && subrow == LAST_SUBROW { self.ticks.end } else { self.tick_at(row, subrow) }
    }
}

impl RollClock {
    pub fn new(song: Arc<Song>, channel: usize) -> Self {
        Self { starts: song.position_ticks(), song, channel }
    }

    pub fn end(&self) -> Tick {
        self.starts[self.song.positions.len()]
    }

    pub fn position_ticks(&self, position: Position) -> Range<Tick> {
        self.starts[position]..self.starts[position + 1]
    }

    /// The position at a tick, or the nearest one.
    pub fn position_at(&self, tick: Tick) -> Position {
        let started = self.starts.partition_point(|&start| start <= tick);
        Position(started.saturating_sub(1)).min(self.song.last_position())
    }

    /// The positions that some ticks reach into.
    pub fn positions_in(&self, ticks: &Range<Tick>) -> impl Iterator<Item = Position> + use<> {
        let last = self.position_at((ticks.end - Tick::ONE).max(ticks.start));
        (self.position_at(ticks.start).index()..=last.index()).map(Position)
    }

    pub fn rows(&self, position: Position) -> PositionRows<'_> {
        PositionRows {
            clock: self.song.channel_clock(self.channel, position).straight(),
            ticks: self.position_ticks(position),
        }
    }

    pub fn row_ticks(&self, address: CellAddress) -> Range<Tick> {
        self.rows(address.position).row_ticks(address.row)
    }

    /// The start of the row that has this tick, or of the nearest one.
    pub fn row_at(&self, tick: Tick) -> RowTime {
        let position = self.position_at(tick);
        let rows = self.rows(position);
        RowTime { position, row: rows.clock.row_at(tick - rows.ticks.start), subrow: 0 }
    }

    /// The nearest moment that a cell can have, unless that is the song's end or later.
    pub fn locate(&self, tick: Tick) -> Option<RowTime> {
        if tick >= self.end() {
            return None;
        }
        let time = self.row_at(tick);
        let ticks = self.rows(time.position).row_ticks(time.row);
        let length = (ticks.end - ticks.start).0;
        match u8::try_from(((tick - ticks.start).0.max(0) * SUBROWS + length / 2) / length) {
            Ok(subrow) => Some(RowTime { subrow, ..time }),
            Err(_) => self.locate(ticks.end),
        }
    }

    pub fn tick_of(&self, time: RowTime) -> Tick {
        self.rows(time.position).tick_at(time.row, time.subrow)
    }

    /// The nearest tick at which a note can end.
    pub fn nearest_end(&self, tick: Tick) -> Tick {
        self.locate(tick).map_or(self.end(), |time| self.rows(time.position).end_tick_at(time.row, time.subrow))
    }

    pub fn address(&self, time: RowTime, column: usize) -> CellAddress {
        CellAddress { position: time.position, channel: self.channel, column, row: time.row }
    }

    /// Where the roll shows a time that is being played, with its swing and groove taken out.
    pub fn tick_of_played(&self, time: SongTime) -> Tick {
        let position = time.position.min(self.song.last_position());
        let played = self.song.channel_clock(self.channel, position);
        let row = played.row_at(time.tick_in_position);
        let played_length = (played.start(row + 1) - played.start(row)).max(Tick::ONE);
        let ticks = self.rows(position).row_ticks(row);
        ticks.start + (ticks.end - ticks.start) * (time.tick_in_position - played.start(row)).0 / played_length.0
    }

    /// Whether every row of the channel lies where it does for `other`.
    pub fn has_rows_of(&self, other: &Self) -> bool {
        self.starts == other.starts && self.song.rows_per_beat == other.song.rows_per_beat
    }
}
