//! Which note columns are taken when. It goes by patterns, as a note in one is there wherever that one plays.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use keyon_bank::Tick;
use keyon_project::{CellAddress, Position, Slot};

use crate::edit::spans::clock::RollClock;

/// A cell of a pattern, whichever position it is seen in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PatternSlot {
    /// The first position that plays the pattern.
    pub first_use: Position,
    pub slot: Slot,
}

/// For each position of a channel, the first that has the same pattern. An empty one is its own first.
pub struct FirstUses(Vec<Position>);

impl FirstUses {
    pub fn of(clock: &RollClock) -> Self {
        let mut by_pattern = HashMap::new();
        let mut first_uses = Vec::new();
        for (position, entry) in clock.song.all_positions().zip(&clock.song.channels[clock.channel].order) {
            first_uses
                .push(entry.as_ref().map_or(position, |entry| *by_pattern.entry(&entry.pattern).or_insert(position)));
        }
        Self(first_uses)
    }

    pub fn slot(&self, address: CellAddress) -> PatternSlot {
        PatternSlot { first_use: self.0[address.position], slot: address.slot() }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct PatternColumn {
    first_use: Position,
    column: usize,
}

pub struct Occupancy<'a> {
    clock: &'a RollClock,
    first_uses: &'a FirstUses,
    /// The times that are taken, from their position's start.
    taken: HashMap<PatternColumn, HashSet<Range<Tick>>>,
    starts: HashSet<PatternSlot>,
}

impl<'a> Occupancy<'a> {
    pub fn new(clock: &'a RollClock, first_uses: &'a FirstUses) -> Self {
        Self { clock, first_uses, taken: HashMap::new(), starts: HashSet::new() }
    }

    /// Takes the time of a note that starts at `address`.
    pub fn take(&mut self, address: CellAddress, ticks: &Range<Tick>) {
        self.starts.insert(self.first_uses.slot(address));
        for position in self.clock.positions_in(ticks) {
            let part = self.part_in(position, ticks);
            self.taken.entry(self.column_at(position, address.column)).or_default().insert(part);
        }
    }

    /// Whether a note starts in this cell.
    pub fn has_start(&self, address: CellAddress) -> bool {
        self.starts.contains(&self.first_uses.slot(address))
    }

    pub fn is_free(&self, address: CellAddress, ticks: &Range<Tick>) -> bool {
        !self.has_start(address) && self.overlaps(address.column, ticks).next().is_none()
    }

    /// The starts of what is taken in a column within `ticks`.
    pub fn overlaps(&self, column: usize, ticks: &Range<Tick>) -> impl Iterator<Item = Tick> {
        self.clock.positions_in(ticks).flat_map(move |position| {
            let part = self.part_in(position, ticks);
            let position_start = self.clock.position_ticks(position).start;
            let taken = self.taken.get(&self.column_at(position, column)).into_iter().flatten();
            taken
                .filter(move |other| other.start < part.end && part.start < other.end)
                .map(move |other| position_start + other.start)
        })
    }

    fn column_at(&self, position: Position, column: usize) -> PatternColumn {
        PatternColumn { first_use: self.first_uses.0[position], column }
    }

    /// The part of `ticks` that lies in a position, from that one's start.
    fn part_in(&self, position: Position, ticks: &Range<Tick>) -> Range<Tick> {
        let bounds = self.clock.position_ticks(position);
        ticks.start.max(bounds.start) - bounds.start..ticks.end.min(bounds.end) - bounds.start
    }
}
