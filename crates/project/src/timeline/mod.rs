//! The map between a song's positions and rows, its ticks, and seconds.

mod rows;

use std::ops::Range;
use std::sync::Arc;

use keyon_bank::{Tempo, Tick};

use crate::grid::{CellAddress, Position};
use crate::song::Song;
pub use rows::RowClock;

/// A time in a song, as a position and the ticks since that position began.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SongTime {
    pub position: Position,
    pub tick_in_position: Tick,
}

/// When each place of one version of a song comes. Its seconds count down the order, as if nothing jumped.
///
/// A place that this version lacks stands for the nearest one that it has, as the cursor may be in a later version.
pub struct Timeline {
    song: Arc<Song>,
    /// The tick at which each position starts, and then the song's end.
    position_ticks: Vec<Tick>,
    /// The song's tempos in the order of their ticks. The first is at tick 0.
    tempo_changes: Vec<TempoChange>,
}

/// The start of a stretch with one tempo.
#[derive(Clone, Copy, Default)]
struct TempoChange {
    tick: Tick,
    seconds: f64,
    tempo: Tempo,
}

impl TempoChange {
    fn seconds_at(self, tick: Tick) -> f64 {
        self.seconds + self.tempo.seconds(tick - self.tick)
    }
}

impl Timeline {
    /// `tempos` has each tempo that the song's records set, after its tick, in their order.
    pub fn new(song: Arc<Song>, tempos: impl Iterator<Item = (Tick, Tempo)>) -> Self {
        let mut current = TempoChange::default();
        let mut tempo_changes = vec![current];
        for (tick, tempo) in tempos {
            current = TempoChange { tick, seconds: current.seconds_at(tick), tempo };
            tempo_changes.push(current);
        }
        Self { position_ticks: song.position_ticks(), song, tempo_changes }
    }

    pub fn song(&self) -> &Song {
        &self.song
    }

    pub fn seconds_at(&self, tick: Tick) -> f64 {
        let changes_so_far = self.tempo_changes.partition_point(|change| change.tick <= tick);
        self.tempo_changes[changes_so_far.saturating_sub(1)].seconds_at(tick)
    }

    pub fn time_at(&self, tick: Tick) -> SongTime {
        let started = self.position_ticks.partition_point(|&start| start <= tick);
        let position = Position(started.saturating_sub(1)).min(self.song.last_position());
        SongTime { position, tick_in_position: (tick - self.position_ticks[position]).max(Tick::ZERO) }
    }

    /// The ticks of a cell's row.
    pub fn row_ticks(&self, address: CellAddress) -> Range<Tick> {
        let position = address.position.min(self.song.last_position());
        let channel = address.channel.min(self.song.channels.len() - 1);
        let clock = self.song.channel_clock(channel, position);
        let row = address.row.min(clock.last_row());

        let position_start = self.position_ticks[position];
        position_start + clock.start(row)..position_start + clock.start(row + 1)
    }

    /// The ticks of some positions, and of one at least.
    pub fn ticks_of(&self, positions: &Range<Position>) -> Range<Tick> {
        let last = positions.end.moved_by(-1).min(self.song.last_position());
        let first = positions.start.min(last);
        self.position_ticks[first]..self.position_ticks[last + 1]
    }
}
