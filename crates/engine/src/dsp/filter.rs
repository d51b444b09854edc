//! The coefficients of a voice's filter: a low-, high- or band-pass of one, two or four poles.

use std::f32::consts::SQRT_2;
use std::f64::consts::PI;

use keyon_bank::{Filter, FilterMode, Slope};

use super::state_space::StateSpace;
use super::svf::{SvfMix, SvfTuning, prewarp};
use super::time::SampleRate;

/// The dampings of the two halves of a Butterworth filter with four poles.
const FOUR_POLE_DAMPINGS: [f32; 2] = [0.765_366_9, 1.847_759];

/// The settings of one stage of a voice's filter, at one sample rate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FilterTuning {
    /// The low-pass is `y += smoothing * (x - y)`, the high-pass is `x - y`, and the band-pass is both in series.
    OnePole { mode: FilterMode, smoothing: f32 },
    /// A resonant state-variable filter.
    TwoPole(SvfTuning),
}

impl FilterTuning {
    /// The stages of a filter, in the order that the signal passes them. Only four poles need a second.
    pub fn stages(filter: Filter, rate: SampleRate) -> [Option<Self>; 2] {
        // With no resonance it is a Butterworth filter.
        let resonant = |damping: f32| damping * libm::exp2f(-Filter::OCTAVES_OF_Q * filter.resonance);
        let two_poles = |damping: f32| Some(Self::two_poles(filter, damping, rate));
        match filter.slope {
            Slope::OnePole => [Some(Self::one_pole(filter, rate)), None],
            Slope::TwoPoles => [two_poles(resonant(SQRT_2)), None],
            Slope::FourPoles => [two_poles(resonant(FOUR_POLE_DAMPINGS[0])), two_poles(FOUR_POLE_DAMPINGS[1])],
        }
    }

    fn one_pole(filter: Filter, rate: SampleRate) -> Self {
        // This value puts the low-pass 3 dB down at the cutoff.
        let sine = half_angle_sine(filter.cutoff_hz, rate);
        let smoothing = 2.0 * sine * (libm::sqrtf(1.0 + sine * sine) - sine);
        Self::OnePole { mode: filter.mode, smoothing }
    }

    fn two_poles(filter: Filter, damping: f32, rate: SampleRate) -> Self {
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
    let power_of = |stage| match stage {
        FilterTuning::OnePole { mode, smoothing } => one_pole_power_at(mode, smoothing, hz, rate),
        FilterTuning::TwoPole(tuning) => tuning.power_at(hz, rate),
    };
    10.0 * libm::log10f(FilterTuning::stages(filter, rate).into_iter().flatten().map(power_of).product())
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
