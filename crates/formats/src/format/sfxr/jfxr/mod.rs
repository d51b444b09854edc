//! Reads jfxr's JSON, whose values are in seconds, Hz and percent.

mod convert;
mod filters;

use keyon_project::Name;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::error::SfxrError;
use crate::format::Imported;

const VERSION: f64 = 1.0;

/// Whether a JSON object is one of jfxr's sounds.
pub fn is_sound(object: &Map<String, Value>) -> bool {
    object.get("waveform").is_some_and(Value::is_string) || object.get("_locked").is_some_and(Value::is_array)
}

pub fn import(name: &Name, text: &str) -> Result<Imported, SfxrError> {
    let parameters: Parameters =
        serde_json::from_str(text).map_err(|source| SfxrError::OtherJson { program: "jfxr", source })?;
    if parameters.version > VERSION {
        return Err(SfxrError::JfxrVersion { version: parameters.version, supported: VERSION });
    }
    let parameters = parameters.clamped();
    let mut converted = convert::sound(&parameters)?;
    converted.leave_out_keys(parameters.other_keys.keys().filter(|key| !key.starts_with('_')));
    Ok(converted.imported(name))
}

#[derive(Clone, Copy, Default, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Waveform {
    #[default]
    Sine,
    Triangle,
    Sawtooth,
    Square,
    Tangent,
    Whistle,
    Breaker,
    WhiteNoise,
    PinkNoise,
    BrownNoise,
}

impl Waveform {
    fn is_noise(self) -> bool {
        matches!(self, Self::WhiteNoise | Self::PinkNoise | Self::BrownNoise)
    }
}

/// Declares each number with jfxr's default and range.
macro_rules! parameters {
    ($($name:ident = $default:literal in $least:literal..=$most:literal,)+) => {
        /// A sound's values, named as in the file. A sweep is the change over the sound, or over one repetition.
        #[derive(Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        struct Parameters {
            #[serde(rename = "_version")]
            version: f64,
            waveform: Waveform,
            interpolate_noise: bool,
            normalization: bool,
            $($name: f64,)+
            #[serde(flatten)]
            other_keys: Map<String, Value>,
        }

        impl Default for Parameters {
            fn default() -> Self {
                Self {
                    version: VERSION,
                    waveform: Waveform::default(),
                    interpolate_noise: true,
                    normalization: true,
                    $($name: $default,)+
                    other_keys: Map::new(),
                }
            }
        }

        impl Parameters {
            fn clamped(self) -> Self {
                Self { $($name: self.$name.clamp($least, $most),)+ ..self }
            }
        }
    };
}

parameters! {
    sample_rate = 44_100.0 in 44_100.0..=44_100.0,
    attack = 0.0 in 0.0..=5.0,
    sustain = 0.0 in 0.0..=5.0,
    sustain_punch = 0.0 in 0.0..=100.0,
    decay = 0.0 in 0.0..=5.0,
    tremolo_depth = 0.0 in 0.0..=100.0,
    tremolo_frequency = 10.0 in 0.0..=1_000.0,
    frequency = 500.0 in 10.0..=10_000.0,
    frequency_sweep = 0.0 in -10_000.0..=10_000.0,
    frequency_delta_sweep = 0.0 in -10_000.0..=10_000.0,
    repeat_frequency = 0.0 in 0.0..=100.0,
    frequency_jump1_onset = 33.0 in 0.0..=100.0,
    frequency_jump1_amount = 0.0 in -100.0..=100.0,
    frequency_jump2_onset = 66.0 in 0.0..=100.0,
    frequency_jump2_amount = 0.0 in -100.0..=100.0,
    harmonics = 0.0 in 0.0..=5.0,
    harmonics_falloff = 0.5 in 0.0..=1.0,
    vibrato_depth = 0.0 in 0.0..=1_000.0,
    vibrato_frequency = 10.0 in 0.0..=1_000.0,
    square_duty = 50.0 in 0.0..=100.0,
    square_duty_sweep = 0.0 in -100.0..=100.0,
    flanger_offset = 0.0 in 0.0..=50.0,
    flanger_offset_sweep = 0.0 in -50.0..=50.0,
    bit_crush = 16.0 in 1.0..=16.0,
    bit_crush_sweep = 0.0 in -16.0..=16.0,
    low_pass_cutoff = 22_050.0 in 0.0..=22_050.0,
    low_pass_cutoff_sweep = 0.0 in -22_050.0..=22_050.0,
    high_pass_cutoff = 0.0 in 0.0..=22_050.0,
    high_pass_cutoff_sweep = 0.0 in -22_050.0..=22_050.0,
    compression = 1.0 in 0.0..=5.0,
    amplification = 100.0 in 0.0..=500.0,
}

impl Parameters {
    fn seconds(&self) -> f64 {
        self.attack + self.sustain + self.decay
    }

    /// The time after which the pitch and the duty start again, which is the whole sound at most.
    fn repetition_seconds(&self) -> f64 {
        self.seconds().min(1.0 / self.repeat_frequency)
    }

    /// The pitch without its jumps and its vibrato. It may be 0 or less, where the wave stands still.
    fn swept_hz(&self, seconds: f64) -> f64 {
        let share = seconds / self.repetition_seconds();
        self.frequency + share * self.frequency_sweep + share * share * self.frequency_delta_sweep
    }
}
