//! A note of a MIDI file, from its note-on to its end.

use keyon_project::MidiPatch;

/// A note with no length would never sound.
pub const SHORTEST_NOTE_SECONDS: f64 = 0.002;

/// A whole note, with the state that its MIDI channel had when it began.
pub struct PlayedNote {
    pub track: usize,
    pub channel: u8,
    pub key: u8,
    pub velocity: u8,
    pub patch: MidiPatch,
    pub start_seconds: f64,
    pub end_seconds: f64,
    /// The channel's volume times its expression, from 0 to 1.
    pub channel_volume: f32,
    /// The channel's pan, from -1 to 1.
    pub pan: f32,
}

impl PlayedNote {
    /// The note's end, made late enough for it to sound.
    pub fn audible_end_seconds(&self) -> f64 {
        self.end_seconds.max(self.start_seconds + SHORTEST_NOTE_SECONDS)
    }
}
