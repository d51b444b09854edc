//! Pitched noise: random values, each held for a part of the note's period.
//!
//! It is a function of position and has no state, so every note starts the same.

use keyon_bank::noise::hash;

use super::phase;

/// The number of values in one period of the note.
pub const VALUES_PER_CYCLE: f64 = 32.0;
/// The number of values after which metallic noise repeats.
pub const METALLIC_VALUES: usize = 93;

const METALLIC_SEED: u16 = 0x2A59;
/// About 1/√3, the RMS level of the white noise, whose values are spread evenly from -1 to 1.
const METALLIC_LEVEL: f64 = 0.58;

/// One frame of white noise: the mean of the values held during it. This box filter keeps fast noise from aliasing.
///
/// `position` and `step` count values, in [`phase`]'s fixed point. `step` is not 0.
pub fn white(mut position: u64, step: u64) -> f32 {
    if phase::fraction(position) + step <= phase::ONE {
        return white_value(position);
    }

    // Lengths go through `i64`, which x86 converts to a float in one instruction.
    let mut remaining = step;
    let mut sum = 0.0;
    while remaining > 0 {
        let held = remaining.min(phase::ONE - phase::fraction(position));
        sum += white_value(position) * held as i64 as f32;
        position = position.wrapping_add(held);
        remaining -= held;
    }
    sum / step as i64 as f32
}

/// The value from -1 to 1 that is held at `position`.
#[inline(always)]
fn white_value(position: u64) -> f32 {
    hash(phase::whole(position) as u32) as i32 as f32 * (1.0 / i32::MAX as f32)
}

/// One period of a 15-bit linear-feedback shift register tapped at bits 0 and 6, like the NES's short noise.
pub fn metallic_steps() -> [f64; METALLIC_VALUES] {
    let mut register = METALLIC_SEED;
    std::array::from_fn(|_| {
        let feedback = (register ^ (register >> 6)) & 1;
        register = (register >> 1) | (feedback << 14);
        if register & 1 == 1 { METALLIC_LEVEL } else { -METALLIC_LEVEL }
    })
}
