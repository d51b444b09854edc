//! Reads a recording at any speed, by windowed-sinc interpolation.
//!
//! When the recording plays faster than it was made, a wider kernel is used. Its cutoff is lower, so that nothing
//! aliases.

mod kernel;
mod window;

use fearless_simd::f32x4;
use fearless_simd::prelude::*;
use keyon_bank::Sample;

use super::phase;
use super::vectors::{self, LANES};
use kernel::{FEWEST_TAPS, Kernel, KernelReader, ZERO_CROSSINGS};
use window::Window;

/// Beyond this speed the kernel stops widening: aliasing is let in to bound the cost.
const MOST_STRETCH: usize = 8;
/// With this many, the cutoff is within 4.5% of the ideal one.
const KERNELS_PER_OCTAVE: u32 = 8;

/// A kernel for each range of speeds.
#[derive(Debug)]
pub struct Sinc {
    /// The kernels from the narrowest to the widest, each with the step from which it is used.
    kernels: Vec<(u64, Kernel)>,
}

impl Default for Sinc {
    fn default() -> Self {
        let stretch_of = |number: f64| libm::exp2(number / f64::from(KERNELS_PER_OCTAVE));
        let kernel_of = |number: u32| {
            let least_step = stretch_of(f64::from(number) - 0.5) * phase::ONE as f64;
            (least_step as u64, Kernel::new(stretch_of(number.into())))
        };
        Self { kernels: (0..=KERNELS_PER_OCTAVE * MOST_STRETCH.ilog2()).map(kernel_of).collect() }
    }
}

impl Sinc {
    /// Fills `groups` with the recording from `position` on. That and `step` count its frames, in [`phase`]'s fixed
    /// point.
    ///
    /// It stays out of line, so that plain waves do not pay for its code.
    #[inline(never)]
    pub fn render<S: Simd>(&self, simd: S, sample: &Sample, position: u64, step: u64, groups: &mut [[f32; LANES]]) {
        let reached = self.kernels.partition_point(|&(least_step, _)| least_step <= step);
        let (_, kernel) = &self.kernels[reached.saturating_sub(1)];

        simd.vectorize(
            #[inline(always)]
            || match kernel.taps() {
                // The usual length is a constant, so that the loops are unrolled and need no bounds checks.
                FEWEST_TAPS => interpolate(simd, kernel.reader(FEWEST_TAPS), sample, position, step, groups),
                taps => interpolate(simd, kernel.reader(taps), sample, position, step, groups),
            },
        );
    }
}

#[inline(always)]
fn interpolate<S: Simd>(
    simd: S,
    kernel: KernelReader,
    sample: &Sample,
    mut position: u64,
    step: u64,
    groups: &mut [[f32; LANES]],
) {
    let taps = kernel.taps;
    // The kernel is centred on the position, which can lie before the recording's start.
    let first_tap_at = |position: u64| (position as i64 >> phase::FRACTION_BITS) - (taps / 2 - 1) as i64;
    let end_position = position.wrapping_add(step.wrapping_mul((groups.len() * LANES) as u64));
    let mut window = Window::new(sample, first_tap_at(end_position) + (LANES + taps) as i64);
    // The narrowest kernel moves about a frame at most, so one look at the window does for a whole group.
    let is_slow = taps == FEWEST_TAPS;

    for group in groups {
        let mut offset = if is_slow { window.cover(first_tap_at(position), LANES + taps) } else { 0 };
        let shares = kernel.shares(vectors::phases(simd, position as u32, step as u32));
        let mut partial_sums = [f32x4::splat(simd, 0.0); LANES];

        for (partial_sum, share) in partial_sums.iter_mut().zip(shares) {
            if !is_slow {
                offset = window.cover(first_tap_at(position), taps);
            }
            *partial_sum = kernel.weigh(simd, window.frames(offset, taps), position as u32, share);
            offset = offset.wrapping_add(phase::whole(phase::fraction(position) + step) as u8);
            position = position.wrapping_add(step);
        }
        let [a, b, c, d] = vectors::columns(simd, partial_sums);
        ((a + b) + (c + d)).store_slice(group);
    }
}

/// Whether nothing but silence lies within the kernel's reach from `position` on.
pub fn is_past_end(sample: &Sample, position: u64) -> bool {
    const WIDEST_REACH_FRAMES: u64 = (ZERO_CROSSINGS * MOST_STRETCH + 1) as u64;
    sample.loop_frames.is_none() && phase::whole(position) > sample.frames.len() as u64 + WIDEST_REACH_FRAMES
}
