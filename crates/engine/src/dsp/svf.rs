//! The trapezoidal state-variable filter, which stays stable however fast it is swept.

use std::f64::consts::PI;

use super::{SampleRate, flush};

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
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Svf {
    band: f32,
    low: f32,
}

impl Svf {
    pub fn process(&mut self, tuning: &SvfTuning, samples: &mut [f32]) {
        let cutoff = tuning.warped_cutoff;
        let feedback = cutoff + tuning.damping;
        let scale = 1.0 / (1.0 + cutoff * feedback);
        let [high_mix, band_mix, low_mix] = tuning.mix;
        for sample in samples {
            let high = (*sample - self.low - feedback * self.band) * scale;
            let band = self.band + cutoff * high;
            let low = self.low + cutoff * band;
            self.band = band + cutoff * high;
            self.low = low + cutoff * band;
            *sample = high_mix * high + band_mix * band + low_mix * low;
        }
    }

    /// Both at once: ending only one of them would leave the other without its damping.
    pub fn flush(&mut self) {
        if flush(self.band) == 0.0 && flush(self.low) == 0.0 {
            *self = Self::default();
        }
    }

    pub fn is_silent(&self) -> bool {
        self.band == 0.0 && self.low == 0.0
    }
}
