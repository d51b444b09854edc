//! Where rows fall in time.

use std::ops::Range;

use crate::grid::Position;
use crate::grid::Row;
use keyon_bank::Tick;

use crate::pattern::Pattern;
use crate::song::Song;

/// The rows of one channel in one position. Its ticks count from the position's start.
#[derive(Clone, Copy)]
pub struct RowClock<'a> {
    pub rows: usize,
    pub rows_per_beat: usize,
    pub length_ticks: Tick,
    swing_percent: f32,
    groove: &'a [usize],
}

impl Song {
    /// The tick at which each position starts, and then the song's end.
    pub fn position_ticks(&self) -> Vec<Tick> {
        let mut ticks = Vec::with_capacity(self.positions.len() + 1);
        ticks.push(Tick::ZERO);

        let mut rows = 0;
        for position in self.all_positions() {
            rows += self.rows_in(position);
            ticks.push(straight_tick(rows, self.rows_per_beat));
        }
        ticks
    }

    /// The clock of the song's own rows in a position.
    pub fn row_clock(&self, position: Position) -> RowClock<'_> {
        let rows = self.rows_in(position);
        RowClock {
            rows,
            rows_per_beat: self.rows_per_beat,
            length_ticks: straight_tick(rows, self.rows_per_beat),
            swing_percent: self.swing_percent,
            groove: &self.groove,
        }
    }

    /// The clock of a channel's rows in a position. It is the song's, unless the pattern has its own rows a beat.
    pub fn channel_clock(&self, channel: usize, position: Position) -> RowClock<'_> {
        let song_clock = self.row_clock(position);
        let pattern = self.channels[channel].pattern_at(position);
        let Some(rows_per_beat) = pattern.and_then(|pattern| pattern.rows_per_beat) else { return song_clock };

        let rows = (song_clock.rows * rows_per_beat).div_ceil(self.rows_per_beat);
        RowClock {
            rows: rows.min(Pattern::MOST_ROWS),
            rows_per_beat,
            length_ticks: song_clock.length_ticks,
            swing_percent: Song::SWING.default,
            groove: &[],
        }
    }
}

/// The tick nearest to the start of a row, without swing or groove.
fn straight_tick(row: usize, rows_per_beat: usize) -> Tick {
    let rows_per_beat = rows_per_beat as i64;
    (Tick::BEAT * row as i64 + Tick(rows_per_beat / 2)) / rows_per_beat
}

impl RowClock<'_> {
    /// The same rows without swing or groove.
    pub fn straight(self) -> Self {
        Self { swing_percent: Song::SWING.default, groove: &[], ..self }
    }

    pub fn all_rows(&self) -> Range<Row> {
        Row::FIRST..Row(self.rows)
    }

    pub fn last_row(&self) -> Row {
        Row(self.rows - 1)
    }

    /// The tick at which a row starts.
    ///
    /// Swing and groove move rows within their cycle. The cycle, and so the beat, keeps its length.
    pub fn start(&self, row: Row) -> Tick {
        let row = row.index();
        if row >= self.rows {
            return self.length_ticks;
        }
        let cycle_rows = self.cycle_rows();
        if cycle_rows == 1 {
            return straight_tick(row, self.rows_per_beat);
        }

        let first_row = row - row % cycle_rows;
        let end_row = (first_row + cycle_rows).min(self.rows);
        let progress = self.weight(first_row..row) / self.weight(first_row..end_row);

        let first_tick = straight_tick(first_row, self.rows_per_beat);
        let end_tick = straight_tick(end_row, self.rows_per_beat);
        first_tick + Tick((progress * (end_tick - first_tick).0 as f64).round() as i64)
    }

    /// The row that is playing at `tick`, or the nearest one.
    pub fn row_at(&self, tick: Tick) -> Row {
        let straight_row = (tick.max(Tick::ZERO) * self.rows_per_beat as i64).whole_beats() as usize;
        let straight_row = straight_row.min(self.rows - 1);
        let has_started = |row: &Row| self.start(*row) <= tick;

        match (straight_row..self.rows).map(Row).take_while(has_started).last() {
            Some(row) => row,
            None => (0..straight_row).map(Row).rfind(has_started).unwrap_or(Row::FIRST),
        }
    }

    /// The rows after which swing and groove both start again.
    fn cycle_rows(&self) -> usize {
        let groove_steps = self.groove.len().max(1);
        let has_swing = self.swing_percent != Song::SWING.default;
        if has_swing && groove_steps % 2 == 1 { 2 * groove_steps } else { groove_steps }
    }

    /// The length of some rows, relative to that of others.
    fn weight(&self, rows: Range<usize>) -> f64 {
        let row_weight = |row: usize| {
            let swing = if row.is_multiple_of(2) { self.swing_percent } else { 100.0 - self.swing_percent };
            let groove = if self.groove.is_empty() { 1 } else { self.groove[row % self.groove.len()] };
            f64::from(swing) * groove as f64
        };
        rows.map(row_weight).sum()
    }
}
