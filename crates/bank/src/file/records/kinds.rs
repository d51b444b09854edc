//! The byte that says what an entry of a stream is, and the operands that follow it.

use crate::error::DecodeError;
use crate::file::bytes::{ByteReader, ByteWriter};
use crate::record::{Action, Record, SweepTarget};
use crate::setting::Setting;
use crate::vgs::Operation;

/// Says, in any stream, that what follows at this time belongs to the given turn.
pub const TURN: u8 = 0;
/// Says, in any stream, that a WAIT ends at this time even if no record is there.
pub const GAP: u8 = 1;

// The kinds in the song's stream.
const EMPTY_WAIT: u8 = 2;
const CLOCK: u8 = 3;
const BAR: u8 = 4;
const LABEL: u8 = 5;
const JUMP: u8 = 6;
const END: u8 = 7;
const CUE: u8 = 8;

// The kinds in a channel's stream.
const KEY_ON: u8 = 32;
const KEY_OFF: u8 = 33;
const CUT: u8 = 34;
const RETRIGGER: u8 = 35;
const BEND: u8 = 36;
const FIRST_SWEEP: u8 = 37;
const LAST_SWEEP: u8 = FIRST_SWEEP + SweepTarget::ALL.len() as u8 - 1;
const FIRST_VGS_OPERATION: u8 = 48;
const FIRST_SETTING: u8 = 64;

/// Writes a record's kind and operands. A WAIT comes here only if it has no ticks.
pub fn write_record(out: &mut ByteWriter, record: Record) {
    match record {
        Record::Wait { .. } => out.byte(EMPTY_WAIT),
        Record::Clock { milli_bpm } => write_with_number(out, CLOCK, milli_bpm),
        Record::Bar { beats } => out.raw(&[BAR, beats]),
        Record::Label => out.byte(LABEL),
        Record::Jump { target } => write_with_number(out, JUMP, target),
        Record::Cue { name } => write_with_number(out, CUE, name.into()),
        Record::End => out.byte(END),
        Record::Vgs { operation, value, .. } => write_with_number(out, FIRST_VGS_OPERATION + operation as u8, value),
        Record::Channel { action, .. } => write_action(out, action),
    }
}

fn write_action(out: &mut ByteWriter, action: Action) {
    match action {
        Action::KeyOn { key } => out.raw(&[KEY_ON, key]),
        Action::KeyOff => out.byte(KEY_OFF),
        Action::Cut => out.byte(CUT),
        Action::Retrigger => out.byte(RETRIGGER),
        Action::Bend { semitones, speed } => out.raw(&[BEND, semitones as u8, speed]),
        Action::Sweep { target, value, milliseconds } => {
            write_with_number(out, FIRST_SWEEP + target as u8, (value as u16).into());
            out.number(milliseconds);
        }
        Action::Set { setting, value } => write_with_number(out, FIRST_SETTING + setting as u8, (value as u16).into()),
    }
}

fn write_with_number(out: &mut ByteWriter, kind: u8, number: u32) {
    out.byte(kind);
    out.number(number);
}

/// Reads the operands of a record in the song's stream.
pub fn read_song_record(input: &mut ByteReader, kind: u8) -> Result<Record, DecodeError> {
    let record = match kind {
        EMPTY_WAIT => Record::Wait { ticks: 0 },
        CLOCK => Record::Clock { milli_bpm: input.number()? },
        BAR => Record::Bar { beats: input.byte()? },
        LABEL => Record::Label,
        JUMP => Record::Jump { target: input.number()? },
        END => Record::End,
        CUE => Record::Cue { name: input.number()? },
        _ => return Err(unknown_kind(kind)),
    };
    Ok(record)
}

/// Reads the operands of a record in a channel's stream.
pub fn read_channel_record(input: &mut ByteReader, kind: u8, channel: u8) -> Result<Record, DecodeError> {
    let action = match kind {
        KEY_ON => Action::KeyOn { key: input.byte()? },
        KEY_OFF => Action::KeyOff,
        CUT => Action::Cut,
        RETRIGGER => Action::Retrigger,
        BEND => Action::Bend { semitones: input.byte()? as i8, speed: input.byte()? },
        FIRST_SWEEP..=LAST_SWEEP => Action::Sweep {
            target: SweepTarget::ALL[usize::from(kind - FIRST_SWEEP)],
            value: input.number::<u16>()? as i16,
            milliseconds: input.number()?,
        },
        FIRST_VGS_OPERATION..FIRST_SETTING => {
            let &operation = Operation::ALL.get(usize::from(kind - FIRST_VGS_OPERATION)).ok_or(unknown_kind(kind))?;
            return Ok(Record::Vgs { channel, operation, value: input.number()? });
        }
        FIRST_SETTING.. => {
            let &setting = Setting::ALL.get(usize::from(kind - FIRST_SETTING)).ok_or(unknown_kind(kind))?;
            Action::Set { setting, value: input.number::<u16>()? as i16 }
        }
        _ => return Err(unknown_kind(kind)),
    };
    Ok(Record::Channel { channel, action })
}

fn unknown_kind(kind: u8) -> DecodeError {
    DecodeError::unknown("record kind", kind)
}
