//! Takes away the offset that feedback, sync or saturation leave in a wave, which would cost headroom and thump.

use std::f32::consts::TAU;

use super::silence::flush_to_zero;
use super::time::SampleRate;

const CUTOFF_HZ: f32 = 6.0;

/// A one-pole high-pass below hearing.
#[derive(Clone, Copy, Debug, Default)]
pub struct DcBlocker {
    smoothing: f32,
    offset: f32,
}

impl DcBlocker {
    /// Sets the rate. It also ends a tail that has died away.
    pub fn tune(&mut self, rate: SampleRate) {
        self.smoothing = TAU * CUTOFF_HZ / rate.hz() as f32;
        self.offset = flush_to_zero(self.offset);
    }

    #[inline(always)]
    pub fn process(&mut self, samples: &mut [f32]) {
        let kept = 1.0 - self.smoothing;
        for sample in samples {
            // In this form each frame waits for only two operations of the frame before.
            self.offset = kept * self.offset + self.smoothing * *sample;
            *sample -= self.offset;
        }
    }
}
