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
/// The most fractional delays for which the taps are stored. From 22,050 to 48,000 Hz just this many occur.
const MOST_PHASES: u32 = 320;
/// The taps that are summed at once: four vectors, so that no addition waits for the one before.
const CHUNK_TAPS: usize = 4 * LANES;

/// The filter's length in input frames.
pub fn tap_count(from_hz: u32, to_hz: u32) -> usize {
    let lower_hz = u64::from(from_hz.min(to_hz));
    let taps = (TAPS_AT_LOWER_RATE * u64::from(from_hz)).div_ceil(lower_hz);
    (taps as usize).next_multiple_of(CHUNK_TAPS)
}

/// Two rates, divided by their greatest common divisor.
pub fn reduced(from_hz: u32, to_hz: u32) -> (u32, u32) {
    let mut divisor = from_hz;
    let mut remainder = to_hz;
    while remainder != 0 {
        (divisor, remainder) = (remainder, divisor % remainder);
    }
    (from_hz / divisor, to_hz / divisor)
}

/// The taps that are summed at once. They start on a cache line, so that no vector lies across two.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct TapChunk([f32; CHUNK_TAPS]);

/// The filter for one pair of rates.
#[derive(Debug)]
pub struct PolyphaseKernel {
    /// A row of taps for each fractional delay from 0 to 1 inclusive. It is empty for equal rates.
    rows: Box<[TapChunk]>,
    /// The number of delays below 1. Where it can be, it is the number that occur, and none lies between two rows.
    pub(super) phases: u32,
}

impl PolyphaseKernel {
    pub fn new(from_hz: u32, to_hz: u32) -> Self {
        if from_hz == to_hz {
            return Self { rows: Box::default(), phases: 1 };
        }
        let (_, occurring_phases) = reduced(from_hz, to_hz);
        let phases = occurring_phases.min(MOST_PHASES);
        let taps = tap_count(from_hz, to_hz);
        let half_width = (taps / 2) as f64;
        // The cutoff as a share of the input's Nyquist frequency.
        let bandwidth = 2.0 * CUTOFF * f64::from(from_hz.min(to_hz)) / f64::from(from_hz);
        let window_peak = bessel_i0(KAISER_BETA);

        // The filter is symmetric, so the table's second half mirrors its first.
        let length = (phases as usize + 1) * taps;
        let mut rows = vec![0.0; length];
        for index in 0..length / 2 {
            let tap = index % taps;
            let phase = index / taps;
            let offset_frames = tap as f64 + 1.0 - half_width - phase as f64 / f64::from(phases);

            let outward = offset_frames / half_width;
            let window = bessel_i0(KAISER_BETA * libm::sqrt(1.0 - outward * outward)) / window_peak;
            let weight = (window * ideal_low_pass(bandwidth, offset_frames)) as f32;
            rows[index] = weight;
            rows[length - 1 - index] = weight;
        }
        let (chunks, _) = rows.as_chunks();
        Self { rows: chunks.iter().copied().map(TapChunk).collect(), phases }
    }

    /// Filters `samples`, of which there is one for each tap, with the weights of row `phase`.
    #[inline(always)]
    pub(super) fn convolve<S: Simd>(&self, simd: S, phase: u32, samples: &[f32]) -> f32 {
        let (samples, _) = samples.as_chunks::<CHUNK_TAPS>();
        let row = &self.rows[phase as usize * samples.len()..][..samples.len()];

        let mut sums = [f32x8::splat(simd, 0.0); CHUNK_TAPS / LANES];
        for (TapChunk(weights), samples) in row.iter().zip(samples) {
            for (start, sum) in (0..).step_by(LANES).zip(&mut sums) {
                let weights = f32x8::from_slice(simd, &weights[start..][..LANES]);
                *sum += weights * f32x8::from_slice(simd, &samples[start..][..LANES]);
            }
        }
        add_lanes((sums[0] + sums[1]) + (sums[2] + sums[3]))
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
