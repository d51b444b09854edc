//! Turns a mix down where it would clip.

use super::time::SampleRate;

/// The loudest sample that is let through: -0.3 dBFS.
const CEILING: f32 = 0.966;
/// Longer than half a cycle of the lowest bass, so that the gain does not follow the wave.
const HOLD_SECONDS: f32 = 0.025;
/// The time in which the gain recovers by 8.7 dB.
const RELEASE_SECONDS: f32 = 0.25;

/// A peak limiter. It does not look ahead, so it delays nothing, and what stays under its ceiling keeps its bits.
pub struct Limiter {
    pub is_on: bool,
    /// The peak that is being brought down to the ceiling.
    peak: f32,
    hold_frames: u32,
    hold_frames_left: u32,
    /// What is left of the peak after one frame of release.
    release_factor: f32,
}

impl Limiter {
    pub fn new(rate: SampleRate, is_on: bool) -> Self {
        Self {
            is_on,
            peak: CEILING,
            hold_frames: rate.frames(HOLD_SECONDS),
            hold_frames_left: 0,
            release_factor: 1.0 - 1.0 / rate.frames(RELEASE_SECONDS) as f32,
        }
    }

    /// Limits both sides alike. One that has been turned off lets its gain recover first.
    pub fn process(&mut self, left: &mut [f32], right: &mut [f32]) {
        if !self.is_on && self.peak == CEILING {
            return;
        }
        for (left, right) in left.iter_mut().zip(right) {
            let level = left.abs().max(right.abs());
            if self.hold_frames_left > 0 {
                self.hold_frames_left -= 1;
            } else {
                self.peak = (self.peak * self.release_factor).max(CEILING);
            }
            if self.is_on && level > self.peak && level.is_finite() {
                self.peak = level;
                self.hold_frames_left = self.hold_frames;
            }

            let gain = CEILING / self.peak;
            *left *= gain;
            *right *= gain;
        }
    }
}
