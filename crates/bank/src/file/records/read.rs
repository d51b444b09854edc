//! Reads a song's streams and merges them into one list of records.

use super::kinds::{self, GAP, TURN};
use crate::error::{DecodeError, Malformation};
use crate::file::bytes::ByteReader;
use crate::order;
use crate::record::Record;

/// A record or a gap, with its place in the song.
#[derive(Clone, Copy)]
struct ReadEntry {
    time: u64,
    turn: u32,
    /// The entry's record, or `None` for a gap.
    record: Option<Record>,
}

/// Reads the streams of a song with this many channels, and refuses more than `most_entries` in all.
pub fn read_records(input: &mut ByteReader, channels: usize, most_entries: usize) -> Result<Vec<Record>, DecodeError> {
    let unit_ticks = input.number()?;

    let mut entries = Vec::new();
    for stream in 0..=channels {
        // The song's own stream comes first.
        let channel = (stream as u8).checked_sub(1);
        read_stream(input.block()?, channel, &mut entries, most_entries)?;
    }
    merge(&entries, unit_ticks)
}

/// Adds the entries of a channel's stream, or with `None` of the song's, to `entries`.
fn read_stream(
    mut input: ByteReader,
    channel: Option<u8>,
    entries: &mut Vec<ReadEntry>,
    most_entries: usize,
) -> Result<(), DecodeError> {
    let mut time = 0_u64;
    let mut turn = 0;

    while !input.is_empty() {
        let elapsed: u64 = input.number()?;
        if elapsed > 0 {
            time = time.saturating_add(elapsed);
            turn = 0;
        }

        let kind = input.byte()?;
        if kind == TURN {
            turn = input.number()?;
            continue;
        }

        let record = match (kind, channel) {
            (GAP, _) => None,
            (_, Some(channel)) => Some(kinds::read_channel_record(&mut input, kind, channel)?),
            (_, None) => Some(kinds::read_song_record(&mut input, kind)?),
        };
        entries.push(ReadEntry { time, turn, record });
        if entries.len() > most_entries {
            return Err(DecodeError::TooManyRecords);
        }
    }
    Ok(())
}

/// Puts the entries in the order of playing, with a WAIT wherever time passes between two.
fn merge(entries: &[ReadEntry], unit_ticks: u32) -> Result<Vec<Record>, DecodeError> {
    let mut records = Vec::with_capacity(entries.len());
    let mut now = 0;

    for index in order::ascending(entries.iter().map(|entry| (entry.time, entry.turn))) {
        let entry = entries[index];
        if entry.time > now {
            let ticks = (entry.time - now).saturating_mul(unit_ticks.into());
            let ticks = u32::try_from(ticks).map_err(|_| Malformation::WaitTooLong)?;
            records.push(Record::Wait { ticks });
            now = entry.time;
        }
        if let Some(record) = entry.record {
            records.push(record);
        }
    }
    Ok(records)
}
