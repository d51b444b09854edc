//! Works out where each position and channel of a song went in an edit.

use std::ops::Range;

use keyon_bank::Tick;
use keyon_engine::authoring::{Remap, Stretch};
use keyon_project::{ColumnAddress, Position, Song};

/// What became of a position in the song's next version.
#[derive(Clone, Copy)]
enum NewPosition {
    Kept(Position),
    /// It is gone, and `next` is what follows the gap. That may be the song's end.
    Deleted {
        next: Position,
    },
}

/// How the engine is to carry its place and its notes over from one version of a song to the next.
pub fn between(old: &Song, new: &Song) -> Remap {
    let new_ticks = new.position_ticks();
    let mut stretches = Vec::new();
    for (place, old_start) in new_positions(old, new).into_iter().zip(old.position_ticks()) {
        let ticks = match place {
            NewPosition::Kept(position) => new_ticks[position]..new_ticks[position + 1],
            NewPosition::Deleted { next } => new_ticks[next] - Tick::ONE..new_ticks[next],
        };
        stretches.push(Stretch { old_start, new: ticks });
    }

    let new_columns = new.columns();
    let channels = old.columns().into_iter().map(|address| {
        let moved = ColumnAddress { channel: new_channel(old, new, address.channel)?, ..address };
        new_columns.iter().position(|&column| column == moved).map(|index| index as u8)
    });
    Remap { stretches, channels: Some(channels.collect()), excerpt: None }
}

/// The positions of the new version that hold what `looped` held, and one at least.
pub fn looped_positions(old: &Song, new: &Song, looped: &Range<Position>) -> Range<Position> {
    let places = new_positions(old, new);
    let place_of = |position: Position| places[position.min(old.last_position())];
    let start = match place_of(looped.start) {
        NewPosition::Kept(first) => first,
        NewPosition::Deleted { next } => next,
    };
    let end = match place_of(looped.end - 1) {
        NewPosition::Kept(last) => last + 1,
        NewPosition::Deleted { next } => next,
    };
    start..end.max(start + 1)
}

/// What became of each old position. An edit changes one stretch of the order, between two ends that stay the same.
fn new_positions(old: &Song, new: &Song) -> Vec<NewPosition> {
    let old_count = old.positions.len();
    let new_count = new.positions.len();
    // With as many positions as before, each stays itself, whatever it now holds.
    if old_count == new_count {
        return old.all_positions().map(NewPosition::Kept).collect();
    }

    let is_same = |old_index: usize, new_index: usize| {
        old.channels.iter().zip(&new.channels).all(|(old, new)| old.order[old_index] == new.order[new_index])
    };
    let fewer = old_count.min(new_count);
    let same_at_start = (0..fewer).take_while(|&index| is_same(index, index)).count();
    let same_at_end =
        (1..=fewer - same_at_start).take_while(|&back| is_same(old_count - back, new_count - back)).count();

    let old_tail = Position(old_count - same_at_end);
    let new_tail = Position(new_count - same_at_end);
    let place_of = |position: Position| {
        if position >= old_tail {
            NewPosition::Kept(new_tail + (position - old_tail))
        } else if position < new_tail {
            NewPosition::Kept(position)
        } else {
            NewPosition::Deleted { next: new_tail }
        }
    };
    old.all_positions().map(place_of).collect()
}

/// The new number of an old channel: that of its name, or its own if it has only been renamed.
fn new_channel(old: &Song, new: &Song, channel: usize) -> Option<usize> {
    if let Some(index) = new.channel_index(&old.channels[channel].name) {
        return Some(index);
    }
    let is_renamed =
        old.channels.len() == new.channels.len() && old.channel_index(&new.channels[channel].name).is_none();
    is_renamed.then_some(channel)
}
