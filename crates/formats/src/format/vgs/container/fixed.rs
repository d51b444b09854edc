//! Records of eight bytes: the opcode, the channel, a key-on's tone and key, and any other record's value.

use keyon_bank::{Record, vgs};

use super::jumps;
use super::opcode::{KEY_ON, LABEL, RawRecord};
use crate::format::vgs::error::VgsError;

const RECORD_BYTES: usize = 8;

/// Whether the bytes are whole records with known opcodes.
pub fn is_record_list(bytes: &[u8]) -> bool {
    let has_known_opcodes = bytes.iter().step_by(RECORD_BYTES).all(|opcode| (1..=LABEL).contains(opcode));
    // Tabs and line ends are opcodes too, but text has no zeros.
    bytes.len().is_multiple_of(RECORD_BYTES) && has_known_opcodes && bytes.contains(&0)
}

pub fn read(bytes: &[u8]) -> Result<Vec<Record>, VgsError> {
    let (whole_records, rest) = bytes.as_chunks::<RECORD_BYTES>();
    if !rest.is_empty() {
        return Err(VgsError::RecordCutShort { record: whole_records.len() });
    }

    let mut records = Vec::new();
    for &[opcode, channel, tone, key, value @ ..] in whole_records {
        let value = if opcode == KEY_ON { vgs::key_on_value(tone, key) } else { u32::from_le_bytes(value) };
        let record = RawRecord { opcode, channel, value }.to_record(&records)?;
        records.push(record);
    }
    jumps::resolve(records, destination)
}

/// The console goes on after a jump's target, even if that is no label.
fn destination(records: &[Record], target: u32) -> Option<usize> {
    let index = target as usize;
    match records.get(index)? {
        Record::Label => Some(index),
        _ => Some(index + 1),
    }
}

pub fn write(records: &[Record]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(RECORD_BYTES * records.len());
    for &record in records {
        let RawRecord { opcode, channel, value } = RawRecord::from_record(record);
        if opcode == KEY_ON {
            let tone = vgs::tone_of(value);
            let key = vgs::key_of(value);
            bytes.extend([opcode, channel, tone, key, 0, 0, 0, 0]);
        } else {
            bytes.extend([opcode, channel, 0, 0]);
            bytes.extend(value.to_le_bytes());
        }
    }
    bytes
}
