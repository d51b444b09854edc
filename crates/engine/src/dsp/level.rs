//! The pan law, and the clipping of the output.

/// The left and right gains for a pan from -1 to 1. They add up to 1, so that a mono mix does not depend on pan.
pub fn pan_gains(pan: f32) -> [f32; 2] {
    [(1.0 - pan) / 2.0, (1.0 + pan) / 2.0]
}

/// Clips a sample to full scale.
///
/// Should a fault ever make a NaN, the tests and fuzzers hear of it and the speakers do not.
pub fn saturate(sample: f32) -> f32 {
    debug_assert!(!sample.is_nan());
    if sample.is_nan() { 0.0 } else { sample.clamp(-1.0, 1.0) }
}
