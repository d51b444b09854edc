//! Reads a recording at any speed, by windowed-sinc interpolation.
//!
//! When the recording plays faster than it was made, a wider sinc is used. Its cutoff is lower, so that nothing
//! aliases. Up to twice that speed the sinc only oversamples the recording, and a spline does the rest.

mod kernel;
mod oversampler;
mod window;

use fearless_simd::f32x4;
use fearless_simd::prelude::*;
use keyon_bank::Sample;

use super::phase;
use super::vectors::{self, LANES};
use kernel::{Kernel, ZERO_CROSSINGS};
use oversampler::Oversampler;
use window::Window;

/// Beyond this speed the kernel stops widening: aliasing is let in to bound the cost.
const MOST_STRETCH: usize = 8;
/// With this many, the cutoff is within 4.5% of the ideal one.
const KERNELS_PER_OCTAVE: u32 = 8;

/// The stretch from which weighing the frames anew for each sample takes less time than oversampling them.
const LEAST_DIRECT_STRETCH: f64 = 2.0;

/// A way to read a recording for each range of speeds.
#[derive(Debug)]
pub struct Sinc {
    /// The readers from the narrowest to the widest, each with the step from which it is used.
    readers: Vec<(u64, Reader)>,
}

#[derive(Debug)]
enum Reader {
    Oversampled(Oversampler),
    Direct(Kernel),
}

impl Default for Sinc {
    fn default() -> Self {
        let stretch_of = |number: f64| libm::exp2(number / f64::from(KERNELS_PER_OCTAVE));
        let reader_of = |number: u32| {
            let least_step = stretch_of(f64::from(number) - 0.5) * phase::ONE as f64;
            let stretch = stretch_of(number.into());
            let reader = if stretch < LEAST_DIRECT_STRETCH {
                Reader::Oversampled(Oversampler::new(stretch))
            } else {
                Reader::Direct(Kernel::new(stretch))
            };
            (least_step as u64, reader)
        };
        Self { readers: (0..=KERNELS_PER_OCTAVE * MOST_STRETCH.ilog2()).map(reader_of).collect() }
    }
}

impl Sinc {
    /// Fills `groups` with the recording from `position` on. That and `step` count its frames, in [`phase`]'s fixed
    /// point.
    ///
    /// It stays out of line, so that plain waves do not pay for its code.
    #[inline(never)]
    pub fn render<S: Simd>(&self, simd: S, sample: &Sample, position: u64, step: u64, groups: &mut [[f32; LANES]]) {
        let reached = self.readers.iter().skip(1).take_while(|&&(least_step, _)| least_step <= step).count();
        simd.vectorize(
            #[inline(always)]
            || match &self.readers[reached].1 {
                Reader::Oversampled(oversampler) => oversampler.render(simd, sample, position, step, groups),
                Reader::Direct(kernel) => interpolate(simd, kernel, sample, position, step, groups),
            },
        );
    }
}

#[inline(always)]
fn interpolate<S: Simd>(
    simd: S,
    kernel: &Kernel,
    sample: &Sample,
    mut position: u64,
    step: u64,
    groups: &mut [[f32; LANES]],
) {
    let taps = kernel.taps;
    // The kernel is centred on the position, which can lie before the recording's start.
    let first_tap_at = |position: u64| frame_at(position) - (taps / 2 - 1) as i64;
    let end_position = position.wrapping_add(step.wrapping_mul((groups.len() * LANES) as u64));
    let mut window = Window::new(sample, first_tap_at(end_position) + taps as i64);

    for group in groups {
        let shares = kernel.shares(vectors::phases(simd, position as u32, step as u32));
        let mut partial_sums = [f32x4::splat(simd, 0.0); LANES];

        for (partial_sum, share) in partial_sums.iter_mut().zip(shares) {
            let frames = window.frames(first_tap_at(position), taps);
            *partial_sum = kernel.weigh(simd, frames, position as u32, share);
            position = position.wrapping_add(step);
        }
        let [a, b, c, d] = vectors::columns(simd, partial_sums);
        ((a + b) + (c + d)).store_slice(group);
    }
}

/// The frame that a position is in. A position just under 2⁶⁴ is one before the recording's start.
#[inline(always)]
fn frame_at(position: u64) -> i64 {
    position as i64 >> phase::FRACTION_BITS
}

/// Whether nothing but silence lies within the kernel's reach from `position` on.
pub fn is_past_end(sample: &Sample, position: u64) -> bool {
    const WIDEST_REACH_FRAMES: u64 = (ZERO_CROSSINGS * MOST_STRETCH + 1) as u64;
    sample.loop_frames.is_none() && phase::whole(position) > sample.frames.len() as u64 + WIDEST_REACH_FRAMES
}
