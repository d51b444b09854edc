//! Works out where each position and channel of a song went in an edit.

use keyon_engine::authoring::{Remap, Stretch};

use keyon_project::Song;

/// For each old position: the new one, or if it was deleted, `Err` with the one that follows.
pub fn positions(old: &Song, new: &Song) -> Vec<Result<usize, usize>> {
    let (old_count, new_count) = (old.positions.len(), new.positions.len());
    let is_same = |&(old_position, new_position): &(usize, usize)| {
        old.channels.iter().zip(&new.channels).all(|(old, new)| old.order[old_position] == new.order[new_position])
    };
    // With as many positions as before, each stays itself, whatever it now holds.
    let fewer = old_count.min(new_count);
    let before = if old_count == new_count { fewer } else { (0..fewer).map(|it| (it, it)).take_while(is_same).count() };
    let after = (1..=fewer - before).map(|back| (old_count - back, new_count - back)).take_while(is_same).count();
    let place = |position: usize| match position {
        _ if position >= old_count - after => Ok(position + new_count - old_count),
        _ if position < new_count - after => Ok(position),
        _ => Err(new_count - after),
    };
    (0..old_count).map(place).collect()
}

pub fn between(old: &Song, new: &Song) -> Remap {
    let (old_ticks, new_ticks) = (old.position_ticks(), new.position_ticks());
    let stretches = positions(old, new).into_iter().zip(old_ticks).map(|(place, old_start)| {
        let new = match place {
            Ok(position) => new_ticks[position]..new_ticks[position + 1],
            Err(next) => new_ticks[next] - 1..new_ticks[next],
        };
        Stretch { old_start, new }
    });
    let channels = old.channels.iter().enumerate().map(|(index, channel)| {
        let is_renamed =
            old.channels.len() == new.channels.len() && old.channel_index(&new.channels[index].name).is_none();
        new.channel_index(&channel.name).or(is_renamed.then_some(index)).map(|index| index as u8)
    });
    Remap { stretches: stretches.collect(), channels: Some(channels.collect()), excerpt: None }
}
