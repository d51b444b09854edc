//! Any group of parameters as a table, with the keys that its fields give: `{ attack = 0.1, release = 0.5 }`.

use std::fmt;
use std::marker::PhantomData;

use keyon_bank::{Field, Parameters};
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
        for (&field, &value) in P::FIELDS.iter().zip(self.0.values().as_ref()) {
            if let Some(number) = write_number(value, field) {
                table.serialize_entry(field.key, &number)?;
            }
        }
        table.end()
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
        write!(f, "a table with {}", keys(P::FIELDS).join(", "))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<Group<P>, A::Error> {
        let mut group = P::default();
        while let Some(index) = table.next_key_seed(FieldIndex(P::FIELDS))? {
            let number: Number = table.next_value()?;
            *group.values_mut().as_mut()[index] = number.get();
        }
        Ok(Group(group))
    }
}

/// Reads a key as the index of its field. Refusing a key while it is being read gives the error that key's line.
struct FieldIndex(&'static [Field]);

impl<'de> DeserializeSeed<'de> for FieldIndex {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<usize, D::Error> {
        let key = String::deserialize(deserializer)?;
        self.0.iter().position(|field| field.key == key).ok_or_else(|| {
            let known = keys(self.0).join("`, `");
            de::Error::custom(format!("unknown field `{key}`, expected one of `{known}`"))
        })
    }
}

fn keys(fields: &[Field]) -> Vec<&'static str> {
    fields.iter().map(|field| field.key).collect()
}
