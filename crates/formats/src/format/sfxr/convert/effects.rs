//! Converts the sliders of the two filters and the flanger.

use std::f64::consts::{FRAC_1_SQRT_2, PI};

use keyon_bank::{CurveTarget, Filter, Flanger, LowCut, Slope};
use keyon_project::SoundLayer;

use super::curves;
use super::units::{OSCILLATOR_HZ, fitted};
use crate::format::sfxr::sliders::Sliders;

/// Below this Q, a filter of one pole is the nearer match.
const LOWEST_TWO_POLE_Q: f64 = 0.4;
const LONGEST_FLANGER_MILLISECONDS: f64 = 2.9;

pub fn set_low_pass(layer: &mut SoundLayer, sliders: &Sliders, length_seconds: f64) {
    if sliders.p_lpf_freq == 1.0 {
        return;
    }
    let low_pass = SpringFilter::of(sliders);

    // The programs' Q moves with the cutoff. A layer has one Q, so it is taken early on, where the sound is loudest.
    let q = low_pass.response_at(length_seconds / 4.0).q;
    layer.filter = Some(Filter {
        slope: if q < LOWEST_TWO_POLE_Q { Slope::OnePole } else { Slope::TwoPoles },
        resonance: fitted(Filter::RESONANCE, Filter::resonance_for_q(q as f32).into()),
        ..Filter::default()
    });

    let points = curves::trace(0.0, length_seconds, |seconds| low_pass.response_at(seconds).nearest_cutoff_hz());
    curves::set_unrepeated(layer, CurveTarget::Cutoff, curves::simplify(CurveTarget::Cutoff, &points));
}

/// The programs' low-pass filter, a damped spring that pulls the output towards the input.
struct SpringFilter {
    first_stiffness: f64,
    stiffness_factor_per_sample: f64,
    damping: f64,
}

/// A two-pole low-pass filter's response.
struct FilterResponse {
    natural_hz: f64,
    q: f64,
}

impl SpringFilter {
    fn of(sliders: &Sliders) -> Self {
        let first_stiffness = 0.1 * sliders.p_lpf_freq.powi(3);
        let damping = 5.0 * (0.01 + first_stiffness) / (1.0 + 20.0 * sliders.p_lpf_resonance.powi(2));
        Self {
            first_stiffness,
            stiffness_factor_per_sample: (1.0 + 1e-4 * sliders.p_lpf_ramp).max(0.0),
            damping: damping.clamp(1e-4, 0.8),
        }
    }

    fn response_at(&self, seconds: f64) -> FilterResponse {
        let sweep = self.stiffness_factor_per_sample.powf(seconds * OSCILLATOR_HZ);
        let stiffness = (self.first_stiffness * sweep).clamp(1e-12, 0.1);

        // The denominator of the filter's transfer function, at 0 Hz and at half the rate.
        let kept_speed = 1.0 - self.damping;
        let at_dc = kept_speed * stiffness;
        let at_nyquist = 2.0 + 2.0 * kept_speed - at_dc;
        FilterResponse {
            natural_hz: OSCILLATOR_HZ / PI * (at_dc / at_nyquist).sqrt().atan(),
            q: (at_dc * at_nyquist).sqrt() / (2.0 * self.damping),
        }
    }
}

impl FilterResponse {
    /// A layer's filter has no Q below that of a flat response. The nearest is one that is 3 dB down at the same place.
    fn nearest_cutoff_hz(&self) -> f64 {
        let slope = 1.0 - 0.5 / self.q.min(FRAC_1_SQRT_2).powi(2);
        self.natural_hz / (slope.hypot(1.0) - slope).sqrt()
    }
}

/// Converts the programs' high-pass filter, which has one pole.
pub fn low_cut(sliders: &Sliders) -> LowCut {
    let leak_per_sample = (0.1 * sliders.p_hpf_freq.powi(2)).clamp(1e-5, 0.1);
    let cutoff_hz = -56_150.0 * (1.0 - leak_per_sample).ln();
    LowCut {
        cutoff_hz: fitted(LowCut::CUTOFF, cutoff_hz),
        octaves_per_second: fitted(LowCut::SWEEP, 19.08 * sliders.p_hpf_ramp),
    }
}

pub fn flanger(sliders: &Sliders, length_seconds: f64) -> Flanger {
    let limited = |milliseconds: f64| milliseconds.clamp(-LONGEST_FLANGER_MILLISECONDS, LONGEST_FLANGER_MILLISECONDS);
    let from_milliseconds = limited(2.891 * signed_square(sliders.p_pha_offset));
    let milliseconds_per_second = 125.0 * signed_square(sliders.p_pha_ramp);
    let to_milliseconds = limited(from_milliseconds + milliseconds_per_second * length_seconds);

    let sample_milliseconds = 1e3 / OSCILLATOR_HZ;
    if from_milliseconds.abs().max(to_milliseconds.abs()) < sample_milliseconds {
        return Flanger::default();
    }

    let is_steady = to_milliseconds == from_milliseconds;
    let sweep_seconds = if is_steady { 0.0 } else { (to_milliseconds - from_milliseconds) / milliseconds_per_second };
    Flanger {
        mix: 1.0,
        from_milliseconds: fitted(Flanger::FROM, from_milliseconds),
        to_milliseconds: fitted(Flanger::TO, to_milliseconds),
        seconds: fitted(Flanger::TIME, sweep_seconds),
    }
}

fn signed_square(value: f64) -> f64 {
    value * value.abs()
}
