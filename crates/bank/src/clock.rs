//! Turns ticks into frames with whole numbers only, so nothing drifts.

use crate::record::DEFAULT_TICKS_PER_SECOND;
use crate::tick::{TICKS_PER_BEAT, Tick};

/// A thousand minutes. A tempo in thousandths of a beat a minute is a whole number of beats in this time.
const TEMPO_PERIOD_SECONDS: i64 = 60_000;

/// The fixed-point tempo scale that leaves the tempo as it is.
const UNIT_SCALE: i64 = 1 << 16;

/// The speed at which ticks pass. Nothing else turns ticks into seconds, or seconds into ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tempo {
    /// The ticks in [`TEMPO_PERIOD_SECONDS`].
    ticks_per_period: i64,
}

impl Default for Tempo {
    #[inline]
    fn default() -> Self {
        Self { ticks_per_period: i64::from(DEFAULT_TICKS_PER_SECOND) * TEMPO_PERIOD_SECONDS }
    }
}

impl Tempo {
    #[inline]
    pub fn from_milli_bpm(milli_bpm: u32) -> Self {
        Self { ticks_per_period: i64::from(milli_bpm) * i64::from(TICKS_PER_BEAT) }
    }

    /// The tempo nearest to `bpm` that a CLOCK record can hold.
    pub fn from_bpm(bpm: f32) -> Self {
        Self::from_milli_bpm(libm::round(f64::from(bpm) * 1e3) as u32)
    }

    /// The faster of two tempos.
    #[inline]
    pub fn faster(self, other: Self) -> Self {
        Self { ticks_per_period: self.ticks_per_period.max(other.ticks_per_period) }
    }

    pub fn bpm(self) -> f64 {
        Tick(self.ticks_per_period).beats() / 1e3
    }

    /// The time that `ticks` take at this tempo.
    #[inline]
    pub fn seconds(self, ticks: Tick) -> f64 {
        ticks.0 as f64 * TEMPO_PERIOD_SECONDS as f64 / self.ticks_per_period as f64
    }

    /// The time that `beats` take at this tempo.
    pub fn seconds_of_beats(self, beats: f64) -> f64 {
        beats * TEMPO_PERIOD_SECONDS as f64 / Tick(self.ticks_per_period).beats()
    }

    /// The whole ticks that pass in `seconds` at this tempo.
    pub fn ticks_in(self, seconds: f64) -> Tick {
        Tick((seconds * self.ticks_per_period as f64 / TEMPO_PERIOD_SECONDS as f64) as i64)
    }
}

/// A song's place in time, counted in a unit that divides both a tick and a frame.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    units_per_tick: i128,
    tempo: Tempo,
    /// The factor by which a game has changed the tempo, in parts of [`UNIT_SCALE`].
    scale: i64,
    /// The time of the middle of the next frame, so that events fall on the nearest frame.
    units: i128,
}

impl Clock {
    /// Makes a clock whose next frame is at `tick`.
    #[inline]
    pub fn new(rate_hz: u32, tempo: Tempo, tick: Tick) -> Self {
        let units_per_tick = i128::from(rate_hz) * i128::from(TEMPO_PERIOD_SECONDS);
        let mut clock = Self { units_per_tick, tempo, scale: UNIT_SCALE, units: 0 };
        clock.restart_at(tick);
        clock
    }

    #[inline]
    fn units_per_frame(&self) -> i128 {
        (self.tempo.ticks_per_period * self.scale / UNIT_SCALE).into()
    }

    #[inline]
    fn units_at(&self, tick: Tick) -> i128 {
        i128::from(tick.0) * self.units_per_tick
    }

    /// Multiplies the song's tempo by `scale`, from the next frame on.
    #[inline]
    pub fn set_scale(&mut self, scale: f32) {
        let old_half_frame = self.units_per_frame() / 2;
        self.scale = (scale * UNIT_SCALE as f32 + 0.5) as i64;
        let new_half_frame = self.units_per_frame() / 2;
        self.units += new_half_frame - old_half_frame;
    }

    /// Puts the next frame exactly at `tick`, so that what follows takes the same frames every time.
    #[inline]
    pub fn restart_at(&mut self, tick: Tick) {
        self.units = self.units_at(tick) + self.units_per_frame() / 2;
    }

    #[inline]
    pub fn tempo(&self) -> Tempo {
        self.tempo
    }

    /// Changes the tempo as of `tick`, which may lie a part of a frame back.
    #[inline]
    pub fn set_tempo(&mut self, tempo: Tempo, tick: Tick) {
        let old_remainder = self.units - self.units_at(tick);
        let new_remainder =
            old_remainder * i128::from(tempo.ticks_per_period) / i128::from(self.tempo.ticks_per_period);
        self.units = self.units_at(tick) + new_remainder;
        self.tempo = tempo;
    }

    /// Moves the clock by whole ticks, and keeps its place within the tick.
    #[inline]
    pub fn shift(&mut self, ticks: Tick) {
        self.units += self.units_at(ticks);
    }

    #[inline]
    pub fn advance(&mut self, frames: u64) {
        self.units += i128::from(frames) * self.units_per_frame();
    }

    /// The frames to render before `tick` is due, which are 0 if it is due now.
    #[inline]
    pub fn frames_until(&self, tick: Tick) -> u64 {
        let units_ahead = (self.units_at(tick) - self.units).max(0) as u128;
        units_ahead.div_ceil(self.units_per_frame() as u128) as u64
    }

    /// The tick on which the next frame starts.
    #[inline]
    pub fn next_tick(&self) -> Tick {
        let units = self.units - self.units_per_frame() / 2;
        Tick(units.div_euclid(self.units_per_tick) as i64)
    }

    /// The last tick that belongs to the frame which lies `frames_back` before the next one.
    #[inline]
    pub fn tick_of_frame(&self, frames_back: u8) -> Tick {
        let units = self.units - i128::from(frames_back) * self.units_per_frame();
        Tick(units.div_euclid(self.units_per_tick) as i64)
    }
}
