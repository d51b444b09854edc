use keyon_engine::authoring as engine;
use keyon_engine::authoring::{
    Envelope, Field, Filter, FilterEnvelope, Layer, Macro, MacroTarget, Tone, Vibrato, Wave,
};

use super::{Name, Project};

#[derive(Clone, Debug, PartialEq)]
pub struct Instrument {
    /// Plays this sound. Of the rest, only the gain, the transposition and the gate then count.
    pub sound: Option<Name>,
    /// Never empty. The first sounds unless the wave macro or `Vxx` picks another.
    pub waves: Vec<Name>,
    pub tone: Tone,
    /// How much of the time until the next note a note is held.
    pub gate_percent: f32,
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

    /// With its waves looked up in `project`, which is valid and so has them.
    pub fn resolve(&self, project: &Project) -> engine::Instrument {
        if let Some(sound) = self.sound.as_ref().and_then(|name| project.sounds.get(name)) {
            let mut played = sound.instrument(project);
            played.playback.gain_db += self.tone.gain_db;
            played.layers.iter_mut().for_each(|layer| layer.tone.transpose_semitones = self.tone.transpose_semitones);
            return played;
        }
        engine::Instrument::of_one(Layer {
            waves: self.waves.iter().filter_map(|name| project.wave(name)).collect(),
            tone: self.tone,
            envelope: self.envelope,
            filter: self.filter,
            filter_envelope: self.filter_envelope,
            vibrato: self.vibrato,
            macros: self.macros.clone(),
            ..Layer::new(Wave::Square)
        })
    }
}
