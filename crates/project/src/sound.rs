//! A sound effect: layers on a timeline.

use keyon_bank::{Curve, CurveTarget, Field, LoopRole, Playback, Sample, Timing, Variation, Voice, units};

use crate::curves::Curves;
use crate::name::Name;
use crate::rounding::rounded;

/// The voice of one layer of a sound. It has one wave and a length, and neither macros nor a filter envelope.
pub type SoundLayer = Voice<Name>;

/// A sound effect as it is designed.
#[derive(Clone, Debug, PartialEq)]
pub struct Sound {
    pub playback: Playback,
    pub variation: Variation,
    pub layers: Vec<SoundLayer>,
}

impl Sound {
    /// The range of a layer's length. Unlike an instrument's voice, a layer always ends by itself.
    pub const LENGTH: Field = Field { default: 0.1, min: 0.001, ..Timing::LENGTH };

    /// A sound of these layers, with no gain, loop or variation.
    pub fn of(layers: Vec<SoundLayer>) -> Self {
        Self { playback: Playback::default(), variation: Variation::default(), layers }
    }

    /// A layer of this wave, with everything else at its default.
    pub fn plain_layer(wave: Name) -> SoundLayer {
        let timing = Timing { length_seconds: Self::LENGTH.default, ..Timing::default() };
        Voice { timing, ..Voice::new(wave) }
    }

    /// A layer that plays the whole of a sample as it was recorded.
    pub fn sample_layer(name: Name, sample: &Sample) -> SoundLayer {
        let seconds = sample.frames.len() as f64 / f64::from(sample.rate_hz);
        let root_hz = units::key_hz(sample.root_key.into()) as f32;

        let mut layer = Self::plain_layer(name);
        layer.timing.length_seconds = Self::LENGTH.clamp(rounded(seconds, 4));
        layer.set_curve(CurveTarget::Pitch, Curve::level(root_hz));
        layer
    }

    /// The time until the last layer has died away. A sound that loops is taken to be released at its loop's end.
    pub fn seconds(&self) -> f32 {
        let end_seconds = |layer: &SoundLayer| self.release_starts_seconds(layer) + layer.envelope.release_seconds;
        self.layers.iter().map(end_seconds).fold(self.playback.loop_end_seconds, f32::max)
    }

    /// The time at which a layer is released, if the sound is released at the end of its loop.
    pub fn release_starts_seconds(&self, layer: &SoundLayer) -> f32 {
        let own_seconds = layer.timing.release_starts_seconds();
        let ends_with_loop = self.playback.loops() && self.playback.role_of(layer.timing) != LoopRole::Closing;
        if ends_with_loop { own_seconds.min(self.playback.loop_end_seconds) } else { own_seconds }
    }
}
