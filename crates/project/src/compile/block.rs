//! Blocks: stretches of one position that are entered only at their start, and left only at their end.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use keyon_bank::Tick;

use super::event::{SongEvent, SongEventKind};
use crate::grid::{CellAddress, Position};

/// A way to leave a block, other than going on to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exit {
    /// Goes to the label at a tick. A position that is entered past its start needs its tempo set first.
    Jump {
        target: Tick,
        milli_bpm: Option<u32>,
    },
    End,
}

/// The places where a song does not simply go on, and those to which a jump or a game can send it.
#[derive(Default)]
pub struct Flow {
    pub exits: BTreeMap<Tick, Exit>,
    pub labels: BTreeSet<Tick>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    pub position: Position,
    pub ticks: Range<Tick>,
    pub has_label: bool,
    pub exit: Option<Exit>,
}

impl Block {
    /// Its label, those of its position's sorted events that are in it, and its exit.
    pub fn events(&self, of_position: &[SongEvent]) -> impl Iterator<Item = SongEvent> {
        let index_at = |tick: Tick| of_position.partition_point(|event| event.tick < tick);
        let inner = &of_position[index_at(self.ticks.start)..index_at(self.ticks.end)];
        let exit_kinds = match self.exit {
            Some(Exit::Jump { milli_bpm, .. }) => {
                [milli_bpm.map(|milli_bpm| SongEventKind::Tempo { milli_bpm }), Some(SongEventKind::Jump)]
            }
            Some(Exit::End) => [None, Some(SongEventKind::End)],
            None => [None, None],
        };

        let label = self.has_label.then(|| event_of_song(self.ticks.start, SongEventKind::Label));
        let exit = exit_kinds.into_iter().flatten().map(|kind| event_of_song(self.ticks.end, kind));
        label.into_iter().chain(inner.iter().copied()).chain(exit)
    }
}

fn event_of_song(tick: Tick, kind: SongEventKind) -> SongEvent {
    SongEvent::new(tick, kind, 0, CellAddress::default())
}

/// Cuts a song at each position, label and exit. `position_ticks` ends with the song's end.
pub fn cut(position_ticks: &[Tick], flow: &Flow) -> Vec<Block> {
    let mut cuts: Vec<Tick> = position_ticks.iter().chain(flow.exits.keys()).chain(&flow.labels).copied().collect();
    cuts.sort();
    cuts.dedup();

    let block_between = |&[start, end]: &[Tick; 2]| Block {
        position: Position(position_ticks.partition_point(|&tick| tick <= start) - 1),
        ticks: start..end,
        has_label: flow.labels.contains(&start),
        exit: flow.exits.get(&end).copied(),
    };
    cuts.array_windows().map(block_between).collect()
}

/// The index of the block that holds a tick.
pub fn block_at(blocks: &[Block], tick: Tick) -> usize {
    blocks.partition_point(|block| block.ticks.start <= tick) - 1
}

/// The index of the block that is played after one, unless the song ends.
pub fn next_block(blocks: &[Block], index: usize) -> Option<usize> {
    match blocks[index].exit {
        None => Some(index + 1),
        Some(Exit::Jump { target, .. }) => Some(block_at(blocks, target)),
        Some(Exit::End) => None,
    }
}

/// The indices of the blocks that the first pass plays, in its order, and then those of the others.
pub fn playing_order(blocks: &[Block]) -> Vec<usize> {
    let mut order = Vec::with_capacity(blocks.len());
    let mut is_played = vec![false; blocks.len()];
    let mut next = Some(0);
    while let Some(index) = next.filter(|&index| !is_played[index]) {
        is_played[index] = true;
        order.push(index);
        next = next_block(blocks, index);
    }
    order.extend((0..blocks.len()).filter(|&index| !is_played[index]));
    order
}
