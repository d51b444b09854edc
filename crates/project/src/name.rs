use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

const MOST_CHARACTERS: usize = 64;

/// What things are referred to by. Names also become file names and constants, hence the rules.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Name(Arc<str>);

fn is_allowed(character: char) -> bool {
    unicode_ident::is_xid_continue(character) || character == '-'
}

impl Name {
    /// The nearest valid name.
    pub fn from_any(text: &str) -> Self {
        let characters = text.trim().chars().take(MOST_CHARACTERS);
        let name: String = characters.map(|character| if is_allowed(character) { character } else { '-' }).collect();
        Self(if name.is_empty() { "unnamed".into() } else { name.into() })
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Two names clash when these are equal.
    pub fn folded(&self) -> String {
        self.0.to_lowercase().replace('-', "_")
    }

    /// The spelling that this name has among `names`, whatever its case.
    pub fn among<'a>(&self, names: impl IntoIterator<Item = &'a Name>) -> Option<&'a Name> {
        let folded = self.folded();
        names.into_iter().find(|name| *name == self || name.folded() == folded)
    }

    /// This name, with a number added or counted up until it clashes with none of `taken`.
    pub fn made_unique<'a>(&self, taken: impl IntoIterator<Item = &'a Name>) -> Self {
        let taken: std::collections::HashSet<_> = taken.into_iter().map(Self::folded).collect();
        let stem =
            self.0.rsplit_once('-').filter(|(_, end)| end.parse::<u32>().is_ok()).map_or(&*self.0, |(stem, _)| stem);
        let stem: String = stem.chars().take(MOST_CHARACTERS - 8).collect();
        let (mut name, mut number) = (self.clone(), 1);
        while taken.contains(&name.folded()) {
            number += 1;
            name = Self(format!("{stem}-{number}").into());
        }
        name
    }
}

impl FromStr for Name {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if let Some(character) = text.chars().find(|&character| !is_allowed(character)) {
            return Err(format!("`{text}` cannot be a name: it has {character:?}; use letters, digits, `_` and `-`"));
        }
        if !(1..=MOST_CHARACTERS).contains(&text.chars().count()) {
            return Err(format!("a name has 1 to {MOST_CHARACTERS} characters"));
        }
        Ok(Self(text.into()))
    }
}

impl TryFrom<String> for Name {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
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
