//! The pair of filters that takes one mono signal to both ears.

mod path;

use std::f32::consts::TAU;

use fearless_simd::Simd;

use super::fir::{FirInput, LAGRANGE_POINTS, MorphingFir, StepPart};
use super::kemar::Hrtf;
use crate::dsp::silence::flush_to_zero;
pub use path::{HrirScratch, SoundPath, direction_of};

/// The cutoff of the low-pass at full occlusion.
const OCCLUDED_CUTOFF_HZ: f32 = 700.0;

/// The left and the right ear's samples for a part of a step.
pub type EarBuffers<'a> = [&'a mut [f32]; 2];

/// The most taps that an ear's filter can have: an HRIR, after the longest delay and its interpolation.
pub fn longest_filter_frames(hrtf: &Hrtf) -> usize {
    2 * (hrtf.widest_delay_frames as usize + 2) + hrtf.taps + LAGRANGE_POINTS
}

/// A filter for each ear, and the input that they share.
///
/// To change it at the start of a step, call [`Self::begin_morph`], add each path, and then [`Self::occlude`].
pub struct BinauralFilter {
    pub input: FirInput,
    /// The left ear's filter and the right's.
    ears: [MorphingFir; 2],
}

impl BinauralFilter {
    pub fn new(hrtf: &Hrtf) -> Self {
        let most_taps = longest_filter_frames(hrtf);
        Self {
            input: FirInput::new(most_taps, hrtf.step_frames),
            ears: [MorphingFir::new(most_taps), MorphingFir::new(most_taps)],
        }
    }

    /// Starts to morph to new responses, which are empty until paths are added.
    pub fn begin_morph(&mut self) {
        for ear in &mut self.ears {
            ear.begin_morph();
        }
    }

    /// Stands still at the newest responses.
    pub fn end_morph(&mut self) {
        for ear in &mut self.ears {
            ear.end_morph();
        }
    }

    /// Jumps to passing the signal to each ear with a gain, and no delay.
    pub fn pass_through(&mut self, gains: [f32; 2]) {
        self.begin_morph();
        self.add_impulses(0, gains);
        self.end_morph();
    }

    #[inline(always)]
    fn add_impulses(&mut self, lag: usize, gains: [f32; 2]) {
        for (ear, gain) in self.ears.iter_mut().zip(gains) {
            ear.target_mut().add_impulse(lag, gain);
        }
    }

    /// Dulls the new responses with a low-pass, whose cutoff falls with the square of `occlusion`.
    pub fn occlude(&mut self, occlusion: f32, hrtf: &Hrtf) {
        if occlusion > 0.0 {
            let pole = libm::expf(-TAU * OCCLUDED_CUTOFF_HZ / (occlusion * occlusion) / hrtf.rate.0 as f32);
            for ear in &mut self.ears {
                ear.target_mut().low_pass(flush_to_zero(pole));
            }
        }
    }

    /// Adds what the ears hear of `signal`, which is this part of the step.
    #[inline(always)]
    pub fn process<S: Simd>(&mut self, simd: S, signal: &[f32], part: StepPart, sums: &mut EarBuffers) {
        self.input.write(part, signal);
        for (ear, sum) in self.ears.iter_mut().zip(sums) {
            ear.apply(simd, &self.input, part, sum);
        }
        if part.ends_step() {
            self.input.next_step(part.step_frames);
        }
    }
}
