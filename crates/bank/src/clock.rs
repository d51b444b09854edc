//! Turns ticks into frames with whole numbers only, so nothing drifts.

use crate::record::{DEFAULT_TICKS_PER_SECOND, TICKS_PER_BEAT, Tick};

/// A tempo in thousandths of a beat a minute counts beats in this many seconds.
const TEMPO_SECONDS: i64 = 60_000;

const WHOLE_SCALE: i64 = 1 << 16;

/// Ticks in [`TEMPO_SECONDS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tempo(i64);

impl Default for Tempo {
    fn default() -> Self {
        Self(i64::from(DEFAULT_TICKS_PER_SECOND) * TEMPO_SECONDS)
    }
}

impl Tempo {
    #[inline]
    pub fn from_milli_bpm(milli_bpm: u32) -> Self {
        Self(i64::from(milli_bpm) * i64::from(TICKS_PER_BEAT))
    }

    #[inline]
    pub fn faster(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    #[inline]
    pub fn seconds(self, ticks: Tick) -> f64 {
        ticks as f64 * TEMPO_SECONDS as f64 / self.0 as f64
    }
}

/// Counts in a unit that divides both a tick and a frame.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    units_per_tick: i128,
    tempo: Tempo,
    /// Of the tempo, in parts of [`WHOLE_SCALE`].
    scale: i64,
    /// The middle of the next frame, so that events fall on the nearest one.
    units: i128,
}

impl Clock {
    #[inline]
    pub fn new(rate_hz: u32, tempo: Tempo, tick: Tick) -> Self {
        let mut clock = Self {
            units_per_tick: i128::from(rate_hz) * i128::from(TEMPO_SECONDS),
            tempo,
            scale: WHOLE_SCALE,
            units: 0,
        };
        clock.restart_at(tick);
        clock
    }

    #[inline]
    fn units_per_frame(&self) -> i128 {
        (self.tempo.0 * self.scale / WHOLE_SCALE).into()
    }

    /// From the next frame on.
    #[inline]
    pub fn set_scale(&mut self, scale: f32) {
        let half_frame = self.units_per_frame() / 2;
        self.scale = (scale * WHOLE_SCALE as f32 + 0.5) as i64;
        self.units += self.units_per_frame() / 2 - half_frame;
    }

    #[inline]
    fn units_at(&self, tick: Tick) -> i128 {
        i128::from(tick) * self.units_per_tick
    }

    /// Drops the remainder, so that what follows takes the same frames every time.
    #[inline]
    pub fn restart_at(&mut self, tick: Tick) {
        self.units = self.units_at(tick) + self.units_per_frame() / 2;
    }

    #[inline]
    pub fn tempo(&self) -> Tempo {
        self.tempo
    }

    /// The change takes effect at `tick`, which may lie a part of a frame back.
    #[inline]
    pub fn set_tempo(&mut self, tempo: Tempo, tick: Tick) {
        let remainder = self.units - self.units_at(tick);
        self.units = self.units_at(tick) + remainder * i128::from(tempo.0) / i128::from(self.tempo.0);
        self.tempo = tempo;
    }

    #[inline]
    pub fn shift(&mut self, ticks: Tick) {
        self.units += self.units_at(ticks);
    }

    #[inline]
    pub fn advance(&mut self, frames: u64) {
        self.units += i128::from(frames) * self.units_per_frame();
    }

    /// 0 if the tick is due.
    #[inline]
    pub fn frames_until(&self, tick: Tick) -> u64 {
        let ahead = (self.units_at(tick) - self.units).max(0) as u128;
        ahead.div_ceil(self.units_per_frame() as u128) as u64
    }

    /// The last tick that belongs to the frame this many before the next.
    #[inline]
    pub fn tick_of_frame(&self, frames_back: u8) -> Tick {
        (self.units - i128::from(frames_back) * self.units_per_frame()).div_euclid(self.units_per_tick) as Tick
    }
}
