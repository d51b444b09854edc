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

/// The port that a saved name stands for. Systems put numbers into the names, which change from one day to the next.
pub fn find_port<'a>(ports: &'a [String], saved: &str) -> Option<&'a String> {
    let exact = ports.iter().find(|port| *port == saved);
    exact.or_else(|| ports.iter().find(|port| without_device_number(port) == without_device_number(saved)))
}

/// Drops the client from ALSA's `Keys MIDI 1 24:0`, and the count from Windows' `2- Keys`.
fn without_device_number(name: &str) -> String {
    let is_number = |text: &str| text.parse::<u32>().is_ok();
    let name = name.split_once("- ").filter(|(count, _)| is_number(count)).map_or(name, |(_, rest)| rest);

    if let Some((device, address)) = name.rsplit_once(' ')
        && let Some((client, port)) = address.split_once(':')
        && is_number(client)
    {
        return format!("{device} :{port}");
    }
    name.to_owned()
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
