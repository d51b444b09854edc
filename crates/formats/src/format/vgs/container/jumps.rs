//! Makes a file's records safe to play: every jump gets a label to go to, and the list gets an end.

use keyon_bank::{Pass, Record};

use crate::format::vgs::error::VgsError;
use crate::format::vgs::song::console_song;

/// A jump, and the record at which the song goes on after it, as indices into the file's records.
struct ResolvedJump {
    index: usize,
    destination: usize,
}

/// Points the jumps at labels. `find_destination` turns the target that the file states into the index of a record.
pub fn resolve(
    mut records: Vec<Record>,
    find_destination: impl Fn(&[Record], u32) -> Option<usize>,
) -> Result<Vec<Record>, VgsError> {
    let mut jumps = Vec::new();
    for (index, record) in records.iter().enumerate() {
        if let Record::Jump { target } = *record {
            let destination = find_destination(&records, target);
            let destination = destination.ok_or(VgsError::InvalidJump { record: index, target })?;
            jumps.push(ResolvedJump { index, destination });
        }
    }

    let has_end = matches!(records.last(), Some(Record::End | Record::Jump { .. }));
    let jumps_past_end = jumps.iter().any(|jump| jump.destination == records.len());
    if !has_end || jumps_past_end {
        records.push(Record::End);
    }
    refuse_empty_loop(with_labels(records, &jumps))
}

/// Puts a label in front of each destination that is not one, and updates the jumps to match.
fn with_labels(mut records: Vec<Record>, jumps: &[ResolvedJump]) -> Vec<Record> {
    let destinations = jumps.iter().map(|jump| jump.destination);
    let mut unlabelled: Vec<_> = destinations.filter(|&index| records[index] != Record::Label).collect();
    unlabelled.sort_unstable();
    unlabelled.dedup();

    for jump in jumps {
        let new_labels_before = unlabelled.partition_point(|&index| index < jump.destination);
        records[jump.index] = Record::Jump { target: (jump.destination + new_labels_before) as u32 };
    }

    let mut labelled = Vec::with_capacity(records.len() + unlabelled.len());
    for (index, record) in records.into_iter().enumerate() {
        if unlabelled.binary_search(&index).is_ok() {
            labelled.push(Record::Label);
        }
        labelled.push(record);
    }
    labelled
}

/// A loop that takes no time would hang the player.
fn refuse_empty_loop(records: Vec<Record>) -> Result<Vec<Record>, VgsError> {
    let song = console_song("", records);
    let pass = Pass::new(&song);
    if pass.duration(&song).loop_length == Some(0.0)
        && let Some(last_step) = pass.steps().next_back()
    {
        return Err(VgsError::EmptyLoop { record: last_step.index });
    }
    Ok(song.records)
}
