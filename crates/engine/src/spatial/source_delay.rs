//! The delay line of what a source has played, which its reflections and its widening read.

use super::fir::LONGEST_STEP_FRAMES;
use crate::dsp::ramp::Ramp;
use crate::dsp::{SLOW_RAMP_SECONDS, SampleRate};

/// The most that a reflection can lag the direct sound: a detour of 51 m.
pub const LONGEST_DELAY_SECONDS: f32 = 0.15;

/// A delay line that can be read at any fractional delay.
///
/// It only records while something reads it, as it would push the filters out of the processor's cache.
pub struct SourceDelayLine {
    /// The ring's length is a power of two, so that an index wraps by a mask.
    ring: Box<[f32]>,
    write_index: usize,
    /// The gain of what is recorded. None while the line is stopped, and then it holds zeros.
    input_gain: Option<Ramp>,
}

impl SourceDelayLine {
    pub fn new(rate: SampleRate) -> Self {
        let frames = (rate.frames(LONGEST_DELAY_SECONDS) as usize + 2 * LONGEST_STEP_FRAMES).next_power_of_two();
        Self { ring: vec![0.0; frames].into(), write_index: 0, input_gain: None }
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
        let frames_until_wrap = self.ring.len() - self.write_index;
        let (before_wrap, after_wrap) = samples.split_at(samples.len().min(frames_until_wrap));
        for (start, part) in [(self.write_index, before_wrap), (0, after_wrap)] {
            let stored = &mut self.ring[start..][..part.len()];
            stored.copy_from_slice(part);
            gain.scale(stored);
        }
        self.write_index = (self.write_index + samples.len()) & (self.ring.len() - 1);
    }

    /// The sample from `frames_ago`. The last one that was pushed is 1 ago.
    #[inline(always)]
    pub fn read(&self, frames_ago: usize) -> f32 {
        self.ring[self.write_index.wrapping_sub(frames_ago) & (self.ring.len() - 1)]
    }

    /// The signal from `delay_frames` before the sample `frames_ago`, through a Catmull-Rom spline.
    #[inline(always)]
    pub fn read_delayed(&self, frames_ago: usize, delay_frames: f32) -> f32 {
        let whole_frames = delay_frames as i32;
        let frames_ago = frames_ago + whole_frames as usize;
        let a = self.read(frames_ago - 1);
        let b = self.read(frames_ago);
        let c = self.read(frames_ago + 1);
        let d = self.read(frames_ago + 2);

        // `t` goes from 0 at `b` to 1 at `c`. These are twice the polynomial's coefficients.
        let t = delay_frames - whole_frames as f32;
        let linear = c - a;
        let quadratic = 2.0 * a - 5.0 * b + 4.0 * c - d;
        let cubic = 3.0 * (b - c) + d - a;
        b + 0.5 * t * (linear + t * (quadratic + t * cubic))
    }
}
