//! The coefficients of a voice's filter: a low-, high- or band-pass of one pole or of two.

use std::f32::consts::SQRT_2;
use std::f64::consts::PI;

use keyon_bank::{Filter, FilterMode};

use super::state_space::StateSpace;
use super::svf::{SvfMix, SvfTuning, prewarp};
use super::time::SampleRate;

/// A voice's filter settings at one sample rate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FilterTuning {
    /// The low-pass is `y += smoothing * (x - y)`, the high-pass is `x - y`, and the band-pass is both in series.
    OnePole { mode: FilterMode, smoothing: f32 },
    /// A resonant state-variable filter.
    TwoPole(SvfTuning),
}

impl FilterTuning {
    pub fn new(filter: Filter, rate: SampleRate) -> Self {
        if filter.one_pole {
            // This value puts the low-pass 3 dB down at the cutoff.
            let sine = half_angle_sine(filter.cutoff_hz, rate);
            let smoothing = 2.0 * sine * (libm::sqrtf(1.0 + sine * sine) - sine);
            return Self::OnePole { mode: filter.mode, smoothing };
        }

        // With no resonance it is a Butterworth filter.
        let damping = SQRT_2 * libm::exp2f(-Filter::OCTAVES_OF_Q * filter.resonance);
        let mix = match filter.mode {
            FilterMode::HighPass => SvfMix { high: 1.0, band: 0.0, low: 0.0 },
            // Scaling by the damping keeps the peak at 0 dB.
            FilterMode::BandPass => SvfMix { high: 0.0, band: damping, low: 0.0 },
            FilterMode::LowPass => SvfMix { high: 0.0, band: 0.0, low: 1.0 },
        };
        Self::TwoPole(SvfTuning { warped_cutoff: prewarp(filter.cutoff_hz, rate), damping, mix })
    }

    pub fn state_space(self) -> StateSpace {
        match self {
            Self::OnePole { mode, smoothing } => one_pole_state_space(mode, smoothing),
            Self::TwoPole(tuning) => tuning.state_space(),
        }
    }
}

/// The filter's gain at `hz`, from the very coefficients that a voice uses.
#[cfg(any(test, feature = "authoring"))]
pub fn response_db(filter: Filter, hz: f32, sample_rate: u32) -> f32 {
    let rate = SampleRate(sample_rate);
    let power = match FilterTuning::new(filter, rate) {
        FilterTuning::OnePole { mode, smoothing } => one_pole_power_at(mode, smoothing, hz, rate),
        FilterTuning::TwoPole(tuning) => tuning.power_at(hz, rate),
    };
    10.0 * libm::log10f(power)
}

/// sin(ω/2), where ω is `hz` in radians a frame, and at most the Nyquist frequency.
fn half_angle_sine(hz: f32, rate: SampleRate) -> f32 {
    libm::sin(PI * (f64::from(hz) / rate.hz()).min(0.5)) as f32
}

/// A one-pole filter whose first state is a low-pass of the input, and whose second is a low-pass of the high-pass.
fn one_pole_state_space(mode: FilterMode, smoothing: f32) -> StateSpace {
    let pole = 1.0 - smoothing;
    let (output_gains, feedthrough) = match mode {
        FilterMode::LowPass => ([pole, 0.0], smoothing),
        FilterMode::HighPass => ([-pole, 0.0], pole),
        FilterMode::BandPass => ([-smoothing * pole, pole], smoothing * pole),
    };
    StateSpace {
        feedback: [[-smoothing, 0.0], [-smoothing * pole, -smoothing]],
        input_gains: [smoothing, smoothing * pole],
        output_gains,
        feedthrough,
    }
}

/// The squared magnitude of a one-pole filter's response at `hz`.
#[cfg(any(test, feature = "authoring"))]
fn one_pole_power_at(mode: FilterMode, smoothing: f32, hz: f32, rate: SampleRate) -> f32 {
    let pole = 1.0 - smoothing;
    // `difference` is |1 - z⁻¹|, and `denominator` is |1 - pole * z⁻¹|².
    let difference = 2.0 * half_angle_sine(hz, rate);
    let denominator = smoothing * smoothing + pole * difference * difference;

    let low = smoothing * smoothing / denominator;
    let high = pole * pole * difference * difference / denominator;
    match mode {
        FilterMode::LowPass => low,
        FilterMode::HighPass => high,
        FilterMode::BandPass => high * low,
    }
}
