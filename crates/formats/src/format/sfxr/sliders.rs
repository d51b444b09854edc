//! The values that jsfxr, sfxr and rFXGen all store for a sound.

use serde::{Deserialize, Serialize};

use super::error::SfxrError;

/// The number of sliders besides the wave and the volume.
pub const SLIDER_COUNT: usize = 22;
pub const DEFAULT_VOLUME: f64 = 0.5;

/// The program that a sound is from. Each plays the same values a little differently.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum SfxrProgram {
    #[default]
    Jsfxr,
    Sfxr,
    Rfxgen,
}

/// A sound's sliders, named as in jsfxr's JSON.
///
/// Most run from 0 or -1 to 1. They are not clamped, as the programs do not clamp them.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default = "Sliders::jsfxr_defaults")]
pub struct Sliders {
    #[serde(skip)]
    pub program: SfxrProgram,
    /// The wave: 0 for square, 1 for saw, 2 for sine and 3 for noise.
    pub wave_type: f64,
    pub p_env_attack: f64,
    /// The time for which the sound is held.
    pub p_env_sustain: f64,
    pub p_env_punch: f64,
    pub p_env_decay: f64,
    pub p_base_freq: f64,
    /// The frequency at which a falling sound ends.
    pub p_freq_limit: f64,
    /// The slide of the pitch.
    pub p_freq_ramp: f64,
    /// The acceleration of the slide.
    pub p_freq_dramp: f64,
    pub p_vib_strength: f64,
    pub p_vib_speed: f64,
    /// The size of the one jump in pitch, which the programs call an arpeggio.
    pub p_arp_mod: f64,
    /// How soon that jump comes.
    pub p_arp_speed: f64,
    pub p_duty: f64,
    pub p_duty_ramp: f64,
    pub p_repeat_speed: f64,
    /// The delay of the flanger, which the programs call a phaser.
    pub p_pha_offset: f64,
    pub p_pha_ramp: f64,
    /// The cutoff of the low-pass filter, which is off at 1.
    pub p_lpf_freq: f64,
    pub p_lpf_ramp: f64,
    pub p_lpf_resonance: f64,
    /// The cutoff of the high-pass filter.
    pub p_hpf_freq: f64,
    pub p_hpf_ramp: f64,
    pub sound_vol: f64,
}

impl Sliders {
    /// The values that jsfxr gives the sliders that its JSON leaves out.
    pub fn jsfxr_defaults() -> Self {
        Self {
            p_env_sustain: 0.3,
            p_env_decay: 0.4,
            p_base_freq: 0.3,
            p_lpf_freq: 1.0,
            sound_vol: DEFAULT_VOLUME,
            ..Self::default()
        }
    }

    /// Names the values from a binary file, which are in the order of a share string.
    pub fn from_values(
        program: SfxrProgram,
        wave_type: i32,
        values: [f64; SLIDER_COUNT],
        volume: f64,
    ) -> Result<Self, SfxrError> {
        if let Some(index) = values.iter().chain([&volume]).position(|value| !value.is_finite()) {
            return Err(SfxrError::NotANumber { slider: index + 1 });
        }
        Ok(Self {
            program,
            wave_type: wave_type.into(),
            p_env_attack: values[0],
            p_env_sustain: values[1],
            p_env_punch: values[2],
            p_env_decay: values[3],
            p_base_freq: values[4],
            p_freq_limit: values[5],
            p_freq_ramp: values[6],
            p_freq_dramp: values[7],
            p_vib_strength: values[8],
            p_vib_speed: values[9],
            p_arp_mod: values[10],
            p_arp_speed: values[11],
            p_duty: values[12],
            p_duty_ramp: values[13],
            p_repeat_speed: values[14],
            p_pha_offset: values[15],
            p_pha_ramp: values[16],
            p_lpf_freq: values[17],
            p_lpf_ramp: values[18],
            p_lpf_resonance: values[19],
            p_hpf_freq: values[20],
            p_hpf_ramp: values[21],
            sound_vol: volume,
        })
    }
}
