//! Where rows fall in time.

use keyon_bank::{TICKS_PER_BEAT, Tick};

use super::{Pattern, Song};

const BEAT: Tick = TICKS_PER_BEAT as Tick;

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
        let mut rows = 0;
        let ends = (0..self.positions.len()).map(|position| {
            rows += self.rows_in(position);
            straight_tick(rows, self.rows_per_beat)
        });
        std::iter::once(0).chain(ends).collect()
    }

    /// The song's own rows.
    pub fn row_clock(&self, position: usize) -> RowClock<'_> {
        let rows = self.rows_in(position);
        RowClock {
            rows,
            rows_per_beat: self.rows_per_beat,
            length_ticks: straight_tick(rows, self.rows_per_beat),
            swing_percent: self.swing_percent,
            groove: &self.groove,
        }
    }

    pub fn channel_clock(&self, channel: usize, position: usize) -> RowClock<'_> {
        let clock = self.row_clock(position);
        match self.channels[channel].pattern_at(position).and_then(|pattern| pattern.rows_per_beat) {
            Some(rows_per_beat) => RowClock {
                rows: (clock.rows * rows_per_beat).div_ceil(self.rows_per_beat).min(Pattern::MOST_ROWS),
                rows_per_beat,
                swing_percent: Song::SWING.default,
                groove: &[],
                ..clock
            },
            None => clock,
        }
    }
}

fn straight_tick(row: usize, rows_per_beat: usize) -> Tick {
    (row as Tick * BEAT + rows_per_beat as Tick / 2) / rows_per_beat as Tick
}

impl RowClock<'_> {
    /// Swing and groove move rows within their cycle; the cycle, and so the beat, keeps its length.
    pub fn start(&self, row: usize) -> Tick {
        if row >= self.rows {
            return self.length_ticks;
        }
        let steps = self.groove.len().max(1);
        let has_swing = self.swing_percent != Song::SWING.default;
        let cycle = if has_swing && steps % 2 == 1 { 2 * steps } else { steps };
        if cycle == 1 {
            return straight_tick(row, self.rows_per_beat);
        }
        let first = row - row % cycle;
        let end = (first + cycle).min(self.rows);
        let weight = |row: usize| {
            let share = if row.is_multiple_of(2) { self.swing_percent } else { 100.0 - self.swing_percent };
            f64::from(share) * self.groove.get(row % steps).map_or(1.0, |&length| length as f64)
        };
        let progress = (first..row).map(weight).sum::<f64>() / (first..end).map(weight).sum::<f64>();
        let [from, to] = [first, end].map(|row| straight_tick(row, self.rows_per_beat));
        from + (progress * (to - from) as f64).round() as Tick
    }

    /// The row that is playing at `tick`, or the nearest one.
    pub fn row_at(&self, tick: Tick) -> usize {
        let straight = (tick.max(0) as usize * self.rows_per_beat / BEAT as usize).min(self.rows - 1);
        let later = (straight..self.rows).take_while(|&row| self.start(row) <= tick).last();
        later.or_else(|| (0..straight).rfind(|&row| self.start(row) <= tick)).unwrap_or(0)
    }
}
