//! Makes the bank of a song that has been edited, in the time that the changed records take.

use std::sync::Arc;

use keyon_bank::{BankData, KeptRecords, Song};

use crate::bank::{Bank, IntoBank, bad_part};
use crate::error::Error;
use crate::sequencer::outline::{Outline, changed_before_each};

/// Gives a bank that plays as [`IntoBank::into_bank`]'s would. `kept` is about the only song of `data` and of `earlier`.
pub fn revise_bank(earlier: &Bank, mut data: BankData, kept: &[KeptRecords]) -> Result<Bank, Error> {
    let ([old], [song]) = (earlier.scores.as_slice(), data.songs.as_slice()) else { return data.into_bank() };
    if kept.is_empty() || data.instruments.len() < earlier.instruments.len() || !allows_records_of(song, &old.song) {
        return data.into_bank();
    }
    let song = data.songs.remove(0);
    let mut bank = data.into_bank()?;

    let name = song.name.clone();
    let outline = Outline::new(&song.records, &old.outline, kept);
    let changed = changed_before_each(kept, song.records.len()).flat_map(|(changed, _)| changed);
    let unchecked = changed.chain(outline.waypoints.iter().map(|waypoint| waypoint.index));
    song.validate_part(bank.instruments.len(), outline.branch_count(&song), unchecked)
        .map_err(|cause| bad_part("song", &name, &cause))?;

    let score = old.revised(song, outline, kept).map_err(|cause| bad_part("song", &name, &cause))?;
    bank.scores.push(Arc::new(score));
    Ok(bank)
}

/// Whether each record that is good in `old` is good in `song`, instruments and jumps aside.
fn allows_records_of(song: &Song, old: &Song) -> bool {
    let followers = |song: &Song| song.channels.iter().map(|setup| setup.follow.is_some()).collect::<Vec<_>>();
    song.module == old.module && song.cues.len() >= old.cues.len() && followers(song) == followers(old)
}
