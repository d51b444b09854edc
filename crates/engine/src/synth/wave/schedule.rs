//! When a layer starts, releases itself and starts again, in frames.

use crate::dsp::SampleRate;
use keyon_bank::{Clock, Tempo};
use keyon_bank::{LoopRole, Playback, Timing};

#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    pub role: LoopRole,
    /// After the key-on, or for a closing layer after the key-off.
    pub wait_frames: u64,
    /// The age at which it releases itself.
    pub release_age: Option<u64>,
    /// The age at which it meets the loop's start.
    loop_start_age: u64,
    loop_frames: u64,
}

impl Schedule {
    pub fn new(timing: Timing, playback: Playback, rate: SampleRate) -> Self {
        let frames = |seconds: f32| (f64::from(seconds) * rate.hz() + 0.5) as u64;
        let role = playback.role_of(timing);
        let origin_seconds = if role == LoopRole::Closing { playback.loop_end_seconds } else { 0.0 };
        // As long as the driver makes the loop in the sound's records, so that an exported loop fits.
        let loop_frames = || Clock::new(rate.0, Tempo::default(), 0).frames_until(playback.loop_ticks()[1].into());
        Self {
            role,
            wait_frames: frames(timing.start_seconds - origin_seconds),
            release_age: (timing.length_seconds > 0.0 && role != LoopRole::Sustained)
                .then(|| frames(timing.length_seconds)),
            loop_start_age: frames(playback.loop_start_seconds - timing.start_seconds),
            loop_frames: if playback.loops() { loop_frames() } else { 0 },
        }
    }

    /// The age at which it starts again, if the key is still down.
    pub fn restart_age(&self) -> Option<u64> {
        (self.role == LoopRole::Recurring).then_some(self.loop_frames)
    }

    /// How far along its curves it is.
    pub fn curve_frames(&self, age: u64) -> u64 {
        match age.checked_sub(self.loop_start_age) {
            Some(looped) if self.role == LoopRole::Sustained => self.loop_start_age + looped % self.loop_frames,
            _ => age,
        }
    }
}
