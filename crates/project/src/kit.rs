//! A kit: an instrument that plays other instruments, each from a zone of keys.

use std::fmt;
use std::str::FromStr;

use crate::name::Name;
use crate::note::{Key, KeyError};

/// The zones of a kit. A key belongs to the first that has it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Kit {
    pub zones: Vec<Zone>,
}

/// Keys that play one instrument.
#[derive(Clone, Debug, PartialEq)]
pub struct Zone {
    pub keys: KeyRange,
    pub instrument: Name,
    /// The note that all of the keys play. Without it, each plays as written.
    pub note: Option<Key>,
}

impl Kit {
    /// A kit has room for a zone on every key.
    pub const MOST_ZONES: usize = 128;

    pub fn zone_of(&self, key: Key) -> Option<&Zone> {
        self.zones.iter().find(|zone| zone.keys.contains(key))
    }

    /// The keys that play something, from the lowest.
    pub fn keys(&self) -> impl DoubleEndedIterator<Item = Key> {
        KeyRange::ALL.iter().filter(|&key| self.zone_of(key).is_some())
    }

    /// A zone's instrument for short: `kick` for `drum-kick`, if the others start with `drum-` too.
    pub fn short_name<'a>(&self, zone: &'a Zone) -> &'a str {
        let name = zone.instrument.as_str();
        let Some((family, rest)) = name.split_once('-') else { return name };
        let is_of_family =
            |other: &Zone| other.instrument.as_str().split_once('-').is_some_and(|(own, _)| own == family);
        if self.zones.len() > 1 && self.zones.iter().all(is_of_family) { rest } else { name }
    }
}

impl Zone {
    /// The note that the zone's instrument plays for one of its keys.
    pub fn note_for(&self, key: Key) -> Key {
        self.note.unwrap_or(key)
    }
}

/// The keys from one to another, with both. It is written `C-3..B-4`, or `C-2` for one key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyRange {
    pub lowest: Key,
    pub highest: Key,
}

impl KeyRange {
    pub const ALL: Self = Self { lowest: Key::LOWEST, highest: Key::HIGHEST };

    /// The range between two keys, whichever is the lower.
    pub fn between(one: Key, other: Key) -> Self {
        Self { lowest: one.min(other), highest: one.max(other) }
    }

    pub fn of_one(key: Key) -> Self {
        Self::between(key, key)
    }

    pub fn is_one_key(self) -> bool {
        self.lowest == self.highest
    }

    pub fn contains(self, key: Key) -> bool {
        (self.lowest..=self.highest).contains(&key)
    }

    pub fn iter(self) -> impl DoubleEndedIterator<Item = Key> {
        (self.lowest.midi()..=self.highest.midi()).filter_map(|number| Key::from_midi(number.into()))
    }
}

impl fmt::Display for KeyRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_one_key() { self.lowest.fmt(f) } else { write!(f, "{}..{}", self.lowest, self.highest) }
    }
}

impl FromStr for KeyRange {
    type Err = KeyError;

    fn from_str(text: &str) -> Result<Self, KeyError> {
        // Text editors turn dots into an ellipsis.
        let (one, other) = text.split_once("..").or(text.split_once('…')).unwrap_or((text, text));
        Ok(Self::between(Key::parse(one.trim())?, Key::parse(other.trim_start_matches(['.', '=']).trim())?))
    }
}
