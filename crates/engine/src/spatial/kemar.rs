//! The head: the MIT KEMAR measurements, as filters for one sample rate.
//!
//! Bill Gardner and Keith Martin, "HRTF Measurements of a KEMAR Dummy-Head Microphone", MIT Media Lab Perceptual
//! Computing Technical Report 280, 1994. The data is free for any use in which its authors are cited.
//!
//! The table holds levels and delays, not taps. The minimum-phase filter with those levels is made here for the very
//! rate in use, so nothing is resampled and nothing rings before its time.

use std::f32::consts::{PI, TAU};
use std::f64::consts::LN_10;

use super::ears::step_frames;
use super::fir::LEAD;
use super::pose::Vector;
use crate::dsp::SampleRate;
use crate::dsp::fft::Complex;

/// Each ring's elevation in degrees, and its number of directions, clockwise from ahead.
///
/// Nothing was measured under the head, so the first holds the mean of the second.
pub const RINGS: [(f32, usize); 15] = [
    (-90.0, 1),
    (-40.0, 56),
    (-30.0, 60),
    (-20.0, 72),
    (-10.0, 72),
    (0.0, 72),
    (10.0, 72),
    (20.0, 72),
    (30.0, 60),
    (40.0, 56),
    (50.0, 45),
    (60.0, 36),
    (70.0, 24),
    (80.0, 12),
    (90.0, 1),
];
const RING_STARTS: [u16; RINGS.len()] = {
    let (mut starts, mut ring) = ([0; RINGS.len()], 1);
    while ring < RINGS.len() {
        starts[ring] = starts[ring - 1] + RINGS[ring - 1].1 as u16;
        ring += 1;
    }
    starts
};
/// A direction is the right ear's delay in microseconds, as a little-endian `i16`, and then a byte for each band.
pub const BANDS: usize = 128;
pub const BAND_HZ: f64 = 160.0;
pub const LOWEST_DB: f64 = -47.0;
pub const STEP_DB: f64 = 0.25;

const TABLE: &[u8] = include_bytes!("kemar.bin");
/// 48 taps at 44.1 and 48 kHz.
const FILTER_SECONDS: f32 = 0.001;
const FEWEST_TAPS: usize = 24;

/// Three measured directions on each of two rings, each with its share.
pub type Neighbours = [(usize, f32); 6];

pub struct Head {
    pub(crate) rate: SampleRate,
    /// In each filter: a multiple of 8.
    pub(crate) taps: usize,
    /// Between two makings of a source's filters.
    pub(crate) step_frames: usize,
    /// The most by which an ear leads or lags the middle of the head.
    pub(crate) widest_delay_frames: f32,
    filters: Vec<f32>,
    delays_frames: Vec<f32>,
}

impl Head {
    pub fn new(rate_hz: u32) -> Self {
        Self::from_table(TABLE, rate_hz)
    }

    pub fn from_table(table: &[u8], rate_hz: u32) -> Self {
        let rate = SampleRate(rate_hz);
        let (taps, directions) =
            ((rate.frames(FILTER_SECONDS) as usize).next_multiple_of(8).max(FEWEST_TAPS), table.chunks(2 + BANDS));
        let delay_frames = |bytes: &[u8]| f32::from(i16::from_le_bytes([bytes[0], bytes[1]])) * rate_hz as f32 / 1e6;
        let (delays_frames, basis): (Vec<_>, _) = (directions.clone().map(delay_frames).collect(), cepstra(rate, taps));
        let mut filters: Vec<_> = directions.flat_map(|bytes| minimum_phase(&bytes[2..], &basis, taps)).collect();
        // The last few are left empty, for a fractional delay to spread into.
        let (fading, end) = (taps / 6, taps - LEAD - 1);
        for tap in end - fading..taps {
            let window = (1.0 - libm::cosf(PI * end.saturating_sub(tap) as f32 / (fading + 1) as f32)) / 2.0;
            filters.chunks_mut(taps).for_each(|filter| filter[tap] *= window);
        }
        let widest_delay_frames = delays_frames.iter().fold(0.0, |widest, delay| delay.abs().max(widest));
        Self { rate, taps, step_frames: step_frames(rate), widest_delay_frames, filters, delays_frames }
    }

    /// Of the right ear.
    pub fn filter(&self, direction: usize) -> &[f32] {
        &self.filters[direction * self.taps..][..self.taps]
    }

    pub(crate) fn delay_frames(&self, neighbours: &Neighbours) -> f32 {
        neighbours.iter().map(|&(direction, share)| share * self.delays_frames[direction]).sum()
    }
}

/// For the left ear and the right. The left hears what the right would from the mirrored direction.
#[inline(always)]
pub fn neighbours([x, y, z]: Vector) -> [Neighbours; 2] {
    let (elevation, turns) = (libm::atan2f(y, (x * x + z * z).sqrt()).to_degrees(), libm::atan2f(x, z) / TAU);
    // From the second on, the rings are 10° apart.
    let upper = ((elevation - RINGS[1].0) / 10.0 + 2.0).clamp(1.0, (RINGS.len() - 1) as f32) as u8 as usize;
    let upper_share = (elevation - RINGS[upper - 1].0) / (RINGS[upper].0 - RINGS[upper - 1].0);
    let upper_start = usize::from(RING_STARTS[upper]);
    // A quadratic spline, as the corners of straight lines are heard when a source moves fast.
    let around = |start: usize, count: usize, share: f32| {
        let place = (turns + 2.0) * count as f32 + 0.5;
        let (nearest, past) = ((place as i32 as u32 % count as u32) as usize, place - place as i32 as f32);
        let (before, after) = (share * (1.0 - past) * (1.0 - past) / 2.0, share * past * past / 2.0);
        let (previous, next) =
            (nearest.checked_sub(1).unwrap_or(count - 1), if nearest + 1 < count { nearest + 1 } else { 0 });
        let right = [(previous, before), (nearest, share - before - after), (next, after)];
        right.map(|(it, share)| [(start + if it == 0 { 0 } else { count - it }, share), (start + it, share)])
    };
    let [a, b, c] = around(upper_start - RINGS[upper - 1].1, RINGS[upper - 1].1, 1.0 - upper_share);
    let [d, e, f] = around(upper_start, RINGS[upper].1, upper_share);
    [0, 1].map(|ear| [a[ear], b[ear], c[ear], d[ear], e[ear], f[ear]])
}

/// For each band, the causal cepstrum of one decibel there. Past the last band its level holds.
fn cepstra(rate: SampleRate, taps: usize) -> Vec<f32> {
    let (points, mut basis) = (16 * taps, vec![0.0; BANDS * taps]);
    for point in 0..points {
        let turns = (point as f64 + 0.5) / (2 * points) as f64;
        let place = (turns * rate.hz() / BAND_HZ).min((BANDS - 1) as f64);
        let (band, turn) = ((place as usize).min(BANDS - 2), Complex::from_turns(turns));
        let (upper_share, mut wave) = (place - band as f64, Complex::new(LN_10 / 20.0 / points as f64, 0.0));
        for tap in 0..taps {
            let term = if tap == 0 { wave.real } else { 2.0 * wave.real };
            basis[band * taps + tap] += (term * (1.0 - upper_share)) as f32;
            basis[(band + 1) * taps + tap] += (term * upper_share) as f32;
            wave = wave * turn;
        }
    }
    basis
}

/// A filter is the exponential of its cepstrum, and for a causal one that is a recursion.
fn minimum_phase(levels: &[u8], basis: &[f32], taps: usize) -> Vec<f32> {
    let (mut cepstrum, mut filter) = (vec![0.0; taps], vec![0.0; taps]);
    for (&level, of_band) in levels.iter().zip(basis.chunks(taps)) {
        let db = (LOWEST_DB + STEP_DB * f64::from(level)) as f32;
        cepstrum.iter_mut().zip(of_band).for_each(|(sum, term)| *sum += db * term);
    }
    filter[0] = libm::expf(cepstrum[0]);
    cepstrum.iter_mut().enumerate().for_each(|(lag, term)| *term *= lag as f32);
    for tap in 0..taps {
        filter[tap] /= tap.max(1) as f32;
        let (known, later) = filter.split_at_mut(tap + 1);
        later.iter_mut().zip(&cepstrum[1..]).for_each(|(sum, term)| *sum += known[tap] * term);
    }
    filter
}
