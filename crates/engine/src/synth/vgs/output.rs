//! Brings a `vgs` module's samples to the output's rate.

use std::sync::Arc;

use super::tables::VgsTables;
use super::{Parts, RATE_HZ};
use crate::dsp::ramp::Ramp;
use crate::dsp::rate_converter::{Kernel, RateConverter};
use crate::dsp::{QUICK_RAMP_SECONDS, SampleRate};
use crate::mixer::{BLOCK_FRAMES, Block, Buffer};

/// What playing needs, built off the audio thread.
#[derive(Debug)]
pub struct VgsKit {
    pub tables: VgsTables,
    kernel: Kernel,
}

impl VgsKit {
    pub fn new(rate: SampleRate) -> Self {
        Self { tables: VgsTables::default(), kernel: Kernel::new(RATE_HZ, rate.0) }
    }
}

pub struct VgsOutput {
    rate: SampleRate,
    /// None while it rests.
    kit: Option<Arc<VgsKit>>,
    converter: RateConverter,
    /// Of the samples last made, if there are scopes.
    parts: Vec<Parts>,
    last_sample: f32,
    /// Fades out what was cut off.
    remnant: Ramp,
}

impl VgsOutput {
    pub fn new(rate: SampleRate, with_scopes: bool) -> Self {
        let converter = RateConverter::new(RATE_HZ, rate.0, BLOCK_FRAMES);
        let parts = vec![Parts::default(); if with_scopes { converter.most_pulled() } else { 0 }];
        Self { rate, kit: None, converter, parts, last_sample: 0.0, remnant: Ramp::default() }
    }

    pub fn is_running(&self) -> bool {
        self.kit.is_some()
    }

    /// Whether all that it has been given has come out.
    pub fn is_drained(&self) -> bool {
        self.remnant.frames_left() == 0 && self.converter.is_empty()
    }

    /// The next frame is the first of a new source, or with no kit of none.
    pub fn restart(&mut self, kit: Option<Arc<VgsKit>>) {
        self.kit = kit;
        self.converter.clear();
        self.remnant = Ramp::at(std::mem::take(&mut self.last_sample));
        if self.remnant.value() != 0.0 {
            self.remnant.head_for(0.0, self.rate.frames(QUICK_RAMP_SECONDS));
        }
    }

    pub fn clear(&mut self) {
        self.last_sample = 0.0;
        self.restart(None);
    }

    /// Adds the next frames to both sides. `make` is asked for the module's samples, a little ahead of them.
    pub fn render(
        &mut self,
        master: &mut [Buffer; 2],
        frames: usize,
        scopes: Option<&mut Block>,
        mut make: impl FnMut(&VgsTables, &mut [f32], &mut [Parts]),
    ) {
        if self.kit.is_none() && self.remnant.frames_left() == 0 {
            return;
        }
        let (mut mono, mut made) = ([0.0; BLOCK_FRAMES], 1);
        if let Some(kit) = &self.kit {
            self.converter.render(&kit.kernel, &mut mono[..frames], |samples| {
                made = samples.len();
                make(&kit.tables, samples, self.parts.get_mut(..made).unwrap_or_default());
            });
        }
        let (mono, fading) = (&mut mono[..frames], self.remnant.frames_left() as usize);
        mono.iter_mut().take(fading).for_each(|sample| *sample += self.remnant.advance());
        self.last_sample = mono[frames - 1];
        master.iter_mut().for_each(|side| side.iter_mut().zip(&*mono).for_each(|(sum, sample)| *sum += sample));
        if let Some(scopes) = scopes.and_then(|block| block.scopes.as_mut()).filter(|_| self.kit.is_some()) {
            for frame in 0..frames {
                let parts = self.parts[frame * made / frames];
                scopes.iter_mut().zip(parts).for_each(|(scope, part)| scope[frame] = part / 32_768.0);
            }
        }
    }
}
