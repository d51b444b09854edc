//! A voice's flanger: a delayed copy of its oscillator, mixed in before the filter.

use fearless_simd::Simd;

use super::loaded::LoadedWave;
use super::oscillator::Oscillator;
use crate::dsp::SampleRate;
use crate::synth::block::BLOCK_FRAMES;

/// A flanger's settings at one moment of its sweep.
#[derive(Clone, Copy, Debug)]
pub struct FlangerControls {
    pub delay_seconds: f32,
    /// The delayed copy's level against the oscillator's.
    pub mix: f32,
}

/// The delayed copy. As a wave is a function of position, it is a second oscillator and needs no delay line.
#[derive(Clone, Copy, Debug, Default)]
pub struct FlangerTap {
    /// None while the flanger is off.
    oscillator: Option<Oscillator>,
    mix: f32,
}

impl FlangerTap {
    /// Sets the copy to reach its delay behind `leader` in `frames`. With no controls it is turned off.
    pub fn tune(&mut self, controls: Option<FlangerControls>, leader: &Oscillator, frames: u32, rate: SampleRate) {
        let Some(FlangerControls { delay_seconds, mix }) = controls else {
            self.oscillator = None;
            return;
        };
        let delay_frames = delay_seconds * rate.hz() as f32;
        self.oscillator = Some(leader.delayed(self.oscillator, delay_frames, frames));
        self.mix = mix;
    }

    /// Mixes the copy into `samples`. The sum is scaled to peak no higher than the wave alone.
    #[inline(always)]
    pub fn add_to<S: Simd>(&mut self, simd: S, wave: &LoadedWave, samples: &mut [f32]) {
        let Some(oscillator) = &mut self.oscillator else { return };
        let mut delayed = [0.0; BLOCK_FRAMES];
        simd.vectorize(
            #[inline(always)]
            || oscillator.render(simd, wave, &mut delayed, samples.len()),
        );

        let scale = 1.0 / (1.0 + self.mix);
        for (sample, delayed) in samples.iter_mut().zip(&delayed) {
            *sample = (*sample + self.mix * delayed) * scale;
        }
    }
}
