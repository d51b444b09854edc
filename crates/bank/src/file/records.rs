//! Records as one stream for the song and one for each channel, where repeats lie close together for deflate.
//!
//! WAITs become time differences. Reading sorts by time, then turn, then stream; the writer starts a new
//! turn wherever that would not give back the original order.

use std::collections::BTreeSet;

use super::bytes::{Reader, Writer, malformed};
use super::{gaps, unknown};
use crate::Error;
use crate::limits;
use crate::record::{Action, Record, Setting};
use crate::vgs::Operation;

const SONG_STREAM: usize = 0;

/// In any stream: what follows at this time belongs to the given turn.
const TURN: u8 = 0;
/// In any stream: a WAIT ends at this time, even if no record is there.
const GAP: u8 = 1;
const EMPTY_WAIT: u8 = 2;
const CLOCK: u8 = 3;
const BAR: u8 = 4;
const LABEL: u8 = 5;
const JUMP: u8 = 6;
const END: u8 = 7;
const CUE: u8 = 8;
const KEY_ON: u8 = 32;
const KEY_OFF: u8 = 33;
const CUT: u8 = 34;
const RETRIGGER: u8 = 35;
const BEND: u8 = 36;
const FIRST_VGS_OPERATION: u8 = 48;
const FIRST_SETTING: u8 = 64;

#[derive(Default)]
struct Stream {
    out: Writer,
    time: u64,
    turn: u32,
}

impl Stream {
    /// Writes when the next entry happens; its kind and operands come after.
    fn at(&mut self, time: u64, turn: u32) -> &mut Writer {
        if time > self.time {
            self.turn = 0;
        }
        self.out.number(time - self.time);
        if turn != self.turn {
            self.out.byte(TURN);
            self.out.number(turn);
            self.out.number(0_u8);
        }
        (self.time, self.turn) = (time, turn);
        &mut self.out
    }
}

pub fn write(out: &mut Writer, records: &[Record], channels: usize) {
    let waits = records.iter().map(|record| if let Record::Wait { ticks } = record { *ticks } else { 0 });
    let unit_ticks = waits.fold(0, greatest_common_divisor).max(1);
    let (mut entries, mut boundaries, mut gaps) = (vec![Vec::new(); 1 + channels], Vec::new(), BTreeSet::new());
    let (mut time, mut turn, mut last_stream) = (0, 0, None);
    for &record in records {
        let stream = match record {
            Record::Wait { ticks: ticks @ 1.. } => {
                gaps.extend((last_stream.is_none() && time > 0).then_some(time));
                (time, turn, last_stream) = (time + u64::from(ticks / unit_ticks), 0, None);
                boundaries.push(time);
                continue;
            }
            Record::Channel { channel, .. } | Record::Vgs { channel, .. } => 1 + usize::from(channel),
            _ => SONG_STREAM,
        };
        turn += u32::from(last_stream > Some(stream));
        last_stream = Some(stream);
        entries[stream].push((time, turn, record));
    }
    let mut times: Vec<Vec<_>> = entries.iter().map(|stream| stream.iter().map(|entry| entry.0).collect()).collect();
    times.iter_mut().for_each(Vec::dedup);
    out.number(unit_ticks);
    for (entries, mut marks) in entries.into_iter().zip(gaps::assign(&times, &boundaries, gaps)) {
        let mut stream = Stream::default();
        for (time, turn, record) in entries {
            marks.extract_if(..time, |_| true).for_each(|gap| stream.at(gap, 0).byte(GAP));
            write_record(stream.at(time, turn), record);
        }
        marks.into_iter().for_each(|gap| stream.at(gap, 0).byte(GAP));
        out.block(&stream.out.bytes);
    }
}

fn greatest_common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

fn write_record(out: &mut Writer, record: Record) {
    let mut with_number = |kind, number: u32| {
        out.byte(kind);
        out.number(number);
    };
    match record {
        Record::Wait { .. } => out.byte(EMPTY_WAIT),
        Record::Clock { milli_bpm } => with_number(CLOCK, milli_bpm),
        Record::Bar { beats } => out.bytes.extend([BAR, beats]),
        Record::Label => out.byte(LABEL),
        Record::Jump { target } => with_number(JUMP, target),
        Record::Cue { name } => with_number(CUE, name.into()),
        Record::End => out.byte(END),
        Record::Vgs { operation, value, .. } => with_number(FIRST_VGS_OPERATION + operation as u8, value),
        Record::Channel { action, .. } => match action {
            Action::KeyOn { key } => out.bytes.extend([KEY_ON, key]),
            Action::KeyOff => out.byte(KEY_OFF),
            Action::Cut => out.byte(CUT),
            Action::Retrigger => out.byte(RETRIGGER),
            Action::Bend { semitones, speed } => out.bytes.extend([BEND, semitones as u8, speed]),
            Action::Set { setting, value } => with_number(FIRST_SETTING + setting as u8, (value as u16).into()),
        },
    }
}

pub fn read(chunk: &mut Reader, channels: usize, most: usize) -> Result<Vec<Record>, Error> {
    let unit_ticks: u32 = chunk.number()?;
    let mut entries = Vec::new();
    for stream in 0..=channels {
        let mut input = chunk.block()?;
        let (mut time, mut turn) = (0_u64, 0_u32);
        while !input.is_empty() {
            let elapsed: u64 = input.number()?;
            if elapsed > 0 {
                (time, turn) = (time.saturating_add(elapsed), 0);
            }
            match input.byte()? {
                TURN => turn = input.number()?,
                GAP => entries.push((time, turn, None)),
                kind => entries.push((time, turn, Some(read_record(&mut input, kind, stream)?))),
            }
            if entries.len() > most {
                return Err(Error::BadBank(format!("it has more than the limit of {} records", limits::RECORDS)));
            }
        }
    }
    let order = crate::order::ascending(entries.iter().map(|&(time, turn, _)| (time, turn)));

    let mut records = Vec::with_capacity(entries.len());
    let mut now = 0;
    for (time, _, record) in order.map(|index| entries[index]) {
        if time > now {
            let ticks = (time - now).saturating_mul(unit_ticks.into());
            records.push(Record::Wait { ticks: ticks.try_into().map_err(|_| malformed("a WAIT is too long"))? });
            now = time;
        }
        records.extend(record);
    }
    Ok(records)
}

fn read_record(input: &mut Reader, kind: u8, stream: usize) -> Result<Record, Error> {
    let unknown_kind = || unknown("record kind", kind);
    let Some(channel) = stream.checked_sub(1) else {
        return Ok(match kind {
            EMPTY_WAIT => Record::Wait { ticks: 0 },
            CLOCK => Record::Clock { milli_bpm: input.number()? },
            BAR => Record::Bar { beats: input.byte()? },
            LABEL => Record::Label,
            JUMP => Record::Jump { target: input.number()? },
            END => Record::End,
            CUE => Record::Cue { name: input.number()? },
            _ => return Err(unknown_kind()),
        });
    };
    if let Some(&operation) =
        kind.checked_sub(FIRST_VGS_OPERATION).and_then(|index| Operation::ALL.get(usize::from(index)))
    {
        return Ok(Record::Vgs { channel: channel as u8, operation, value: input.number()? });
    }
    let action = match kind {
        KEY_ON => Action::KeyOn { key: input.byte()? },
        KEY_OFF => Action::KeyOff,
        CUT => Action::Cut,
        RETRIGGER => Action::Retrigger,
        BEND => Action::Bend { semitones: input.byte()? as i8, speed: input.byte()? },
        _ => {
            let setting = kind.checked_sub(FIRST_SETTING).and_then(|index| Setting::ALL.get(usize::from(index)));
            Action::Set { setting: *setting.ok_or_else(unknown_kind)?, value: input.number::<u16>()? as i16 }
        }
    };
    Ok(Record::Channel { channel: channel as u8, action })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::noise::hash;

    fn any_record(seed: u32) -> Record {
        let [kind, channel, low, high] = hash(seed).to_le_bytes();
        let on_channel = |action| Record::Channel { channel: channel % 3, action };
        match kind % 12 {
            0..=2 => Record::Wait { ticks: [0, 6, 6, 18, u32::MAX - 3][usize::from(low % 5)] },
            3 => Record::Clock { milli_bpm: hash(!seed) },
            4 => Record::Label,
            5 => Record::Jump { target: low.into() },
            6 => Record::Bar { beats: low },
            7 => on_channel(Action::KeyOn { key: low }),
            8 => on_channel([Action::KeyOff, Action::Cut, Action::Retrigger][usize::from(low % 3)]),
            9 => on_channel(Action::Bend { semitones: low as i8, speed: high }),
            10 => Record::Vgs {
                channel: channel % 3,
                operation: Operation::ALL[usize::from(low % 7)],
                value: hash(!seed),
            },
            _ => {
                let setting = Setting::ALL[usize::from(high) % Setting::ALL.len()];
                on_channel(Action::Set { setting, value: i16::from(low) - 99 })
            }
        }
    }

    #[test]
    fn any_list_comes_back_in_its_exact_order() {
        for list in 0..300 {
            let mut records: Vec<_> = (0..60).map(|index| any_record(list * 60 + index)).collect();
            records.push(Record::End);
            let mut out = Writer::default();
            write(&mut out, &records, 3);
            assert_eq!(read(&mut Reader::new(&out.bytes), 3, 100).unwrap(), records);
        }
    }

    #[test]
    fn an_unknown_record_is_refused_by_number() {
        let error = read(&mut Reader::new(&[1, 2, 0, 29]), 0, 100).unwrap_err();
        assert!(error.to_string().contains("record kind 29"));
    }
}
