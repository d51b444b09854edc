//! Works out where a song goes after `Bxx`, after `Dxx`, after a section that repeats, and at its end.

use std::collections::BTreeMap;

use crate::grid::Position;
use crate::grid::Row;
use keyon_bank::Tick;

use super::EventCollector;
use crate::compile::block::{Exit, Flow};
use crate::compile::error::CompileErrorKind;
use crate::compile::event::milli_bpm;
use crate::grid::CellAddress;
use crate::song::Song;

/// A tick at which the song does not simply go on.
#[derive(Clone, Copy, Default)]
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

    /// A jump or an end for each branch, and a label wherever a jump or a game can send the song.
    pub(super) fn flow(&mut self) -> Flow {
        let song = self.source.song;
        let last_position = song.last_position();
        let repeats = repeating_sections(song);
        self.branch_at(self.position_ticks[last_position + 1], last_position);
        for &position in repeats.keys() {
            self.branch_at(self.position_ticks[position + 1], position);
        }

        let mut flow = Flow::default();
        flow.labels.extend(song.sections().map(|(position, _)| self.position_ticks[position]));
        for (tick, branch) in std::mem::take(&mut self.branches) {
            let position = match branch.position {
                Some(BranchTarget { to: position, address }) if position > last_position => {
                    self.report(address, CompileErrorKind::PositionPastEnd { position, last: last_position });
                    continue;
                }
                Some(target) => Some(target.to),
                None => position_after(song, branch.from_position, &repeats),
            };
            let exit = position.map_or(Exit::End, |position| self.jump_to(position, branch.row));
            if let Exit::Jump { target, .. } = exit {
                flow.labels.insert(target);
            }
            flow.exits.insert(tick, exit);
        }
        flow
    }

    /// A jump to a row of `position`, or to its start.
    fn jump_to(&mut self, position: Position, row: Option<BranchTarget<Row>>) -> Exit {
        let song = self.source.song;
        let clock = song.row_clock(position);
        if let Some(BranchTarget { to: row, address }) = row
            && row > clock.last_row()
        {
            self.report(address, CompileErrorKind::RowPastEnd { row, position, rows: clock.rows });
        }

        let position_start = self.position_ticks[position];
        let target = position_start + clock.start(row.map_or(Row::FIRST, |row| row.to));
        let skipped_bpm = song.positions[position].bpm.filter(|_| target > position_start);
        Exit::Jump { target, milli_bpm: skipped_bpm.map(milli_bpm) }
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
