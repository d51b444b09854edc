//! A trapezoidal one-pole high-pass, which leaves the treble at full level.

use super::silence::flush_to_zero;
use super::svf::prewarp;
use super::time::SampleRate;

/// The low cut of one voice.
#[derive(Clone, Copy, Debug, Default)]
pub struct LowCutFilter {
    /// `g / (1 + g)` for the warped cutoff `g`, or 0 while the filter is off.
    smoothing: f32,
    state: f32,
}

impl LowCutFilter {
    /// Sets the cutoff, or with none turns the filter off. It also ends a tail that has died away.
    pub fn tune(&mut self, cutoff_hz: Option<f32>, rate: SampleRate) {
        self.smoothing = match cutoff_hz {
            Some(hz) => {
                let warped = prewarp(hz, rate);
                warped / (1.0 + warped)
            }
            None => 0.0,
        };
        self.state = flush_to_zero(self.state);
    }

    pub fn process(&mut self, samples: &mut [f32]) {
        if self.smoothing == 0.0 {
            return;
        }
        for sample in samples {
            let rise = self.smoothing * (*sample - self.state);
            let low_pass = self.state + rise;
            self.state = low_pass + rise;
            *sample -= low_pass;
        }
    }
}
