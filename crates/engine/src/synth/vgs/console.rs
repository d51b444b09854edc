//! The whole console, as a rack holds it: the chip, a gain for each channel, and the way to the output.

use std::sync::Arc;

use keyon_bank::vgs::{CHANNELS, RATE_HZ};

use super::module::{ChannelGains, VgsModule};
use super::output::{VgsKit, VgsOutput};
use crate::dsp::SampleRate;
use crate::dsp::ramp::Ramp;
use crate::synth::block::{Block, Stereo};

/// A [`VgsModule`] that can be heard.
pub struct VgsConsole {
    pub module: VgsModule,
    output: VgsOutput,
    layer_levels: [f32; CHANNELS as usize],
    /// The muted channels, with one bit for each.
    muted_mask: u64,
    gains: ChannelGains,
}

impl VgsConsole {
    pub fn new(rate: SampleRate, has_scopes: bool) -> Self {
        Self {
            module: VgsModule::default(),
            output: VgsOutput::new(rate, has_scopes),
            layer_levels: [1.0; CHANNELS as usize],
            muted_mask: 0,
            gains: [Ramp::at(1.0); CHANNELS as usize],
        }
    }

    pub fn is_running(&self) -> bool {
        self.output.is_running()
    }

    pub fn is_silent(&self) -> bool {
        // A console that rests has no notes, and the benchmark of silence gains from not looking.
        let has_notes = self.is_running() && !self.module.is_silent();
        !has_notes && self.output.is_drained()
    }

    /// Cuts every note and forgets every setting. With a kit it then runs, and with none it rests.
    pub fn reset(&mut self, kit: Option<&Arc<VgsKit>>) {
        self.module = VgsModule::default();
        self.output.restart(kit.cloned());
    }

    /// Starts running if it rests, with the notes that it has been given.
    #[cfg(feature = "authoring")]
    pub fn wake(&mut self, kit: Arc<VgsKit>) {
        if !self.is_running() {
            self.output.restart(Some(kit));
        }
    }

    pub fn rest_if_finished(&mut self) {
        if self.is_running() && self.is_silent() {
            self.output.restart(None);
        }
    }

    /// Drops the short fade that a reset leaves.
    pub fn drop_fade(&mut self) {
        self.output.drop_fade();
    }

    /// Fades a channel to its level, unless it will be there sooner or the console has no such channel.
    pub fn fade_layer(&mut self, channel: usize, level: f32, seconds: f32) {
        if let Some(layer_level) = self.layer_levels.get_mut(channel) {
            *layer_level = level;
            self.fade_gain(channel, seconds);
        }
    }

    /// Mutes the strips whose bits are set, at once if nothing has been heard yet.
    #[cfg(feature = "authoring")]
    pub fn set_muted(&mut self, mask: u64, has_begun: bool) {
        self.muted_mask = mask;
        let seconds = if has_begun { crate::dsp::SLOW_RAMP_SECONDS } else { 0.0 };
        for channel in 0..self.gains.len() {
            self.fade_gain(channel, seconds);
        }
    }

    fn fade_gain(&mut self, channel: usize, seconds: f32) {
        let is_muted = self.muted_mask & (1 << channel) != 0;
        let level = if is_muted { 0.0 } else { self.layer_levels[channel] };
        let frames = (seconds * RATE_HZ as f32) as u32;
        let gain = &mut self.gains[channel];
        if level != gain.target() || frames < gain.frames_left() {
            gain.head_for(level, frames);
        }
    }

    /// Adds the next frames to `output`, and shows them on the scopes of `block`.
    ///
    /// `run_due` runs the records that are due, and returns how many of the given number of samples may follow them.
    pub fn render(
        &mut self,
        output: &mut Stereo,
        block: &mut Block,
        frames: usize,
        run_due: &mut impl FnMut(&mut VgsModule, usize) -> usize,
    ) {
        self.output.render(output, block, frames, |tables, samples, parts| {
            let mut done = 0;
            while done < samples.len() {
                let end = done + run_due(&mut self.module, samples.len() - done);
                let parts = parts.get_mut(done..end).unwrap_or_default();
                self.module.render(tables, &mut self.gains, &mut samples[done..end], parts);
                done = end;
            }
        });
    }
}
