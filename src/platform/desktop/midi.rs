//! Notes from MIDI keyboards.

use std::sync::mpsc::Sender;

use keyon_bank::FULL_VOLUME;
use midir::{MidiInput, MidiInputConnection};

use keyon_project::Key;

const CLIENT_NAME: &str = "Keyon";
const NOTE_OFF: u8 = 0x80;
const NOTE_ON: u8 = 0x90;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MidiNote {
    /// The velocity is the volume: both go to 7F.
    Down {
        key: Key,
        volume: u8,
    },
    Up {
        key: Key,
    },
}

impl MidiNote {
    /// On any MIDI channel. Other messages, and keys outside Keyon's range, give nothing.
    pub fn parse(message: &[u8]) -> Option<Self> {
        let &[status, key, velocity] = message else { return None };
        let key = Key::from_midi(key.into())?;
        match (status & 0xF0, velocity) {
            (NOTE_OFF, _) | (NOTE_ON, 0) => Some(Self::Up { key }),
            (NOTE_ON, _) => Some(Self::Down { key, volume: velocity.min(FULL_VOLUME) }),
            _ => None,
        }
    }
}

pub fn port_names() -> Result<Vec<String>, String> {
    let input = MidiInput::new(CLIENT_NAME).map_err(|error| error.to_string())?;
    Ok(input.ports().iter().filter_map(|port| input.port_name(port).ok()).collect())
}

/// Notes arrive for as long as the connection lives; `wake` is called after each.
pub fn connect(
    name: &str,
    notes: Sender<MidiNote>,
    wake: impl Fn() + Send + 'static,
) -> Result<MidiInputConnection<()>, String> {
    let input = MidiInput::new(CLIENT_NAME).map_err(|error| error.to_string())?;
    let port = input.ports().into_iter().find(|port| input.port_name(port).is_ok_and(|other| other == name));
    let port = port.ok_or_else(|| format!("{name} is not plugged in"))?;
    let receive = move |_, message: &[u8], (): &mut ()| {
        if MidiNote::parse(message).is_some_and(|note| notes.send(note).is_ok()) {
            wake();
        }
    };
    input.connect(&port, CLIENT_NAME, receive, ()).map_err(|error| error.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn midi_notes_carry_their_velocity_on_any_channel() {
        let key = Key::from_midi(60).unwrap();
        assert_eq!(MidiNote::parse(&[0x93, 60, 0x30]), Some(MidiNote::Down { key, volume: 0x30 }));
        assert_eq!(
            [[0x90, 60, 0], [0x8F, 60, 64]].map(|message| MidiNote::parse(&message)),
            [Some(MidiNote::Up { key }); 2]
        );
        assert_eq!([&[0xB0, 60, 1][..], &[0x90, 5, 99], &[0xF8]].map(MidiNote::parse), [None; 3]);
    }
}
