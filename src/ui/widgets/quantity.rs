//! How a field's numbers are shown, typed, and spread along a control.

use keyon_bank::{Field, units};

use keyon_project::{Key, rounded};

fn is_share(field: Field) -> bool {
    field.unit.is_empty() && field.max <= 1.0
}

/// The unit that suits the value, and how many of it make one of the field's own.
fn shown_unit(field: Field, value: f32) -> (&'static str, f32) {
    match field.unit {
        "s" if value < 1.0 => ("ms", 1e3),
        "Hz" if value >= 1e3 => ("kHz", 1e-3),
        "cents" => ("ct", 1.0),
        "beats" => ("bt", 1.0),
        _ if is_share(field) => ("%", 100.0),
        unit => (unit, 1.0),
    }
}

pub fn shown(field: Field, value: f32) -> String {
    let (unit, scale) = shown_unit(field, value);
    let number = format!("{:.3}", value * scale + 0.0);
    let number = number.trim_end_matches('0').trim_end_matches('.');
    if ["", "%", "°"].contains(&unit) { format!("{number}{unit}") } else { format!("{number} {unit}") }
}

/// A number with no unit is in the one that `current` is shown in. A frequency may be a note.
pub fn typed(field: Field, current: f32, text: &str) -> Option<f32> {
    if let Some(key) = text.trim().parse::<Key>().ok().filter(|_| field.unit == "Hz") {
        return Some(rounded(units::key_hz(key.midi().into()), 5));
    }
    let text = text.trim().to_lowercase().replace(',', ".");
    let (number, unit) =
        text.split_at(text.find(|it: char| it.is_alphabetic() || "%°/".contains(it)).unwrap_or(text.len()));
    let scale = match unit.trim() {
        "" => shown_unit(field, current).1,
        "ms" if field.unit == "s" => 1e3,
        "k" | "khz" => 1e-3,
        "%" if is_share(field) => 100.0,
        _ => 1.0,
    };
    let value = number.trim().parse::<f64>().ok()? / f64::from(scale);
    // Through decimal text, so that 4.1 kHz is 4100 and not 4099.9995.
    format!("{value:.5e}").parse().ok()
}

/// Rounded as a hand would set it, which keeps the project's text short.
pub fn tidy(field: Field, value: f32) -> f32 {
    let decimals = match field.unit {
        "s" | "Hz" => (2.0 - value.max(0.1).log10().floor()).max(-1.0) as i32,
        "dB" | "oct/s" | "m" => 1,
        "beats" | "ms" | "x" | "/s" => 2,
        _ if is_share(field) => 2,
        _ => 0,
    };
    let scale = 10f64.powi(decimals);
    field.clamp(((f64::from(value) * scale).round() / scale) as f32 + 0.0)
}

/// Times and wide ranges get more room near zero.
fn exponent(field: Field) -> f32 {
    match field.unit {
        "s" => 4.0,
        "cents" | "ms" | "oct/s" => 2.0,
        _ => 1.0,
    }
}

fn warped(field: Field, value: f32) -> f32 {
    if matches!(field.unit, "Hz" | "x") { value.ln() } else { value.abs().powf(1.0 / exponent(field)).copysign(value) }
}

/// From 0 to 1 along a control.
pub fn place_of(field: Field, value: f32) -> f32 {
    let [min, max, value] = [field.min, field.max, field.clamp(value)].map(|it| warped(field, it));
    (value - min) / (max - min)
}

pub fn value_at(field: Field, place: f32) -> f32 {
    let [min, max] = [field.min, field.max].map(|it| warped(field, it));
    let warped = min + place.clamp(0.0, 1.0) * (max - min);
    tidy(
        field,
        if matches!(field.unit, "Hz" | "x") {
            warped.exp()
        } else {
            warped.abs().powf(exponent(field)).copysign(warped)
        },
    )
}

/// A key of the project file as a label.
pub fn capitalised(key: &str) -> String {
    let mut characters = key.chars().map(|character| if character == '_' { ' ' } else { character });
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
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
            assert_eq!((shown(field, value).as_str(), typed(field, field.max, text)), (text, Some(value)));
            assert_eq!(value_at(field, place_of(field, value)), value);
        }
        assert_eq!(typed(Envelope::ATTACK, 0.002, "50"), Some(0.05));
        assert_eq!(typed(Filter::CUTOFF, 500.0, "1,5k"), Some(1500.0));
    }
}
