//! What a channel setting's value means, in units that depend on neither pitch nor sample rate.

pub const ARPEGGIO_STEPS_PER_SECOND: f64 = 60.0;

/// The two hex digits of a value.
#[inline]
pub fn digits(value: u8) -> (u8, u8) {
    (value >> 4, value & 0xF)
}

/// The speed of vibrato and tremolo.
#[inline]
pub fn wobble_hz(value: u8) -> f32 {
    0.7 * f32::from(digits(value).0)
}

/// Up and down from the note. Without a speed there is no vibrato.
#[inline]
pub fn vibrato_semitones(value: u8) -> f32 {
    wobble_depth(value)
}

/// The part of the level that is lost at the lowest point.
#[inline]
pub fn tremolo_depth(value: u8) -> f32 {
    wobble_depth(value)
}

#[inline]
fn wobble_depth(value: u8) -> f32 {
    let (speed, depth) = digits(value);
    if speed == 0 { 0.0 } else { f32::from(depth) / 15.0 }
}

/// `00` is -1, `80` is 0 and `FF` is 1: left to right for pan, semitones for fine pitch.
#[inline]
pub fn bipolar(value: u8) -> f32 {
    let offset = f32::from(value) - 128.0;
    offset / if offset < 0.0 { 128.0 } else { 127.0 }
}

/// Volume steps a second; negative is down.
#[inline]
pub fn volume_slide_speed(value: u8) -> f32 {
    let (up, down) = digits(value);
    32.0 * (f32::from(up) - f32::from(down))
}

/// Semitones a second; none means at once.
#[inline]
pub fn bend_speed(speed: u8) -> Option<f32> {
    (speed > 0).then(|| 8.0 * f32::from(speed))
}

/// From 0 to 1, for resonance and sends. `00` hands back to the instrument or the mixer.
#[inline]
pub fn amount(value: u8) -> Option<f32> {
    (value > 0).then(|| f32::from(value) / 255.0)
}

/// Ten octaves up to 20 kHz.
#[inline]
pub fn cutoff_hz(value: u8) -> Option<f32> {
    amount(value).map(|amount| 20.0 * libm::powf(1000.0, amount))
}

#[inline]
pub fn duty_percent(value: u8) -> Option<f32> {
    (value > 0).then(|| f32::from(value) / 2.56)
}

/// Equal temperament with key 69 at 440 Hz.
#[inline]
pub fn key_hz(key: f64) -> f64 {
    440.0 * libm::exp2((key - 69.0) / 12.0)
}

#[inline]
pub fn gain_from_db(decibels: f32) -> f32 {
    libm::exp10f(decibels / 20.0)
}
