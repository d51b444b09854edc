//! The range, default and unit of one number.

use std::fmt;

/// One number's name in files, its unit, its default and its range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Field {
    pub key: &'static str,
    pub unit: &'static str,
    pub default: f32,
    pub min: f32,
    pub max: f32,
}

impl Field {
    pub const fn new(key: &'static str, unit: &'static str, default: f32, min: f32, max: f32) -> Self {
        Self { key, unit, default, min, max }
    }

    /// Refuses a value that is outside the range, or NaN.
    #[inline]
    pub fn check(self, value: f32) -> Result<(), OutOfRange> {
        if (self.min..=self.max).contains(&value) { Ok(()) } else { Err(OutOfRange { field: self, value }) }
    }

    /// Brings a value into the range. NaN becomes the default.
    #[inline]
    pub fn clamp(self, value: f32) -> f32 {
        if value.is_nan() { self.default } else { value.clamp(self.min, self.max) }
    }
}

/// A value that its field refuses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OutOfRange {
    pub field: Field,
    pub value: f32,
}

impl fmt::Display for OutOfRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Field { key, unit, min, max, .. } = self.field;
        let space = if unit.is_empty() { "" } else { " " };
        write!(f, "{key} must be from {} to {}{space}{unit}, not {}", Shown(min), Shown(max), Shown(self.value))
    }
}

impl std::error::Error for OutOfRange {}

/// A number in a message. The browser player rounds it to thousandths, as exact printing is a tenth of its size.
pub struct Shown(pub f32);

impl fmt::Display for Shown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(number) = *self;
        if !cfg!(target_arch = "wasm32") {
            return number.fmt(f);
        }
        if number.is_nan() {
            return f.write_str("NaN");
        }

        let sign = if number < 0.0 { "-" } else { "" };
        let thousandths = (number.abs() * 1e3 + 0.5) as u64;
        write!(f, "{sign}{}.{:03}", thousandths / 1000, thousandths % 1000)
    }
}
