//! What one channel does in one row, in real units.

use keyon_project::Name;

/// One row of a channel, as its own tracker plays it. Times within the row are shares of it, from its start.
#[derive(Clone, Debug, Default)]
pub struct ChannelRow {
    pub event: Option<NoteEvent>,
    /// The time of the event, and of the start of the ramps.
    pub delay: f64,
    pub release_after: Option<f64>,
    pub cut_after: Option<f64>,
    /// How many times the note starts in this row, if it is retriggered.
    pub starts: u8,
    /// The volume, from 0 to 1.
    pub volume: Ramp,
    /// The pitch, as a MIDI key with a fraction.
    pub pitch: Ramp,
    /// The pan, from -1 to 1.
    pub pan: Ramp,
    /// The glide that moves the pitch in this row, if that is what moves it.
    pub glide: Option<Glide>,
    pub detune_semitones: f64,
    /// Its depth is in semitones, each way.
    pub vibrato: Option<Oscillation>,
    /// Its depth is the part of the level that it takes away.
    pub tremolo: Option<Oscillation>,
    /// Whether the arpeggio starts afresh in this row.
    pub restarts_arpeggio: bool,
    // These are the values of Keyon's effects of the same names.
    pub arpeggio: u8,
    pub arpeggio_speed: u8,
    pub timbre: u8,
    pub cutoff: u8,
    pub resonance: u8,
    /// What the row has that Keyon cannot do, as remarks for the report.
    pub losses: Vec<&'static str>,
}

/// A value at the start of a row and at its end.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ramp {
    pub start: f64,
    pub end: f64,
}

impl Ramp {
    pub fn steady(value: f64) -> Self {
        Self { start: value, end: value }
    }

    pub fn map(self, change: impl Fn(f64) -> f64) -> Self {
        Self { start: change(self.start), end: change(self.end) }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Glide {
    pub target_key: i32,
    /// It is infinite for a legato note.
    pub semitones_per_second: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Oscillation {
    pub hz: f64,
    pub depth: f64,
}

#[derive(Clone, Debug)]
pub enum NoteEvent {
    Start(NoteStart),
    /// A note that only gives the row's glide its target.
    Legato,
    Release,
    Cut,
}

#[derive(Clone, Debug)]
pub struct NoteStart {
    pub instrument: Name,
    /// The key that is written. It may be out of Keyon's range.
    pub key: i32,
    /// The value of Keyon's sample offset.
    pub offset: u8,
    pub previous: PreviousNote,
    /// The note's highest level at full volume, where a plain wave's is 1.
    pub peak: f64,
    /// How long the note lasts if it is held, and how long after its release. Either may be infinite.
    pub held_seconds: f64,
    pub release_seconds: f64,
}

/// What a new note does to the one before it in its channel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PreviousNote {
    #[default]
    Cut,
    RingsOn,
    Released,
}
