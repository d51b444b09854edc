//! The trapezoidal (zero-delay feedback) state-variable filter, which stays stable however fast it is swept.
//!
//! This file only works out coefficients. A [`StateSpaceFilter`](super::state_space::StateSpaceFilter) runs them.

use std::f64::consts::PI;

use super::state_space::StateSpace;
use super::time::SampleRate;

/// The highest frequency as a share of the rate. At a half, the warped frequency would be infinite.
const HIGHEST_SHARE_OF_RATE: f64 = 0.49;

/// A frequency on the bilinear transform's warped scale.
pub fn prewarp(hz: f32, rate: SampleRate) -> f32 {
    libm::tan(PI * (f64::from(hz) / rate.hz()).min(HIGHEST_SHARE_OF_RATE)) as f32
}

/// How much is heard of the filter's high-pass, band-pass and low-pass outputs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SvfMix {
    pub high: f32,
    pub band: f32,
    pub low: f32,
}

/// A state-variable filter's settings at one sample rate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SvfTuning {
    /// The cutoff after [`prewarp`], which is the gain `g` of each integrator.
    pub warped_cutoff: f32,
    /// The damping `k`, which is 1/Q.
    pub damping: f32,
    pub mix: SvfMix,
}

/// A signal inside the filter, as a weighted sum of the input and the two integrators' states.
struct SvfNode {
    input: f32,
    band_state: f32,
    low_state: f32,
}

impl SvfTuning {
    /// The tuning that lies `progress` of the way to `target`. At 1 it is exactly the target.
    pub fn interpolate(&self, target: &Self, progress: f32) -> Self {
        let blend = |from: f32, to: f32| to - (to - from) * (1.0 - progress);
        Self {
            warped_cutoff: blend(self.warped_cutoff, target.warped_cutoff),
            damping: blend(self.damping, target.damping),
            mix: SvfMix {
                high: blend(self.mix.high, target.mix.high),
                band: blend(self.mix.band, target.mix.band),
                low: blend(self.mix.low, target.mix.low),
            },
        }
    }

    /// The squared magnitude of the response at `hz`.
    #[cfg(any(test, feature = "authoring"))]
    pub fn power_at(&self, hz: f32, rate: SampleRate) -> f32 {
        // The analogue prototype is (high s² + band s + low) / (s² + k s + 1), here with s = i * ratio.
        let ratio = prewarp(hz, rate) / self.warped_cutoff;
        let power = |real: f32, imaginary: f32| real * real + imaginary * imaginary;
        let numerator = power(self.mix.low - self.mix.high * ratio * ratio, self.mix.band * ratio);
        let denominator = power(1.0 - ratio * ratio, self.damping * ratio);
        numerator / denominator
    }

    /// The filter as a state-space system, whose states are the band-pass integrator's and the low-pass one's.
    ///
    /// ```text
    /// high = (input - (g + k) * band_state - low_state) / (1 + g * (g + k))
    /// band = band_state + g * high;    band_state += 2 * g * high
    /// low  = low_state  + g * band;    low_state  += 2 * g * band
    /// ```
    pub fn state_space(&self) -> StateSpace {
        let g = self.warped_cutoff;
        let k = self.damping;
        let scale = 1.0 / (1.0 + g * (g + k));

        // The rises are what each integrator adds to its state to make its output: `g * high` and `g * band`.
        let high = SvfNode { input: scale, band_state: -(g + k) * scale, low_state: -scale };
        let band_rise =
            SvfNode { input: g * high.input, band_state: g * high.band_state, low_state: g * high.low_state };
        let low_rise = SvfNode {
            input: g * band_rise.input,
            band_state: g * (band_rise.band_state + 1.0),
            low_state: g * band_rise.low_state,
        };

        let mix = self.mix;
        let mixed = |high: f32, band: f32, low: f32| mix.high * high + mix.band * band + mix.low * low;
        StateSpace {
            feedback: [
                [2.0 * band_rise.band_state, 2.0 * band_rise.low_state],
                [2.0 * low_rise.band_state, 2.0 * low_rise.low_state],
            ],
            input_gains: [2.0 * band_rise.input, 2.0 * low_rise.input],
            output_gains: [
                mixed(high.band_state, band_rise.band_state, low_rise.band_state) + mix.band,
                mixed(high.low_state, band_rise.low_state, low_rise.low_state) + mix.low,
            ],
            feedthrough: mixed(high.input, band_rise.input, low_rise.input),
        }
    }
}
