//! What a note sounds like.

use std::ops::Range;
use std::sync::Arc;

use super::curve::{Curve, CurveTarget};
use super::limits;
use super::macros::{Macro, MacroTarget};
use super::mix::GAIN;
use super::parameters::{Field, Parameters};
use super::shaping::{Crush, Flanger, Jump, LowCut, Placement, Playback, Punch, Timing};
use crate::parameters;

/// Layers that sound together.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Instrument {
    pub layers: Vec<Voice>,
    pub playback: Playback,
}

impl Instrument {
    pub fn of_one(layer: Voice) -> Self {
        Self { layers: vec![layer], playback: Playback::default() }
    }

    pub fn check(&self) -> Result<(), String> {
        if !(1..=limits::LAYERS).contains(&self.layers.len()) {
            return Err(format!("it must have 1 to {} layers", limits::LAYERS));
        }
        self.playback.check_loop()?;
        self.layers.iter().try_for_each(Voice::check)
    }
}

/// The one description of how a note sounds, for an instrument and for a sound's layer alike.
///
/// `G` is a [`Generator`], or in a project its name.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Voice<G = Generator> {
    /// The first sounds unless a macro or an effect picks another.
    pub generators: Vec<G>,
    pub tone: Tone,
    pub envelope: Envelope,
    pub filter: Option<Filter>,
    pub filter_envelope: FilterEnvelope,
    pub vibrato: Vibrato,
    /// Indexed by [`MacroTarget`].
    pub macros: [Option<Macro>; MacroTarget::ALL.len()],
    pub timing: Timing,
    /// Indexed by [`CurveTarget`]. The cutoff's and the duty's take the place of the fixed values.
    pub curves: [Option<Curve>; CurveTarget::ALL.len()],
    pub jumps: Vec<Jump>,
    pub punch: Punch,
    pub flanger: Flanger,
    pub crush: Crush,
    pub low_cut: LowCut,
    pub placement: Placement,
}

impl<G> Voice<G> {
    pub fn new(generator: G) -> Self {
        Self {
            generators: vec![generator],
            tone: Tone::default(),
            envelope: Envelope::default(),
            filter: None,
            filter_envelope: FilterEnvelope::default(),
            vibrato: Vibrato::default(),
            macros: Default::default(),
            timing: Timing::default(),
            curves: Default::default(),
            jumps: Vec::new(),
            punch: Punch::default(),
            flanger: Flanger::default(),
            crush: Crush::default(),
            low_cut: LowCut::default(),
            placement: Placement::default(),
        }
    }

    pub fn with_generators<V>(&self, generators: Vec<V>) -> Voice<V> {
        let Self { tone, envelope, filter, filter_envelope, vibrato, timing, punch, flanger, crush, low_cut, .. } =
            *self;
        Voice {
            generators,
            tone,
            envelope,
            filter,
            filter_envelope,
            vibrato,
            timing,
            punch,
            flanger,
            crush,
            low_cut,
            macros: self.macros.clone(),
            curves: self.curves.clone(),
            jumps: self.jumps.clone(),
            placement: self.placement,
        }
    }

    #[inline]
    pub fn macro_for(&self, target: MacroTarget) -> Option<&Macro> {
        self.macros[target as usize].as_ref()
    }

    #[inline]
    pub fn curve_for(&self, target: CurveTarget) -> Option<&Curve> {
        self.curves[target as usize].as_ref()
    }

    /// `seconds` count from the layer's start.
    #[inline]
    pub fn curve_value(&self, target: CurveTarget, seconds: f64) -> Option<f32> {
        self.curve_for(target).map(|curve| curve.value(target, self.timing.repeated(seconds, curve.end_seconds())))
    }

    #[inline]
    pub fn jumped_semitones(&self, seconds: f64) -> f32 {
        let now = |jump: &Jump| if jump.once { seconds as f32 } else { self.timing.repeated(seconds, jump.seconds) };
        self.jumps.iter().filter(|jump| now(jump) >= jump.seconds).map(|jump| jump.semitones).sum()
    }

    /// Whether the duty is ever anything but half.
    #[inline]
    pub fn is_skewed(&self) -> bool {
        self.tone.duty_percent != Tone::DUTY.default
            || self.macro_for(MacroTarget::Duty).is_some()
            || self.curve_for(CurveTarget::Duty).is_some()
    }
}

impl Voice {
    fn check(&self) -> Result<(), String> {
        if !(1..=limits::WAVES_IN_A_LAYER).contains(&self.generators.len()) {
            return Err(format!("a layer must have 1 to {} waves", limits::WAVES_IN_A_LAYER));
        }
        self.generators.iter().try_for_each(Generator::check)?;
        self.tone.check()?;
        self.envelope.check()?;
        self.filter.map_or(Ok(()), Filter::check)?;
        self.filter_envelope.check()?;
        self.vibrato.check()?;
        self.timing.check()?;
        self.punch.check()?;
        self.flanger.check()?;
        self.crush.check()?;
        self.low_cut.check()?;
        self.placement.check()?;
        limits::check("jumps", self.jumps.len(), limits::JUMPS).map_err(|error| error.to_string())?;
        self.jumps.iter().try_for_each(|jump| jump.check())?;
        for target in CurveTarget::ALL {
            self.curve_for(target).map_or(Ok(()), |curve| curve.check(target))?;
        }
        MacroTarget::ALL
            .into_iter()
            .try_for_each(|target| self.macro_for(target).map_or(Ok(()), |steps| steps.check(target)))
    }
}

/// What makes a voice's raw signal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Generator {
    Table(Table),
    Noise,
    Sample(Arc<Sample>),
}

/// One cycle of a periodic wave.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Table {
    Triangle,
    Saw,
    Square,
    Sine,
    /// Noise that repeats after 93 values.
    Metallic,
    /// Each value is held for its step.
    Drawn(Arc<[i8]>),
}

impl Generator {
    pub fn check(&self) -> Result<(), String> {
        match self {
            Self::Table(Table::Drawn(steps)) if !limits::WAVE_STEPS.contains(&steps.len()) => {
                let (fewest, most) = limits::WAVE_STEPS.into_inner();
                Err(format!("a wave has {fewest} to {most} steps, not {}", steps.len()))
            }
            Self::Sample(sample) => sample.check(),
            _ => Ok(()),
        }
    }
}

/// A mono recording.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Sample {
    pub frames: Arc<[i16]>,
    pub rate_hz: u32,
    /// The key at which it plays as recorded.
    pub root_key: u8,
    pub loop_frames: Option<Range<u32>>,
}

impl Sample {
    fn check(&self) -> Result<(), String> {
        if !limits::RECORDING_RATES.contains(&self.rate_hz) {
            let (lowest, highest) = limits::RECORDING_RATES.into_inner();
            return Err(format!("a sample's rate is {lowest} to {highest} Hz, not {}", self.rate_hz));
        }
        if !limits::KEYS.contains(&self.root_key) {
            return Err("a sample's root is a note from C-0 to B-8".into());
        }
        let length = self.frames.len();
        match &self.loop_frames {
            Some(frames) if frames.is_empty() || frames.end as usize > length => {
                Err(format!("the loop {} to {} is not inside the sample's {length} frames", frames.start, frames.end))
            }
            _ => Ok(()),
        }
    }
}

parameters! {
    Tone {
        gain_db, GAIN = ("gain", GAIN.unit, GAIN.default, GAIN.min, GAIN.max);
        /// How much of its cycle a square is high, or a triangle rises.
        duty_percent, DUTY = ("duty", "%", 50.0, 1.0, 99.0);
        transpose_semitones, TRANSPOSE = ("transpose", "st", 0.0, -60.0, 60.0);
    }
}

parameters! {
    /// Straight segments. The release starts from the current level.
    Envelope {
        attack_seconds, ATTACK = ("attack", "s", 0.0, 0.0, 60.0);
        decay_seconds, DECAY = ("decay", "s", 0.0, 0.0, 60.0);
        sustain, SUSTAIN = ("sustain", "", 1.0, 0.0, 1.0);
        release_seconds, RELEASE = ("release", "s", 0.01, 0.0, 60.0);
    }
}

parameters! {
    /// Moves the cutoff by `depth` at its peak.
    FilterEnvelope {
        depth_semitones, DEPTH = ("depth", "st", 0.0, -96.0, 96.0);
        attack_seconds, ATTACK = ("attack", "s", 0.0, 0.0, 60.0);
        decay_seconds, DECAY = ("decay", "s", 0.2, 0.0, 60.0);
        sustain, SUSTAIN = ("sustain", "", 0.0, 0.0, 1.0);
        release_seconds, RELEASE = ("release", "s", 0.2, 0.0, 60.0);
    }
}

parameters! {
    Vibrato {
        /// Below zero it starts downwards.
        depth_cents, DEPTH = ("depth", "cents", 0.0, -1_200.0, 1_200.0);
        rate_hz, RATE = ("rate", "Hz", 6.0, 0.1, 100.0);
        delay_seconds, DELAY = ("delay", "s", 0.0, 0.0, 10.0);
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum FilterMode {
    #[default]
    LowPass,
    HighPass,
    BandPass,
}

impl FilterMode {
    /// In the order of their numbers in a bank.
    pub const ALL: [Self; 3] = [Self::LowPass, Self::HighPass, Self::BandPass];
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Filter {
    pub mode: FilterMode,
    pub cutoff_hz: f32,
    /// No effect with one pole.
    pub resonance: f32,
    /// 6 dB an octave, not 12.
    pub one_pole: bool,
}

impl Filter {
    pub const CUTOFF: Field = Field::new("cutoff", "Hz", 2_000.0, 10.0, 24_000.0);
    pub const RESONANCE: Field = Field::new("resonance", "", 0.0, 0.0, 1.0);
    /// From a flat response to a Q of 16 at full resonance: a peak of 24 dB.
    pub const OCTAVES_OF_Q: f32 = 4.5;

    /// The resonance that gives this Q. It is out of range for a Q that the filter cannot have.
    pub fn resonance_for_q(q: f32) -> f32 {
        libm::log2f(std::f32::consts::SQRT_2 * q) / Self::OCTAVES_OF_Q
    }
}

impl Default for Filter {
    fn default() -> Self {
        Self { mode: FilterMode::LowPass, cutoff_hz: Self::CUTOFF.default, resonance: 0.0, one_pole: false }
    }
}

impl Parameters for Filter {
    const FIELDS: &[Field] = &[Self::CUTOFF, Self::RESONANCE];

    fn values(&mut self) -> impl IntoIterator<Item = &mut f32> + AsMut<[&mut f32]> {
        [&mut self.cutoff_hz, &mut self.resonance]
    }
}
