//! What a source has played, as far back as a reflection reaches.

use super::ears::LONGEST_STEP_FRAMES;
use crate::dsp::ramp::Ramp;
use crate::dsp::{SLOW_RAMP_SECONDS, SampleRate};

/// After the direct sound: a detour of 51 m.
pub const LATEST_SECONDS: f32 = 0.15;

/// It is only kept while something reads it, as it would push the filters out of the processor's cache.
pub struct Past {
    ring: Box<[f32]>,
    next: usize,
    /// None while it is not kept, and holds zeros.
    gain: Option<Ramp>,
}

impl Past {
    pub fn new(rate: SampleRate) -> Self {
        let frames = (rate.frames(LATEST_SECONDS) as usize + 2 * LONGEST_STEP_FRAMES).next_power_of_two();
        Self { ring: vec![0.0; frames].into(), next: 0, gain: None }
    }

    /// From the middle of a sound it fades in.
    pub fn keep(&mut self, is_mid_sound: bool, rate: SampleRate) {
        self.gain.get_or_insert_with(|| {
            let mut gain = Ramp::at(f32::from(!is_mid_sound));
            gain.head_for(1.0, rate.frames(SLOW_RAMP_SECONDS));
            gain
        });
    }

    pub fn forget(&mut self) {
        if self.gain.take().is_some() {
            self.ring.fill(0.0);
        }
    }

    #[inline(always)]
    pub fn push(&mut self, samples: &[f32]) {
        let Some(gain) = &mut self.gain else { return };
        let (before_wrap, after_wrap) = samples.split_at(samples.len().min(self.ring.len() - self.next));
        for (start, part) in [(self.next, before_wrap), (0, after_wrap)] {
            let kept = &mut self.ring[start..][..part.len()];
            kept.copy_from_slice(part);
            gain.scale(kept);
        }
        self.next = (self.next + samples.len()) & (self.ring.len() - 1);
    }

    /// The last frame that was pushed is 1 ago.
    #[inline(always)]
    pub fn ago(&self, frames: usize) -> f32 {
        self.ring[self.next.wrapping_sub(frames) & (self.ring.len() - 1)]
    }

    /// Through a Catmull-Rom spline.
    #[inline(always)]
    pub fn between(&self, frames: usize, delay_frames: f32) -> f32 {
        let whole = delay_frames as i32;
        let (t, frames) = (delay_frames - whole as f32, frames + whole as usize);
        let (a, b, c, d) = (self.ago(frames - 1), self.ago(frames), self.ago(frames + 1), self.ago(frames + 2));
        b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
    }
}
