//! Splits a song's records into streams and writes them.

use std::collections::BTreeSet;

use super::gaps;
use super::kinds::{self, GAP, TURN};
use crate::file::bytes::ByteWriter;
use crate::record::Record;
use crate::units::greatest_common_divisor;

const SONG_STREAM: usize = 0;
const FIRST_CHANNEL_STREAM: usize = 1;

/// A record with its place in the song.
#[derive(Clone)]
struct PlacedRecord {
    time: u64,
    turn: u32,
    record: Record,
}

/// A song's records, sorted into streams. Times count the unit that divides all the song's WAITs.
struct SplitRecords {
    streams: Vec<Vec<PlacedRecord>>,
    /// Every time at which a WAIT ends.
    boundaries: Vec<u64>,
    /// The times at which one WAIT meets the next, with no record between them.
    gaps: BTreeSet<u64>,
}

pub fn write_records(out: &mut ByteWriter, records: &[Record], channels: usize) {
    let unit_ticks = unit_ticks(records);
    let SplitRecords { streams, boundaries, gaps } = split(records, channels, unit_ticks);

    let times: Vec<_> = streams.iter().map(|stream| distinct_times(stream)).collect();
    let gaps_of_streams = gaps::assign(&times, &boundaries, gaps);

    out.number(unit_ticks);
    for (stream, gaps) in streams.iter().zip(gaps_of_streams) {
        out.block(&encode_stream(stream, gaps));
    }
}

/// The largest number of ticks that divides every WAIT.
fn unit_ticks(records: &[Record]) -> u32 {
    let mut unit = 0;
    for &record in records {
        if let Record::Wait { ticks } = record {
            unit = greatest_common_divisor(unit, ticks);
        }
    }
    unit.max(1)
}

fn split(records: &[Record], channels: usize, unit_ticks: u32) -> SplitRecords {
    let mut streams = vec![Vec::new(); FIRST_CHANNEL_STREAM + channels];
    let mut boundaries = Vec::new();
    let mut gaps = BTreeSet::new();
    let mut time = 0;
    let mut turn = 0;
    // The stream of the latest record at this time, if there has been one.
    let mut previous_stream = None;

    for &record in records {
        if let Record::Wait { ticks: ticks @ 1.. } = record {
            if previous_stream.is_none() && time > 0 {
                gaps.insert(time);
            }
            time += u64::from(ticks / unit_ticks);
            turn = 0;
            previous_stream = None;
            boundaries.push(time);
            continue;
        }

        let stream = stream_of(record);
        if previous_stream.is_some_and(|previous| previous > stream) {
            turn += 1;
        }
        previous_stream = Some(stream);
        streams[stream].push(PlacedRecord { time, turn, record });
    }
    SplitRecords { streams, boundaries, gaps }
}

fn stream_of(record: Record) -> usize {
    match record {
        Record::Channel { channel, .. } | Record::Vgs { channel, .. } => FIRST_CHANNEL_STREAM + usize::from(channel),
        _ => SONG_STREAM,
    }
}

fn distinct_times(stream: &[PlacedRecord]) -> Vec<u64> {
    let mut times: Vec<_> = stream.iter().map(|placed| placed.time).collect();
    times.dedup();
    times
}

/// The bytes of one stream: its records and its gaps, in order of time.
fn encode_stream(stream: &[PlacedRecord], gaps: BTreeSet<u64>) -> Vec<u8> {
    let mut encoder = StreamEncoder::default();
    let mut gaps = gaps.into_iter().peekable();

    for placed in stream {
        while let Some(gap) = gaps.next_if(|&gap| gap < placed.time) {
            encoder.gap(gap);
        }
        encoder.record(placed);
    }
    for gap in gaps {
        encoder.gap(gap);
    }
    encoder.out.bytes
}

/// Writes a stream's entries, each with its distance in time from the one before.
#[derive(Default)]
struct StreamEncoder {
    out: ByteWriter,
    time: u64,
    turn: u32,
}

impl StreamEncoder {
    fn record(&mut self, placed: &PlacedRecord) {
        self.move_to(placed.time, placed.turn);
        kinds::write_record(&mut self.out, placed.record);
    }

    fn gap(&mut self, time: u64) {
        self.move_to(time, 0);
        self.out.byte(GAP);
    }

    /// Writes when the next entry happens. Its kind and operands come after.
    fn move_to(&mut self, time: u64, turn: u32) {
        self.out.number(time - self.time);
        if time > self.time {
            self.time = time;
            self.turn = 0;
        }

        if turn != self.turn {
            self.out.byte(TURN);
            self.out.number(turn);
            self.turn = turn;
            // The change of turn was an entry itself, so the real one follows it after no time.
            self.out.number(0_u8);
        }
    }
}
