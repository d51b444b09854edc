//! Groups of numbers whose ranges and defaults are stated once, for the bank, the project and the editor.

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

    /// Refuses NaN too.
    #[inline]
    pub fn check(self, value: f32) -> Result<(), OutOfRange> {
        if (self.min..=self.max).contains(&value) { Ok(()) } else { Err(OutOfRange { field: self, value }) }
    }

    #[inline]
    pub fn clamp(self, value: f32) -> f32 {
        if value.is_nan() { self.default } else { value.clamp(self.min, self.max) }
    }
}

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

/// A number in a message. The browser player rounds it to thousandths, as exact printing is a tenth of its size.
pub struct Shown(pub f32);

impl fmt::Display for Shown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !cfg!(target_arch = "wasm32") {
            return self.0.fmt(f);
        }
        let (sign, thousandths) = (if self.0 < 0.0 { "-" } else { "" }, (self.0.abs() * 1e3 + 0.5) as u64);
        if self.0.is_nan() {
            f.write_str("NaN")
        } else {
            write!(f, "{sign}{}.{:03}", thousandths / 1000, thousandths % 1000)
        }
    }
}

impl From<OutOfRange> for String {
    fn from(error: OutOfRange) -> Self {
        error.to_string()
    }
}

pub trait Parameters: Copy + Default + PartialEq {
    const FIELDS: &[Field];

    /// In the order of the fields.
    fn values(&mut self) -> impl IntoIterator<Item = &mut f32> + AsMut<[&mut f32]>;

    fn fields(&mut self) -> impl Iterator<Item = (Field, &mut f32)> {
        Self::FIELDS.iter().copied().zip(self.values())
    }

    fn check(mut self) -> Result<(), String> {
        check_all(Self::FIELDS, self.values().as_mut())
    }
}

/// Not generic, so that all groups share its code.
fn check_all(fields: &[Field], values: &[&mut f32]) -> Result<(), String> {
    Ok(fields.iter().zip(values).try_for_each(|(field, value)| field.check(**value))?)
}

/// Each line is `member, CONSTANT = (key, unit, default, min, max);`.
#[macro_export]
macro_rules! parameters {
    ($(#[$doc:meta])* $group:ident {
        $($(#[$member_doc:meta])* $member:ident, $constant:ident = ($key:literal, $($rest:expr),+);)+
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        pub struct $group {
            $(
                $(#[$member_doc])*
                pub $member: f32,
            )+
        }

        impl $group {
            $(pub const $constant: Field = Field::new($key, $($rest),+);)+
        }

        impl Default for $group {
            fn default() -> Self {
                Self { $($member: Self::$constant.default),+ }
            }
        }

        impl Parameters for $group {
            const FIELDS: &[Field] = &[$(Self::$constant),+];

            fn values(&mut self) -> impl IntoIterator<Item = &mut f32> + AsMut<[&mut f32]> {
                [$(&mut self.$member),+]
            }
        }
    };
}
