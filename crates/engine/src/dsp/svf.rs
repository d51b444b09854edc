//! The trapezoidal state-variable filter, which stays stable however fast it is swept.

use std::f64::consts::PI;

use super::SampleRate;
use super::two_state::Recurrence;

/// A frequency on the bilinear transform's warped scale.
pub fn warp(hz: f32, rate: SampleRate) -> f32 {
    libm::tan(PI * (f64::from(hz) / rate.hz()).min(0.49)) as f32
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SvfTuning {
    pub warped_cutoff: f32,
    /// 1/Q.
    pub damping: f32,
    /// How much of the high-, band- and low-pass outputs is heard.
    pub mix: [f32; 3],
}

impl SvfTuning {
    /// The squared magnitude of the response.
    pub fn power_at(&self, hz: f32, rate: SampleRate) -> f32 {
        let ratio = warp(hz, rate) / self.warped_cutoff;
        let [high, band, low] = self.mix;
        let power = |real: f32, imaginary: f32| real * real + imaginary * imaginary;
        power(low - high * ratio * ratio, band * ratio) / power(1.0 - ratio * ratio, self.damping * ratio)
    }

    /// Its states are the band-pass's and the low-pass's.
    pub fn recurrence(&self) -> Recurrence {
        let cutoff = self.warped_cutoff;
        let scale = 1.0 / (1.0 + cutoff * (cutoff + self.damping));
        // Each as weights of the input and the two states.
        let high = [scale, -(cutoff + self.damping) * scale, -scale];
        let band = [cutoff * high[0], cutoff * high[1], cutoff * high[2]];
        let low = [cutoff * band[0], cutoff * (band[1] + 1.0), cutoff * band[2]];
        let [high_mix, band_mix, low_mix] = self.mix;
        let heard = |term: usize| high_mix * high[term] + band_mix * band[term] + low_mix * low[term];
        Recurrence {
            feedback: [[2.0 * band[1], 2.0 * band[2]], [2.0 * low[1], 2.0 * low[2]]],
            from_input: [2.0 * band[0], 2.0 * low[0]],
            heard_states: [heard(1) + band_mix, heard(2) + low_mix],
            heard_input: heard(0),
        }
    }
}
