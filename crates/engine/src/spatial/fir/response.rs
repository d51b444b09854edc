//! Builds an FIR filter's impulse response from impulses, fractionally delayed responses and a low-pass.

use std::ops::Range;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::convolve::as_array;
use crate::dsp::silence::flush_to_zero;
use crate::dsp::vectors::{LANE_NUMBERS, LANES};

/// The number of points of the Lagrange interpolator that delays by a fraction of a frame. They fill one vector.
pub const LAGRANGE_POINTS: usize = LANES;
/// How many of those points lie before the delay's whole part.
pub const LAGRANGE_LEAD: usize = LAGRANGE_POINTS / 2 - 1;

/// The taps of an FIR filter, by their lag.
pub struct ImpulseResponse {
    taps: Box<[f32]>,
    /// Every tap outside these lags is 0, and costs nothing.
    span: Range<usize>,
}

impl ImpulseResponse {
    pub(super) fn new(most_taps: usize) -> Self {
        Self { taps: vec![0.0; most_taps].into(), span: 0..0 }
    }

    pub(super) fn clear(&mut self) {
        self.taps[self.span.clone()].fill(0.0);
        self.span = 0..0;
    }

    /// The lags that are in use.
    #[inline(always)]
    pub(super) fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// The lags that are in use in either response.
    #[inline(always)]
    pub(super) fn span_with(&self, other: &Self) -> Range<usize> {
        covering(&self.span, &other.span)
    }

    #[inline(always)]
    pub(super) fn taps(&self, lags: Range<usize>) -> &[f32] {
        &self.taps[lags]
    }

    /// Adds the signal itself, delayed by a whole number of frames.
    pub fn add_impulse(&mut self, lag: usize, gain: f32) {
        if gain != 0.0 {
            self.taps[lag] += gain;
            self.span = covering(&self.span, &(lag..lag + 1));
        }
    }

    /// Adds another response, delayed by `delay_frames`, which is at least [`LAGRANGE_LEAD`].
    ///
    /// `padded` is `LAGRANGE_POINTS - 1` zeros and then that response. It fills whole vectors, and ends in
    /// `LAGRANGE_LEAD + 1` zeros for the interpolation to spread into.
    #[inline(always)]
    pub fn add_delayed<S: Simd>(&mut self, simd: S, padded: &[f32], delay_frames: f32) {
        const WINDOW: usize = LAGRANGE_POINTS + LANES - 1;
        let whole_frames = delay_frames as i32;
        let weights = lagrange_weights(simd, delay_frames - whole_frames as f32);
        let first_lag = whole_frames as usize - LAGRANGE_LEAD;
        let lags = first_lag..first_lag + padded.len() + 1 - LAGRANGE_POINTS;

        let (tap_groups, _) = self.taps[lags.clone()].as_chunks_mut::<LANES>();
        let windows = padded.windows(WINDOW).step_by(LANES).map(as_array::<WINDOW>);
        for (taps, window) in tap_groups.iter_mut().zip(windows) {
            let mut sum = f32x8::from_slice(simd, taps);
            for point in 0..LAGRANGE_POINTS {
                let shifted = f32x8::from_slice(simd, &window[LAGRANGE_POINTS - 1 - point..][..LANES]);
                sum += shifted * weights[point];
            }
            sum.store_slice(taps);
        }
        self.span = covering(&self.span, &lags);
    }

    /// Runs the response through a one-pole low-pass, whose tail is cut off at the last tap there is room for.
    pub fn low_pass(&mut self, pole: f32) {
        if pole == 0.0 || self.span.is_empty() {
            return;
        }
        self.span.end = self.taps.len();
        let mut state = 0.0;
        for tap in &mut self.taps[self.span.clone()] {
            state = flush_to_zero((1.0 - pole) * *tap + pole * state);
            *tap = state;
        }
    }
}

/// The shortest range that covers both.
fn covering(a: &Range<usize>, b: &Range<usize>) -> Range<usize> {
    if a.is_empty() {
        b.clone()
    } else if b.is_empty() {
        a.clone()
    } else {
        a.start.min(b.start)..a.end.max(b.end)
    }
}

/// The taps of the Lagrange interpolator for a delay of `d` = [`LAGRANGE_LEAD`] + `fraction` frames.
///
/// Tap `j` is the product, over every other point `m`, of (d - m) / (j - m). That equals (d - j) / (j - m) + 1.
#[inline(always)]
fn lagrange_weights<S: Simd>(simd: S, fraction: f32) -> [f32; LAGRANGE_POINTS] {
    /// 1 / (j - m) in row `m` and column `j`. It is 0 where they are equal, which makes that factor 1.
    const INVERSE_DISTANCES: [[f32; LAGRANGE_POINTS]; LAGRANGE_POINTS] = {
        let mut inverses = [[0.0; LAGRANGE_POINTS]; LAGRANGE_POINTS];
        let mut m = 0;
        while m < LAGRANGE_POINTS {
            let mut j = 0;
            while j < LAGRANGE_POINTS {
                if j != m {
                    inverses[m][j] = 1.0 / (j as f32 - m as f32);
                }
                j += 1;
            }
            m += 1;
        }
        inverses
    };

    let delay = f32x8::splat(simd, fraction + LAGRANGE_LEAD as f32);
    let past_each_point = delay - f32x8::from_slice(simd, &LANE_NUMBERS);
    let mut weights = f32x8::splat(simd, 1.0);
    for inverses in &INVERSE_DISTANCES {
        weights *= past_each_point * f32x8::from_slice(simd, inverses) + 1.0;
    }
    weights.into()
}
