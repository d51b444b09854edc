use keyon_bank as bank;
use keyon_bank::{Curve, CurveTarget, Field, Point, Voice, units};

use super::{Name, Project};

/// What an instrument becomes in a MIDI file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MidiPatch {
    /// From 1, as General MIDI lists them.
    Program(usize),
    /// This key of the drum channel, whatever the note.
    Drum(usize),
}

impl MidiPatch {
    pub const PROGRAM: Field = Field::new("midi_program", "", 81.0, 1.0, 128.0);
    pub const DRUM: Field = Field::new("midi_drum", "", 36.0, 0.0, 127.0);
}

#[derive(Clone, Debug, PartialEq)]
pub struct Instrument {
    /// Plays this sound. Of the rest, only the gain, the transposition and the gate then count.
    pub sound: Option<Name>,
    /// It has neither curves nor any of what else only a sound's layer has.
    pub voice: Voice<Name>,
    /// How much of the time until the next note a note is held.
    pub gate_percent: f32,
    /// The time in which the pitch falls by a semitone, or 0 for a steady one.
    pub pitch_down_seconds: f32,
    pub midi: Option<MidiPatch>,
}

impl Default for Instrument {
    fn default() -> Self {
        Self::of(Voice::new(Name::from_any("square")))
    }
}

impl Instrument {
    pub const GATE: Field = Field::new("gate", "%", 100.0, 1.0, 100.0);
    pub const PITCH_DOWN: Field = Field::new("pitch_down", "s", 0.0, 0.0, 60.0);

    pub fn of(voice: Voice<Name>) -> Self {
        Self { sound: None, voice, gate_percent: Self::GATE.default, pitch_down_seconds: 0.0, midi: None }
    }

    /// The `wave` module falls smoothly, where the console goes in steps.
    fn pitch_fall(&self) -> Option<Curve> {
        let (start_hz, seconds) =
            (CurveTarget::Pitch.field().default, Point::TIME.clamp(84.0 * self.pitch_down_seconds));
        let end_hz = || start_hz * units::key_hz(69.0 - f64::from(seconds / self.pitch_down_seconds)) as f32 / 440.0;
        (seconds > 0.0).then(|| Curve::through([[0.0, start_hz], [seconds, end_hz()]]))
    }

    /// With its waves looked up in `project`, which is valid and so has them.
    pub fn resolve(&self, project: &Project) -> bank::Instrument {
        if let Some(sound) = self.sound.as_ref().and_then(|name| project.sounds.get(name)) {
            let mut played = sound.instrument(project);
            played.playback.gain_db += self.voice.tone.gain_db;
            played
                .layers
                .iter_mut()
                .for_each(|layer| layer.tone.transpose_semitones = self.voice.tone.transpose_semitones);
            return played;
        }
        let generators = self.voice.generators.iter().filter_map(|name| project.wave(name)).collect();
        let mut voice = self.voice.with_generators(generators);
        voice.curves[CurveTarget::Pitch as usize] = self.pitch_fall();
        bank::Instrument::of_one(voice)
    }
}
