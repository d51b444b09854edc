//! Macros, and a channel's line with them filled in.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::error::MmlError;

/// For a whole file: some fifty times the longest published song.
const MOST_STEPS: usize = 4_000_000;
const MOST_MACROS: usize = 65_536;

/// A character of a line, in upper case.
pub struct Sign {
    pub character: char,
    /// The outermost macro that it came from.
    pub from: Option<Rc<str>>,
}

#[derive(Default)]
pub struct Macros {
    texts: HashMap<Rc<str>, String>,
    steps_taken: usize,
}

impl Macros {
    /// From after the `$`.
    pub fn define(&mut self, definition: &str) -> Result<(), MmlError> {
        let (name, text) = definition.split_once([' ', '\t']).unwrap_or((definition, ""));
        if name.is_empty() || !name.chars().all(|character| character.is_ascii_alphanumeric()) {
            return Err(MmlError::InvalidMacroName(name.into()));
        }
        if text.is_empty() {
            return Err(MmlError::EmptyMacro(name.into()));
        }
        if self.texts.len() == MOST_MACROS {
            return Err(MmlError::TooManyMacros { limit: MOST_MACROS });
        }
        match self.texts.insert(name.into(), text.to_owned()) {
            Some(_) => Err(MmlError::DuplicateMacro(name.into())),
            None => Ok(()),
        }
    }

    /// Without spaces.
    pub fn expand(&mut self, line: &str) -> Result<Vec<Sign>, MmlError> {
        let (mut signs, mut open_names) = (Vec::new(), HashSet::new());
        let mut open: Vec<(Option<&Rc<str>>, &str)> = vec![(None, line)];
        while let Some((name, rest)) = open.last_mut() {
            self.steps_taken += 1;
            if self.steps_taken > MOST_STEPS {
                return Err(MmlError::ExpandsTooFar { limit: MOST_STEPS });
            }
            let Some(character) = rest.chars().next() else {
                open_names.remove(name);
                open.pop();
                continue;
            };
            *rest = &rest[character.len_utf8()..];
            match character {
                ' ' | '\t' => {}
                '(' => {
                    let (called, after) = rest.split_once(')').ok_or(MmlError::UnclosedParenthesis)?;
                    *rest = after;
                    let (called, text) =
                        self.texts.get_key_value(called).ok_or_else(|| MmlError::UndefinedMacro(called.into()))?;
                    if !open_names.insert(Some(called)) {
                        return Err(MmlError::RecursiveMacro(called.to_string()));
                    }
                    open.push((Some(called), text));
                }
                // Japanese keyboards have a yen sign where the backslash is.
                _ => signs.push(Sign {
                    character: if character == '¥' { '\\' } else { character.to_ascii_uppercase() },
                    from: open.get(1).and_then(|(name, _)| name.cloned()),
                }),
            }
        }
        Ok(signs)
    }
}
