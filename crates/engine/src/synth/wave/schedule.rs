//! When a layer starts, releases itself and starts again, in frames.

use keyon_bank::Tick;
use keyon_bank::{Clock, LoopRole, Playback, Tempo, Timing};

use crate::dsp::SampleRate;

/// A layer's timing within its sound, at one sample rate. Ages count frames from the layer's start.
#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    /// What the layer does about the sound's loop.
    pub role: LoopRole,
    /// The layer's delay after the key-on, or for a closing layer after the key-off.
    pub wait_frames: u64,
    /// The age at which the layer releases itself.
    pub release_age: Option<u64>,
    /// The age at which the layer meets the loop's start.
    loop_start_age: u64,
    /// The loop's length, or 0 if there is none.
    loop_frames: u64,
}

impl Schedule {
    pub fn new(timing: Timing, playback: Playback, rate: SampleRate) -> Self {
        // Unlike `SampleRate::frames`, this gives 0 for no time.
        let frames = |seconds: f32| (f64::from(seconds) * rate.hz() + 0.5) as u64;
        let role = playback.role_of(timing);
        let origin_seconds = if role == LoopRole::Closing { playback.loop_end_seconds } else { 0.0 };
        let releases_itself = timing.length_seconds > 0.0 && role != LoopRole::Sustained;

        Self {
            role,
            wait_frames: frames(timing.start_seconds - origin_seconds),
            release_age: releases_itself.then(|| frames(timing.length_seconds)),
            loop_start_age: frames(playback.loop_start_seconds - timing.start_seconds),
            loop_frames: loop_frames(playback, rate),
        }
    }

    /// The age at which the layer starts again, if the key is still down.
    pub fn restart_age(&self) -> Option<u64> {
        (self.role == LoopRole::Recurring).then_some(self.loop_frames)
    }

    /// How far along its curves the layer is at `age`. A sustained layer goes round the loop.
    pub fn curve_frames(&self, age: u64) -> u64 {
        if self.role == LoopRole::Sustained && age >= self.loop_start_age {
            self.loop_start_age + (age - self.loop_start_age) % self.loop_frames
        } else {
            age
        }
    }
}

/// The loop's length just as the driver counts it in the sound's records, so that an exported loop fits.
fn loop_frames(playback: Playback, rate: SampleRate) -> u64 {
    if !playback.loops() {
        return 0;
    }
    Clock::new(rate.0, Tempo::default(), Tick::ZERO).frames_until(playback.looped_ticks().into())
}
