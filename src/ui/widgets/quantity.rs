//! How a field's numbers are shown, typed, and spread along a control.

use keyon_bank::{Field, units};
use keyon_project::{Key, rounded};

/// The unit in which a value is shown.
struct ShownUnit {
    symbol: &'static str,
    /// How many of this unit make one of the field's own.
    scale: f32,
}

impl ShownUnit {
    /// The unit that suits a value's size.
    fn of(field: Field, value: f32) -> Self {
        match field.unit {
            "s" if value < 1.0 => Self { symbol: "ms", scale: 1e3 },
            "Hz" if value >= 1e3 => Self { symbol: "kHz", scale: 1e-3 },
            "cents" => Self { symbol: "ct", scale: 1.0 },
            "beats" => Self { symbol: "bt", scale: 1.0 },
            "dB/oct" => Self { symbol: "dB/o", scale: 1.0 },
            "" if is_share(field) => Self { symbol: "%", scale: 100.0 },
            symbol => Self { symbol, scale: 1.0 },
        }
    }
}

/// Whether a field is a part of a whole, and so is shown as a percentage.
fn is_share(field: Field) -> bool {
    field.unit.is_empty() && field.max <= 1.0
}

/// Writes a value with its unit, as in "4.1 kHz".
pub fn shown(field: Field, value: f32) -> String {
    let ShownUnit { symbol, scale } = ShownUnit::of(field, value);
    // Adding zero turns -0 into 0.
    let number = format!("{:.3}", value * scale + 0.0);
    let number = number.trim_end_matches('0').trim_end_matches('.');

    let space = if matches!(symbol, "" | "%" | "°") { "" } else { " " };
    format!("{number}{space}{symbol}")
}

/// Reads a value that was typed. `current` helps to tell the unit of a bare number. A frequency may be a note.
pub fn parse_typed(field: Field, current: f32, text: &str) -> Option<f32> {
    let text = text.trim();
    if field.unit == "Hz"
        && let Ok(key) = Key::parse(text)
    {
        return Some(rounded(units::key_hz(key.midi().into()), 5));
    }

    let text = text.to_lowercase().replace(',', ".");
    let unit_start = text.find(|character: char| character.is_alphabetic() || "%°/".contains(character));
    let (number, unit) = text.split_at(unit_start.unwrap_or(text.len()));
    let number: f64 = number.trim().parse().ok()?;
    let scale = match unit.trim() {
        "" => scale_of_bare_number(field, current, number as f32),
        "ms" if field.unit == "s" => 1e3,
        "k" | "khz" => 1e-3,
        "%" if is_share(field) => 100.0,
        _ => 1.0,
    };

    let value = number / f64::from(scale);
    // It goes through decimal text, so that 4.1 kHz is 4100 and not 4099.9995.
    format!("{value:.5e}").parse().ok()
}

/// The scale of the unit that a person most likely means: 800 typed over "7 kHz" is Hz, and 5 is kHz.
///
/// It is the unit that is shown, unless the field's other one is the only one in range, or is plainly the nearer.
fn scale_of_bare_number(field: Field, current: f32, number: f32) -> f32 {
    let shown = ShownUnit::of(field, current).scale;
    let (small_unit, large_unit) = match field.unit {
        "s" => (1e3, 1.0),
        "Hz" => (1.0, 1e-3),
        _ => return shown,
    };
    let other = if shown == small_unit { large_unit } else { small_unit };

    let fits = |scale: f32| field.check(number / scale).is_ok();
    let distance = |scale: f32| (number / scale / current).ln().abs();
    // A whole number in the small unit is what it seems, however far it is from the present value.
    let is_in_doubt = shown == large_unit || number.fract() != 0.0;
    let is_other = fits(other) && (!fits(shown) || is_in_doubt && distance(other) < distance(shown));
    if is_other { other } else { shown }
}

/// Rounds a value as a hand would set it, which keeps the project's text short.
pub fn round_as_typed(field: Field, value: f32) -> f32 {
    let decimals = match field.unit {
        "s" | "Hz" => decimals_for_three_digits(value),
        "dB" | "dB/oct" | "dB/s" | "oct/s" | "m" => 1,
        "beats" | "ms" | "x" | "/s" | "/oct" => 2,
        "" if is_share(field) => 2,
        _ => 0,
    };
    let scale = 10f64.powi(decimals);
    let rounded = ((f64::from(value) * scale).round() / scale) as f32;
    // Adding zero turns -0 into 0.
    field.clamp(rounded + 0.0)
}

/// The decimals that leave three significant digits, but no finer than thousandths and no coarser than tens.
fn decimals_for_three_digits(value: f32) -> i32 {
    let magnitude = value.max(0.1).log10().floor();
    (2.0 - magnitude).max(-1.0) as i32
}

/// How a field's values are spread along a control.
#[derive(Clone, Copy)]
enum Taper {
    /// Equal ratios take equal room.
    Logarithmic,
    /// An exponent above 1 gives more room near zero.
    Power { exponent: f32 },
}

impl Taper {
    fn of(field: Field) -> Self {
        match field.unit {
            "Hz" | "x" => Self::Logarithmic,
            "s" | "dB/s" => Self::Power { exponent: 4.0 },
            "cents" | "ms" | "oct/s" => Self::Power { exponent: 2.0 },
            _ => Self::Power { exponent: 1.0 },
        }
    }

    /// Puts a value on a scale that is even along the control.
    fn warp(self, value: f32) -> f32 {
        match self {
            Self::Logarithmic => value.ln(),
            Self::Power { exponent } => value.abs().powf(1.0 / exponent).copysign(value),
        }
    }

    fn unwarp(self, warped: f32) -> f32 {
        match self {
            Self::Logarithmic => warped.exp(),
            Self::Power { exponent } => warped.abs().powf(exponent).copysign(warped),
        }
    }
}

/// A value's place along a control, from 0 to 1.
pub fn place_of(field: Field, value: f32) -> f32 {
    let taper = Taper::of(field);
    let min = taper.warp(field.min);
    let max = taper.warp(field.max);
    (taper.warp(field.clamp(value)) - min) / (max - min)
}

/// The tidy value at a place along a control.
pub fn value_at(field: Field, place: f32) -> f32 {
    let taper = Taper::of(field);
    let min = taper.warp(field.min);
    let max = taper.warp(field.max);
    let warped = min + place.clamp(0.0, 1.0) * (max - min);
    round_as_typed(field, taper.unwarp(warped))
}

#[cfg(test)]
mod tests {
    use keyon_bank::{Envelope, Filter, GAIN, Strip};

    use super::*;

    #[test]
    fn what_is_shown_can_be_typed_back() {
        for (field, value, text) in [
            (Envelope::ATTACK, 0.002, "2 ms"),
            (Envelope::ATTACK, 1.25, "1.25 s"),
            (Filter::CUTOFF, 4100.0, "4.1 kHz"),
            (Strip::PAN, -0.35, "-35%"),
            (GAIN, 0.0, "0 dB"),
        ] {
            assert_eq!(shown(field, value), text);
            assert_eq!(parse_typed(field, field.max, text), Some(value));
            assert_eq!(value_at(field, place_of(field, value)), value);
        }
    }

    #[test]
    fn a_bare_number_is_in_the_unit_that_a_person_means() {
        for (field, current, text, meant) in [
            (Envelope::ATTACK, 0.002, "50", 0.05),
            (Envelope::ATTACK, 0.0, "2.5", 0.0025),
            (Envelope::ATTACK, 0.15, "1200", 1.2),
            (Envelope::ATTACK, 0.15, "2", 0.002),
            (Envelope::ATTACK, 0.15, "0.5", 0.5),
            (Envelope::ATTACK, 1.5, "200", 0.2),
            (Envelope::ATTACK, 1.5, "3", 3.0),
            (Filter::CUTOFF, 440.0, "2000", 2000.0),
            (Filter::CUTOFF, 440.0, "2", 2000.0),
            (Filter::CUTOFF, 7000.0, "800", 800.0),
            (Filter::CUTOFF, 7000.0, "12", 12_000.0),
        ] {
            assert_eq!(parse_typed(field, current, text), Some(meant), "{text} over {current}");
        }
    }

    #[test]
    fn a_decimal_comma_and_a_bare_k_are_understood() {
        assert_eq!(parse_typed(Filter::CUTOFF, 500.0, "1,5k"), Some(1500.0));
    }
}
