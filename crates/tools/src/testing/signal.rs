//! Rendered mono samples, and measurements of them in time.

use super::numbers::{db, key_of_hz, peak};

/// The sample rate, in Hz, at which tests render.
pub const RATE: u32 = 48_000;
/// The peak of one centred voice at full volume.
pub const FULL_VOICE_PEAK: f32 = 0.125;

/// The largest sample that counts as silence before an onset.
const SILENCE: f32 = 1e-6;
/// The silence that must come before an onset: 2 ms.
const ONSET_GAP_FRAMES: usize = 96;

/// The frame that is nearest to a time, at [`RATE`].
pub fn frame_at(seconds: f64) -> usize {
    (seconds * f64::from(RATE)).round() as usize
}

fn seconds_at(frame: usize) -> f64 {
    frame as f64 / f64::from(RATE)
}

/// Mono samples at [`RATE`].
pub struct Signal(pub Vec<f32>);

impl Signal {
    /// The mean of the two sides of stereo frames.
    pub fn of(frames: &[[f32; 2]]) -> Self {
        Self(frames.iter().map(|[left, right]| (left + right) / 2.0).collect())
    }

    pub fn left_of(frames: &[[f32; 2]]) -> Self {
        Self(frames.iter().map(|&[left, _]| left).collect())
    }

    pub fn right_of(frames: &[[f32; 2]]) -> Self {
        Self(frames.iter().map(|&[_, right]| right).collect())
    }

    pub fn samples(&self) -> &[f32] {
        &self.0
    }

    pub fn append(&mut self, later: Self) {
        self.0.extend(later.0);
    }

    pub fn part(&self, from_seconds: f64, to_seconds: f64) -> Self {
        Self(self.0[frame_at(from_seconds)..frame_at(to_seconds)].to_vec())
    }

    /// The 10 ms around a time.
    pub fn at(&self, seconds: f64) -> Self {
        self.part(seconds - 0.005, seconds + 0.005)
    }

    pub fn peak(&self) -> f32 {
        peak(&self.0)
    }

    /// The signal's peak, where 1 is that of one centred voice at full volume.
    pub fn level(&self) -> f64 {
        f64::from(self.peak()) / f64::from(FULL_VOICE_PEAK)
    }

    /// The signal's [`level`](Self::level) in decibels.
    pub fn level_db(&self) -> f64 {
        db(self.level())
    }

    pub fn rms(&self) -> f64 {
        let energy: f64 = self.0.iter().map(|&sample| f64::from(sample).powi(2)).sum();
        (energy / self.0.len() as f64).sqrt()
    }

    /// The signal's frequency, from its rising zero crossings.
    pub fn hz(&self) -> f64 {
        let mut crossing_frames = Vec::new();
        for (frame, pair) in self.0.windows(2).enumerate() {
            let before = pair[0];
            let after = pair[1];
            if before < 0.0 && after >= 0.0 {
                crossing_frames.push(frame as f64 + f64::from(before / (before - after)));
            }
        }

        let cycles = crossing_frames.len() - 1;
        f64::from(RATE) * cycles as f64 / (crossing_frames[cycles] - crossing_frames[0])
    }

    /// The signal's frequency as a MIDI key.
    pub fn key(&self) -> f64 {
        key_of_hz(self.hz())
    }

    /// The share of the time that the signal is above zero.
    pub fn duty(&self) -> f64 {
        let high_count = self.0.iter().filter(|&&sample| sample > 0.0).count();
        high_count as f64 / self.0.len() as f64
    }

    /// The seconds at which sound begins, either for the first time or after at least 2 ms of silence.
    pub fn onsets(&self) -> Vec<f64> {
        let mut onsets = Vec::new();
        let mut silent_frames = ONSET_GAP_FRAMES;

        for (frame, sample) in self.0.iter().enumerate() {
            if sample.abs() > SILENCE {
                if silent_frames >= ONSET_GAP_FRAMES {
                    onsets.push(seconds_at(frame));
                }
                silent_frames = 0;
            } else {
                silent_frames += 1;
            }
        }
        onsets
    }

    /// The time of the last sample that is not zero, in seconds.
    pub fn end(&self) -> f64 {
        self.0.iter().rposition(|&sample| sample != 0.0).map_or(0.0, seconds_at)
    }

    /// The change from each sample to the next.
    pub fn steps(&self) -> impl Iterator<Item = f32> {
        self.0.windows(2).map(|pair| pair[1] - pair[0])
    }

    /// The largest jump from one sample to the next.
    pub fn steepest_step(&self) -> f32 {
        self.steps().map(f32::abs).fold(0.0, f32::max)
    }
}
