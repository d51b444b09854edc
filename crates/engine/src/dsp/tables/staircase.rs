//! A drawn wave at a low pitch, as a sum of the band-limited edges that lie near each sample.
//!
//! The tables for those pitches would be seven eighths of a wave's memory. All waves share one table of an edge.

use std::f64::consts::{PI, SQRT_2};
use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u32x8};

use super::MipLevel;
use crate::dsp::fft::Complex;
use crate::dsp::phase;
use crate::dsp::vectors::LANES;

/// An edge rings for this many cycles of the highest frequency, both before and after its time.
const REACH_CYCLES: f32 = 16.0;
/// The edge's table is a square wave with this many harmonics, so that a quarter of its cycle is that reach.
const EDGE_HARMONICS: usize = 4 * REACH_CYCLES as usize;
/// Where the edge's spectrum is halved, as a share of the highest frequency.
const CUTOFF: f64 = 0.855;
/// The standard deviation of that cutoff. The spectrum is then flat up to 0.71, and 90 dB down at 1.
const CUTOFF_SPREAD: f64 = 0.036;

/// A square wave from -0.5 to 0.5 that rises at the start of its cycle.
static EDGE: LazyLock<MipLevel> = LazyLock::new(|| {
    let harmonic = |number: usize| {
        let past_cutoff = number as f64 / EDGE_HARMONICS as f64 - CUTOFF;
        let gain = libm::erfc(past_cutoff / (SQRT_2 * CUTOFF_SPREAD)) / 2.0;
        let amplitude = if number % 2 == 1 { 2.0 / (PI * number as f64) } else { 0.0 };
        Complex::new(0.0, -gain * amplitude)
    };
    MipLevel::new(&(1..=EDGE_HARMONICS).map(harmonic).collect::<Vec<_>>())
});

/// The steps of a drawn wave, without their mean.
#[derive(Debug)]
pub struct Staircase {
    /// Three cycles, so that reading about the middle one never wraps.
    levels: Box<[f32]>,
    /// It is looked up beforehand, as the audio thread must not wait for a lock.
    edge: &'static MipLevel,
}

impl Staircase {
    pub fn new(steps: &[f64]) -> Self {
        let mean = steps.iter().sum::<f64>() / steps.len() as f64;
        let cycle: Vec<f32> = steps.iter().map(|step| (step - mean) as f32).collect();
        Self { levels: cycle.repeat(3).into(), edge: &EDGE }
    }

    /// The wave at eight phases, with as many harmonics as fit under the highest frequency. Those are 256 or more.
    ///
    /// It stays out of line, so that higher notes do not pay for its code.
    #[inline(never)]
    pub fn read<S: Simd>(&self, phases: u32x8<S>, fitting_harmonics: f32) -> f32x8<S> {
        phases.simd.vectorize(
            #[inline(always)]
            || self.sum_edges(phases, fitting_harmonics),
        )
    }

    #[inline(always)]
    fn sum_edges<S: Simd>(&self, phases: u32x8<S>, fitting_harmonics: f32) -> f32x8<S> {
        let simd = phases.simd;
        let step_count = self.levels.len() / 3;
        let cycles_per_step = fitting_harmonics / step_count as f32;
        let edges_each_way = (REACH_CYCLES / cycles_per_step + 0.5) as usize;

        let nearest_edges = <[u32; LANES]>::from(phases)
            .map(|lane| phase::whole(u64::from(lane) * step_count as u64 + phase::ONE / 2) as usize);
        let past_nearest: i32x8<S> = (phases * step_count as u32).bitcast();
        let steps_past_nearest = past_nearest.to_float::<f32x8<S>>() * (1.0 / phase::ONE as f32);

        let first_step = step_count - edges_each_way - 1;
        let mut level = levels_at(simd, &self.levels[first_step..], &nearest_edges);
        let mut sum = level;
        for edge in 0..=2 * edges_each_way {
            let next_level = levels_at(simd, &self.levels[first_step + edge + 1..], &nearest_edges);
            let steps_past = steps_past_nearest + (edges_each_way as f32 - edge as f32);
            sum += (next_level - level) * self.risen_share(steps_past * cycles_per_step);
            level = next_level;
        }
        sum
    }

    /// How far an edge has risen from 0 to 1, some cycles of the highest frequency after its time.
    #[inline(always)]
    fn risen_share<S: Simd>(&self, cycles_past: f32x8<S>) -> f32x8<S> {
        let within_reach = cycles_past.max(-REACH_CYCLES).min(REACH_CYCLES);
        let phases = within_reach * (phase::ONE as f32 / EDGE_HARMONICS as f32);
        self.edge.reader().read(phases.to_int::<i32x8<S>>().bitcast()) + 0.5
    }
}

#[inline(always)]
fn levels_at<S: Simd>(simd: S, levels: &[f32], indices: &[usize; LANES]) -> f32x8<S> {
    let mut picked = [0.0; LANES];
    for (level, &index) in picked.iter_mut().zip(indices) {
        *level = levels[index];
    }
    picked.simd_into(simd)
}

#[cfg(feature = "prepared")]
impl Staircase {
    pub fn write(&self, bytes: &mut Vec<u8>) {
        for level in &self.levels {
            bytes.extend_from_slice(&level.to_le_bytes());
        }
    }

    /// Reads what [`Self::write`] wrote, which is all of `bytes`.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (levels, _) = bytes.as_chunks();
        let levels: Box<[f32]> = levels.iter().map(|&level| f32::from_le_bytes(level)).collect();
        keyon_bank::limits::WAVE_STEPS.contains(&(levels.len() / 3)).then(|| Self { levels, edge: &EDGE })
    }
}
