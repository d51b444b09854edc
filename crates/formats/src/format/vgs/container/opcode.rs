//! A record as all containers number it, and its translation to and from the bank's records.

use keyon_bank::vgs::{self, Operation};
use keyon_bank::{Record, limits};

use crate::format::vgs::error::VgsError;

/// The console ends a song at any opcode that it does not know, such as this.
pub const END: u8 = 0;
pub const KEY_ON: u8 = 5;
pub const WAIT: u8 = 7;
pub const JUMP: u8 = 9;
pub const LABEL: u8 = 10;

/// How song files store one of a channel's operations.
#[derive(Clone, Copy)]
pub struct OperationCode {
    pub opcode: u8,
    pub operation: Operation,
    /// The operation's name in messages.
    pub name: &'static str,
    /// The size of the operand in the V container.
    pub v_operand_bytes: usize,
}

const OPERATIONS: [OperationCode; 7] = [
    OperationCode { opcode: 1, operation: Operation::Attack, name: "attack", v_operand_bytes: 2 },
    OperationCode { opcode: 2, operation: Operation::Release, name: "release", v_operand_bytes: 2 },
    OperationCode { opcode: 3, operation: Operation::Volume, name: "volume", v_operand_bytes: 1 },
    OperationCode { opcode: 4, operation: Operation::Master, name: "master volume", v_operand_bytes: 1 },
    OperationCode { opcode: KEY_ON, operation: Operation::KeyOn, name: "note", v_operand_bytes: 2 },
    OperationCode { opcode: 6, operation: Operation::KeyOff, name: "key-off", v_operand_bytes: 0 },
    OperationCode { opcode: 8, operation: Operation::PitchDown, name: "pitch-down", v_operand_bytes: 2 },
];

impl OperationCode {
    pub fn of_opcode(opcode: u8) -> Option<Self> {
        OPERATIONS.into_iter().find(|code| code.opcode == opcode)
    }

    fn of_operation(operation: Operation) -> Self {
        OPERATIONS.into_iter().find(|code| code.operation == operation).expect("the table has every operation")
    }
}

/// The numbers of one record in a song file.
#[derive(Clone, Copy)]
pub struct RawRecord {
    pub opcode: u8,
    pub channel: u8,
    pub value: u32,
}

impl RawRecord {
    pub fn from_record(record: Record) -> Self {
        match record {
            Record::Vgs { channel, operation, value } => {
                let channel = if operation == Operation::Master { 0 } else { channel };
                Self { opcode: OperationCode::of_operation(operation).opcode, channel, value }
            }
            Record::Wait { ticks } => Self { opcode: WAIT, channel: 0, value: ticks },
            Record::Jump { target } => Self { opcode: JUMP, channel: 0, value: target },
            Record::Label => Self { opcode: LABEL, channel: 0, value: 0 },
            // A wait of 0 ends the song.
            _ => Self { opcode: WAIT, channel: 0, value: 0 },
        }
    }

    /// Translates the record that follows those in `earlier`. A jump keeps the target that the file states.
    pub fn to_record(self, earlier: &[Record]) -> Result<Record, VgsError> {
        if earlier.len() >= limits::RECORDS {
            return Err(VgsError::TooManyRecords);
        }
        if let Some(code) = OperationCode::of_opcode(self.opcode) {
            return self.to_operation_record(code.operation, earlier);
        }
        Ok(match self.opcode {
            WAIT if self.value > 0 => Record::Wait { ticks: self.value },
            JUMP => Record::Jump { target: self.value },
            LABEL => Record::Label,
            _ => Record::End,
        })
    }

    fn to_operation_record(self, operation: Operation, earlier: &[Record]) -> Result<Record, VgsError> {
        if operation == Operation::Master {
            // It has no channel, and a bank packs it smallest among the records that it came with.
            let channel = match earlier.last() {
                Some(&Record::Vgs { channel, .. }) => channel,
                _ => 0,
            };
            return Ok(Record::Vgs { channel, operation, value: self.value });
        }

        if self.channel >= vgs::CHANNELS {
            return Err(VgsError::NoSuchChannel { record: earlier.len(), channel: self.channel });
        }
        let value = if operation == Operation::KeyOff { 0 } else { self.value };
        Ok(Record::Vgs { channel: self.channel, operation, value })
    }
}
