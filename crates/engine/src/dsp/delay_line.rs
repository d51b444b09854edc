use super::flush;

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

    /// What was pushed this many pushes ago, from 1 to [`Self::frames`].
    pub fn past(&self, frames: usize) -> f32 {
        self.ring[if self.next >= frames { self.next - frames } else { self.next + self.ring.len() - frames }]
    }

    pub fn oldest(&self) -> f32 {
        self.ring[self.next]
    }

    pub fn push(&mut self, sample: f32) {
        let sample = flush(sample);
        self.silent_frames = if sample == 0.0 { self.silent_frames.saturating_add(1) } else { 0 };
        self.ring[self.next] = sample;
        self.next = if self.next + 1 == self.ring.len() { 0 } else { self.next + 1 };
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
