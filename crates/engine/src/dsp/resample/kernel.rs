//! A sinc under a Blackman window, stored as rows of taps so that vectors can weigh a recording with it.

use std::array;
use std::f64::consts::PI;

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8, u32x8};

use crate::dsp::spline;
use crate::dsp::vectors::LANES;

/// The kernel's half width, in zero crossings.
pub const ZERO_CROSSINGS: usize = 8;
/// The length of the kernel that is not stretched.
const FEWEST_TAPS: usize = 2 * ZERO_CROSSINGS;
/// The number of rows of that kernel.
const MOST_ROWS: usize = 64;
/// The value of a recording's frame at full scale.
pub const FULL_SCALE: f64 = 32_768.0;

/// Eight taps of one row. It fills one cache line.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct TapGroup {
    weights: [f32; LANES],
    /// The changes toward the next row.
    slopes: [f32; LANES],
}

/// The taps for evenly spaced places between two of a recording's frames.
#[derive(Debug)]
pub struct Kernel {
    pub taps: usize,
    /// The base-2 logarithm of the number of rows.
    row_bits: u32,
    rows: Box<[TapGroup]>,
}

impl Kernel {
    /// The kernel whose zero crossings are `stretch` frames apart, which is 1 or more.
    pub fn new(stretch: f64) -> Self {
        let half_width = libm::ceil(ZERO_CROSSINGS as f64 * stretch) as usize;
        let taps = (2 * half_width).next_multiple_of(LANES);
        // A kernel that is twice as wide is smoother, and has half as many rows.
        let row_bits = MOST_ROWS.ilog2() - (taps / FEWEST_TAPS).ilog2();
        let row_count = 1_u32 << row_bits;

        // One more row, for a whole frame, gives the last its slopes.
        let mut weights = Vec::new();
        for row in 0..=row_count {
            let centre = (taps / 2 - 1) as f64 + f64::from(row) / f64::from(row_count);
            for tap in 0..taps {
                let weight = windowed_sinc((tap as f64 - centre) / stretch) / (stretch * FULL_SCALE);
                weights.push(weight as f32);
            }
        }

        let (groups, _) = weights.as_chunks::<LANES>();
        let with_slopes = |(group, next): (&[f32; LANES], &[f32; LANES])| TapGroup {
            weights: *group,
            slopes: array::from_fn(|lane| next[lane] - group[lane]),
        };
        Self { taps, row_bits, rows: groups.iter().zip(&groups[taps / LANES..]).map(with_slopes).collect() }
    }

    /// How far each fraction is from its row to the next, from 0 to 1. A fraction of 2³² would be a whole frame.
    #[inline(always)]
    pub fn shares<S: Simd>(&self, fractions: u32x8<S>) -> [f32; LANES] {
        spline::unit_fractions(fractions << self.row_bits).into()
    }

    /// Four numbers that add up to the value at `fraction` between the two middle `frames`. Each tap has a frame.
    #[inline(always)]
    pub fn weigh<S: Simd>(&self, simd: S, frames: &[f32], fraction: u32, share: f32) -> f32x4<S> {
        let (frames, _) = frames.as_chunks::<LANES>();
        let row_number = (fraction >> (u32::BITS - self.row_bits)) as usize;
        let row = &self.rows[row_number * frames.len()..][..frames.len()];

        // Adding to a negative zero changes no number, so the compiler leaves the first addition out.
        let mut sum = f32x8::splat(simd, -0.0);
        for (group, frames) in row.iter().zip(frames) {
            let weights = f32x8::from_slice(simd, &group.weights) + f32x8::from_slice(simd, &group.slopes) * share;
            sum += weights * f32x8::from_slice(simd, frames);
        }
        let (low, high) = sum.split();
        low + high
    }
}

/// The kernel at a distance from its centre, in zero crossings.
pub fn windowed_sinc(distance: f64) -> f64 {
    if distance == 0.0 {
        return 1.0;
    }
    if distance.abs() >= ZERO_CROSSINGS as f64 {
        return 0.0;
    }
    let angle = PI * distance;
    let window_angle = angle / ZERO_CROSSINGS as f64;
    let blackman = 0.42 + 0.5 * libm::cos(window_angle) + 0.08 * libm::cos(2.0 * window_angle);
    blackman * libm::sin(angle) / angle
}
