//! The names of songs, sounds, instruments and all else in a project.

use std::collections::HashSet;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

const MOST_CHARACTERS: usize = 64;
/// The characters that are kept free for the `-2` that makes a name unique.
const SUFFIX_CHARACTERS: usize = 8;

/// What a thing is referred to by. Names also become file names and constants, so few characters are allowed.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Name(Arc<str>);

/// Why a text cannot be a name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    #[error("`{text}` cannot be a name: it has {character:?}; use letters, digits, `_` and `-`")]
    BadCharacter { text: String, character: char },
    #[error("a name has 1 to {MOST_CHARACTERS} characters")]
    BadLength,
}

fn is_allowed(character: char) -> bool {
    unicode_ident::is_xid_continue(character) || character == '-'
}

impl Name {
    /// Takes `text` as it is, if it keeps the rules for names.
    pub fn new(text: &str) -> Result<Self, NameError> {
        if let Some(character) = text.chars().find(|&character| !is_allowed(character)) {
            return Err(NameError::BadCharacter { text: text.to_owned(), character });
        }
        if !(1..=MOST_CHARACTERS).contains(&text.chars().count()) {
            return Err(NameError::BadLength);
        }
        Ok(Self(text.into()))
    }

    /// The valid name that is nearest to `text`.
    pub fn from_any(text: &str) -> Self {
        let characters = text.trim().chars().take(MOST_CHARACTERS);
        let name: String = characters.map(|character| if is_allowed(character) { character } else { '-' }).collect();
        if name.is_empty() { Self("unnamed".into()) } else { Self(name.into()) }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The name in lower case and with `_` for `-`. A project cannot have two names that are equal in this form.
    ///
    /// It leaves accents as they are composed, as a stored project may have names that differ only in that.
    pub fn without_case(&self) -> String {
        self.0.to_lowercase().replace('-', "_")
    }

    /// The form in which names are compared: without case, and with accents composed.
    pub fn folded(&self) -> String {
        self.without_case().nfc().collect()
    }

    /// The spelling that this name has among `names`, whatever its case.
    pub fn among<'a>(&self, names: impl IntoIterator<Item = &'a Name>) -> Option<&'a Name> {
        let folded = self.folded();
        let alike = names.into_iter().filter(|name| name.folded() == folded);
        alike.min_by_key(|name| name.without_case() != self.without_case())
    }

    /// This name, with a number added or counted up until it clashes with none of `taken`.
    pub fn made_unique<'a>(&self, taken: impl IntoIterator<Item = &'a Name>) -> Self {
        let taken: HashSet<String> = taken.into_iter().map(Self::folded).collect();
        let stem: String = self.without_number().chars().take(MOST_CHARACTERS - SUFFIX_CHARACTERS).collect();

        let mut name = self.clone();
        let mut number = 1;
        while taken.contains(&name.folded()) {
            number += 1;
            name = Self(format!("{stem}-{number}").into());
        }
        name
    }

    /// `lead` for both `lead` and `lead-2`.
    fn without_number(&self) -> &str {
        match self.0.rsplit_once('-') {
            Some((stem, suffix)) if suffix.parse::<u32>().is_ok() => stem,
            _ => &self.0,
        }
    }
}

impl FromStr for Name {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::new(text)
    }
}

impl TryFrom<String> for Name {
    type Error = NameError;

    fn try_from(text: String) -> Result<Self, NameError> {
        Self::new(&text)
    }
}

impl From<Name> for String {
    fn from(name: Name) -> Self {
        name.as_str().to_owned()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
