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
    pub fn check(self, value: f32) -> Result<(), OutOfRange> {
        if (self.min..=self.max).contains(&value) { Ok(()) } else { Err(OutOfRange { field: self, value }) }
    }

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
        write!(f, "{key} must be from {min} to {max}{space}{unit}, not {}", self.value)
    }
}

impl From<OutOfRange> for String {
    fn from(error: OutOfRange) -> Self {
        error.to_string()
    }
}

pub trait Parameters: Copy + Default + PartialEq {
    fn fields(&mut self) -> impl Iterator<Item = (Field, &mut f32)>;

    fn check(mut self) -> Result<(), OutOfRange> {
        self.fields().try_for_each(|(field, value)| field.check(*value))
    }
}

/// Each line is `member, CONSTANT = (key, unit, default, min, max);`.
macro_rules! parameters {
    ($(#[$doc:meta])* $group:ident {
        $($(#[$member_doc:meta])* $member:ident, $constant:ident = ($key:literal, $($rest:expr),+);)+
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq)]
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
            fn fields(&mut self) -> impl Iterator<Item = (Field, &mut f32)> {
                [$((Self::$constant, &mut self.$member)),+].into_iter()
            }
        }
    };
}
pub(crate) use parameters;
