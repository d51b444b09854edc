//! Any group of parameters as a table, with the keys that its fields give: `{ attack = 0.1, release = 0.5 }`.

use std::fmt;
use std::marker::PhantomData;

use keyon_bank::Parameters;
use serde::de::{self, DeserializeSeed, MapAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::numbers::{Number, write_number};

/// A group of parameters, which is written without the values that are at their defaults.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Group<P>(pub P);

impl<P: Parameters> Serialize for Group<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut table = serializer.serialize_map(None)?;
        write_numbers(&self.0, &mut table)?;
        table.end()
    }
}

impl<'de, P: Parameters> Deserialize<'de> for Group<P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(GroupVisitor::<P, NoChoices>(PhantomData)).map(Self)
    }
}

/// A group that has choices beside its numbers: `{ shape = "saw", rate = 2 }`. The choices are written first.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MixedGroup<P>(pub P);

/// The keys of a group `P` that are not numbers.
pub trait Choices<P> {
    const KEYS: &[&str];

    /// Writes the choices that are not at their defaults.
    fn write<M: SerializeMap>(group: &P, table: &mut M) -> Result<(), M::Error>;

    /// Reads the value of one of the [`Self::KEYS`].
    fn read<'de, A: MapAccess<'de>>(group: &mut P, key: &str, table: &mut A) -> Result<(), A::Error>;
}

struct NoChoices;

impl<P> Choices<P> for NoChoices {
    const KEYS: &[&str] = &[];

    fn write<M: SerializeMap>(_: &P, _: &mut M) -> Result<(), M::Error> {
        Ok(())
    }

    fn read<'de, A: MapAccess<'de>>(_: &mut P, key: &str, _: &mut A) -> Result<(), A::Error> {
        Err(de::Error::unknown_field(key, &[]))
    }
}

impl<P: Parameters + Choices<P>> Serialize for MixedGroup<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut table = serializer.serialize_map(None)?;
        P::write(&self.0, &mut table)?;
        write_numbers(&self.0, &mut table)?;
        table.end()
    }
}

impl<'de, P: Parameters + Choices<P>> Deserialize<'de> for MixedGroup<P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(GroupVisitor::<P, P>(PhantomData)).map(Self)
    }
}

fn write_numbers<P: Parameters, M: SerializeMap>(group: &P, table: &mut M) -> Result<(), M::Error> {
    for (&field, &value) in P::FIELDS.iter().zip(group.values().as_ref()) {
        if let Some(number) = write_number(value, field) {
            table.serialize_entry(field.key, &number)?;
        }
    }
    Ok(())
}

struct GroupVisitor<P, C>(PhantomData<(P, C)>);

impl<P: Parameters, C: Choices<P>> GroupVisitor<P, C> {
    /// The keys of the numbers, and then those of the choices.
    fn keys() -> Vec<&'static str> {
        P::FIELDS.iter().map(|field| field.key).chain(C::KEYS.iter().copied()).collect()
    }
}

impl<'de, P: Parameters, C: Choices<P>> Visitor<'de> for GroupVisitor<P, C> {
    type Value = P;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a table with {}", Self::keys().join(", "))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<P, A::Error> {
        let keys = Self::keys();
        let mut group = P::default();
        while let Some(index) = table.next_key_seed(KeyIndex(&keys))? {
            if index < P::FIELDS.len() {
                let number: Number = table.next_value()?;
                *group.values_mut().as_mut()[index] = number.get();
            } else {
                C::read(&mut group, keys[index], &mut table)?;
            }
        }
        Ok(group)
    }
}

/// Reads a key as its index in a list. Refusing a key while it is being read gives the error that key's line.
struct KeyIndex<'a>(&'a [&'static str]);

impl<'de> DeserializeSeed<'de> for KeyIndex<'_> {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<usize, D::Error> {
        let key = String::deserialize(deserializer)?;
        self.0.iter().position(|&known| known == key).ok_or_else(|| {
            let known = self.0.join("`, `");
            de::Error::custom(format!("unknown field `{key}`, expected one of `{known}`"))
        })
    }
}
