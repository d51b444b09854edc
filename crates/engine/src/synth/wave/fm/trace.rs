//! A look inside an FM note, for the editor's pictures.

use fearless_simd::dispatch;
use keyon_bank::{Fm, OPERATORS};

use super::{FmControls, FmOscillator};
use crate::dsp::SampleRate;
use crate::dsp::vectors::{self, STRIDE_FRAMES, Stride};

/// What each operator of a held note puts out over the same frames, and what is heard of them.
#[derive(Clone, Debug, Default)]
pub struct FmTrace {
    pub operators: [Vec<f32>; OPERATORS],
    pub output: Vec<f32>,
}

impl FmTrace {
    /// Traces `frames`, from the moment when a note at `hz` has been held for `age_seconds`.
    pub fn new(patch: &Fm, hz: f64, age_seconds: f32, frames: usize, sample_rate: u32) -> Self {
        let rate = SampleRate(sample_rate);
        let mut oscillator = FmOscillator::new(patch, hz, &FmControls::default(), rate);
        for _ in 0..rate.frames(age_seconds) as usize / STRIDE_FRAMES {
            oscillator.skip_stride();
        }

        let mut trace = Self::default();
        while trace.output.len() < frames {
            let watch = |index: usize, stride: &Stride| trace.operators[index].extend(stride.as_flattened());
            let output = dispatch!(vectors::best(), simd => oscillator.next_stride(simd, watch));
            trace.output.extend(output.as_flattened());
        }
        trace
    }
}
