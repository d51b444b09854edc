//! A one-pole high-pass that leaves the treble at full level.

use super::svf::warp;
use super::{SampleRate, flush};

#[derive(Clone, Copy, Debug, Default)]
pub struct LowCutFilter {
    /// 0 while it is off.
    smoothing: f32,
    state: f32,
}

impl LowCutFilter {
    pub fn tune(&mut self, cutoff_hz: Option<f32>, rate: SampleRate) {
        self.smoothing = cutoff_hz.map(|hz| warp(hz, rate)).map_or(0.0, |warped| warped / (1.0 + warped));
        self.state = flush(self.state);
    }

    pub fn process(&mut self, samples: &mut [f32]) {
        if self.smoothing == 0.0 {
            return;
        }
        for sample in samples {
            let change = self.smoothing * (*sample - self.state);
            let low = self.state + change;
            self.state = low + change;
            *sample -= low;
        }
    }
}
