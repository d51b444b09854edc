//! A late copy of a voice's oscillator, mixed in before the filter.

use fearless_simd::Simd;

use super::loaded::LoadedWave;
use super::oscillator::Oscillator;
use crate::dsp::SampleRate;
use crate::mixer::BLOCK_FRAMES;
use keyon_bank::Flanger;

#[derive(Clone, Copy, Debug, Default)]
pub struct LateCopy {
    oscillator: Option<Oscillator>,
    mix: f32,
}

impl LateCopy {
    /// For the next `frames`, of a layer that is `seconds` along its curves.
    pub fn tune(&mut self, flanger: Flanger, leader: &Oscillator, seconds: f32, frames: u32, rate: SampleRate) {
        self.mix = flanger.mix;
        self.oscillator = (flanger.mix > 0.0).then(|| {
            let progress = if seconds < flanger.seconds { seconds / flanger.seconds } else { 1.0 };
            let milliseconds =
                flanger.from_milliseconds + (flanger.to_milliseconds - flanger.from_milliseconds) * progress;
            leader.lagging(self.oscillator, milliseconds.abs() / 1e3 * rate.hz() as f32, frames)
        });
    }

    /// The sum is scaled to peak no higher than the wave alone.
    #[inline(always)]
    pub fn add_to<S: Simd>(&mut self, simd: S, wave: &LoadedWave, samples: &mut [f32]) {
        let Some(oscillator) = &mut self.oscillator else { return };
        let mut late = [0.0; BLOCK_FRAMES];
        simd.vectorize(
            #[inline(always)]
            || oscillator.render(simd, wave, &mut late, samples.len()),
        );
        let scale = 1.0 / (1.0 + self.mix);
        samples.iter_mut().zip(&late).for_each(|(sample, late)| *sample = (*sample + self.mix * late) * scale);
    }
}
