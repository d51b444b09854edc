//! Fewer samples a second, and fewer levels.

use super::SampleRate;
use keyon_bank::Crush;

#[derive(Clone, Copy, Debug, Default)]
pub struct Crusher {
    /// The part of a held value's time that one frame takes.
    step: Option<f32>,
    /// On each side of zero.
    levels: Option<f32>,
    time_left: f32,
    held: f32,
}

impl Crusher {
    pub fn tune(&mut self, crush: Crush, rate: SampleRate) {
        self.step = (crush.rate_hz < Crush::RATE.default).then(|| (crush.rate_hz / rate.hz() as f32).min(1.0));
        self.levels = (crush.bits < Crush::BITS.default).then(|| libm::exp2f(crush.bits - 1.0));
    }

    /// Comes before the envelope, which would otherwise be held short of zero.
    pub fn hold(&mut self, samples: &mut [f32]) {
        let Some(step) = self.step else { return };
        for sample in samples {
            if self.time_left <= 0.0 {
                (self.held, self.time_left) = (*sample, self.time_left + 1.0);
            }
            self.time_left -= step;
            *sample = self.held;
        }
    }

    /// Comes after the envelope, so that a fade goes in steps.
    pub fn round(&self, samples: &mut [f32]) {
        if let Some(levels) = self.levels {
            samples.iter_mut().for_each(|sample| *sample = libm::roundf(*sample * levels) / levels);
        }
    }
}
