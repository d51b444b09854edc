//! What a channel setting's value means, in units that depend on neither pitch nor sample rate.

use crate::setting::WIDE_VIBRATO;

pub const ARPEGGIO_STEPS_PER_SECOND: f64 = 60.0;
/// What is added to an arpeggio's speed to leave its third step out.
pub const TWO_STEP_ARPEGGIO: u8 = 0x80;
/// The steps in which a slide over one row is counted.
pub const PITCH_STEPS_PER_SEMITONE: f32 = 16.0;
/// The song volume that changes nothing.
pub const USUAL_SONG_VOLUME: u8 = 0x80;
const WIDE_VIBRATO_STEPS_PER_SEMITONE: f32 = 4.0;

const LFO_HZ_PER_STEP: f32 = 0.7;
const HIGHEST_DIGIT: f32 = 15.0;

/// Splits a value into its two hex digits, in the order that they are written.
#[inline]
pub fn digits(value: u8) -> (u8, u8) {
    (value >> 4, value & 0xF)
}

/// The speed of a vibrato or a tremolo.
#[inline]
pub fn lfo_hz(value: u8) -> f32 {
    let (speed, _depth) = digits(value);
    LFO_HZ_PER_STEP * f32::from(speed)
}

/// The depth of a vibrato or a tremolo, from 0 to 1. Without a speed there is no depth.
#[inline]
fn lfo_depth(value: u8) -> f32 {
    let (speed, depth) = digits(value);
    if speed == 0 { 0.0 } else { f32::from(depth) / HIGHEST_DIGIT }
}

/// The speed of a vibrato, which may be a wide one.
#[inline]
pub fn vibrato_hz(value: i16) -> f32 {
    let (speed, _depth) = digits(value as u8);
    if value >= WIDE_VIBRATO { speed.into() } else { lfo_hz(value as u8) }
}

/// How far a vibrato goes up and down from the note.
#[inline]
pub fn vibrato_semitones(value: i16) -> f32 {
    match digits(value as u8) {
        (1.., depth) if value >= WIDE_VIBRATO => f32::from(depth) / WIDE_VIBRATO_STEPS_PER_SEMITONE,
        _ => lfo_depth(value as u8),
    }
}

/// The speed of the arpeggio effect, in steps a second.
#[inline]
pub fn arpeggio_rate(speed: u8) -> f64 {
    match speed % TWO_STEP_ARPEGGIO {
        0 => ARPEGGIO_STEPS_PER_SECOND,
        steps_per_second => steps_per_second.into(),
    }
}

/// How many steps the arpeggio effect goes round.
#[inline]
pub fn arpeggio_steps(speed: u8) -> usize {
    if speed >= TWO_STEP_ARPEGGIO { 2 } else { 3 }
}

#[inline]
pub fn song_gain(value: u8) -> f32 {
    f32::from(value) / f32::from(USUAL_SONG_VOLUME)
}

/// The part of the level that a tremolo takes away at its lowest point.
#[inline]
pub fn tremolo_depth(value: u8) -> f32 {
    lfo_depth(value)
}

/// Maps `00` to -1, `80` to 0 and `FF` to 1: left to right for pan, and semitones for fine pitch.
#[inline]
pub fn bipolar(value: impl Into<f32>) -> f32 {
    let offset = value.into() - 128.0;
    let steps_on_this_side = if offset < 0.0 { 128.0 } else { 127.0 };
    offset / steps_on_this_side
}

/// The value that [`bipolar`] maps nearest to `amount`.
pub fn bipolar_value(amount: f32) -> u8 {
    let steps_on_this_side = if amount < 0.0 { 128.0 } else { 127.0 };
    libm::roundf(128.0 + amount * steps_on_this_side) as u8
}

/// The speed of a volume slide, in volume steps a second. A negative speed is downwards.
#[inline]
pub fn volume_slide_speed(value: u8) -> f32 {
    32.0 * up_less_down(value)
}

/// The speed of a duty slide, in percent a second.
#[inline]
pub fn duty_slide_speed(value: u8) -> f32 {
    10.0 * up_less_down(value)
}

/// The speed of a cutoff slide, in semitones a second.
#[inline]
pub fn cutoff_slide_speed(value: u8) -> f32 {
    4.0 * up_less_down(value)
}

#[inline]
fn up_less_down(value: u8) -> f32 {
    let (up, down) = digits(value);
    f32::from(up) - f32::from(down)
}

/// How many of a sample's frames a sample offset leaves out.
#[inline]
pub fn offset_frames(value: u8) -> u32 {
    256 * u32::from(value)
}

/// The speed of a bend in semitones a second, or `None` for a bend that happens at once.
#[inline]
pub fn bend_speed(speed: u8) -> Option<f32> {
    (speed > 0).then(|| 8.0 * f32::from(speed))
}

/// A resonance or a send, from 0 to 1. `00` gives `None`, which hands back to the instrument or the mixer.
#[inline]
pub fn amount(value: u8) -> Option<f32> {
    (value > 0).then(|| f32::from(value) / 255.0)
}

/// A cutoff in the ten octaves up to 20 kHz. `00` gives `None`, which hands back to the instrument.
#[inline]
pub fn cutoff_hz(value: u8) -> Option<f32> {
    amount(value).map(|amount| 20.0 * libm::powf(1000.0, amount))
}

/// The value that [`cutoff_hz`] maps nearest to a frequency.
pub fn cutoff_value(hz: f32) -> u8 {
    libm::roundf(255.0 * libm::log10f(hz / 20.0) / 3.0).max(1.0) as u8
}

/// A duty, of which `80` is half. `00` gives `None`, which hands back to the instrument.
#[inline]
pub fn duty_percent(value: u8) -> Option<f32> {
    (value > 0).then(|| f32::from(value) / 2.56)
}

/// The frequency of a MIDI key, in equal temperament with key 69 at 440 Hz.
#[inline]
pub fn key_hz(key: f64) -> f64 {
    440.0 * libm::exp2((key - 69.0) / 12.0)
}

#[inline]
pub fn gain_from_db(decibels: f32) -> f32 {
    libm::exp10f(decibels / 20.0)
}

pub fn greatest_common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
