//! Brings the console's samples to the output's rate.

use std::sync::Arc;

use keyon_bank::vgs::RATE_HZ;

use super::module::{ChannelParts, FULL_SCALE};
use super::tables::VgsTables;
use crate::dsp::ramp::Ramp;
use crate::dsp::rate_converter::{PolyphaseKernel, RateConverter};
use crate::dsp::{QUICK_RAMP_SECONDS, SampleRate};
use crate::synth::block::{BLOCK_FRAMES, Block, Buffer, Stereo};

/// The tables that the console needs at one output rate, built off the audio thread.
#[derive(Debug)]
pub struct VgsKit {
    tables: VgsTables,
    kernel: PolyphaseKernel,
}

impl VgsKit {
    pub fn new(rate: SampleRate) -> Self {
        Self { tables: VgsTables::default(), kernel: PolyphaseKernel::new(RATE_HZ, rate.0) }
    }
}

/// The rate converter after the console, which pulls samples from it.
pub struct VgsOutput {
    rate: SampleRate,
    /// The kit that it runs with, or none while it rests.
    kit: Option<Arc<VgsKit>>,
    converter: RateConverter,
    /// The channels' shares of the samples last pulled. It is empty if there are no scopes.
    parts: Vec<ChannelParts>,
    last_sample: f32,
    /// Fades out the level at which a restart cut the sound off.
    fade: Ramp,
}

impl VgsOutput {
    pub fn new(rate: SampleRate, has_scopes: bool) -> Self {
        let converter = RateConverter::new(RATE_HZ, rate.0, BLOCK_FRAMES);
        let parts = if has_scopes { vec![ChannelParts::default(); converter.most_pulled()] } else { Vec::new() };
        Self { rate, kit: None, converter, parts, last_sample: 0.0, fade: Ramp::default() }
    }

    pub fn is_running(&self) -> bool {
        self.kit.is_some()
    }

    /// Whether all that it has been given has come out.
    pub fn is_drained(&self) -> bool {
        self.fade.frames_left() == 0 && self.converter.is_empty()
    }

    /// Makes the next frame the first of a new sound or, with no kit, of a rest.
    pub fn restart(&mut self, kit: Option<Arc<VgsKit>>) {
        self.kit = kit;
        self.converter.clear();
        self.fade = Ramp::at(self.last_sample);
        if self.last_sample != 0.0 {
            self.fade.head_for(0.0, self.rate.frames(QUICK_RAMP_SECONDS));
        }
        self.last_sample = 0.0;
    }

    /// Drops the fade that a restart leaves.
    pub fn drop_fade(&mut self) {
        self.fade = Ramp::at(0.0);
    }

    /// Adds the next frames to both sides. `pull` is asked for the console's samples, a little ahead of them.
    pub fn render(
        &mut self,
        output: &mut Stereo,
        block: &mut Block,
        frames: usize,
        mut pull: impl FnMut(&VgsTables, &mut [f32], &mut [ChannelParts]),
    ) {
        if self.kit.is_none() && self.fade.frames_left() == 0 {
            return;
        }

        let mut mono = [0.0; BLOCK_FRAMES];
        let mono = &mut mono[..frames];
        if let Some(kit) = &self.kit {
            // If nothing is pulled, the scopes hold one earlier sample.
            let mut pulled = 1;
            self.converter.render(&kit.kernel, mono, |samples| {
                pulled = samples.len();
                pull(&kit.tables, samples, self.parts.get_mut(..pulled).unwrap_or_default());
            });
            if let Some(scopes) = &mut block.scopes {
                self.show_parts(pulled, scopes.as_mut_slice(), frames);
            }
        }

        let fading_frames = self.fade.frames_left() as usize;
        for sample in mono.iter_mut().take(fading_frames) {
            *sample += self.fade.advance();
        }
        self.last_sample = mono[frames - 1];

        for side in output {
            for (sum, sample) in side.iter_mut().zip(&*mono) {
                *sum += sample;
            }
        }
    }

    /// Stretches the parts of `pulled` samples over `frames` frames of the scopes.
    fn show_parts(&self, pulled: usize, scopes: &mut [Buffer], frames: usize) {
        for frame in 0..frames {
            let parts = self.parts[frame * pulled / frames];
            for (scope, part) in scopes.iter_mut().zip(parts) {
                scope[frame] = part / FULL_SCALE;
            }
        }
    }
}
