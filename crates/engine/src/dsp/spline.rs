//! The cubic B-spline through which wavetables and recordings are read.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8, i32x8, u32x8};

use super::vectors::{self, LANES};

/// The number of control points that the spline weighs for one sample.
pub const SPLINE_POINTS: usize = 4;

/// Eight samples, each from its own row of points, at a fraction of the way from the second to the third.
#[inline(always)]
pub fn interpolate<S: Simd>(simd: S, rows: [f32x4<S>; LANES], fractions: u32x8<S>) -> f32x8<S> {
    let [a, b, c, d] = vectors::columns(simd, rows);
    let t = unit_fractions(fractions);

    // The spline is the line from b to c, plus a sixth of each one's curvature, weighed by the cube of its nearness.
    const CUBE_ROOT_OF_A_SIXTH: f32 = 0.550_321_2;
    let near_c = t * CUBE_ROOT_OF_A_SIXTH;
    let near_b = f32x8::splat(simd, CUBE_ROOT_OF_A_SIXTH) - near_c;
    let slope = c - b;
    let bend_at_b = (slope - (b - a)) * (near_b * near_b * near_b);
    let bend_at_c = ((d - c) - slope) * (near_c * near_c * near_c);
    (b + slope * t) + (bend_at_b + bend_at_c)
}

/// Fractions of 2³² as numbers from 0 to 1, with as many bits as a float holds.
#[inline(always)]
pub fn unit_fractions<S: Simd>(fractions: u32x8<S>) -> f32x8<S> {
    const BITS: u32 = f32::MANTISSA_DIGITS;
    let shortened: i32x8<S> = (fractions >> (u32::BITS - BITS)).bitcast();
    shortened.to_float::<f32x8<S>>() * (1.0 / (1 << BITS) as f32)
}
