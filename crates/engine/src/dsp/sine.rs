//! Sines that are cheap enough to take for every sample. Phases are in cycles, or in a `u32` that is one cycle.

use std::f64::consts::TAU;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u32x8};

/// The value of 1 in what [`fixed_sine`] gives.
pub const FIXED_ONE: i32 = 1 << 20;

const TABLE_BITS: u32 = 8;
const TABLE_LENGTH: usize = 1 << TABLE_BITS;
/// The bits of a phase that say where it is between two entries of the table.
const BETWEEN_BITS: u32 = 16;

/// One cycle, with its first entry again at the end.
static TABLE: [i32; TABLE_LENGTH + 1] = {
    let mut table = [0; TABLE_LENGTH + 1];
    let mut index = 0;
    while index < table.len() {
        table[index] = (const_sine(index as f64 / TABLE_LENGTH as f64) * FIXED_ONE as f64) as i32;
        index += 1;
    }
    table
};

/// The sine's Taylor series, for tables that are built when the program is compiled.
pub const fn const_sine(cycles: f64) -> f64 {
    let radians = TAU * (cycles % 1.0);
    let mut term = radians;
    let mut sum = 0.0;
    let mut power = 1.0;
    while power < 50.0 {
        sum += term;
        term *= -radians * radians / ((power + 1.0) * (power + 2.0));
        power += 2.0;
    }
    sum
}

/// One sine in whole numbers, to within -82 dB. It is the quickest where each sample waits for the last.
#[inline(always)]
pub fn fixed_sine(phase: u32) -> i32 {
    let index = (phase >> (u32::BITS - TABLE_BITS)) as usize;
    let between = ((phase << TABLE_BITS) >> (u32::BITS - BETWEEN_BITS)) as i32;
    let rise = TABLE[index + 1] - TABLE[index];
    TABLE[index] + ((rise * between) >> BETWEEN_BITS)
}

/// Phases as cycles from -0.5 to 0.5.
#[inline(always)]
pub fn cycles_of<S: Simd>(phases: u32x8<S>) -> f32x8<S> {
    phases.bitcast::<i32x8<S>>().to_float::<f32x8<S>>() * (0.5 / (1_u32 << 31) as f32)
}

/// Cycles less their nearest whole number, so from -0.5 to 0.5.
#[inline(always)]
pub fn wrapped<S: Simd>(cycles: f32x8<S>) -> f32x8<S> {
    // A float of this size has no fraction, so adding it rounds on every processor.
    const ROUNDER: f32 = 12_582_912.0;
    cycles - ((cycles + ROUNDER) - ROUNDER)
}

/// Eight sines, to within -115 dB.
#[inline(always)]
pub fn sines<S: Simd>(cycles: f32x8<S>) -> f32x8<S> {
    let turns = wrapped(cycles);
    // The wave is mirrored about its peaks, so the polynomial only has to fit a quarter of a cycle.
    let quarter = f32x8::splat(cycles.simd, 0.25);
    let x = (quarter - (quarter - turns.abs()).abs()).copysign(turns);
    let square = x * x;
    x * (((square * -70.989_93 + 81.340_39) * square - 41.337_13) * square + 6.283_164)
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;
    use crate::dsp::vectors;

    #[test]
    fn both_sines_are_as_near_as_they_say() {
        for step in -4_000..4_000 {
            let cycles = f64::from(step) / 1_024.0;
            let exact = (TAU * cycles).sin();

            let vector = dispatch!(vectors::best(), simd => sines(f32x8::splat(simd, cycles as f32))[0]);
            assert!((f64::from(vector) - exact).abs() < 1.8e-6, "{cycles}");

            let fixed = fixed_sine((step << 22) as u32);
            assert!((f64::from(fixed) / f64::from(FIXED_ONE) - exact).abs() < 7.9e-5, "{cycles}");
        }
    }
}
