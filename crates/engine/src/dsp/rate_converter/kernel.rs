//! The rate converter's filters: sincs under a Kaiser window.

use std::f64::consts::PI;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use keyon_bank::units::greatest_common_divisor;

use crate::dsp::vectors::LANES;

/// The steep filter's length at the lower of the two rates. With the window, it keeps 90% of the band and stops the rest
/// by 90 dB.
const TAPS_AT_LOWER_RATE: u64 = 128;
const KAISER_BETA: f64 = 9.0;
/// The middle of the transition band, as a share of the lower rate. The transition ends at a half.
const CUTOFF: f64 = 0.477;
/// The most fractional delays for which the taps are stored. Between the usual rates no more occur.
const MOST_PHASES: u32 = 320;
/// The taps that are summed at once. They are all that it takes after doubling, which leaves half the band empty.
const CHUNK_TAPS: usize = 2 * LANES;
pub const DOUBLING_PAIRS: usize = TAPS_AT_LOWER_RATE as usize / 2;

/// What the polyphase filter has to do for a pair of rates.
pub struct Conversion {
    /// Whether its input has twice the rate that is converted from.
    pub is_doubled: bool,
    /// This many of its input frames last as long as `output_frames` do. The two have no common divisor.
    pub input_frames: u32,
    pub output_frames: u32,
    pub taps: usize,
    /// The cutoff as a share of its input's Nyquist frequency.
    bandwidth: f64,
}

impl Conversion {
    pub fn new(from_hz: u32, to_hz: u32) -> Self {
        let is_doubled = to_hz > from_hz;
        let input_hz = if is_doubled { 2 * from_hz } else { from_hz };
        let divisor = greatest_common_divisor(input_hz, to_hz);
        let steep_taps = (TAPS_AT_LOWER_RATE * u64::from(from_hz)).div_ceil(to_hz.into()) as usize;
        Self {
            is_doubled,
            input_frames: input_hz / divisor,
            output_frames: to_hz / divisor,
            taps: if is_doubled { CHUNK_TAPS } else { steep_taps.next_multiple_of(CHUNK_TAPS) },
            bandwidth: if is_doubled { 1.0 } else { 2.0 * CUTOFF * f64::from(to_hz) / f64::from(from_hz) },
        }
    }
}

/// The weights of the two frames at one distance on both sides of a doubler's output.
#[derive(Clone, Copy, Debug)]
pub struct PairWeights {
    /// For an output at the time of a frame.
    pub on_frame: f32,
    /// For an output halfway between two.
    pub between: f32,
}

/// The steep filter for twice the rate, from the nearest pair outward.
pub type DoublingKernel = [PairWeights; DOUBLING_PAIRS];

fn doubling_kernel() -> DoublingKernel {
    let weight = |offset_frames| windowed_low_pass(2.0 * CUTOFF, 2 * DOUBLING_PAIRS, offset_frames);
    std::array::from_fn(|pair| PairWeights {
        // The nearest pair is one frame twice.
        on_frame: if pair == 0 { weight(0.0) / 2.0 } else { weight(pair as f64) },
        between: weight(pair as f64 + 0.5),
    })
}

/// The taps that are summed at once. They start on a cache line, so that no vector lies across two.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct TapChunk([f32; CHUNK_TAPS]);

/// The filters for one pair of rates.
#[derive(Debug)]
pub struct PolyphaseKernel {
    /// A row of taps for each fractional delay from 0 to 1 inclusive. It is empty for equal rates.
    rows: Box<[TapChunk]>,
    /// The number of delays below 1. Where it can be, it is the number that occur, and none lies between two rows.
    pub(super) phases: u32,
    pub(super) doubling: DoublingKernel,
}

impl PolyphaseKernel {
    pub fn new(from_hz: u32, to_hz: u32) -> Self {
        let doubling = doubling_kernel();
        if from_hz == to_hz {
            return Self { rows: Box::default(), phases: 1, doubling };
        }
        let Conversion { output_frames, taps, bandwidth, .. } = Conversion::new(from_hz, to_hz);
        let phases = output_frames.min(MOST_PHASES);
        let half_width = (taps / 2) as f64;

        // The filter is symmetric, so the table's second half mirrors its first.
        let length = (phases as usize + 1) * taps;
        let mut rows = vec![0.0; length];
        for index in 0..length / 2 {
            let tap = index % taps;
            let phase = index / taps;
            let offset_frames = tap as f64 + 1.0 - half_width - phase as f64 / f64::from(phases);
            let weight = windowed_low_pass(bandwidth, taps, offset_frames);
            rows[index] = weight;
            rows[length - 1 - index] = weight;
        }
        let (chunks, _) = rows.as_chunks();
        Self { rows: chunks.iter().copied().map(TapChunk).collect(), phases, doubling }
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
        add_lanes(sums[0] + sums[1])
    }
}

/// The sum of a vector's lanes, in the same order on every processor.
#[inline(always)]
fn add_lanes<S: Simd>(vector: f32x8<S>) -> f32 {
    let (low, high) = vector.split();
    let [a, b, c, d]: [f32; 4] = (low + high).into();
    (a + c) + (b + d)
}

fn windowed_low_pass(bandwidth: f64, taps: usize, offset_frames: f64) -> f32 {
    const WINDOW_PEAK: f64 = bessel_i0(KAISER_BETA);
    let outward = offset_frames / (taps / 2) as f64;
    let window = bessel_i0(KAISER_BETA * libm::sqrt(1.0 - outward * outward)) / WINDOW_PEAK;
    (window * ideal_low_pass(bandwidth, offset_frames)) as f32
}

/// The impulse response of a brick-wall low-pass: a sinc.
fn ideal_low_pass(bandwidth: f64, offset_frames: f64) -> f64 {
    if offset_frames == 0.0 { bandwidth } else { libm::sin(PI * bandwidth * offset_frames) / (PI * offset_frames) }
}

/// The modified Bessel function I₀, by its power series: term `k` is the one before it times x² / 4k².
const fn bessel_i0(x: f64) -> f64 {
    const TERMS: u32 = 20;
    let mut sum = 1.0;
    let mut term = 1.0;
    let mut k = 1;
    while k <= TERMS {
        term *= x * x * (0.25 / (k * k) as f64);
        sum += term;
        k += 1;
    }
    sum
}
