//! Time-varying FIR filters. Every gain, delay and head response of a source is folded into such filters.
//!
//! Time is cut into steps of a few milliseconds. A filter is designed anew for each step, and over the step each tap
//! moves in a straight line from its old value to its new one.

mod convolve;
mod input;
mod response;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use crate::dsp::SampleRate;
use crate::dsp::vectors::{LANE_NUMBERS, LANES};
use convolve::{TILE_FRAMES, Tile, convolve};
pub use input::FirInput;
pub use response::{ImpulseResponse, LAGRANGE_LEAD, LAGRANGE_POINTS};

/// Roughly how long a step lasts.
const STEP_SECONDS: f32 = 0.002_6;
pub const LONGEST_STEP_FRAMES: usize = 256;

/// The length of a step, which is a whole number of tiles.
pub fn step_frames(rate: SampleRate) -> usize {
    (rate.frames(STEP_SECONDS) as usize).next_multiple_of(TILE_FRAMES).min(LONGEST_STEP_FRAMES)
}

/// The frames of a step that are rendered in one go. A game's buffers may end anywhere in a step.
#[derive(Clone, Copy)]
pub struct StepPart {
    /// The part's first frame, counting from the step's start.
    pub start: usize,
    pub end: usize,
    pub step_frames: usize,
}

impl StepPart {
    #[inline(always)]
    pub fn frames(self) -> usize {
        self.end - self.start
    }

    #[inline(always)]
    pub fn ends_step(self) -> bool {
        self.end == self.step_frames
    }
}

/// An FIR filter that goes from one impulse response to the next over a step.
pub struct MorphingFir {
    from: ImpulseResponse,
    to: ImpulseResponse,
    /// Each tap's change in eight frames.
    slopes: Box<[f32]>,
    is_morphing: bool,
}

impl MorphingFir {
    /// A silent filter with room for `most_taps`.
    pub fn new(most_taps: usize) -> Self {
        Self {
            from: ImpulseResponse::new(most_taps),
            to: ImpulseResponse::new(most_taps),
            slopes: vec![0.0; most_taps].into(),
            is_morphing: false,
        }
    }

    /// Starts to morph from the last target to an empty one, which the caller then builds.
    pub fn begin_morph(&mut self) {
        std::mem::swap(&mut self.from, &mut self.to);
        self.to.clear();
        self.is_morphing = true;
    }

    /// The response that the filter has at the step's end.
    #[inline(always)]
    pub fn target_mut(&mut self) -> &mut ImpulseResponse {
        &mut self.to
    }

    /// Makes the filter stand still at its target.
    pub fn end_morph(&mut self) {
        self.is_morphing = false;
    }

    /// Adds the filter's output for `part` to `sum`. That part is the last that `input` has taken.
    #[inline(always)]
    pub fn apply<S: Simd>(&mut self, simd: S, input: &FirInput, part: StepPart, sum: &mut [f32]) {
        let lags = if self.is_morphing { self.from.span_with(&self.to) } else { self.to.span() };
        let from = self.from.taps(lags.clone());
        let to = self.to.taps(lags.clone());
        let slopes = &mut self.slopes[lags.clone()];
        if self.is_morphing && part.start == 0 {
            let share_of_step = LANES as f32 / part.step_frames as f32;
            for ((slope, from), to) in slopes.iter_mut().zip(from).zip(to) {
                *slope = share_of_step * (to - from);
            }
        }
        if lags.is_empty() || input.silent_frames() >= lags.end + part.frames() {
            return;
        }

        // Tiles lie at fixed places in the step, so that rounding does not depend on how it is cut into parts.
        let first_tile_start = part.start / TILE_FRAMES * TILE_FRAMES;
        for tile_start in (first_tile_start..part.end).step_by(TILE_FRAMES) {
            let signal = input.window(tile_start, TILE_FRAMES, &lags);
            let frame_numbers = f32x8::from_slice(simd, &LANE_NUMBERS) + (tile_start as i32 + 1) as f32;
            let slopes_passed = frame_numbers * (1.0 / LANES as f32);
            let tile = if self.is_morphing {
                convolve::<S, true>(simd, signal, from, slopes, slopes_passed)
            } else {
                convolve::<S, false>(simd, signal, to, to, slopes_passed)
            };

            let wanted = part.start.max(tile_start)..part.end.min(tile_start + TILE_FRAMES);
            let sum = &mut sum[wanted.start - part.start..][..wanted.len()];
            add_tile(simd, tile, wanted.start - tile_start, sum);
        }
    }
}

/// Adds as much of `tile` to `sum` as that holds, from `first_frame` on.
#[inline(always)]
fn add_tile<S: Simd>(simd: S, tile: Tile<S>, first_frame: usize, sum: &mut [f32]) {
    // A whole tile, which is the usual case, never leaves its vectors.
    if let Ok(sum) = <&mut [f32; TILE_FRAMES]>::try_from(&mut *sum) {
        let (sum_groups, _) = sum.as_chunks_mut::<LANES>();
        for (sums, vector) in sum_groups.iter_mut().zip(tile) {
            (f32x8::from_slice(simd, sums) + vector).store_slice(sums);
        }
    } else {
        let groups: [[f32; LANES]; TILE_FRAMES / LANES] = tile.map(Into::into);
        for (sum, sample) in sum.iter_mut().zip(&groups.as_flattened()[first_frame..]) {
            *sum += sample;
        }
    }
}
