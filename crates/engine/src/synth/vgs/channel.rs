//! One of the console's channels, played in runs over which its key and its envelope's stage stay the same.

use super::tables::{RUN_SAMPLES, VgsTables};

#[derive(Clone, Copy, Debug, Default)]
pub struct Channel {
    /// Until its first note, a channel has no table and is skipped.
    pub has_table: bool,
    pub tone: u8,
    pub key: u8,
    /// It wraps only when it is read, so a new key's table takes it as the old one left it.
    pub phase: u32,
    pub is_held: bool,
    /// Of the attack or the release.
    pub samples_done: u32,
    pub attack: u32,
    pub release: u32,
    pub volume: u8,
    pub pitch_down: u32,
    pub pitch_down_timer: u32,
}

impl Channel {
    pub fn is_silent(&self) -> bool {
        !self.has_table || !self.is_held && self.samples_done >= self.release
    }

    fn stage_samples(&self) -> u32 {
        if self.is_held { self.attack } else { self.release }
    }

    fn is_ramping(&self) -> bool {
        self.samples_done < self.stage_samples()
    }

    /// The longest that the next run may be.
    pub fn steady_samples(&self) -> usize {
        let in_stage = self.is_ramping().then(|| self.stage_samples() - self.samples_done);
        let on_key =
            (self.pitch_down != 0).then(|| self.pitch_down.saturating_sub(self.pitch_down_timer).saturating_add(1));
        [in_stage, on_key].into_iter().flatten().fold(RUN_SAMPLES as u32, u32::min) as usize
    }

    #[inline(always)]
    pub fn make_run(&self, tables: &VgsTables, master: u16, run: &mut [f32; RUN_SAMPLES], count: usize) {
        let mut percents = [100; RUN_SAMPLES];
        if self.is_ramping() {
            // Multiplying the next number by this gives the exact quotient of any 32-bit one, with no division.
            let reciprocal = u128::from(u64::MAX / u64::from(self.stage_samples()));
            for (sample, percent) in (0..).zip(&mut percents[..count]) {
                let hundredfold = (self.samples_done + 1 + sample).wrapping_mul(100);
                let progress = (((u128::from(hundredfold) + 1) * reciprocal) >> 64) as i32;
                *percent = if self.is_held { progress } else { 100 - progress };
            }
        }
        let gain = i32::from(self.volume) * i32::from(master);
        for ((sample, pair), percent) in run.iter_mut().zip(tables.run(self.tone, self.key, self.phase)).zip(percents) {
            let entry = i16::from_le_bytes(pair.map(i8::cast_unsigned)) as i8;
            *sample = (i32::from(entry).wrapping_mul(gain).wrapping_mul(percent) / 100) as f32;
        }
    }

    pub fn advance(&mut self, tables: &VgsTables, count: usize) {
        let count = count as u32;
        self.phase = (self.phase + 2 * (count - 1)) % tables.length(self.tone, self.key) + 2;
        self.samples_done += if self.is_ramping() { count } else { 0 };
        if self.pitch_down != 0 {
            self.pitch_down_timer = self.pitch_down_timer.wrapping_add(count);
            if self.pitch_down_timer > self.pitch_down {
                (self.pitch_down_timer, self.key) = (0, self.key.saturating_sub(1));
            }
        }
    }
}
