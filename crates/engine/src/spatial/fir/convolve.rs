//! Direct convolution, one tile of output at a time.
//!
//! 3D sound spends most of its time here. The loops have fixed lengths and go over arrays, so that they are unrolled,
//! need no bounds checks, and keep a whole tile in registers.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use crate::dsp::vectors::LANES;

/// The number of output frames that are worked out at once.
pub const TILE_FRAMES: usize = 64;
const TILE_VECTORS: usize = TILE_FRAMES / LANES;
/// The taps are taken in batches, each as eight sets of three that lie a vector apart.
const BATCH_TAPS: usize = 3 * LANES;
/// The frames that one batch of taps reads for a tile.
const BATCH_WINDOW: usize = TILE_FRAMES + BATCH_TAPS - 1;

/// A tile's output frames.
pub type Tile<S> = [f32x8<S>; TILE_VECTORS];

/// A window of known length as an array, whose indices the compiler can check.
#[inline(always)]
pub fn as_array<const N: usize>(window: &[f32]) -> &[f32; N] {
    window.try_into().expect("the window is this long")
}

/// Convolves `signal` with `taps`. The signal holds the tile's frames, after one fewer than there are taps.
///
/// If the filter `MORPHS`, each tap rises by its slope in eight frames, and `slopes_passed` is how many such rises
/// lie before each of the tile's first eight frames. If not, the values of both are ignored.
#[inline(always)]
pub fn convolve<S: Simd, const MORPHS: bool>(
    simd: S,
    signal: &[f32],
    taps: &[f32],
    slopes: &[f32],
    slopes_passed: f32x8<S>,
) -> Tile<S> {
    let mut tile = [f32x8::splat(simd, 0.0); TILE_VECTORS];
    let (tap_batches, last_taps) = taps.as_chunks::<BATCH_TAPS>();
    let (slope_batches, last_slopes) = slopes.as_chunks::<BATCH_TAPS>();

    // Later taps read older frames, so the windows go backward.
    let mut windows = signal.windows(BATCH_WINDOW).rev().step_by(BATCH_TAPS).map(as_array::<BATCH_WINDOW>);
    for ((taps, slopes), window) in tap_batches.iter().zip(slope_batches).zip(&mut windows) {
        for lag in 0..LANES {
            let taps = [taps[lag], taps[lag + LANES], taps[lag + 2 * LANES]];
            let slopes = [slopes[lag], slopes[lag + LANES], slopes[lag + 2 * LANES]];
            add_taps::<S, 3, MORPHS>(simd, &mut tile, &window[LANES - 1 - lag..], taps, slopes, slopes_passed);
        }
    }

    // The taps that fill no batch go one by one, from the last, which reads the oldest frames.
    let windows = signal.windows(TILE_FRAMES).map(as_array::<TILE_FRAMES>);
    for ((&tap, &slope), window) in last_taps.iter().zip(last_slopes).rev().zip(windows) {
        add_taps::<S, 1, MORPHS>(simd, &mut tile, window, [tap], [slope], slopes_passed);
    }
    tile
}

/// Adds to `tile` what `N` taps make that lie a vector apart. So each vector of the signal is loaded once for them all.
///
/// `signal` starts with the first frame that the last tap reads. A morphing tap costs one more addition for each
/// vector, where a crossfade between two filters would cost a product as well.
#[inline(always)]
fn add_taps<S: Simd, const N: usize, const MORPHS: bool>(
    simd: S,
    tile: &mut Tile<S>,
    signal: &[f32],
    taps: [f32; N],
    slopes: [f32; N],
    slopes_passed: f32x8<S>,
) {
    let mut weights = [f32x8::splat(simd, 0.0); N];
    let mut rises = [f32x8::splat(simd, 0.0); N];
    for tap in 0..N {
        weights[tap] = f32x8::splat(simd, taps[tap]);
        rises[tap] = f32x8::splat(simd, slopes[tap]);
        if MORPHS {
            weights[tap] += rises[tap] * slopes_passed;
        }
    }

    let signal = &signal[..TILE_FRAMES + LANES * (N - 1)];
    for input_vector in 0..TILE_VECTORS + N - 1 {
        let samples = f32x8::from_slice(simd, &signal[LANES * input_vector..][..LANES]);
        for tap in 0..N {
            // Near the signal's ends, some taps' outputs fall outside the tile.
            let output_vector = (input_vector + tap + 1).wrapping_sub(N);
            if let Some(sum) = tile.get_mut(output_vector) {
                *sum += samples * weights[tap];
                if MORPHS {
                    weights[tap] += rises[tap];
                }
            }
        }
    }
}
