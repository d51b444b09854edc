use keyon_bank as bank;
use keyon_bank::{
    Curve, CurveTarget, Envelope, Field, Filter, FilterEnvelope, Layer, Macro, MacroTarget, Point, Tone, Vibrato, Wave,
    units,
};

use super::{Name, Project};

/// What an instrument becomes in a MIDI file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MidiVoice {
    /// From 1, as General MIDI lists them.
    Program(usize),
    /// This key of the drum channel, whatever the note.
    Drum(usize),
}

impl MidiVoice {
    pub const PROGRAM: Field = Field::new("midi_program", "", 81.0, 1.0, 128.0);
    pub const DRUM: Field = Field::new("midi_drum", "", 36.0, 0.0, 127.0);
}

#[derive(Clone, Debug, PartialEq)]
pub struct Instrument {
    /// Plays this sound. Of the rest, only the gain, the transposition and the gate then count.
    pub sound: Option<Name>,
    /// Never empty. The first sounds unless the wave macro or `Vxx` picks another.
    pub waves: Vec<Name>,
    pub tone: Tone,
    /// How much of the time until the next note a note is held.
    pub gate_percent: f32,
    /// The time in which the pitch falls by a semitone, or 0 for a steady one.
    pub pitch_down_seconds: f32,
    pub midi: Option<MidiVoice>,
    pub envelope: Envelope,
    pub filter: Option<Filter>,
    pub filter_envelope: FilterEnvelope,
    pub vibrato: Vibrato,
    /// Indexed by [`MacroTarget`].
    pub macros: [Option<Macro>; MacroTarget::ALL.len()],
}

impl Default for Instrument {
    fn default() -> Self {
        Self {
            sound: None,
            waves: vec![Name::from_any("square")],
            tone: Tone::default(),
            gate_percent: Self::GATE.default,
            pitch_down_seconds: 0.0,
            midi: None,
            envelope: Envelope::default(),
            filter: None,
            filter_envelope: FilterEnvelope::default(),
            vibrato: Vibrato::default(),
            macros: Default::default(),
        }
    }
}

impl Instrument {
    pub const GATE: Field = Field::new("gate", "%", 100.0, 1.0, 100.0);
    pub const PITCH_DOWN: Field = Field::new("pitch_down", "s", 0.0, 0.0, 60.0);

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
            played.playback.gain_db += self.tone.gain_db;
            played.layers.iter_mut().for_each(|layer| layer.tone.transpose_semitones = self.tone.transpose_semitones);
            return played;
        }
        bank::Instrument::of_one(Layer {
            waves: self.waves.iter().filter_map(|name| project.wave(name)).collect(),
            tone: self.tone,
            envelope: self.envelope,
            filter: self.filter,
            filter_envelope: self.filter_envelope,
            vibrato: self.vibrato,
            macros: self.macros.clone(),
            curves: [self.pitch_fall(), None, None, None],
            ..Layer::new(Wave::Square)
        })
    }
}
