//! Lets a reference be typed in any case, and with `_` for `-`.

use std::collections::HashMap;

use crate::name::Name;

/// The names of one kind of thing, by their folded forms.
pub struct Spellings(HashMap<String, Name>);

impl Spellings {
    pub fn of(names: impl Iterator<Item = Name>) -> Self {
        Self(names.map(|name| (name.folded(), name)).collect())
    }

    /// The reference as its target is spelled, or as it is if it has no target.
    pub fn correct(&self, reference: &Name) -> Name {
        self.0.get(&reference.folded()).unwrap_or(reference).clone()
    }
}
