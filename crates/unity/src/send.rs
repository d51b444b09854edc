//! The bus from all spatializers to the reverb. Unity may mix on several threads, so it is made of atomics.

use std::sync::atomic::{AtomicI32, AtomicU32, Ordering};

/// The length of the bus. A longer block sends only this much.
const BUS_FRAMES: usize = 1 << 16;
/// A sample of 1 on the bus, which is in fixed point because there is no atomic sum of floats.
const FULL_SCALE: f32 = (1 << 22) as f32;

static BUS: [AtomicI32; BUS_FRAMES] = [const { AtomicI32::new(0) }; BUS_FRAMES];
/// How many blocks the reverb has taken.
static ROUND: AtomicU32 = AtomicU32::new(0);

/// One source's end of the bus.
#[derive(Default)]
pub struct BusSender {
    /// The round in which the source last sent.
    round: Option<u32>,
    /// Where the source's next frame goes. It runs off the end while no reverb takes anything.
    next_frame: usize,
}

impl BusSender {
    /// Mixes samples into the bus, after those that this source has already sent in this round.
    pub fn add(&mut self, samples: &[f32]) {
        let round = Some(ROUND.load(Ordering::Relaxed));
        if self.round != round {
            self.round = round;
            self.next_frame = 0;
        }

        for (sum, &sample) in BUS[self.next_frame..].iter().zip(samples) {
            if sample != 0.0 {
                sum.fetch_add((sample * FULL_SCALE) as i32, Ordering::Relaxed);
            }
        }
        self.next_frame = BUS_FRAMES.min(self.next_frame + samples.len());
    }
}

/// Moves a part of the bus into `samples`, and leaves silence there.
pub fn take(first_frame: usize, samples: &mut [f32]) {
    for (sample, sum) in samples.iter_mut().zip(BUS.iter().skip(first_frame)) {
        *sample = sum.swap(0, Ordering::Relaxed) as f32 / FULL_SCALE;
    }
}

/// Starts the next round. What lies past the frames taken was sent while the reverb did not run, and is dropped.
pub fn end_round(frames_taken: usize) {
    let mut next_block = BUS.iter().skip(frames_taken).take(frames_taken);
    if next_block.any(|sum| sum.load(Ordering::Relaxed) != 0) {
        clear();
    }
    ROUND.fetch_add(1, Ordering::Relaxed);
}

/// Silences the whole bus.
pub fn clear() {
    for sum in &BUS {
        sum.store(0, Ordering::Relaxed);
    }
}
