//! The bus from all spatializers to the reverb. Unity may mix on several threads, so it is made of atomics.

use std::sync::atomic::{AtomicI32, AtomicU32, Ordering::Relaxed};

/// A longer block sends only this much.
const FRAMES: usize = 1 << 16;
/// Samples are in fixed point, because there is no atomic sum of floats.
const ONE: f32 = (1 << 22) as f32;

static SAMPLES: [AtomicI32; FRAMES] = [const { AtomicI32::new(0) }; FRAMES];
/// How many blocks the reverb has taken.
static ROUND: AtomicU32 = AtomicU32::new(0);

/// One source's end.
#[derive(Default)]
pub struct Sender {
    round: Option<u32>,
    /// Where its next frame goes. It runs off the end while no reverb takes anything.
    frame: usize,
}

impl Sender {
    pub fn add(&mut self, samples: &[f32]) {
        let round = Some(ROUND.load(Relaxed));
        if self.round != round {
            *self = Self { round, frame: 0 };
        }
        for (sum, &sample) in SAMPLES[self.frame..].iter().zip(samples).filter(|(_, sample)| **sample != 0.0) {
            sum.fetch_add((sample * ONE) as i32, Relaxed);
        }
        self.frame = FRAMES.min(self.frame + samples.len());
    }
}

pub fn take(first: usize, samples: &mut [f32]) {
    for (sample, sum) in samples.iter_mut().zip(SAMPLES.iter().skip(first)) {
        *sample = sum.swap(0, Relaxed) as f32 / ONE;
    }
}

/// What lies past the frames taken was sent while the reverb did not run, and is dropped.
pub fn end_round(frames_taken: usize) {
    if SAMPLES.iter().skip(frames_taken).take(frames_taken).any(|sum| sum.load(Relaxed) != 0) {
        clear();
    }
    ROUND.fetch_add(1, Relaxed);
}

pub fn clear() {
    SAMPLES.iter().for_each(|sum| sum.store(0, Relaxed));
}
