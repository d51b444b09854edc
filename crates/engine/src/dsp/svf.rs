//! The trapezoidal state-variable filter, which stays stable however fast it is swept.

use std::f64::consts::PI;

use super::{SampleRate, flush};

const CHUNK_FRAMES: usize = 48;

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
        // Multiplied out into weights of the input and the two states, so that a frame waits for only three
        // operations of the frame before, and the outputs are worked out afterwards in vectors.
        let high = [scale, -feedback * scale, -scale];
        let band = [cutoff * high[0], cutoff * high[1], cutoff * high[2]];
        let low = [cutoff * band[0], cutoff * (band[1] + 1.0), cutoff * band[2]];
        let [high_mix, band_mix, low_mix] = tuning.mix;
        let heard = |term: usize| high_mix * high[term] + band_mix * band[term] + low_mix * low[term];
        let [from_input, from_band, from_low] = [0, 1, 2].map(|term| [2.0 * band[term], 2.0 * low[term]]);
        let heard = [heard(0), heard(1) + band_mix, heard(2) + low_mix];
        let (mut state, mut states) = ([self.band, self.low], [[0.0; 2]; CHUNK_FRAMES]);
        for chunk in samples.chunks_mut(CHUNK_FRAMES) {
            for (&input, kept) in chunk.iter().zip(&mut states) {
                *kept = state;
                let next = |it: usize| {
                    (state[it] + from_input[it] * input) + (from_band[it] * state[0] + from_low[it] * state[1])
                };
                state = [next(0), next(1)];
            }
            for (sample, [band, low]) in chunk.iter_mut().zip(&states) {
                *sample = heard[0] * *sample + heard[1] * band + heard[2] * low;
            }
        }
        [self.band, self.low] = state;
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
