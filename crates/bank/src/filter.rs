//! A voice's filter, the envelope that moves it, and the low cut after it.

use std::f32::consts::SQRT_2;

use crate::field::Field;
use crate::parameters::{impl_parameters, parameters};

/// Which side of its cutoff a [`Filter`] lets through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum FilterMode {
    #[default]
    LowPass,
    HighPass,
    BandPass,
}

impl FilterMode {
    /// Every mode, in the order of their numbers in a bank.
    pub const ALL: [Self; 3] = [Self::LowPass, Self::HighPass, Self::BandPass];
}

/// How steeply a [`Filter`] falls beyond its cutoff. Each pole is 6 dB an octave.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Slope {
    OnePole = 1,
    #[default]
    TwoPoles = 2,
    FourPoles = 4,
}

impl Slope {
    pub const ALL: [Self; 3] = [Self::OnePole, Self::TwoPoles, Self::FourPoles];

    pub fn poles(self) -> u8 {
        self as u8
    }
}

/// A voice's resonant filter.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Filter {
    pub mode: FilterMode,
    pub cutoff_hz: f32,
    /// The height of the peak at the cutoff, from 0 to 1. A filter with one pole has no peak.
    pub resonance: f32,
    pub slope: Slope,
    /// How hard the filter saturates, from 0 to 1.
    pub drive: f32,
}

impl Filter {
    pub const CUTOFF: Field = Field { key: "cutoff", unit: "Hz", default: 2_000.0, min: 10.0, max: 24_000.0 };
    pub const RESONANCE: Field = Field { key: "resonance", unit: "", default: 0.0, min: 0.0, max: 1.0 };
    pub const DRIVE: Field = Field { key: "drive", unit: "", default: 0.0, min: 0.0, max: 1.0 };
    /// How often the Q doubles from a flat response to full resonance, where it is 16: a peak of 24 dB.
    pub const OCTAVES_OF_Q: f32 = 4.5;

    /// A low-pass that lets everything through.
    pub fn open() -> Self {
        Self { cutoff_hz: Self::CUTOFF.max, ..Self::default() }
    }

    /// The resonance that gives this Q. It is out of range for a Q that the filter cannot have.
    pub fn resonance_for_q(q: f32) -> f32 {
        libm::log2f(SQRT_2 * q) / Self::OCTAVES_OF_Q
    }
}

impl Default for Filter {
    fn default() -> Self {
        Self {
            mode: FilterMode::default(),
            cutoff_hz: Self::CUTOFF.default,
            resonance: Self::RESONANCE.default,
            slope: Slope::default(),
            drive: Self::DRIVE.default,
        }
    }
}

impl_parameters!(Filter { cutoff_hz: CUTOFF, resonance: RESONANCE, drive: DRIVE });

parameters! {
    /// An envelope that moves the filter's cutoff, by `depth_semitones` at its peak.
    pub struct FilterEnvelope {
        depth_semitones: DEPTH = Field { key: "depth", unit: "st", default: 0.0, min: -96.0, max: 96.0 };
        attack_seconds: ATTACK = Field { key: "attack", unit: "s", default: 0.0, min: 0.0, max: 60.0 };
        decay_seconds: DECAY = Field { key: "decay", unit: "s", default: 0.2, min: 0.0, max: 60.0 };
        sustain: SUSTAIN = Field { key: "sustain", unit: "", default: 0.0, min: 0.0, max: 1.0 };
        release_seconds: RELEASE = Field { key: "release", unit: "s", default: 0.2, min: 0.0, max: 60.0 };
    }
}

parameters! {
    /// A one-pole high-pass after the filter. It is off at its defaults.
    pub struct LowCut {
        cutoff_hz: CUTOFF = Field { key: "cutoff", unit: "Hz", default: 1.0, min: 1.0, max: 6_000.0 };
        octaves_per_second: SWEEP = Field { key: "sweep", unit: "oct/s", default: 0.0, min: -40.0, max: 40.0 };
    }
}
