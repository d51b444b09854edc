//! The delay line of what a source has played, which its reflections and its widening read.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8, i32x8};

use super::fir::LONGEST_STEP_FRAMES;
use crate::dsp::ramp::Ramp;
use crate::dsp::vectors::{self, LANES};
use crate::dsp::{SLOW_RAMP_SECONDS, SampleRate};

/// The most that a reflection can lag the direct sound: a detour of 51 m.
pub const LONGEST_DELAY_SECONDS: f32 = 0.15;
/// The number of frames that the spline weighs for one sample.
const SPLINE_POINTS: usize = 4;
/// The frames that the spline weighs for a vector of samples with one delay.
const WINDOW_FRAMES: usize = SPLINE_POINTS + LANES - 1;

/// A delay line that can be read at any fractional delay.
///
/// It only records while something reads it, as it would push the filters out of the processor's cache.
pub struct SourceDelayLine {
    /// The ring, and then its first frames again so that the spline's points never wrap.
    ring: Box<[f32]>,
    /// One less than the ring's length, which is a power of two.
    index_mask: usize,
    write_index: usize,
    /// The gain of what is recorded. None while the line is stopped, and then it holds zeros.
    input_gain: Option<Ramp>,
}

impl SourceDelayLine {
    pub fn new(rate: SampleRate) -> Self {
        let frames = (rate.frames(LONGEST_DELAY_SECONDS) as usize + 2 * LONGEST_STEP_FRAMES).next_power_of_two();
        Self {
            ring: vec![0.0; frames + WINDOW_FRAMES].into(),
            index_mask: frames - 1,
            write_index: 0,
            input_gain: None,
        }
    }

    /// Starts to record, unless the line already does. From the middle of a sound it fades in.
    pub fn start(&mut self, is_mid_sound: bool, rate: SampleRate) {
        if self.input_gain.is_none() {
            let first_gain = if is_mid_sound { 0.0 } else { 1.0 };
            self.input_gain = Some(Ramp::between(first_gain, 1.0, rate.frames(SLOW_RAMP_SECONDS)));
        }
    }

    /// Stops recording, and forgets what was recorded.
    pub fn stop(&mut self) {
        if self.input_gain.is_some() {
            self.input_gain = None;
            self.ring.fill(0.0);
        }
    }

    /// Appends `samples`, unless the line is stopped.
    #[inline(always)]
    pub fn push(&mut self, samples: &[f32]) {
        let Some(gain) = &mut self.input_gain else { return };
        let frames_until_wrap = self.index_mask + 1 - self.write_index;
        let (before_wrap, after_wrap) = samples.split_at(samples.len().min(frames_until_wrap));
        for (start, part) in [(self.write_index, before_wrap), (0, after_wrap)] {
            let stored = &mut self.ring[start..][..part.len()];
            stored.copy_from_slice(part);
            gain.scale(stored);
        }
        self.ring.copy_within(..WINDOW_FRAMES, self.index_mask + 1);
        self.write_index = (self.write_index + samples.len()) & self.index_mask;
    }

    /// The sample from `frames_ago`. The last one that was pushed is 1 ago.
    #[inline(always)]
    pub fn read(&self, frames_ago: usize) -> f32 {
        self.ring[self.write_index.wrapping_sub(frames_ago) & self.index_mask]
    }

    /// Eight samples in a row from `frames_ago` on, each delayed by its lane, through a Catmull-Rom spline.
    #[inline(always)]
    pub fn read_delayed<S: Simd>(&self, frames_ago: usize, delay_frames: f32x8<S>) -> f32x8<S> {
        let whole_frames = delay_frames.to_int::<i32x8<S>>();
        let [d, c, b, a] = self.spline_points(frames_ago, whole_frames);

        // `t` goes from 0 at `b` to 1 at `c`. These are twice the polynomial's coefficients.
        let t = delay_frames - whole_frames.to_float::<f32x8<S>>();
        let linear = c - a;
        let quadratic = a * 2.0 - b * 5.0 + c * 4.0 - d;
        let cubic = (b - c) * 3.0 + d - a;
        b + t * 0.5 * (linear + t * (quadratic + t * cubic))
    }

    /// The points around each of eight samples, oldest first. Their delays only rise, or only fall.
    #[inline(always)]
    fn spline_points<S: Simd>(&self, frames_ago: usize, whole_frames: i32x8<S>) -> [f32x8<S>; SPLINE_POINTS] {
        let simd = whole_frames.simd;
        let whole_frames = <[i32; LANES]>::from(whole_frames);
        let oldest_undelayed = self.write_index.wrapping_sub(frames_ago + SPLINE_POINTS / 2);
        let oldest_of = |lane: usize| {
            oldest_undelayed.wrapping_add(lane).wrapping_sub(whole_frames[lane] as usize) & self.index_mask
        };

        // A delay seldom passes a whole frame within a vector, and until it does the points lie in a row.
        if whole_frames[0] == whole_frames[LANES - 1] {
            let window = &self.ring[oldest_of(0)..][..WINDOW_FRAMES];
            let mut points = [f32x8::splat(simd, 0.0); SPLINE_POINTS];
            for (index, point) in points.iter_mut().enumerate() {
                *point = f32x8::from_slice(simd, &window[index..][..LANES]);
            }
            return points;
        }

        let mut rows = [f32x4::splat(simd, 0.0); LANES];
        for (lane, row) in rows.iter_mut().enumerate() {
            *row = f32x4::from_slice(simd, &self.ring[oldest_of(lane)..][..SPLINE_POINTS]);
        }
        vectors::columns(simd, rows)
    }
}
