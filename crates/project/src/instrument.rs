//! An instrument: what the notes of a song are played with.

use keyon_bank::{Field, Voice};

use crate::kit::Kit;
use crate::name::Name;

/// An instrument as it is designed.
#[derive(Clone, Debug, PartialEq)]
pub struct Instrument {
    /// The sound that is played in place of the voice. Only the gain, the transposition and the gate then count.
    pub sound: Option<Name>,
    /// The zones that are played in place of all the rest.
    pub kit: Option<Kit>,
    /// How a note sounds. An instrument's voice has no curves, nor anything else that is for a sound's layers.
    pub voice: Voice<Name>,
    /// How much of the time until the next note a note is held.
    pub gate_percent: f32,
    /// The time in which the pitch falls by a semitone, or 0 for a steady pitch.
    pub pitch_down_seconds: f32,
    pub midi: Option<MidiPatch>,
}

impl Instrument {
    pub const GATE: Field = Field::new("gate", "%", 100.0, 1.0, 100.0);
    pub const PITCH_DOWN: Field = Field::new("pitch_down", "s", 0.0, 0.0, 60.0);

    pub fn of_kit(kit: Kit) -> Self {
        Self { kit: Some(kit), ..Self::default() }
    }

    /// An instrument of this voice, with everything else at its default.
    pub fn of(voice: Voice<Name>) -> Self {
        Self { sound: None, kit: None, voice, gate_percent: Self::GATE.default, pitch_down_seconds: 0.0, midi: None }
    }
}

impl Default for Instrument {
    fn default() -> Self {
        Self::of(Voice::new(Name::from_any("square")))
    }
}

/// What an instrument becomes in a MIDI file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MidiPatch {
    /// A program, counted from 1 as General MIDI lists them.
    Program(usize),
    /// This key of the drum channel, whatever the note.
    Drum(usize),
}

impl MidiPatch {
    pub const PROGRAM: Field = Field::new("midi_program", "", 81.0, 1.0, 128.0);
    pub const DRUM: Field = Field::new("midi_drum", "", 36.0, 0.0, 127.0);
}
