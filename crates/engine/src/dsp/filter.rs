//! A voice's filter.

use std::f32::consts::SQRT_2;
use std::f64::consts::PI;

use super::SampleRate;
use super::svf::{SvfTuning, warp};
use super::two_state::Recurrence;
use keyon_bank::{Filter, FilterMode};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FilterTuning {
    /// `y += smoothing * (x - y)`.
    OnePole {
        mode: FilterMode,
        smoothing: f32,
    },
    TwoPole(SvfTuning),
}

impl FilterTuning {
    pub fn new(filter: Filter, rate: SampleRate) -> Self {
        if filter.one_pole {
            // The value that puts the low-pass 3 dB down at the cutoff.
            let chord = half_chord(filter.cutoff_hz, rate);
            let smoothing = 2.0 * chord * (libm::sqrtf(1.0 + chord * chord) - chord);
            return Self::OnePole { mode: filter.mode, smoothing };
        }
        let damping = SQRT_2 * libm::exp2f(-Filter::OCTAVES_OF_Q * filter.resonance);
        let mix = match filter.mode {
            FilterMode::HighPass => [1.0, 0.0, 0.0],
            FilterMode::BandPass => [0.0, damping, 0.0],
            FilterMode::LowPass => [0.0, 0.0, 1.0],
        };
        Self::TwoPole(SvfTuning { warped_cutoff: warp(filter.cutoff_hz, rate), damping, mix })
    }

    pub fn recurrence(self) -> Recurrence {
        let (mode, take, keep) = match self {
            Self::TwoPole(tuning) => return tuning.recurrence(),
            Self::OnePole { mode, smoothing } => (mode, smoothing, 1.0 - smoothing),
        };
        // The second state is a low-pass of what the first leaves.
        let (heard_states, heard_input) = match mode {
            FilterMode::LowPass => ([keep, 0.0], take),
            FilterMode::HighPass => ([-keep, 0.0], keep),
            FilterMode::BandPass => ([-take * keep, keep], take * keep),
        };
        let feedback = [[-take, 0.0], [-take * keep, -take]];
        Recurrence { feedback, from_input: [take, take * keep], heard_states, heard_input }
    }
}

fn half_chord(hz: f32, rate: SampleRate) -> f32 {
    libm::sin(PI * (f64::from(hz) / rate.hz()).min(0.5)) as f32
}

/// The gain at `hz`, from the very coefficients that a voice uses.
pub fn response_db(filter: Filter, hz: f32, sample_rate: u32) -> f32 {
    let rate = SampleRate(sample_rate);
    let power = match FilterTuning::new(filter, rate) {
        FilterTuning::TwoPole(tuning) => tuning.power_at(hz, rate),
        FilterTuning::OnePole { mode, smoothing } => {
            let (chord, keep) = (2.0 * half_chord(hz, rate), 1.0 - smoothing);
            let pole = smoothing * smoothing + keep * chord * chord;
            let (low, high) = (smoothing * smoothing / pole, keep * keep * chord * chord / pole);
            match mode {
                FilterMode::LowPass => low,
                FilterMode::HighPass => high,
                FilterMode::BandPass => high * low,
            }
        }
    };
    10.0 * libm::log10f(power)
}
