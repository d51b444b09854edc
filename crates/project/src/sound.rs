//! A sound effect: layers on a timeline.

use keyon_bank as bank;
use keyon_bank::{Curve, CurveTarget, Field, Playback, Timing, Variation, Voice};

use super::{Name, Project};

/// It has one wave and a length, and neither macros nor a filter envelope.
pub type SoundLayer = Voice<Name>;

#[derive(Clone, Debug, PartialEq)]
pub struct Sound {
    pub playback: Playback,
    pub variation: Variation,
    pub layers: Vec<SoundLayer>,
}

impl Sound {
    pub const LENGTH: Field = Field { default: 0.1, min: 0.001, ..Timing::LENGTH };

    pub fn of(layers: Vec<SoundLayer>) -> Self {
        Self { playback: Playback::default(), variation: Variation::default(), layers }
    }

    pub fn plain_layer(wave: Name) -> SoundLayer {
        let timing = Timing { length_seconds: Self::LENGTH.default, ..Timing::default() };
        Voice { timing, ..Voice::new(wave) }
    }

    /// It plays the whole recording as it is.
    pub fn sample_layer(name: Name, sample: &bank::Sample) -> SoundLayer {
        let mut layer = Self::plain_layer(name);
        layer.timing.length_seconds =
            Self::LENGTH.clamp(rounded(sample.frames.len() as f64 / f64::from(sample.rate_hz), 4));
        layer.set_curve(CurveTarget::Pitch, Curve::level(bank::units::key_hz(sample.root_key.into()) as f32));
        layer
    }

    /// With its waves looked up in `project`, which is valid and so has them.
    pub fn instrument(&self, project: &Project) -> bank::Instrument {
        let waves = |layer: &SoundLayer| layer.generators.iter().filter_map(|name| project.wave(name)).collect();
        let layers = self.layers.iter().map(|layer| layer.with_generators(waves(layer))).collect();
        bank::Instrument { layers, playback: self.playback }
    }

    pub fn resolve(&self, name: &str, project: &Project) -> bank::Sound {
        bank::Sound { name: name.to_owned(), instrument: self.instrument(project), variation: self.variation }
    }

    /// Until its last layer has died away, if it is released at the end of its loop.
    pub fn seconds(&self) -> f32 {
        let end = |layer: &SoundLayer| self.release_starts_seconds(layer) + layer.envelope.release_seconds;
        self.layers.iter().map(end).fold(self.playback.loop_end_seconds, f32::max)
    }

    pub fn release_starts_seconds(&self, layer: &SoundLayer) -> f32 {
        let is_cut_short = self.playback.loops() && self.playback.role_of(layer.timing) != bank::LoopRole::Closing;
        let own = layer.timing.release_starts_seconds();
        if is_cut_short { own.min(self.playback.loop_end_seconds) } else { own }
    }
}

/// A property as a curve, whether or not it moves.
pub trait Curves {
    fn curve(&self, target: CurveTarget) -> Curve;

    /// A cutoff brings a filter along. What does not move is kept as a plain value, so each layer has one spelling.
    fn set_curve(&mut self, target: CurveTarget, curve: Curve);

    /// Moves the whole curve as a value of it would go `from` one place `to` another.
    fn shift_curve(&mut self, target: CurveTarget, from: f32, to: f32) {
        let mut curve = self.curve(target);
        for point in &mut curve.points {
            let shifted = if target.is_frequency() { point.value * to / from } else { point.value + to - from };
            point.value = target.field().clamp(if point.value == from { to } else { rounded(shifted.into(), 4) });
        }
        self.set_curve(target, curve);
    }
}

impl Curves for SoundLayer {
    fn curve(&self, target: CurveTarget) -> Curve {
        self.curve_for(target).cloned().unwrap_or_else(|| {
            Curve::level(match target {
                CurveTarget::Cutoff => self.filter.unwrap_or_default().cutoff_hz,
                CurveTarget::Duty => self.tone.duty_percent,
                CurveTarget::Pitch | CurveTarget::Volume => target.field().default,
            })
        })
    }

    fn set_curve(&mut self, target: CurveTarget, curve: Curve) {
        let first = curve.points.first().map_or(target.field().default, |point| point.value);
        let plain = match target {
            CurveTarget::Cutoff => Some(&mut self.filter.get_or_insert_default().cutoff_hz),
            CurveTarget::Duty => Some(&mut self.tone.duty_percent),
            CurveTarget::Pitch | CurveTarget::Volume => None,
        };
        let implied = plain.map_or(target.field().default, |plain| {
            *plain = first;
            first
        });
        self.curves[target as usize] = match curve.points[..] {
            [_] => (first != implied).then(|| Curve::level(first)),
            _ => Some(curve),
        };
    }
}

/// With few enough digits to be read in a project file.
pub fn rounded(value: f64, significant_digits: usize) -> f32 {
    format!("{value:.*e}", significant_digits - 1).parse::<f32>().unwrap_or(value as f32) + 0.0
}
