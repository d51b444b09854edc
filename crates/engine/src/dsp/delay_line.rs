//! A mono delay line that is read and written in blocks.

use super::silence::{flush_to_zero, trailing_silence};

/// A ring buffer of past samples that knows when it holds only silence.
pub struct DelayLine {
    ring: Box<[f32]>,
    write_index: usize,
    /// How many of the newest samples are zero.
    silent_frames: usize,
}

impl DelayLine {
    pub fn new(frames: u32) -> Self {
        let frames = frames as usize;
        Self { ring: vec![0.0; frames].into(), write_index: 0, silent_frames: frames }
    }

    pub fn longest_delay_frames(&self) -> usize {
        self.ring.len()
    }

    /// Fills `out`, starting with the sample pushed `delay_frames` ago. The delay is at least as long as `out`.
    pub fn read(&self, delay_frames: usize, out: &mut [f32]) {
        let read_index = (self.write_index + self.ring.len() - delay_frames) % self.ring.len();
        let until_wrap = &self.ring[read_index..];
        let (before_wrap, after_wrap) = out.split_at_mut(out.len().min(until_wrap.len()));
        before_wrap.copy_from_slice(&until_wrap[..before_wrap.len()]);
        after_wrap.copy_from_slice(&self.ring[..after_wrap.len()]);
    }

    /// Appends `samples`, after flushing them to zero in place.
    #[inline]
    pub fn push(&mut self, samples: &mut [f32]) {
        for sample in samples.iter_mut() {
            *sample = flush_to_zero(*sample);
        }
        self.silent_frames = trailing_silence(self.silent_frames, samples);

        let frames_until_wrap = self.ring.len() - self.write_index;
        let (before_wrap, after_wrap) = samples.split_at(samples.len().min(frames_until_wrap));
        self.ring[self.write_index..][..before_wrap.len()].copy_from_slice(before_wrap);
        self.ring[..after_wrap.len()].copy_from_slice(after_wrap);
        self.write_index = (self.write_index + samples.len()) % self.ring.len();
    }

    pub fn is_silent(&self) -> bool {
        self.silent_frames >= self.ring.len()
    }

    pub fn clear(&mut self) {
        if !self.is_silent() {
            self.ring.fill(0.0);
            self.silent_frames = self.ring.len();
        }
    }
}
