//! Notes from MIDI keyboards.

use std::sync::mpsc::Sender;

use keyon_bank::FULL_VOLUME;
use keyon_project::Key;

use crate::error::Cause;

const STATUS_KIND_BITS: u8 = 0xF0;
const NOTE_OFF: u8 = 0x80;
const NOTE_ON: u8 = 0x90;

/// The system's MIDI inputs.
pub trait MidiPorts {
    fn names(&self) -> Result<Vec<String>, MidiInputError>;

    /// Sends a port's notes to `notes`, until [`Self::disconnect`] or the next call.
    fn connect(&mut self, name: &str, notes: Sender<MidiKey>) -> Result<(), MidiInputError>;

    fn disconnect(&mut self);
}

/// Why there is no MIDI input.
#[derive(Debug, thiserror::Error)]
pub enum MidiInputError {
    #[error("{0} is not plugged in")]
    NotPluggedIn(String),
    #[error(transparent)]
    System(Cause),
}

/// A key of a MIDI keyboard going down or up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MidiKey {
    /// The velocity is the volume: both go to 7F.
    Down {
        key: Key,
        volume: u8,
    },
    Up {
        key: Key,
    },
}

impl MidiKey {
    /// Reads a message on any MIDI channel. Other messages, and keys outside Keyon's range, give nothing.
    pub fn parse(message: &[u8]) -> Option<Self> {
        let &[status, key, velocity] = message else { return None };
        let key = Key::from_midi(key.into())?;
        match (status & STATUS_KIND_BITS, velocity) {
            (NOTE_OFF, _) | (NOTE_ON, 0) => Some(Self::Up { key }),
            (NOTE_ON, _) => Some(Self::Down { key, volume: velocity.min(FULL_VOLUME) }),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn midi_notes_carry_their_velocity_on_any_channel() {
        let key = Key::from_midi(60).unwrap();
        assert_eq!(MidiKey::parse(&[0x93, 60, 0x30]), Some(MidiKey::Down { key, volume: 0x30 }));
        assert_eq!(MidiKey::parse(&[0x90, 60, 0]), Some(MidiKey::Up { key }));
        assert_eq!(MidiKey::parse(&[0x8F, 60, 64]), Some(MidiKey::Up { key }));
    }

    #[test]
    fn controllers_clocks_and_keys_out_of_range_are_not_notes() {
        assert_eq!(MidiKey::parse(&[0xB0, 60, 1]), None);
        assert_eq!(MidiKey::parse(&[0xF8]), None);
        assert_eq!(MidiKey::parse(&[0x90, 5, 99]), None);
    }
}
