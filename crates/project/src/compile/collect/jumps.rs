//! Works out where a song goes after `Bxx`, after `Dxx`, after a section that repeats, and at its end.

use std::collections::{BTreeMap, BTreeSet};

use crate::grid::Position;
use crate::grid::Row;
use keyon_bank::Tick;

use super::EventCollector;
use crate::compile::error::CompileErrorKind;
use crate::compile::event::{SongEventKind, milli_bpm};
use crate::grid::CellAddress;
use crate::song::Song;

/// A tick at which the song does not simply go on.
#[derive(Default)]
pub struct Branch {
    /// The position that the song leaves.
    from_position: Position,
    /// The position to go to, if a `Bxx` gives one.
    pub position: Option<BranchTarget<Position>>,
    /// The row to go to, if a `Dxx` gives one.
    pub row: Option<BranchTarget<Row>>,
}

/// The position or row that an effect goes to, and the cell that has the effect.
#[derive(Clone, Copy)]
pub struct BranchTarget<T> {
    pub to: T,
    pub address: CellAddress,
}

impl EventCollector<'_> {
    /// The branch that leaves `from_position` at this tick, which is made if there is none.
    pub(super) fn branch_at(&mut self, tick: Tick, from_position: Position) -> &mut Branch {
        let branch = self.branches.entry(tick).or_default();
        branch.from_position = from_position;
        branch
    }

    /// Adds a jump or an end for each branch, and a label wherever a jump or a game can send the song.
    pub(super) fn add_jumps(&mut self) {
        let song = self.source.song;
        let last_position = song.last_position();
        let repeats = repeating_sections(song);
        self.branch_at(self.position_ticks[last_position + 1], last_position);
        for &position in repeats.keys() {
            self.branch_at(self.position_ticks[position + 1], position);
        }

        let mut labels: BTreeSet<Tick> = song.sections().map(|(position, _)| self.position_ticks[position]).collect();
        for (tick, branch) in std::mem::take(&mut self.branches) {
            let position = match branch.position {
                Some(BranchTarget { to: position, address }) if position > last_position => {
                    self.report(address, CompileErrorKind::PositionPastEnd { position, last: last_position });
                    continue;
                }
                Some(target) => Some(target.to),
                None => position_after(song, branch.from_position, &repeats),
            };
            if let Some(position) = position {
                let target = self.add_jump(tick, position, branch.row);
                labels.insert(target);
            } else {
                self.add_to_song(tick, SongEventKind::End);
            }
        }

        for tick in labels {
            self.add_to_song(tick, SongEventKind::Label);
        }
    }

    /// Adds a jump to a row of `position`, or to its start. Returns the tick that it goes to.
    fn add_jump(&mut self, tick: Tick, position: Position, row: Option<BranchTarget<Row>>) -> Tick {
        let song = self.source.song;
        let clock = song.row_clock(position);
        if let Some(BranchTarget { to: row, address }) = row
            && row > clock.last_row()
        {
            self.report(address, CompileErrorKind::RowPastEnd { row, position, rows: clock.rows });
        }

        let position_start = self.position_ticks[position];
        let target = position_start + clock.start(row.map_or(Row::FIRST, |row| row.to));
        if let Some(bpm) = song.positions[position].bpm
            && target > position_start
        {
            self.add_to_song(tick, SongEventKind::TempoBeforeJump { milli_bpm: milli_bpm(bpm) });
        }
        self.add_to_song(tick, SongEventKind::Jump { target });
        target
    }
}

/// The first position of each section that repeats, by the section's last position.
fn repeating_sections(song: &Song) -> BTreeMap<Position, Position> {
    let ends = song.sections().skip(1).map(|(start, _)| start).chain([song.last_position() + 1]);

    let mut repeats = BTreeMap::new();
    for ((start, section), end) in song.sections().zip(ends) {
        if section.repeats {
            repeats.insert(end - 1, start);
        }
    }
    repeats
}

/// The position that follows this one when no effect chooses, unless the song ends.
fn position_after(song: &Song, position: Position, repeats: &BTreeMap<Position, Position>) -> Option<Position> {
    if let Some(&section_start) = repeats.get(&position) {
        Some(section_start)
    } else if position < song.last_position() {
        Some(position + 1)
    } else {
        song.loop_position
    }
}
