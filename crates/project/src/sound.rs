//! A sound effect: layers on a timeline.

use keyon_bank::{
    Curve, CurveTarget, Field, LoopRole, LowCut, Operator, Playback, Rules, Sample, Timing, Variation, Voice, units,
};

use crate::curves::Curves;
use crate::fm::plays_fm;
use crate::name::Name;
use crate::rounding::rounded;

/// The significant digits that a stretched time keeps.
const STRETCHED_DIGITS: usize = 5;

/// The voice of one layer of a sound. It has one wave and a length, and neither macros nor a filter envelope.
pub type SoundLayer = Voice<Name>;

/// A sound effect as it is designed.
#[derive(Clone, Debug, PartialEq)]
pub struct Sound {
    pub playback: Playback,
    pub variation: Variation,
    /// The group that a game turns down or pauses it with, if not the default one.
    pub group: Option<Name>,
    pub rules: Rules,
    pub layers: Vec<SoundLayer>,
}

impl Sound {
    /// The range of a layer's length. Unlike an instrument's voice, a layer always ends by itself.
    pub const LENGTH: Field = Field { default: 0.1, min: 0.001, ..Timing::LENGTH };

    /// A sound of these layers, with no gain, loop, variation, group or rules.
    pub fn of(layers: Vec<SoundLayer>) -> Self {
        Self {
            playback: Playback::default(),
            variation: Variation::default(),
            group: None,
            rules: Rules::default(),
            layers,
        }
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

    /// Makes every time in the sound so many times as long. Its pitches stay.
    pub fn stretch(&mut self, factor: f32) {
        let stretch = |seconds: &mut f32| *seconds = rounded(f64::from(*seconds * factor), STRETCHED_DIGITS);
        stretch(&mut self.playback.loop_start_seconds);
        stretch(&mut self.playback.loop_end_seconds);

        for layer in &mut self.layers {
            stretch(&mut layer.timing.start_seconds);
            stretch(&mut layer.timing.length_seconds);
            stretch(&mut layer.timing.repeat_seconds);
            stretch(&mut layer.envelope.attack_seconds);
            stretch(&mut layer.envelope.hold_seconds);
            stretch(&mut layer.envelope.decay_seconds);
            stretch(&mut layer.envelope.release_seconds);
            stretch(&mut layer.vibrato.delay_seconds);
            stretch(&mut layer.lfo.fade_in_seconds);
            if layer.sync.sweep_semitones != 0.0 {
                stretch(&mut layer.sync.seconds);
            }
            if plays_fm(layer) {
                for operator in layer.fm.operators.iter_mut().filter(|operator| !operator.is_off()) {
                    stretch(&mut operator.attack_seconds);
                    stretch(&mut operator.decay_seconds);
                    stretch(&mut operator.release_seconds);
                    operator.fade_db_per_second = Operator::FADE.clamp(operator.fade_db_per_second / factor);
                }
            }
            if layer.punch.gain_db != 0.0 {
                stretch(&mut layer.punch.seconds);
            }
            if layer.flanger.mix != 0.0 {
                stretch(&mut layer.flanger.seconds);
            }
            for jump in &mut layer.jumps {
                stretch(&mut jump.seconds);
            }
            for point in layer.curves.iter_mut().flatten().flat_map(|curve| &mut curve.points) {
                stretch(&mut point.seconds);
            }
            layer.timing.length_seconds = layer.timing.length_seconds.max(Self::LENGTH.min);
            layer.low_cut.octaves_per_second = LowCut::SWEEP.clamp(layer.low_cut.octaves_per_second / factor);
        }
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
