//! Noise as a function of position, so that every note starts the same.

pub use keyon_bank::noise::hash;

/// Values in one period of the note.
pub const VALUES_PER_CYCLE: f64 = 32.0;
pub const METALLIC_VALUES: usize = 93;

/// The mean of the held values over one frame, which keeps fast noise from folding down.
///
/// `position` and `step` count values, with 32 bits of fraction; `step` is not 0.
pub fn white(mut position: u64, step: u64) -> f32 {
    let value = |position: u64| hash((position >> 32) as u32) as i32 as f32 * (1.0 / i32::MAX as f32);
    if (position & 0xFFFF_FFFF) + step <= 1 << 32 {
        return value(position);
    }
    let (mut left, mut sum) = (step, 0.0);
    while left > 0 {
        let held = left.min((1 << 32) - (position & 0xFFFF_FFFF));
        sum += value(position) * held as i64 as f32;
        position = position.wrapping_add(held);
        left -= held;
    }
    sum / step as i64 as f32
}

/// One period of a 15-bit shift register tapped at bits 0 and 6.
pub fn metallic_steps() -> [f64; METALLIC_VALUES] {
    let mut register = 0x2A59_u16;
    std::array::from_fn(|_| {
        register = (register >> 1) | (((register ^ (register >> 6)) & 1) << 14);
        // As loud as the white noise, whose values are spread evenly.
        if register & 1 == 1 { 0.58 } else { -0.58 }
    })
}
