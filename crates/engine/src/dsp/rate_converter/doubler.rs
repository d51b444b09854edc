//! Doubles a stream's rate, through the converter's steep filter.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x8};

use super::kernel::{DOUBLING_PAIRS, DoublingKernel};
use crate::dsp::silence::is_silence;
use crate::dsp::vectors::{self, LANES};

const TAPS: usize = 2 * DOUBLING_PAIRS;
/// The input frames that are worked on at once: two vectors, so that no addition waits for the one before.
const TILE_FRAMES: usize = 2 * LANES;
const TILE_WINDOW: usize = TILE_FRAMES + TAPS - 1;

/// Makes two frames of each: one half a frame before it, and one at its time.
pub struct Doubler {
    /// The input, from the first tap of the next two frames on. It never outgrows its capacity.
    history: Vec<f32>,
}

impl Doubler {
    /// A doubler that can make up to `most_frames` at a time without allocating.
    pub fn new(most_frames: usize) -> Self {
        Self { history: Vec::with_capacity(most_frames / 2 + TILE_WINDOW) }
    }

    pub fn most_pulled(&self) -> usize {
        self.history.capacity()
    }

    pub fn is_empty(&self) -> bool {
        is_silence(&self.history)
    }

    /// Starts a new stream, whose first input frame comes out after an odd number of `lead_frames`.
    pub fn restart(&mut self, lead_frames: usize) {
        self.history.clear();
        self.history.resize(DOUBLING_PAIRS + lead_frames / 2, 0.0);
    }

    /// Fills `out`, whose length is even and not 0. `pull` fills in just the input that this needs.
    pub fn render(&mut self, kernel: &DoublingKernel, out: &mut [f32], pull: impl FnOnce(&mut [f32])) {
        let input_frames = out.len() / 2;
        let held_frames = self.history.len();
        let needed_frames = input_frames + TAPS - 1;
        self.history.resize(input_frames.next_multiple_of(TILE_FRAMES) + TAPS - 1, 0.0);
        pull(&mut self.history[held_frames..needed_frames]);

        let windows = self.history.windows(TILE_WINDOW).step_by(TILE_FRAMES);
        for (out, window) in out.chunks_mut(2 * TILE_FRAMES).zip(windows) {
            let tile = dispatch!(vectors::best(), simd => double_tile(simd, kernel, &window[..TILE_WINDOW]));
            out.copy_from_slice(&tile.as_flattened()[..out.len()]);
        }

        self.history.truncate(needed_frames);
        self.history.drain(..input_frames);
    }
}

/// The output for the tile in the middle of `window`. The filter is symmetric, so frames are weighed in pairs.
#[inline(always)]
fn double_tile<S: Simd>(simd: S, kernel: &DoublingKernel, window: &[f32]) -> [[f32; LANES]; 4] {
    let window = &window[..TILE_WINDOW];
    let mut between = [f32x8::splat(simd, 0.0); 2];
    let mut on_frame = between;
    let mut behind = [0, LANES].map(|start| f32x8::from_slice(simd, &window[start + DOUBLING_PAIRS..][..LANES]));

    for (pair, weights) in kernel.iter().enumerate() {
        for vector in 0..2 {
            let centre = vector * LANES + DOUBLING_PAIRS;
            let ahead = f32x8::from_slice(simd, &window[centre + pair..][..LANES]);
            on_frame[vector] += (behind[vector] + ahead) * weights.on_frame;
            behind[vector] = f32x8::from_slice(simd, &window[centre - pair - 1..][..LANES]);
            between[vector] += (behind[vector] + ahead) * weights.between;
        }
    }

    let (first, second) = between[0].interleave(on_frame[0]);
    let (third, fourth) = between[1].interleave(on_frame[1]);
    [first.into(), second.into(), third.into(), fourth.into()]
}
