//! The console's sound chip: what its records do, and the sum of its channels at its own rate.

use fearless_simd::dispatch;
use keyon_bank::Record;
use keyon_bank::vgs::{CHANNELS, Operation, key_of, tone_of};

use super::channel::VgsChannel;
use super::tables::{RUN_SAMPLES, VgsTables};
use crate::dsp::ramp::Ramp;
use crate::dsp::vectors;

/// The size of the console's 16-bit samples at full scale.
pub const FULL_SCALE: f32 = 32_768.0;

/// Each channel's share of one sample, on the console's scale.
pub type ChannelParts = [f32; CHANNELS as usize];
/// The gain of each channel, for layers and mutes, which the console itself lacks.
pub type ChannelGains = [Ramp; CHANNELS as usize];

/// The chip's registers. They are plain state, so a seek can run them ahead and copy them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct VgsModule {
    channels: [VgsChannel; CHANNELS as usize],
    master_volume: u16,
    /// The console never goes on from a sample at master volume 0.
    is_stuck: bool,
}

impl VgsModule {
    pub fn is_silent(&self) -> bool {
        self.channels.iter().all(VgsChannel::is_silent)
    }

    /// Runs a record, if it is one of the console's.
    pub fn apply_record(&mut self, record: Record) {
        if let Record::Vgs { channel, operation, value } = record {
            self.apply(channel, operation, value);
        }
    }

    pub fn apply(&mut self, channel: u8, operation: Operation, value: u32) {
        let channel = &mut self.channels[usize::from(channel)];
        match operation {
            Operation::KeyOn => {
                let tone = tone_of(value);
                let key = key_of(value);
                *channel =
                    VgsChannel { has_table: true, tone, key, is_held: true, samples_done: 0, phase: 0, ..*channel };
            }
            Operation::KeyOff => start_release(channel),
            Operation::Attack => channel.attack = value,
            Operation::Release => channel.release = value,
            Operation::Volume => channel.volume = value as u8,
            Operation::PitchDown => {
                channel.pitch_down = value;
                channel.pitch_down_timer = 0;
            }
            Operation::Master => self.master_volume = value as u16,
        }
    }

    /// Keeps only the held notes, for a start from a state that has run records but made no samples.
    pub fn without_tails(mut self) -> Self {
        for channel in &mut self.channels {
            channel.has_table &= channel.is_held;
        }
        self
    }

    pub fn release_notes(&mut self) {
        for channel in &mut self.channels {
            if channel.is_held {
                start_release(channel);
            }
        }
    }

    /// Takes the settings of `written`. A note goes on unless `before` held it and `written` does not.
    pub fn restore(&mut self, before: &Self, written: &Self) {
        self.master_volume = written.master_volume;
        self.is_stuck = false;
        for (number, channel) in self.channels.iter_mut().enumerate() {
            let before = &before.channels[number];
            let written = &written.channels[number];

            // A longer release would bring back a note that has died.
            channel.has_table &= !channel.is_silent();
            channel.attack = written.attack;
            channel.release = written.release;
            channel.volume = written.volume;
            channel.pitch_down = written.pitch_down;

            let is_still_written = written.is_held && written.key == before.key;
            if channel.is_held && before.is_held && !is_still_written {
                start_release(channel);
            }
        }
    }

    /// Overwrites `samples` with the next ones. `parts` is empty, or as long as `samples`.
    pub fn render(
        &mut self,
        tables: &VgsTables,
        gains: &mut ChannelGains,
        samples: &mut [f32],
        parts: &mut [ChannelParts],
    ) {
        samples.fill(0.0);
        parts.fill(ChannelParts::default());
        self.is_stuck |= self.master_volume == 0 && !samples.is_empty();
        if !self.is_stuck {
            dispatch!(vectors::best(), _simd => self.add_channels(tables, *gains, samples, parts));
        }
        for gain in gains {
            gain.skip(samples.len());
        }
    }

    #[inline(always)]
    fn add_channels(
        &mut self,
        tables: &VgsTables,
        gains: ChannelGains,
        samples: &mut [f32],
        parts: &mut [ChannelParts],
    ) {
        let mut run = [0.0; RUN_SAMPLES];
        for (number, channel) in self.channels.iter_mut().enumerate() {
            if !channel.has_table {
                continue;
            }
            let mut gain = gains[number];
            let mut done = 0;
            while done < samples.len() {
                let count = channel.steady_samples().min(samples.len() - done);
                if channel.is_silent() {
                    gain.skip(count);
                } else {
                    channel.make_run(tables, self.master_volume, &mut run, count);
                    gain.scale(&mut run[..count]);
                    // The console limits after each channel. Sums within 16 bits are exact as floats.
                    for (sample, part) in samples[done..].iter_mut().zip(&run[..count]) {
                        *sample = (*sample + part).clamp(-FULL_SCALE, FULL_SCALE - 1.0);
                    }
                    for (parts, part) in parts.iter_mut().skip(done).zip(&run[..count]) {
                        parts[number] = *part;
                    }
                }
                channel.advance(tables, count);
                done += count;
            }
        }
        for sample in samples {
            *sample /= FULL_SCALE;
        }
    }
}

fn start_release(channel: &mut VgsChannel) {
    channel.is_held = false;
    channel.samples_done = 0;
}
