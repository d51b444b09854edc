//! The processor's vector (SIMD) instructions.
//!
//! Code is written for eight lanes, however many the processor has, so that every processor gives the same bits.
//!
//! A function gets the wider instructions only by being inlined into a `dispatch!` or a `vectorize`, which is why so
//! many are `#[inline(always)]`. WebAssembly has just one set, so there the largest are left out of line to save space.

use fearless_simd::prelude::*;
use fearless_simd::{Level, f32x4, f32x8, u32x8};

/// The number of frames that are worked on at once.
pub const LANES: usize = 8;
/// Each lane's own number.
pub const LANE_NUMBERS: [f32; LANES] = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0];

pub const GROUPS_IN_A_STRIDE: usize = 2;
pub const STRIDE_FRAMES: usize = GROUPS_IN_A_STRIDE * LANES;
/// The frames that FM and sync make in one go, however many are asked for, so that buffers do not change them.
pub type Stride = [[f32; LANES]; GROUPS_IN_A_STRIDE];
pub const SILENT_STRIDE: Stride = [[0.0; LANES]; GROUPS_IN_A_STRIDE];

/// The phases of eight frames in a row.
#[inline(always)]
pub fn phases<S: Simd>(simd: S, first: u32, step: u32) -> u32x8<S> {
    u32x8::from_slice(simd, &[0, 1, 2, 3, 4, 5, 6, 7]) * step + first
}

#[cfg(test)]
thread_local! {
    /// An instruction set that a test wants [`best`] to return.
    pub static FORCED: std::cell::Cell<Option<Level>> = const { std::cell::Cell::new(None) };
}

/// The widest instruction set that this processor has.
pub fn best() -> Level {
    #[cfg(test)]
    if let Some(level) = FORCED.get() {
        return level;
    }
    Level::new()
}

/// Adds `input` times `gain` to `sum`, which is as long.
#[inline(always)]
pub fn add_scaled(input: &[f32], gain: f32, sum: &mut [f32]) {
    // A build for size vectorises no loop by itself.
    #[cfg(target_arch = "wasm32")]
    let (input, sum) = {
        let (input_groups, input_rest) = input.as_chunks::<LANES>();
        let (sum_groups, sum_rest) = sum.as_chunks_mut::<LANES>();
        fearless_simd::dispatch!(best(), simd => for (sums, samples) in sum_groups.iter_mut().zip(input_groups) {
            (f32x8::from_slice(simd, sums) + f32x8::from_slice(simd, samples) * gain).store_slice(sums);
        });
        (input_rest, sum_rest)
    };
    for (sum, sample) in sum.iter_mut().zip(input) {
        *sum += sample * gain;
    }
}

/// Transposes eight rows of four into four columns of eight.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables, reason = "only AVX2 is told apart"))]
pub fn columns<S: Simd>(simd: S, rows: [f32x4<S>; LANES]) -> [f32x8<S>; 4] {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        // A vector changes its instruction set by way of an array, which compiles to nothing.
        let row_pair = |row: usize| <[f32; LANES]>::from(rows[row].combine(rows[row + 4])).simd_into(avx2);
        let portable = |column: f32x8<_>| <[f32; LANES]>::from(column).simd_into(simd);
        let [a, b, c, d] = avx2::transpose_halves(avx2, [row_pair(0), row_pair(1), row_pair(2), row_pair(3)]);
        return [portable(a), portable(b), portable(c), portable(d)];
    }
    let top = transpose(&rows[..4]);
    let bottom = transpose(&rows[4..]);
    [top[0].combine(bottom[0]), top[1].combine(bottom[1]), top[2].combine(bottom[2]), top[3].combine(bottom[3])]
}

/// Transposes a 4 x 4 matrix, by interleaving its rows twice.
#[inline(always)]
fn transpose<S: Simd>(rows: &[f32x4<S>]) -> [f32x4<S>; 4] {
    let even_left = rows[0].zip_low(rows[2]);
    let even_right = rows[0].zip_high(rows[2]);
    let odd_left = rows[1].zip_low(rows[3]);
    let odd_right = rows[1].zip_high(rows[3]);
    [
        even_left.zip_low(odd_left),
        even_left.zip_high(odd_left),
        even_right.zip_low(odd_right),
        even_right.zip_high(odd_right),
    ]
}

/// AVX2 can transpose two 4 x 4 matrices at once, which the portable calls cannot say. Every wavetable read needs it.
///
/// This only moves numbers, so the bits stay the same.
#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::{_mm256_unpackhi_ps as zip_high, _mm256_unpacklo_ps as zip_low};

    use fearless_simd::{Avx2, SimdInto, f32x8};

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn transpose_halves(avx2: Avx2, rows: [f32x8<Avx2>; 4]) -> [f32x8<Avx2>; 4] {
            let even_left = zip_low(rows[0].into(), rows[2].into());
            let even_right = zip_high(rows[0].into(), rows[2].into());
            let odd_left = zip_low(rows[1].into(), rows[3].into());
            let odd_right = zip_high(rows[1].into(), rows[3].into());
            [
                zip_low(even_left, odd_left).simd_into(avx2),
                zip_high(even_left, odd_left).simd_into(avx2),
                zip_low(even_right, odd_right).simd_into(avx2),
                zip_high(even_right, odd_right).simd_into(avx2),
            ]
        }
    );
}
