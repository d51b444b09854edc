use std::io;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

const PARTS: u64 = 1000;

/// Shared between an export and whoever waits for it.
#[derive(Debug, Default)]
pub struct Progress {
    /// Each is one rendering.
    steps: AtomicU64,
    steps_done: AtomicU64,
    parts_of_step: AtomicU64,
    is_cancelled: AtomicBool,
}

impl Progress {
    /// From 0 to 1.
    pub fn share(&self) -> f32 {
        let parts = self.steps_done.load(Relaxed) * PARTS + self.parts_of_step.load(Relaxed);
        (parts as f32 / (self.steps.load(Relaxed).max(1) * PARTS) as f32).min(1.0)
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    /// The first to say so knows best.
    pub(super) fn expect_steps(&self, steps: usize) {
        let _ = self.steps.compare_exchange(0, steps as u64, Relaxed, Relaxed);
    }

    pub(super) fn finish_step(&self) {
        self.parts_of_step.store(0, Relaxed);
        self.steps_done.fetch_add(1, Relaxed);
    }

    /// Fails once it has been cancelled.
    pub(super) fn reach(&self, frames: u64, of_frames: u64) -> io::Result<()> {
        self.parts_of_step.store((frames * PARTS / of_frames.max(1)).min(PARTS - 1), Relaxed);
        if self.is_cancelled() { Err(io::Error::other("the export was cancelled")) } else { Ok(()) }
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }
}
