//! The V container of VGS-Zero. A record is one byte of opcode and channel, and an operand of up to four.

use keyon_bank::vgs::{self, Operation};
use keyon_bank::{Pass, Record, Song};

use super::opcode::{END, JUMP, KEY_ON, OperationCode, RawRecord, WAIT};
use super::{jumps, seconds_at_record};
use crate::format::vgs::error::VgsError;

pub const SIGNATURE: &[u8] = b"VGSBGM-V";
/// The header has the signature, the song's length and its loop's start.
const HEADER_BYTES: usize = 16;
const MOST_BYTES: usize = 1 << 20;

/// V has these three opcodes in place of `WAIT`.
const WAIT_8_BITS: u8 = 0xB;
const WAIT_16_BITS: u8 = 0xC;
const WAIT_32_BITS: u8 = 0xD;

fn operand_bytes(opcode: u8) -> usize {
    match opcode {
        WAIT_8_BITS => 1,
        WAIT_16_BITS => 2,
        WAIT_32_BITS | JUMP => 4,
        _ => OperationCode::of_opcode(opcode).map_or(0, |code| code.v_operand_bytes),
    }
}

pub fn read(file: &[u8]) -> Result<Vec<Record>, VgsError> {
    let body = file.get(HEADER_BYTES..).unwrap_or_default();
    if body.is_empty() {
        return Err(VgsError::NoRecords);
    }

    let mut records = Vec::new();
    let mut record_offsets = Vec::new();
    let mut furthest_target = 0;
    let mut offset = 0;
    while offset < body.len() {
        let (raw, size) = read_record(&body[offset..]).ok_or(VgsError::RecordCutShort { record: records.len() })?;
        let record = raw.to_record(&records)?;
        records.push(record);
        record_offsets.push(offset as u32);
        offset += size;

        if let Record::Jump { target } = record {
            furthest_target = furthest_target.max(target as usize);
        }
        // What follows an end that nothing can jump past may be padding.
        if matches!(record, Record::End | Record::Jump { .. }) && furthest_target < offset {
            break;
        }
    }
    jumps::resolve(records, |_, target| record_offsets.binary_search(&target).ok())
}

/// Reads the record at the start of `bytes`, and gives its size too.
fn read_record(bytes: &[u8]) -> Option<(RawRecord, usize)> {
    let (&first, rest) = bytes.split_first()?;
    let stored_opcode = first >> 4;
    let channel = first & 0xF;
    let operand = rest.get(..operand_bytes(stored_opcode))?;

    let opcode = match stored_opcode {
        WAIT_8_BITS | WAIT_16_BITS | WAIT_32_BITS => WAIT,
        WAIT => END,
        other => other,
    };
    let value = if opcode == KEY_ON {
        vgs::key_on_value(operand[0], operand[1])
    } else {
        let mut little_endian = [0; 4];
        little_endian[..operand.len()].copy_from_slice(operand);
        u32::from_le_bytes(little_endian)
    };
    Some((RawRecord { opcode, channel, value }, 1 + operand.len()))
}

pub fn write(song: &Song) -> Result<Vec<u8>, VgsError> {
    // The end of the file is the end of the song.
    let records = song.records.strip_suffix(&[Record::End]).unwrap_or(&song.records);

    let mut body = Vec::new();
    let mut record_offsets = Vec::new();
    for (index, &record) in records.iter().enumerate() {
        let raw = RawRecord::from_record(record);
        check_operand(raw, || seconds_at_record(records, index))?;
        record_offsets.push(body.len());
        write_record(&mut body, raw);
        if HEADER_BYTES + body.len() > MOST_BYTES {
            return Err(VgsError::TooLongForV { seconds: seconds_at_record(records, index) });
        }
    }

    // A jump states the offset of its label, which is known only now.
    for (record, &offset) in records.iter().zip(&record_offsets) {
        if let Record::Jump { target } = *record {
            let operand = (record_offsets[target as usize] as u32).to_le_bytes();
            body[offset + 1..][..operand.len()].copy_from_slice(&operand);
        }
    }

    let frames = Pass::new(song).frames(song, vgs::RATE_HZ);
    let length = (frames.length as u32).to_le_bytes();
    let loop_start = (frames.loop_start.unwrap_or(0) as u32).to_le_bytes();
    Ok([SIGNATURE, &length, &loop_start, &body].concat())
}

/// Refuses a value that is too large for its operand. `seconds` finds the record's time for the message.
fn check_operand(raw: RawRecord, seconds: impl FnOnce() -> f64) -> Result<(), VgsError> {
    let Some(code) = OperationCode::of_opcode(raw.opcode) else { return Ok(()) };
    let limit = (1 << (8 * code.v_operand_bytes)) - 1;
    // The console itself uses only a volume's low byte.
    if raw.value <= limit || code.operation == Operation::Volume {
        return Ok(());
    }
    let RawRecord { channel, value, .. } = raw;
    Err(VgsError::ValueTooLargeForV { seconds: seconds(), channel, setting: code.name, value, limit })
}

fn write_record(body: &mut Vec<u8>, raw: RawRecord) {
    let opcode = match raw.opcode {
        WAIT if raw.value <= u32::from(u8::MAX) => WAIT_8_BITS,
        WAIT if raw.value <= u32::from(u16::MAX) => WAIT_16_BITS,
        WAIT => WAIT_32_BITS,
        other => other,
    };
    body.push(opcode << 4 | raw.channel);

    if opcode == KEY_ON {
        let tone = vgs::tone_of(raw.value);
        let key = vgs::key_of(raw.value);
        body.extend([tone, key]);
    } else {
        body.extend(&raw.value.to_le_bytes()[..operand_bytes(opcode)]);
    }
}
