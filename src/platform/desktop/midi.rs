//! MIDI keyboards, through midir.

use std::sync::mpsc::Sender;

use keyon_session::platform::midi::{MidiInputError, MidiKey, MidiPorts};
use midir::{MidiInput, MidiInputConnection};

use super::terminal;
use super::waker::Waker;

const CLIENT_NAME: &str = "Keyon";

/// The system's MIDI inputs, and the one that is connected.
pub struct MidirPorts {
    connection: Option<MidiInputConnection<()>>,
    waker: Waker,
}

impl MidirPorts {
    pub fn new(waker: Waker) -> Self {
        Self { connection: None, waker }
    }
}

fn open_client() -> Result<MidiInput, MidiInputError> {
    terminal::quiet_alsa();
    MidiInput::new(CLIENT_NAME).map_err(|error| MidiInputError::System(error.into()))
}

impl MidiPorts for MidirPorts {
    fn names(&self) -> Result<Vec<String>, MidiInputError> {
        let client = open_client()?;
        Ok(client.ports().iter().filter_map(|port| client.port_name(port).ok()).collect())
    }

    fn connect(&mut self, name: &str, notes: Sender<MidiKey>) -> Result<(), MidiInputError> {
        let client = open_client()?;
        let port = client.ports().into_iter().find(|port| client.port_name(port).is_ok_and(|other| other == name));
        let port = port.ok_or_else(|| MidiInputError::NotPluggedIn(name.to_owned()))?;

        let waker = self.waker.clone();
        let receive = move |_microseconds, message: &[u8], _: &mut ()| {
            if let Some(key) = MidiKey::parse(message)
                && notes.send(key).is_ok()
            {
                waker.wake();
            }
        };
        // midir's error holds the client, which cannot go to another thread, so only its text is kept.
        let connected = client.connect(&port, CLIENT_NAME, receive, ());
        self.connection = Some(connected.map_err(|error| MidiInputError::System(error.to_string().into()))?);
        Ok(())
    }

    fn disconnect(&mut self) {
        self.connection = None;
    }
}
