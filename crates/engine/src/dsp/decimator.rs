//! Halves the rate of a signal that was made at twice the output's.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::sine::const_sine;
use super::vectors::{GROUPS_IN_A_STRIDE, LANES, STRIDE_FRAMES, Stride};

/// The filter's length, in frames of the output. It delays the signal by half of that.
pub const KERNEL_FRAMES: usize = 32;
const TAPS: usize = 2 * KERNEL_FRAMES;
/// The cutoff as a share of the doubled rate: 21.6 kHz for an output at 48 kHz.
const CUTOFF: f64 = 0.225;

/// A sinc under a Blackman window, which is 74 dB down wherever an alias would be heard.
static KERNEL: [f32; TAPS] = {
    let mut kernel = [0.0; TAPS];
    let mut tap = 0;
    while tap < TAPS {
        let distance = tap as f64 - (TAPS - 1) as f64 / 2.0;
        let sinc = const_sine(CUTOFF * distance) / (std::f64::consts::PI * distance);
        let turns = distance / TAPS as f64;
        let window = 0.42 + 0.5 * const_sine(turns + 0.25) + 0.08 * const_sine(2.0 * turns + 0.25);
        kernel[tap] = (sinc * window) as f32;
        tap += 1;
    }
    kernel
};

/// A low-pass that only works out the samples that are kept.
#[derive(Clone, Copy, Debug)]
pub struct Decimator {
    /// The recent samples that fell on the output's frames, and those that fell between them.
    recent: [[f32; KERNEL_FRAMES + STRIDE_FRAMES]; 2],
}

impl Default for Decimator {
    fn default() -> Self {
        Self { recent: [[0.0; KERNEL_FRAMES + STRIDE_FRAMES]; 2] }
    }
}

impl Decimator {
    /// Takes the samples on a stride's frames, and those half a frame later.
    #[inline(always)]
    pub fn push(&mut self, on_and_between: &[Stride; 2]) {
        for (recent, stride) in self.recent.iter_mut().zip(on_and_between) {
            recent.copy_within(STRIDE_FRAMES.., 0);
            recent[KERNEL_FRAMES..].copy_from_slice(stride.as_flattened());
        }
    }

    /// The output for the stride that was pushed last.
    #[inline(always)]
    pub fn output<S: Simd>(&self, simd: S) -> Stride {
        let [on, between] = &self.recent;
        let mut sums = [f32x8::splat(simd, 0.0); GROUPS_IN_A_STRIDE];
        for (frame, &[on_weight, between_weight]) in KERNEL.as_chunks().0.iter().enumerate() {
            for (group, sum) in sums.iter_mut().enumerate() {
                let first = 1 + frame + group * LANES;
                let on_part = f32x8::from_slice(simd, &on[first..first + LANES]) * on_weight;
                let between_part = f32x8::from_slice(simd, &between[first..first + LANES]) * between_weight;
                *sum += on_part + between_part;
            }
        }
        [sums[0].into(), sums[1].into()]
    }
}
