//! The `vgs` sound module: the VGS virtual console's six channels, exact to the bit.

mod channel;
pub(crate) mod output;
pub(crate) mod tables;

use fearless_simd::dispatch;

use crate::dsp::ramp::Ramp;
use crate::dsp::vectors;
use channel::Channel;
pub use keyon_bank::vgs::*;
use tables::{RUN_SAMPLES, VgsTables};

/// One channel's share of a sample, for each channel.
pub(crate) type Parts = [f32; CHANNELS as usize];
pub(crate) type Levels = [Ramp; CHANNELS as usize];

#[derive(Clone, Copy, Debug, Default)]
pub struct VgsModule {
    channels: [Channel; CHANNELS as usize],
    master: u16,
    /// The console never goes on from a sample at master volume 0.
    is_stuck: bool,
}

impl VgsModule {
    pub fn is_silent(&self) -> bool {
        self.channels.iter().all(Channel::is_silent)
    }

    pub fn apply(&mut self, channel: u8, operation: Operation, value: u32) {
        let channel = &mut self.channels[usize::from(channel)];
        match operation {
            Operation::KeyOn => {
                let [tone, key] = tone_and_key(value);
                *channel = Channel { has_table: true, tone, key, is_held: true, samples_done: 0, phase: 0, ..*channel };
            }
            Operation::KeyOff => (channel.is_held, channel.samples_done) = (false, 0),
            Operation::Attack => channel.attack = value,
            Operation::Release => channel.release = value,
            Operation::Volume => channel.volume = value as u8,
            Operation::PitchDown => (channel.pitch_down, channel.pitch_down_timer) = (value, 0),
            Operation::Master => self.master = value as u16,
        }
    }

    /// For a start in the middle of a song, from a state that has run records but made no samples.
    pub fn without_tails(mut self) -> Self {
        self.channels.iter_mut().for_each(|channel| channel.has_table &= channel.is_held);
        self
    }

    pub fn release_notes(&mut self) {
        for channel in self.channels.iter_mut().filter(|channel| channel.is_held) {
            (channel.is_held, channel.samples_done) = (false, 0);
        }
    }

    /// Takes the settings of `written`. A note goes on unless `before` held it and `written` does not.
    pub fn follow_edit(&mut self, before: &Self, written: &Self) {
        (self.master, self.is_stuck) = (written.master, false);
        for ((channel, before), written) in self.channels.iter_mut().zip(before.channels).zip(written.channels) {
            // A longer release would bring back a note that has died.
            channel.has_table &= !channel.is_silent();
            let Channel { attack, release, volume, pitch_down, .. } = written;
            *channel = Channel { attack, release, volume, pitch_down, ..*channel };
            if channel.is_held && before.is_held && (!written.is_held || written.key != before.key) {
                (channel.is_held, channel.samples_done) = (false, 0);
            }
        }
    }

    /// `levels` scale the channels. `parts` is empty, or as long as `samples`.
    pub fn render(&mut self, tables: &VgsTables, levels: &mut Levels, samples: &mut [f32], parts: &mut [Parts]) {
        samples.fill(0.0);
        parts.fill(Parts::default());
        self.is_stuck |= self.master == 0 && !samples.is_empty();
        if !self.is_stuck {
            dispatch!(vectors::best(), _simd => self.add_channels(tables, *levels, samples, parts));
        }
        levels.iter_mut().for_each(|level| level.skip(samples.len()));
    }

    #[inline(always)]
    fn add_channels(&mut self, tables: &VgsTables, levels: Levels, samples: &mut [f32], parts: &mut [Parts]) {
        let mut run = [0.0; RUN_SAMPLES];
        for (number, channel) in self.channels.iter_mut().enumerate().filter(|(_, it)| it.has_table) {
            let (mut level, mut done) = (levels[number], 0);
            while done < samples.len() {
                let (count, is_silent) = (channel.steady_samples().min(samples.len() - done), channel.is_silent());
                if is_silent {
                    level.skip(count);
                } else {
                    channel.make_run(tables, self.master, &mut run, count);
                    level.scale(&mut run[..count]);
                    // The console limits after each channel. Sums within 16 bits are exact as floats.
                    for (sample, part) in samples[done..].iter_mut().zip(&run[..count]) {
                        *sample = (*sample + part).clamp(-32_768.0, 32_767.0);
                    }
                    parts.iter_mut().skip(done).zip(&run[..count]).for_each(|(parts, part)| parts[number] = *part);
                }
                channel.advance(tables, count);
                done += count;
            }
        }
        samples.iter_mut().for_each(|sample| *sample /= 32_768.0);
    }
}
