//! The fixed-point numbers that phase accumulators count in: a `u64` with 32 bits of fraction.
//!
//! Whole numbers add up without rounding, so a position is the same however many steps led to it.

pub const FRACTION_BITS: u32 = 32;
/// One cycle of a wave, one value of noise, or one frame of a recording.
pub const ONE: u64 = 1 << FRACTION_BITS;

#[inline(always)]
pub fn whole(position: u64) -> u64 {
    position >> FRACTION_BITS
}

#[inline(always)]
pub fn fraction(position: u64) -> u64 {
    position & (ONE - 1)
}

/// The change in one frame of a phase of which a `u32` is one cycle.
pub fn step_of(hz: f64, frames_per_second: f64) -> u32 {
    (hz / frames_per_second * ONE as f64 + 0.5) as u64 as u32
}
