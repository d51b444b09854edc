//! The rate converter's polyphase filter: a long sinc under a Kaiser window.

use std::f64::consts::PI;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use crate::dsp::vectors::LANES;

/// The filter's length at the lower of the two rates. With the window, it keeps 90% of the band and stops the rest
/// by 90 dB.
const TAPS_AT_LOWER_RATE: u64 = 128;
const KAISER_BETA: f64 = 9.0;
/// The middle of the transition band, as a share of the lower rate. The transition ends at a half.
const CUTOFF: f64 = 0.477;
/// The number of fractional delays for which the taps are stored.
pub const PHASES: usize = 256;
/// The taps that are summed at once: two vectors, so that no addition waits for the one before.
const CHUNK_TAPS: usize = 2 * LANES;

/// The filter's length in input frames.
pub fn tap_count(from_hz: u32, to_hz: u32) -> usize {
    let lower_hz = u64::from(from_hz.min(to_hz));
    let taps = (TAPS_AT_LOWER_RATE * u64::from(from_hz)).div_ceil(lower_hz);
    (taps as usize).next_multiple_of(CHUNK_TAPS)
}

/// The filter for one pair of rates.
#[derive(Debug)]
pub struct PolyphaseKernel {
    /// A row of taps for each fractional delay from 0 to 1 inclusive. It is empty for equal rates.
    rows: Box<[f32]>,
}

impl PolyphaseKernel {
    pub fn new(from_hz: u32, to_hz: u32) -> Self {
        if from_hz == to_hz {
            return Self { rows: Box::default() };
        }
        let taps = tap_count(from_hz, to_hz);
        let half_width = (taps / 2) as f64;
        // The cutoff as a share of the input's Nyquist frequency.
        let bandwidth = 2.0 * CUTOFF * f64::from(from_hz.min(to_hz)) / f64::from(from_hz);
        let window_peak = bessel_i0(KAISER_BETA);

        // The filter is symmetric, so the table's second half mirrors its first.
        let length = (PHASES + 1) * taps;
        let mut rows = vec![0.0; length];
        for index in 0..length / 2 {
            let tap = index % taps;
            let phase = index / taps;
            let offset_frames = tap as f64 + 1.0 - half_width - phase as f64 / PHASES as f64;

            let outward = offset_frames / half_width;
            let window = bessel_i0(KAISER_BETA * libm::sqrt(1.0 - outward * outward)) / window_peak;
            let weight = (window * ideal_low_pass(bandwidth, offset_frames)) as f32;
            rows[index] = weight;
            rows[length - 1 - index] = weight;
        }
        Self { rows: rows.into() }
    }

    /// Filters the first `taps` of `samples` with weights that lie `share` of the way from row `phase` to the next.
    #[inline(always)]
    pub(super) fn convolve<S: Simd>(&self, simd: S, taps: usize, phase: usize, share: f32, samples: &[f32]) -> f32 {
        let (row, next_row) = self.rows[phase * taps..][..2 * taps].split_at(taps);
        let (row, _) = row.as_chunks::<CHUNK_TAPS>();
        let (next_row, _) = next_row.as_chunks::<CHUNK_TAPS>();
        let (samples, _) = samples.as_chunks::<CHUNK_TAPS>();

        let mut sums = [f32x8::splat(simd, 0.0); 2];
        let mut next_sums = [f32x8::splat(simd, 0.0); 2];
        for ((weights, next_weights), samples) in row.iter().zip(next_row).zip(samples) {
            for half in 0..2 {
                let start = half * LANES;
                let samples = f32x8::from_slice(simd, &samples[start..][..LANES]);
                sums[half] += f32x8::from_slice(simd, &weights[start..][..LANES]) * samples;
                next_sums[half] += f32x8::from_slice(simd, &next_weights[start..][..LANES]) * samples;
            }
        }

        let sum = sums[0] + sums[1];
        let next_sum = next_sums[0] + next_sums[1];
        add_lanes(sum + (next_sum - sum) * share)
    }
}

/// The sum of a vector's lanes, in the same order on every processor.
#[inline(always)]
fn add_lanes<S: Simd>(vector: f32x8<S>) -> f32 {
    let (low, high) = vector.split();
    let [a, b, c, d]: [f32; 4] = (low + high).into();
    (a + c) + (b + d)
}

/// The impulse response of a brick-wall low-pass: a sinc.
fn ideal_low_pass(bandwidth: f64, offset_frames: f64) -> f64 {
    if offset_frames == 0.0 { bandwidth } else { libm::sin(PI * bandwidth * offset_frames) / (PI * offset_frames) }
}

/// The modified Bessel function I₀, by its power series: term `k` is the one before it times x² / 4k².
fn bessel_i0(x: f64) -> f64 {
    const TERMS: usize = 20;
    /// 1 / 4k² for each term, which saves the divisions when a bank is opened.
    const FACTORS: [f64; TERMS] = {
        let mut factors = [0.0; TERMS];
        let mut k = 1;
        while k <= TERMS {
            factors[k - 1] = 0.25 / (k * k) as f64;
            k += 1;
        }
        factors
    };

    let mut sum = 1.0;
    let mut term = 1.0;
    for factor in &FACTORS {
        term *= x * x * factor;
        sum += term;
    }
    sum
}
