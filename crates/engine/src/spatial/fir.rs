//! Convolution with a filter that changes by a crossfade. Every gain and delay of a source is in such filters.

use std::array::from_fn;
use std::ops::Range;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use crate::dsp::{flush, is_silence};

/// Frames that are worked out at once.
pub const TILE: usize = 32;
/// Of the Lagrange polynomial that makes a fraction of a frame's delay.
pub const POINTS: usize = 12;
/// Those of its points that lie before the delay.
pub const LEAD: usize = POINTS / 2 - 1;

/// The last frames of a signal, and then those of the current step.
pub struct History {
    samples: Box<[f32]>,
    reach: usize,
    silent_frames: usize,
}

impl History {
    pub fn new(reach: usize, step_frames: usize) -> Self {
        Self { samples: vec![0.0; reach + step_frames + TILE].into(), reach, silent_frames: usize::MAX }
    }

    pub fn clear(&mut self) {
        self.samples.fill(0.0);
        self.silent_frames = usize::MAX;
    }

    pub fn silent_frames(&self) -> usize {
        self.silent_frames
    }

    /// Takes the next frames, which are these of the step.
    #[inline(always)]
    pub fn write(&mut self, frames: Range<usize>, new: &[f32]) {
        let kept = &mut self.samples[self.reach..][frames];
        kept.iter_mut().zip(new).for_each(|(kept, &new)| *kept = flush(new));
        self.silent_frames = silent_frames_after(self.silent_frames, kept);
    }

    pub fn next_step(&mut self, step_frames: usize) {
        self.samples.copy_within(step_frames..step_frames + self.reach, 0);
    }
}

/// Counts on the zeros at a signal's end.
#[inline(always)]
pub fn silent_frames_after(so_far: usize, samples: &[f32]) -> usize {
    match is_silence(samples) {
        true => so_far.saturating_add(samples.len()),
        false => samples.iter().rev().take_while(|&&sample| sample == 0.0).count(),
    }
}

/// A tile of each filter's output. `signal` holds the tile's frames, after one fewer than a filter has taps.
#[inline(always)]
fn convolve<S: Simd, const N: usize>(simd: S, signal: &[f32], filters: [&[f32]; N]) -> [[f32; TILE]; N] {
    let mut sums = [[f32x8::splat(simd, 0.0); TILE / 8]; N];
    for (lag, window) in signal.windows(TILE).rev().enumerate() {
        for part in 0..TILE / 8 {
            let samples = f32x8::from_slice(simd, &window[8 * part..][..8]);
            for filter in 0..N {
                sums[filter][part] += samples * filters[filter][lag];
            }
        }
    }
    let mut outputs = [[0.0; TILE]; N];
    for filter in 0..N {
        for part in 0..TILE / 8 {
            sums[filter][part].store_slice(&mut outputs[filter][8 * part..][..8]);
        }
    }
    outputs
}

/// The weights of the frames from [`LEAD`] before a delay's whole part.
fn lagrange(fraction: f32) -> [f32; POINTS] {
    const DIVISORS: [f32; POINTS] = {
        let (mut divisors, mut pair) = ([1.0; POINTS], 0);
        while pair < POINTS * POINTS {
            if pair / POINTS != pair % POINTS {
                divisors[pair / POINTS] *= (pair / POINTS) as f32 - (pair % POINTS) as f32;
            }
            pair += 1;
        }
        divisors
    };
    let gaps: [f32; POINTS] = from_fn(|point| fraction + (LEAD as f32 - point as f32));
    let (mut before, mut after) = ([1.0; POINTS], [1.0; POINTS]);
    for point in 1..POINTS {
        before[point] = before[point - 1] * gaps[point - 1];
        after[POINTS - 1 - point] = after[POINTS - point] * gaps[POINTS - point];
    }
    from_fn(|point| before[point] * after[point] / DIVISORS[point])
}

/// Taps by their lag. Those outside the span are 0.
pub struct Filter {
    taps: Box<[f32]>,
    span: Range<usize>,
}

fn joined(a: &Range<usize>, b: &Range<usize>) -> Range<usize> {
    match (a.is_empty(), b.is_empty()) {
        (true, _) => b.clone(),
        (_, true) => a.clone(),
        _ => a.start.min(b.start)..a.end.max(b.end),
    }
}

impl Filter {
    fn new(reach: usize) -> Self {
        Self { taps: vec![0.0; reach].into(), span: 0..0 }
    }

    fn clear(&mut self) {
        self.taps[std::mem::take(&mut self.span)].fill(0.0);
    }

    pub fn add_impulse(&mut self, lag: usize, gain: f32) {
        if gain != 0.0 {
            self.taps[lag] += gain;
            self.span = joined(&self.span, &(lag..lag + 1));
        }
    }

    /// Adds `taps` taps that are in `padded`, after `POINTS - 1` zeros and before `POINTS + TILE` more.
    ///
    /// The delay is at least [`LEAD`].
    #[inline(always)]
    pub fn add_delayed<S: Simd>(&mut self, simd: S, padded: &[f32], taps: usize, delay_frames: f32) {
        let whole = delay_frames as usize;
        let (weights, span) = (lagrange(delay_frames - whole as f32), whole - LEAD..whole - LEAD + taps + POINTS - 1);
        for (index, sums) in self.taps[span.clone()].chunks_mut(TILE).enumerate() {
            let [delayed] = convolve(simd, &padded[index * TILE..][..POINTS - 1 + TILE], [&weights]);
            sums.iter_mut().zip(&delayed).for_each(|(sum, &tap)| *sum += flush(tap));
        }
        self.span = joined(&self.span, &span);
    }

    /// Adds a one-pole low-pass, of which each frame keeps this much.
    pub fn dull(&mut self, keep: f32) {
        if keep == 0.0 || self.span.is_empty() {
            return;
        }
        self.span.end = self.taps.len();
        let mut state = 0.0;
        for tap in &mut self.taps[self.span.clone()] {
            state = flush((1.0 - keep) * *tap + keep * state);
            *tap = state;
        }
    }
}

/// A filter on its way from one shape to the next, over one step.
pub struct MovingFilter {
    from: Filter,
    pub to: Filter,
    is_moving: bool,
}

impl MovingFilter {
    pub fn new(reach: usize) -> Self {
        Self { from: Filter::new(reach), to: Filter::new(reach), is_moving: false }
    }

    /// Leaves an empty filter to be built.
    pub fn depart(&mut self) {
        std::mem::swap(&mut self.from, &mut self.to);
        self.to.clear();
        self.is_moving = true;
    }

    pub fn arrive(&mut self) {
        self.is_moving = false;
    }

    /// Adds these frames of the step, which are the last that the history has taken.
    #[inline(always)]
    pub fn apply<S: Simd>(
        &self,
        simd: S,
        history: &History,
        frames: Range<usize>,
        step_frames: usize,
        sum: &mut [f32],
    ) {
        let span = if self.is_moving { joined(&self.from.span, &self.to.span) } else { self.to.span.clone() };
        if span.is_empty() || history.silent_frames >= span.end + frames.len() {
            return;
        }
        let (from, to) = (&self.from.taps[span.clone()], &self.to.taps[span.clone()]);
        let per_frame = 1.0 / step_frames as f32;
        for (first, sums) in frames.clone().step_by(TILE).zip(sum[..frames.len()].chunks_mut(TILE)) {
            let signal = &history.samples[history.reach + first + 1 - span.end..][..span.len() - 1 + TILE];
            let mut heard = [0.0; TILE];
            if self.is_moving {
                let [old, new] = convolve(simd, signal, [from, to]);
                for frame in 0..TILE {
                    let progress = (first as i32 + frame as i32 + 1) as f32 * per_frame;
                    heard[frame] = old[frame] + progress * (new[frame] - old[frame]);
                }
            } else {
                [heard] = convolve(simd, signal, [to]);
            }
            sums.iter_mut().zip(&heard).for_each(|(sum, sample)| *sum += sample);
        }
    }
}
