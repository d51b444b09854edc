//! Spells out the values of effects in real units, where that takes more than a line of the table.

use keyon_bank::{FULL_VOLUME, WIDE_VIBRATO, units};

/// The parts of a row that delays are counted in.
pub const ROW_PARTS: u16 = 256;

const OFF: &str = "off";
const INSTRUMENTS_OWN: &str = "the instrument's";
const MIXERS_OWN: &str = "the mixer's";

/// An effect's value, by the names that the manual gives to its digits.
#[derive(Clone, Copy)]
pub struct EffectValue {
    /// The whole value.
    pub xx: u8,
    /// The first hex digit.
    pub x: u8,
    /// The second hex digit.
    pub y: u8,
    /// The length of the row that the effect is on.
    pub row_seconds: f32,
}

impl EffectValue {
    pub fn new(xx: u8, row_seconds: f32) -> Self {
        let (x, y) = units::digits(xx);
        Self { xx, x, y, row_seconds }
    }
}

pub fn arpeggio(value: EffectValue) -> String {
    if value.xx == 0 {
        return OFF.into();
    }
    format!("+{} and +{} semitones", value.x, value.y)
}

pub fn pitch_speed(value: EffectValue) -> String {
    if value.xx == 0 {
        return OFF.into();
    }
    format!("{} semitones a second", value.xx)
}

pub fn arpeggio_speed(value: EffectValue) -> String {
    format!("{} steps, {} a second", units::arpeggio_steps(value.xx), units::arpeggio_rate(value.xx))
}

pub fn vibrato(value: EffectValue) -> String {
    vibrato_setting(value.xx.into())
}

pub fn wide_vibrato(value: EffectValue) -> String {
    vibrato_setting(WIDE_VIBRATO + i16::from(value.xx))
}

fn vibrato_setting(setting: i16) -> String {
    let cents = 100.0 * units::vibrato_semitones(setting);
    if cents == 0.0 {
        return OFF.into();
    }
    format!("{:.1} Hz, {cents:.0} cents", units::vibrato_hz(setting))
}

pub fn row_slide(value: EffectValue) -> String {
    over_row(&format!("{} semitones", f32::from(value.xx) / units::PITCH_STEPS_PER_SEMITONE), value)
}

pub fn fade(value: EffectValue) -> String {
    over_row(&format!("to volume {:02X}", value.xx.min(FULL_VOLUME)), value)
}

pub fn pan_slide(value: EffectValue) -> String {
    over_row(&format!("to {}", pan(value)), value)
}

fn over_row(change: &str, value: EffectValue) -> String {
    format!("{change} in {:.0} ms", 1e3 * value.row_seconds)
}

pub fn row_length(value: EffectValue) -> String {
    if value.x == 0 || value.y == 0 || value.x == value.y {
        return "the usual".into();
    }
    format!("{}/{} of the usual", value.x, value.y)
}

pub fn tremolo(value: EffectValue) -> String {
    let percent = 100.0 * units::tremolo_depth(value.xx);
    if percent == 0.0 {
        return OFF.into();
    }
    format!("{:.1} Hz, {percent:.0}% deep", units::lfo_hz(value.xx))
}

pub fn pan(value: EffectValue) -> String {
    let percent = 100.0 * units::bipolar(value.xx);
    if percent == 0.0 {
        return "centre".into();
    }
    let side = if percent < 0.0 { "left" } else { "right" };
    format!("{:.0}% {side}", percent.abs())
}

pub fn volume_slide(value: EffectValue) -> String {
    if value.x == value.y {
        return OFF.into();
    }
    let steps_per_second = units::volume_slide_speed(value.xx);
    let direction = if steps_per_second < 0.0 { "down" } else { "up" };
    let seconds = f32::from(FULL_VOLUME) / steps_per_second.abs();
    format!("{direction}, the whole range in {seconds:.2} s")
}

pub fn duty_slide(value: EffectValue) -> String {
    slide(units::duty_slide_speed(value.xx), "%")
}

pub fn cutoff_slide(value: EffectValue) -> String {
    slide(units::cutoff_slide_speed(value.xx), " semitones")
}

fn slide(per_second: f32, unit: &str) -> String {
    if per_second == 0.0 {
        return OFF.into();
    }
    let direction = if per_second < 0.0 { "down" } else { "up" };
    format!("{direction}, {}{unit} a second", per_second.abs())
}

pub fn send(value: EffectValue) -> String {
    percent_or(value, MIXERS_OWN)
}

pub fn resonance(value: EffectValue) -> String {
    percent_or(value, INSTRUMENTS_OWN)
}

fn percent_or(value: EffectValue, when_zero: &str) -> String {
    match units::amount(value.xx) {
        Some(amount) => format!("{:.0}%", 100.0 * amount),
        None => when_zero.into(),
    }
}

pub fn part_of_row(value: EffectValue) -> String {
    let milliseconds = 1e3 * value.row_seconds * f32::from(value.xx) / f32::from(ROW_PARTS);
    format!("{}/{ROW_PARTS} of a row, {milliseconds:.0} ms", value.xx)
}

pub fn cutoff(value: EffectValue) -> String {
    match units::cutoff_hz(value.xx) {
        Some(hz) => format!("{hz:.0} Hz"),
        None => INSTRUMENTS_OWN.into(),
    }
}

pub fn bend(value: EffectValue) -> String {
    let semitones = value.y;
    match units::bend_speed(value.x) {
        Some(speed) => format!("{semitones} semitones in {:.0} ms", 1e3 * f32::from(semitones) / speed),
        None => format!("{semitones} semitones at once"),
    }
}

pub fn retrigger(value: EffectValue) -> String {
    if value.xx == 0 {
        return OFF.into();
    }
    let milliseconds = 1e3 * value.row_seconds / f32::from(value.xx);
    format!("{} times, {milliseconds:.0} ms apart", value.xx)
}

pub fn timbre(value: EffectValue) -> String {
    match units::duty_percent(value.xx) {
        Some(duty) => format!("{duty:.1}% or wave {}", value.xx),
        None => INSTRUMENTS_OWN.into(),
    }
}
