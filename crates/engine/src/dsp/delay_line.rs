use super::{flush, silent_frames_after};

/// A ring of past samples that knows when it holds only silence.
pub struct DelayLine {
    ring: Box<[f32]>,
    next: usize,
    silent_frames: usize,
}

impl DelayLine {
    pub fn new(frames: u32) -> Self {
        Self { ring: vec![0.0; frames as usize].into(), next: 0, silent_frames: frames as usize }
    }

    pub fn frames(&self) -> usize {
        self.ring.len()
    }

    /// From what was pushed `delay_frames` ago, which is from the length of `out` to [`Self::frames`].
    pub fn read(&self, delay_frames: usize, out: &mut [f32]) {
        let from = &self.ring[(self.next + self.ring.len() - delay_frames) % self.ring.len()..];
        let (before_wrap, after_wrap) = out.split_at_mut(out.len().min(from.len()));
        before_wrap.copy_from_slice(&from[..before_wrap.len()]);
        after_wrap.copy_from_slice(&self.ring[..after_wrap.len()]);
    }

    pub fn push(&mut self, samples: &mut [f32]) {
        samples.iter_mut().for_each(|sample| *sample = flush(*sample));
        self.silent_frames = silent_frames_after(self.silent_frames, samples);
        let (before_wrap, after_wrap) = samples.split_at(samples.len().min(self.ring.len() - self.next));
        self.ring[self.next..][..before_wrap.len()].copy_from_slice(before_wrap);
        self.ring[..after_wrap.len()].copy_from_slice(after_wrap);
        self.next = (self.next + samples.len()) % self.ring.len();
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
