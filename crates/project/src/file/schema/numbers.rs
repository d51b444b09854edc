//! The file's numbers, which may be written with or without a decimal point.

use std::fmt;

use keyon_bank::Field;
use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

/// The value of a key, or the field's default if the key is left out.
pub fn read_number(written: Option<Number>, field: Field) -> f32 {
    written.map_or(field.default, Number::get)
}

/// What to write for a value, which is nothing for the field's default.
pub fn write_number(value: f32, field: Field) -> Option<Number> {
    if value == field.default { None } else { Some(value.into()) }
}

/// Like [`read_number`], for a whole number.
pub fn read_count(written: Option<Whole<usize>>, field: Field) -> usize {
    written.map_or(field.default as usize, Whole::get)
}

/// Like [`write_number`], for a whole number.
pub fn write_count(value: usize, field: Field) -> Option<Whole<usize>> {
    if value == field.default as usize { None } else { Some(Whole(value)) }
}

/// The number that a key such as the `3` of `positions.3` stands for. `03` and `+3` are none, so no two keys clash.
pub fn number_in_key(key: &str) -> Option<usize> {
    let number: usize = key.parse().ok()?;
    (number.to_string() == key).then_some(number)
}

/// Any number. What is not one is refused in plain words.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Number(f64);

impl Number {
    pub fn get(self) -> f32 {
        self.0 as f32
    }
}

/// A number is written with the fewest digits that give the same `f32`.
impl From<f32> for Number {
    fn from(value: f32) -> Self {
        Self(value.to_string().parse().unwrap_or(value.into()))
    }
}

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NumberVisitor)
    }
}

struct NumberVisitor;

impl Visitor<'_> for NumberVisitor {
    type Value = Number;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number")
    }

    fn visit_i64<E>(self, number: i64) -> Result<Number, E> {
        Ok(Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Number, E> {
        Ok(Number(number))
    }
}

/// A whole number, which may be written `120` or `120.0`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Whole<T>(pub T);

impl<T> Whole<T> {
    pub fn get(self) -> T {
        self.0
    }
}

/// An integer type that a [`Whole`] can hold.
pub trait Integer: TryFrom<i64> {
    /// The type's range, in the words of a message.
    const EXPECTED: &'static str = "a whole number, 0 or more";
}

impl Integer for usize {}

impl Integer for u32 {}

impl Integer for i8 {
    const EXPECTED: &'static str = "a whole number from -128 to 127";
}

impl<'de, T: Integer> Deserialize<'de> for Whole<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Number(number) = Number::deserialize(deserializer)?;
        match T::try_from(number as i64) {
            Ok(whole) if number.fract() == 0.0 => Ok(Self(whole)),
            _ => Err(de::Error::custom(format!("expected {}, not {number}", T::EXPECTED))),
        }
    }
}
