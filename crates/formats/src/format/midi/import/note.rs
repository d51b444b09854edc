//! A note of a MIDI file, from its note-on to its end.

use keyon_project::MidiPatch;

/// A note with no length would never sound.
pub const SHORTEST_NOTE_SECONDS: f64 = 0.002;

/// One of a file's channels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ChannelAddress {
    pub port: u8,
    pub number: u8,
}

/// A whole note.
pub struct PlayedNote {
    pub track: usize,
    pub channel: ChannelAddress,
    pub key: u8,
    pub velocity: u8,
    pub patch: MidiPatch,
    pub start_seconds: f64,
    pub end_seconds: f64,
}

impl PlayedNote {
    /// The note's end, made late enough for it to sound.
    pub fn audible_end_seconds(&self) -> f64 {
        self.end_seconds.max(self.start_seconds + SHORTEST_NOTE_SECONDS)
    }
}
