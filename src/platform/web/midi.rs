//! MIDI keyboards, through Web MIDI.

use std::sync::mpsc::Sender;

use keyon_session::platform::midi::{MidiInputError, MidiKey, MidiPorts};
use wasm_bindgen::closure::Closure;

use super::host::MidiInputs;

pub struct BrowserMidi(pub MidiInputs);

impl MidiPorts for BrowserMidi {
    fn names(&self) -> Result<Vec<String>, MidiInputError> {
        self.0.names().map_err(|error| MidiInputError::System(String::from(error.message()).into()))
    }

    fn connect(&mut self, name: &str, notes: Sender<MidiKey>) -> Result<(), MidiInputError> {
        let receive = Closure::<dyn Fn(Vec<u8>)>::new(move |message: Vec<u8>| {
            if let Some(key) = MidiKey::parse(&message) {
                _ = notes.send(key);
            }
        });
        self.0.connect(name, receive.into_js_value());
        Ok(())
    }

    fn disconnect(&mut self) {
        self.0.disconnect();
    }
}
