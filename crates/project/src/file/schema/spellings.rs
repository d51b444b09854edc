//! Lets a reference or a choice be typed in any case, and with `_` for `-`.

use std::collections::HashMap;

use serde::de::IntoDeserializer;
use serde::de::value::StringDeserializer;
use serde::{Deserialize, Deserializer, Serialize};

use crate::name::Name;

/// The names of one kind of thing, by the forms in which they are compared.
#[derive(Default)]
pub struct Spellings {
    without_case: HashMap<String, Name>,
    folded: HashMap<String, Name>,
}

impl Spellings {
    pub fn of(names: impl Iterator<Item = Name>) -> Self {
        let mut spellings = Self::default();
        for name in names {
            spellings.add(&name, name.clone());
        }
        spellings
    }

    /// Makes every spelling of `written` stand for `target`.
    pub fn add(&mut self, written: &Name, target: Name) {
        self.folded.insert(written.folded(), target.clone());
        self.without_case.insert(written.without_case(), target);
    }

    /// The reference as its target is spelled, or as it is if it has no target.
    pub fn correct(&self, reference: &Name) -> Name {
        let target = self.without_case.get(&reference.without_case()).or_else(|| self.folded.get(&reference.folded()));
        target.unwrap_or(reference).clone()
    }
}

/// One of an enum's choices, which is read in any case.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(transparent)]
pub struct AnyCase<T>(pub T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for AnyCase<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(as_keyon_spells(deserializer)?).map(Self)
    }
}

/// Reads a choice's text, and gives it in lower case and with `-` between its words.
pub fn as_keyon_spells<'de, D: Deserializer<'de>>(deserializer: D) -> Result<StringDeserializer<D::Error>, D::Error> {
    let text = String::deserialize(deserializer)?;
    Ok(text.trim().to_lowercase().replace(['_', ' '], "-").into_deserializer())
}
