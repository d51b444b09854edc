//! Convolution with a filter that changes in a straight line. Every gain and delay of a source is in such filters.
//!
//! Products are fused with their sums. A processor that cannot do that gets the same bits, but slowly.

use std::ops::Range;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use crate::dsp::{flush, silent_frames_after};

/// Frames that are worked out at once.
pub const TILE: usize = 64;
/// Of the Lagrange polynomial that makes a fraction of a frame's delay.
pub const POINTS: usize = 8;
/// Those of its points that lie before the delay.
pub const LEAD: usize = POINTS / 2 - 1;

const LANES: [f32; 8] = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0];

#[inline(always)]
fn as_array<const N: usize>(window: &[f32]) -> &[f32; N] {
    window.try_into().expect("the window is this long")
}

/// The last frames of a signal, and then those of the current step.
pub struct History {
    samples: Box<[f32]>,
    reach: usize,
    silent_frames: usize,
}

impl History {
    pub fn new(reach: usize, step_frames: usize) -> Self {
        Self { samples: vec![0.0; reach + step_frames].into(), reach, silent_frames: usize::MAX }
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

    /// Whether it holds only zeros, so that more of them need not be written.
    pub fn is_empty(&self) -> bool {
        self.silent_frames >= self.samples.len()
    }

    pub fn pass_silence(&mut self, frames: usize) {
        self.silent_frames = self.silent_frames.saturating_add(frames);
    }

    pub fn next_step(&mut self, step_frames: usize) {
        self.samples.copy_within(step_frames..step_frames + self.reach, 0);
    }
}

type Tile<S> = [f32x8<S>; TILE / 8];

/// Adds what `N` taps that lie 8 apart make of a tile. So each vector of the signal is loaded once for them all.
///
/// A moving tap is a vector that goes up by its slope from each 8 frames to the next, which costs an addition where a
/// crossfade between two filters would cost a product as well. `signal` starts at the latest tap's first frame.
#[inline(always)]
fn add_taps<S: Simd, const N: usize, const MOVES: bool>(
    simd: S,
    sums: &mut Tile<S>,
    signal: &[f32],
    taps: [f32; N],
    slopes: [f32; N],
    eighths: f32x8<S>,
) {
    let (mut weights, mut steps) = ([eighths; N], [eighths; N]);
    for tap in 0..N {
        (weights[tap], steps[tap]) = (f32x8::splat(simd, taps[tap]), f32x8::splat(simd, slopes[tap]));
        if MOVES {
            weights[tap] = steps[tap].mul_add_precise(eighths, weights[tap]);
        }
    }
    let signal = &signal[..TILE + 8 * (N - 1)];
    for vector in 0..TILE / 8 + N - 1 {
        let samples = f32x8::from_slice(simd, &signal[8 * vector..][..8]);
        for tap in 0..N {
            if let Some(sum) = sums.get_mut((vector + tap + 1).wrapping_sub(N)) {
                *sum = samples.mul_add_precise(weights[tap], *sum);
                if MOVES {
                    weights[tap] += steps[tap];
                }
            }
        }
    }
}

/// `signal` holds the tile's frames, after one fewer than there are taps. `eighths` is where its first 8 lie in the step.
#[inline(always)]
fn convolve<S: Simd, const MOVES: bool>(
    simd: S,
    signal: &[f32],
    taps: &[f32],
    slopes: &[f32],
    eighths: f32x8<S>,
) -> Tile<S> {
    let mut sums = [f32x8::splat(simd, 0.0); TILE / 8];
    let ((groups, rest), (slope_groups, slope_rest)) = (taps.as_chunks::<24>(), slopes.as_chunks::<24>());
    let mut windows = signal.windows(TILE + 23).rev().step_by(24).map(as_array::<{ TILE + 23 }>);
    for ((taps, slopes), window) in groups.iter().zip(slope_groups).zip(&mut windows) {
        for lag in 0..8 {
            let (taps, slopes) =
                ([taps[lag], taps[lag + 8], taps[lag + 16]], [slopes[lag], slopes[lag + 8], slopes[lag + 16]]);
            add_taps::<S, 3, MOVES>(simd, &mut sums, &window[7 - lag..], taps, slopes, eighths);
        }
    }
    for ((&tap, &slope), window) in rest.iter().zip(slope_rest).rev().zip(signal.windows(TILE).map(as_array::<TILE>)) {
        add_taps::<S, 1, MOVES>(simd, &mut sums, window, [tap], [slope], eighths);
    }
    sums
}

/// The weights of the frames from [`LEAD`] before a delay's whole part.
#[inline(always)]
fn lagrange<S: Simd>(simd: S, fraction: f32) -> [f32; POINTS] {
    /// For each point, 1 over its distance from each other one.
    const INVERSES: [[f32; POINTS]; POINTS] = {
        let (mut inverses, mut pair) = ([[0.0; POINTS]; POINTS], 0);
        while pair < POINTS * POINTS {
            if pair / POINTS != pair % POINTS {
                inverses[pair / POINTS][pair % POINTS] = 1.0 / ((pair % POINTS) as f32 - (pair / POINTS) as f32);
            }
            pair += 1;
        }
        inverses
    };
    let past_each = f32x8::splat(simd, fraction + LEAD as f32) - f32x8::from_slice(simd, &LANES);
    let mut weights = f32x8::splat(simd, 1.0);
    for inverses in &INVERSES {
        weights *= past_each * f32x8::from_slice(simd, inverses) + 1.0;
    }
    weights.into()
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

    /// Adds the taps that follow `POINTS - 1` zeros in `padded`. They are a multiple of 8, and end in [`LEAD`] + 1 zeros.
    ///
    /// The delay is at least [`LEAD`].
    #[inline(always)]
    pub fn add_delayed<S: Simd>(&mut self, simd: S, padded: &[f32], delay_frames: f32) {
        let whole = delay_frames as i32;
        let (weights, start) = (lagrange(simd, delay_frames - whole as f32), whole as usize - LEAD);
        let span = start..start + padded.len() + 1 - POINTS;
        let windows = padded.windows(POINTS + 7).step_by(8).map(as_array::<{ POINTS + 7 }>);
        for (sums, window) in self.taps[span.clone()].as_chunks_mut::<8>().0.iter_mut().zip(windows) {
            let mut sum = f32x8::from_slice(simd, sums);
            for point in 0..POINTS {
                sum = f32x8::from_slice(simd, &window[POINTS - 1 - point..][..8]).mul_add_precise(weights[point], sum);
            }
            sum.store_slice(sums);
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
    /// For each tap, its change in 8 frames.
    slopes: Box<[f32]>,
    is_moving: bool,
}

impl MovingFilter {
    pub fn new(reach: usize) -> Self {
        Self { from: Filter::new(reach), to: Filter::new(reach), slopes: vec![0.0; reach].into(), is_moving: false }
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
        &mut self,
        simd: S,
        history: &History,
        frames: Range<usize>,
        step_frames: usize,
        sum: &mut [f32],
    ) {
        let span = if self.is_moving { joined(&self.from.span, &self.to.span) } else { self.to.span.clone() };
        let (from, to, slopes) =
            (&self.from.taps[span.clone()], &self.to.taps[span.clone()], &mut self.slopes[span.clone()]);
        if self.is_moving && frames.start == 0 {
            let share = 8.0 / step_frames as f32;
            slopes.iter_mut().zip(from).zip(to).for_each(|((slope, from), to)| *slope = share * (to - from));
        }
        if span.is_empty() || history.silent_frames >= span.end + frames.len() {
            return;
        }
        // Tiles lie at fixed places in the step, so that rounding does not depend on how it is cut into parts.
        for first in (frames.start / TILE * TILE..frames.end).step_by(TILE) {
            let signal = &history.samples[history.reach + first + 1 - span.end..][..span.len() - 1 + TILE];
            let eighths = (f32x8::from_slice(simd, &LANES) + (first as i32 + 1) as f32) * 0.125;
            let heard = match self.is_moving {
                true => convolve::<S, true>(simd, signal, from, slopes, eighths),
                false => convolve::<S, false>(simd, signal, to, to, eighths),
            };
            let wanted = frames.start.max(first)..frames.end.min(first + TILE);
            let sums = &mut sum[wanted.start - frames.start..][..wanted.len()];
            if let Ok(sums) = <&mut [f32; TILE]>::try_from(&mut *sums) {
                for (sums, heard) in sums.as_chunks_mut::<8>().0.iter_mut().zip(heard) {
                    (f32x8::from_slice(simd, sums) + heard).store_slice(sums);
                }
            } else {
                let heard: [[f32; 8]; TILE / 8] = heard.map(Into::into);
                sums.iter_mut().zip(&heard.as_flattened()[wanted.start - first..]).for_each(|(sum, it)| *sum += it);
            }
        }
    }
}
