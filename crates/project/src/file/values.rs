//! Serde for the file's kinds of value.

use std::fmt;
use std::marker::PhantomData;

use keyon_bank::Parameters;
use serde::de::{self, DeserializeSeed, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A whole number, which may be written `120` or `120.0`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Whole<T>(pub T);

impl<T: Serialize> Serialize for Whole<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

/// Says what a whole number's range is, for messages.
pub trait Bounded: TryFrom<i64> {
    const EXPECTED: &'static str = "a whole number, 0 or more";
}

impl Bounded for usize {}
impl Bounded for u32 {}
impl Bounded for i8 {
    const EXPECTED: &'static str = "a whole number from -128 to 127";
}

impl<'de, T: Bounded> Deserialize<'de> for Whole<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Number(number) = Number::deserialize(deserializer)?;
        let whole = T::try_from(number as i64).ok().filter(|_| number.fract() == 0.0);
        whole.map(Self).ok_or_else(|| de::Error::custom(format!("expected {}, not {number}", T::EXPECTED)))
    }
}

/// Any number, with a message in plain words for what is not one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Number(f64);

impl Number {
    pub fn get(self) -> f32 {
        self.0 as f32
    }
}

/// With the fewest digits that give the same `f32`.
impl From<f32> for Number {
    fn from(value: f32) -> Self {
        Self(value.to_string().parse().unwrap_or(value.into()))
    }
}

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Any;
        impl Visitor<'_> for Any {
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
        deserializer.deserialize_any(Any)
    }
}

/// A group of parameters as a table without its defaults.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Group<P>(pub P);

impl<P: Parameters> Serialize for Group<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut group = self.0;
        let changed = group.fields().filter(|(field, value)| **value != field.default);
        serializer.collect_map(changed.map(|(field, value)| (field.key, Number::from(*value))))
    }
}

impl<'de, P: Parameters> Deserialize<'de> for Group<P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(GroupVisitor(PhantomData))
    }
}

struct GroupVisitor<P>(PhantomData<P>);

impl<'de, P: Parameters> Visitor<'de> for GroupVisitor<P> {
    type Value = Group<P>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a table with {}", keys::<P>().join(", "))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Group<P>, A::Error> {
        let mut group = P::default();
        while let Some(index) = map.next_key_seed(KeyIndex(keys::<P>()))? {
            let number: Number = map.next_value()?;
            group.fields().skip(index).take(1).for_each(|(_, value)| *value = number.get());
        }
        Ok(Group(group))
    }
}

fn keys<P: Parameters>() -> Vec<&'static str> {
    P::default().fields().map(|(field, _)| field.key).collect()
}

/// Refusing a key while it is being read gives the error that key's line.
struct KeyIndex(Vec<&'static str>);

impl<'de> DeserializeSeed<'de> for KeyIndex {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<usize, D::Error> {
        let key = String::deserialize(deserializer)?;
        let unknown = || de::Error::custom(format!("unknown field `{key}`, expected one of `{}`", self.0.join("`, `")));
        self.0.iter().position(|known| *known == key).ok_or_else(unknown)
    }
}

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
