//! A bitcrusher: sample-and-hold for a lower rate, and quantisation for fewer bits.

use keyon_bank::Crush;

use super::time::SampleRate;

/// The bitcrusher of one voice. Each of its halves is off while its setting has the default value.
#[derive(Clone, Copy, Debug, Default)]
pub struct Crusher {
    /// The part of a hold period that one frame takes.
    periods_per_frame: Option<f32>,
    /// The number of levels on each side of zero.
    levels: Option<f32>,
    /// The part of the hold period that is still to come.
    period_left: f32,
    held_sample: f32,
}

impl Crusher {
    pub fn tune(&mut self, crush: Crush, rate: SampleRate) {
        let lowers_rate = crush.rate_hz < Crush::RATE.default;
        self.periods_per_frame = lowers_rate.then(|| (crush.rate_hz / rate.hz() as f32).min(1.0));

        let drops_bits = crush.bits < Crush::BITS.default;
        self.levels = drops_bits.then(|| libm::exp2f(crush.bits - 1.0));
    }

    /// Lowers the rate. This comes before the envelope, which would otherwise be held short of zero.
    pub fn sample_and_hold(&mut self, samples: &mut [f32]) {
        let Some(periods_per_frame) = self.periods_per_frame else { return };
        for sample in samples {
            if self.period_left <= 0.0 {
                self.held_sample = *sample;
                self.period_left += 1.0;
            }
            self.period_left -= periods_per_frame;
            *sample = self.held_sample;
        }
    }

    /// Rounds to the nearest level. This comes after the envelope, so that a fade goes in steps.
    pub fn quantise(&self, samples: &mut [f32]) {
        let Some(levels) = self.levels else { return };
        for sample in samples {
            *sample = libm::roundf(*sample * levels) / levels;
        }
    }
}
