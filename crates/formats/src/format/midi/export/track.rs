//! A MIDI track that is being written.

use std::collections::HashMap;

use midly::{MetaMessage, MidiMessage, TrackEventKind};

/// The events of a track, in order of time.
#[derive(Default)]
pub struct MidiTrack {
    pub events: Vec<MidiTrackEvent>,
    /// The last value that it sent to each controller.
    sent: HashMap<ControllerAddress, u8>,
}

#[derive(PartialEq, Eq, Hash)]
struct ControllerAddress {
    channel: u8,
    number: u8,
}

/// An event at one of the song's ticks.
pub struct MidiTrackEvent {
    pub tick: u64,
    pub kind: TrackEventKind<'static>,
}

impl MidiTrack {
    pub fn push_meta(&mut self, tick: u64, message: MetaMessage<'static>) {
        self.events.push(MidiTrackEvent { tick, kind: TrackEventKind::Meta(message) });
    }

    /// Sends a controller's value, unless this track sent the same one last.
    pub fn set_controller(&mut self, tick: u64, channel: u8, number: u8, value: u8) {
        if self.sent.insert(ControllerAddress { channel, number }, value) != Some(value) {
            self.push_message(
                tick,
                channel,
                MidiMessage::Controller { controller: number.into(), value: value.into() },
            );
        }
    }

    /// Has a controller's next value sent, whatever this track sent last.
    pub fn forget_controller(&mut self, channel: u8, number: u8) {
        self.sent.remove(&ControllerAddress { channel, number });
    }

    pub fn push_message(&mut self, tick: u64, channel: u8, message: MidiMessage) {
        self.events.push(MidiTrackEvent { tick, kind: TrackEventKind::Midi { channel: channel.into(), message } });
    }
}
