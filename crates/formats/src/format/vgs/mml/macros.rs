//! Keeps MML's macros, and fills them into a channel's line.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::error::MmlError;

/// The limit on the expansion of a whole file. It is some fifty times the longest published song.
const MOST_STEPS: usize = 4_000_000;
const MOST_MACROS: usize = 65_536;

/// A character of an expanded line, in upper case.
pub struct MmlChar {
    pub character: char,
    /// The outermost macro that the character came from.
    pub macro_name: Option<Rc<str>>,
}

/// The macros that a file has defined so far.
#[derive(Default)]
pub struct MmlMacros {
    texts: HashMap<Rc<str>, String>,
    steps_taken: usize,
}

/// A line or a macro's text, part of the way through its expansion.
struct OpenText<'a> {
    macro_name: Option<&'a Rc<str>>,
    rest: &'a str,
}

impl MmlMacros {
    /// Adds a macro from its name, a space and its text.
    pub fn define(&mut self, definition: &str) -> Result<(), MmlError> {
        let (name, text) = definition.split_once([' ', '\t']).unwrap_or((definition, ""));
        if name.is_empty() || !name.chars().all(|character| character.is_ascii_alphanumeric()) {
            return Err(MmlError::InvalidMacroName(name.to_owned()));
        }
        if text.is_empty() {
            return Err(MmlError::EmptyMacro(name.to_owned()));
        }
        if self.texts.len() == MOST_MACROS {
            return Err(MmlError::TooManyMacros { limit: MOST_MACROS });
        }
        if self.texts.contains_key(name) {
            return Err(MmlError::DuplicateMacro(name.to_owned()));
        }
        self.texts.insert(name.into(), text.to_owned());
        Ok(())
    }

    /// Replaces each `(name)` with its macro's text, and drops the spaces.
    ///
    /// It keeps its own stack, as macros can be nested too deeply for recursion.
    pub fn expand(&mut self, line: &str) -> Result<Vec<MmlChar>, MmlError> {
        let mut expanded = Vec::new();
        let mut stack = vec![OpenText { macro_name: None, rest: line }];
        let mut open_macros = HashSet::new();

        while let Some(text) = stack.last_mut() {
            self.steps_taken += 1;
            if self.steps_taken > MOST_STEPS {
                return Err(MmlError::ExpandsTooFar { limit: MOST_STEPS });
            }

            match text.next_character() {
                None => {
                    if let Some(name) = text.macro_name {
                        open_macros.remove(name);
                    }
                    stack.pop();
                }
                Some(' ' | '\t') => {}
                Some('(') => {
                    let called = text.take_macro_name()?;
                    let Some((name, macro_text)) = self.texts.get_key_value(called) else {
                        return Err(MmlError::UndefinedMacro(called.to_owned()));
                    };
                    if !open_macros.insert(name) {
                        return Err(MmlError::RecursiveMacro(called.to_owned()));
                    }
                    stack.push(OpenText { macro_name: Some(name), rest: macro_text });
                }
                Some(character) => {
                    let outermost_macro = stack.get(1).and_then(|text| text.macro_name);
                    expanded.push(MmlChar { character: normalized(character), macro_name: outermost_macro.cloned() });
                }
            }
        }
        Ok(expanded)
    }
}

impl<'a> OpenText<'a> {
    fn next_character(&mut self) -> Option<char> {
        let mut characters = self.rest.chars();
        let next = characters.next();
        self.rest = characters.as_str();
        next
    }

    /// Takes the name and the `)` that follow a `(`.
    fn take_macro_name(&mut self) -> Result<&'a str, MmlError> {
        let (name, rest) = self.rest.split_once(')').ok_or(MmlError::UnclosedParenthesis)?;
        self.rest = rest;
        Ok(name)
    }
}

fn normalized(character: char) -> char {
    // Japanese keyboards have a yen sign where the backslash is.
    if character == '¥' { '\\' } else { character.to_ascii_uppercase() }
}
