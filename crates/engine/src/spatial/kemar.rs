//! The head-related transfer function (HRTF): the MIT KEMAR measurements, as filters for one sample rate.
//!
//! Bill Gardner and Keith Martin, "HRTF Measurements of a KEMAR Dummy-Head Microphone", MIT Media Lab Perceptual
//! Computing Technical Report 280, 1994. The data is free for any use in which its authors are cited.
//!
//! The table holds levels and delays, not taps. The minimum-phase impulse response (HRIR) with those levels is made
//! here for the very rate in use, so nothing is resampled and nothing rings before its time.
//!
//! It has a record for each direction of [`RINGS`], all for the right ear. A record is that ear's share of the
//! interaural time difference (ITD) in microseconds, as a little-endian `i16`, and then a byte for each band's level.

mod grid;
mod minimum_phase;

use std::f32::consts::PI;

use super::fir::{LAGRANGE_LEAD, step_frames};
use crate::dsp::SampleRate;
use crate::dsp::vectors::LANES;
#[cfg(feature = "authoring")]
pub use grid::RINGS;
pub use grid::{NEIGHBOURS, Neighbours, neighbours};
use minimum_phase::MinimumPhase;

/// The number of levels in a record of the table.
pub const BANDS: usize = 128;
/// The distance between two bands, of which the first is at 0 Hz.
pub const BAND_HZ: f64 = 160.0;
/// The level that a byte of 0 stands for.
pub const LOWEST_DB: f64 = -47.0;
/// The difference in level between one byte value and the next.
pub const STEP_DB: f64 = 0.25;

const TABLE: &[u8] = include_bytes!("kemar.bin");
const DELAY_BYTES: usize = size_of::<i16>();
/// The length of an HRIR, which makes 48 taps at 44.1 and 48 kHz.
const HRIR_SECONDS: f32 = 0.001;
const FEWEST_TAPS: usize = 24;

/// The right ear's HRIR and delay for every measured direction, at one sample rate.
pub struct Hrtf {
    pub(crate) rate: SampleRate,
    /// The length of each HRIR, which fills whole vectors.
    pub(crate) taps: usize,
    /// The frames between two designs of a source's filters.
    pub(crate) step_frames: usize,
    /// The most by which an ear leads or lags the centre of the head.
    pub(crate) widest_delay_frames: f32,
    /// Every direction's HRIR, one after the other.
    hrirs: Vec<f32>,
    delays_frames: Vec<f32>,
}

impl Hrtf {
    pub fn new(rate_hz: u32) -> Self {
        Self::from_table(TABLE, rate_hz)
    }

    /// A head from other measurements, in the layout of the built-in table.
    pub fn from_table(table: &[u8], rate_hz: u32) -> Self {
        let rate = SampleRate(rate_hz);
        let taps = (rate.frames(HRIR_SECONDS) as usize).next_multiple_of(LANES).max(FEWEST_TAPS);
        let minimum_phase = MinimumPhase::new(rate, taps);

        let records = table.chunks(DELAY_BYTES + BANDS);
        let mut hrirs = Vec::with_capacity(records.len() * taps);
        let mut delays_frames = Vec::with_capacity(records.len());
        for record in records {
            let (delay, levels) = record.split_at(DELAY_BYTES);
            let microseconds = f32::from(i16::from_le_bytes([delay[0], delay[1]]));
            delays_frames.push(microseconds * rate_hz as f32 / 1e6);

            let levels_db = levels.iter().map(|&level| (LOWEST_DB + STEP_DB * f64::from(level)) as f32);
            hrirs.extend(minimum_phase.impulse_response(levels_db));
        }
        fade_out_tails(&mut hrirs, taps);

        let widest_delay_frames = delays_frames.iter().fold(0.0, |widest, delay| delay.abs().max(widest));
        Self { rate, taps, step_frames: step_frames(rate), widest_delay_frames, hrirs, delays_frames }
    }

    /// The right ear's HRIR for a measured direction.
    pub fn filter(&self, direction: usize) -> &[f32] {
        &self.hrirs[direction * self.taps..][..self.taps]
    }

    /// How much later than the head's centre an ear hears a direction, interpolated from its neighbours.
    pub(crate) fn delay_frames(&self, neighbours: &Neighbours) -> f32 {
        neighbours.iter().map(|neighbour| neighbour.weight * self.delays_frames[neighbour.direction]).sum()
    }
}

/// Ends each HRIR with half a Hann window, and then a few zeros for a fractional delay to spread into.
fn fade_out_tails(hrirs: &mut [f32], taps: usize) {
    let fading_taps = taps / 6;
    let first_zero = taps - LAGRANGE_LEAD - 1;
    for tap in first_zero - fading_taps..taps {
        let angle = PI * first_zero.saturating_sub(tap) as f32 / (fading_taps + 1) as f32;
        let window = (1.0 - libm::cosf(angle)) / 2.0;
        for hrir in hrirs.chunks_mut(taps) {
            hrir[tap] *= window;
        }
    }
}
