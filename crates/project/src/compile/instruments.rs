//! Compiles instruments and sounds, which is mostly to look up their waves by name.
//!
//! The project is valid, and so has every wave that is named.

use keyon_bank::{self as bank, Curve, CurveTarget, MacroTarget, Point, Voice, units};

use crate::fm::plays_fm;
use crate::instrument::Instrument;
use crate::name::Name;
use crate::project::Project;
use crate::sound::Sound;

/// How far a pitch-down falls: from the console's highest key to its lowest.
const PITCH_DOWN_SEMITONES: f32 = 84.0;
const A4_KEY: f64 = 69.0;
const A4_HZ: f32 = 440.0;

impl Sound {
    /// This sound as a bank holds it.
    pub fn resolve(&self, name: &str, project: &Project) -> bank::Sound {
        bank::Sound {
            name: name.to_owned(),
            instrument: self.instrument(project),
            variation: self.variation,
            group: self.group.as_ref().map_or(bank::DEFAULT_GROUP, Name::as_str).to_owned(),
            rules: self.rules,
        }
    }

    /// The bank's instrument that plays this sound.
    pub fn instrument(&self, project: &Project) -> bank::Instrument {
        let layers = self.layers.iter().map(|layer| resolve_voice(layer, project)).collect();
        bank::Instrument { layers, playback: self.playback }
    }
}

impl Instrument {
    /// Whether a note of it ends by itself, even if it is never released.
    pub fn dies_away(&self, project: &Project) -> bool {
        if let Some(sound) = self.sound.as_ref().and_then(|name| project.sounds.get(name)) {
            return !sound.playback.loops();
        }
        let volume_macro = self.voice.macro_for(MacroTarget::Volume);
        let sample = project.samples.get(&self.voice.generators[0]);
        self.voice.envelope.sustain == 0.0
            || volume_macro.is_some_and(|volume| {
                volume.loop_start.is_none() && volume.release_start.is_none() && volume.steps.last() == Some(&0.0)
            })
            || sample.is_some_and(|sample| sample.loop_frames.is_none())
            || (plays_fm(&self.voice) && self.voice.fm.held_seconds().is_finite())
    }

    /// This instrument as a bank holds it.
    pub fn resolve(&self, project: &Project) -> bank::Instrument {
        if let Some(sound) = self.sound.as_ref().and_then(|name| project.sounds.get(name)) {
            let mut instrument = sound.instrument(project);
            instrument.playback.gain_db += self.voice.tone.gain_db;
            for layer in &mut instrument.layers {
                layer.tone.transpose_semitones = self.voice.tone.transpose_semitones;
            }
            return instrument;
        }

        let mut voice = resolve_voice(&self.voice, project);
        voice.curves[CurveTarget::Pitch as usize] = pitch_down_curve(self.pitch_down_seconds);
        bank::Instrument::of_one(voice)
    }
}

fn resolve_voice(voice: &Voice<Name>, project: &Project) -> Voice {
    let generators = voice.generators.iter().filter_map(|name| project.wave(name)).collect();
    voice.with_generators(generators)
}

/// A pitch-down for the `wave` module, which falls smoothly where the console goes in steps.
fn pitch_down_curve(seconds_per_semitone: f32) -> Option<Curve> {
    let seconds = Point::TIME.clamp(PITCH_DOWN_SEMITONES * seconds_per_semitone);
    if seconds <= 0.0 {
        return None;
    }
    let semitones = f64::from(seconds / seconds_per_semitone);
    let start_hz = CurveTarget::Pitch.field().default;
    let end_hz = start_hz * units::key_hz(A4_KEY - semitones) as f32 / A4_HZ;
    Some(Curve::through([[0.0, start_hz], [seconds, end_hz]]))
}
