//! One of the console's channels, played in runs over which its key and its envelope's stage stay the same.
//!
//! The arithmetic is the console's own, overflows and all.

use super::tables::{ENTRIES_PER_SAMPLE, RUN_SAMPLES, VgsTables};

/// The envelope counts in whole percent.
const FULL_PERCENT: i32 = 100;

/// The registers of one channel. Times count the console's samples.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct VgsChannel {
    /// Until its first note, a channel has no table and is skipped.
    pub has_table: bool,
    pub tone: u8,
    pub key: u8,
    /// The place in the table. It wraps only when it is read, so a new key's table takes it as the old one left it.
    pub phase: u32,
    pub is_held: bool,
    /// How much of the attack or the release has passed.
    pub samples_done: u32,
    /// The length of the attack.
    pub attack: u32,
    /// The length of the release.
    pub release: u32,
    pub volume: u8,
    /// The time after which the key falls by a semitone, or 0 for never.
    pub pitch_down: u32,
    /// The time since the key last fell.
    pub pitch_down_timer: u32,
}

impl VgsChannel {
    pub fn is_silent(&self) -> bool {
        let has_died = !self.is_held && self.samples_done >= self.release;
        !self.has_table || has_died
    }

    /// The length of the envelope's present stage.
    fn stage_samples(&self) -> u32 {
        if self.is_held { self.attack } else { self.release }
    }

    fn is_ramping(&self) -> bool {
        self.samples_done < self.stage_samples()
    }

    /// The longest that the next run may be.
    pub fn steady_samples(&self) -> usize {
        let mut samples = RUN_SAMPLES as u32;
        if self.is_ramping() {
            samples = samples.min(self.stage_samples() - self.samples_done);
        }
        if self.pitch_down != 0 {
            let until_next_key = self.pitch_down.saturating_sub(self.pitch_down_timer).saturating_add(1);
            samples = samples.min(until_next_key);
        }
        samples as usize
    }

    /// Makes the first `count` samples of `run`, on a 16-bit scale. The rest of it is left with nothing of use.
    #[inline(always)]
    pub fn make_run(&self, tables: &VgsTables, master: u16, run: &mut [f32; RUN_SAMPLES], count: usize) {
        let mut percents = [FULL_PERCENT; RUN_SAMPLES];
        if self.is_ramping() {
            self.write_envelope(&mut percents[..count]);
        }

        let gain = i32::from(self.volume) * i32::from(master);
        let pairs = tables.run(self.tone, self.key, self.phase);
        for ((sample, pair), percent) in run.iter_mut().zip(pairs).zip(percents) {
            // This is `pair[0]`. Loading both bytes and dropping one lets the loop be vectorised.
            let entry = i16::from_le_bytes(pair.map(i8::cast_unsigned)) as i8;
            *sample = (i32::from(entry).wrapping_mul(gain).wrapping_mul(percent) / FULL_PERCENT) as f32;
        }
    }

    /// Writes the next levels of the attack or the release.
    #[inline(always)]
    fn write_envelope(&self, percents: &mut [i32]) {
        // For any 32-bit n, ((n + 1) * reciprocal) >> 64 is exactly n / stage_samples, without a slow division.
        let reciprocal = u128::from(u64::MAX / u64::from(self.stage_samples()));
        for (sample, percent) in (0..).zip(percents) {
            let dividend = (self.samples_done + 1 + sample).wrapping_mul(FULL_PERCENT as u32);
            let progress = (((u128::from(dividend) + 1) * reciprocal) >> 64) as i32;
            *percent = if self.is_held { progress } else { FULL_PERCENT - progress };
        }
    }

    /// Moves on by a run of `count` samples, from 1 to [`Self::steady_samples`].
    pub fn advance(&mut self, tables: &VgsTables, count: usize) {
        let count = count as u32;
        let stride = ENTRIES_PER_SAMPLE as u32;
        let last_read = (self.phase + stride * (count - 1)) % tables.cycle_entries(self.tone, self.key);
        self.phase = last_read + stride;

        if self.is_ramping() {
            self.samples_done += count;
        }
        if self.pitch_down != 0 {
            self.pitch_down_timer = self.pitch_down_timer.wrapping_add(count);
            if self.pitch_down_timer > self.pitch_down {
                self.pitch_down_timer = 0;
                self.key = self.key.saturating_sub(1);
            }
        }
    }
}
