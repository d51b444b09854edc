//! Macros, and a channel's line with them filled in.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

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
    pub fn define(&mut self, definition: &str) -> Result<(), String> {
        let (name, text) = definition.split_once([' ', '\t']).unwrap_or((definition, ""));
        if name.is_empty() || !name.chars().all(|character| character.is_ascii_alphanumeric()) {
            return Err(format!("`{name}` cannot name a macro; use letters and digits, and then a space"));
        }
        if text.is_empty() {
            return Err(format!("the macro `{name}` has no text"));
        }
        if self.texts.len() == MOST_MACROS {
            return Err(format!("the song passes the limit of {MOST_MACROS} macros"));
        }
        match self.texts.insert(name.into(), text.to_owned()) {
            Some(_) => Err(format!("the macro `{name}` is defined twice")),
            None => Ok(()),
        }
    }

    /// Without spaces.
    pub fn expand(&mut self, line: &str) -> Result<Vec<Sign>, String> {
        let (mut signs, mut open_names) = (Vec::new(), HashSet::new());
        let mut open: Vec<(Option<&Rc<str>>, &str)> = vec![(None, line)];
        while let Some((name, rest)) = open.last_mut() {
            self.steps_taken += 1;
            if self.steps_taken > MOST_STEPS {
                return Err(format!("the song expands to more than the limit of {MOST_STEPS} characters"));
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
                    let (called, after) = rest.split_once(')').ok_or("a `(` has no `)`")?;
                    *rest = after;
                    let (called, text) = self
                        .texts
                        .get_key_value(called)
                        .ok_or_else(|| format!("there is no macro `{called}` above this line"))?;
                    if !open_names.insert(Some(called)) {
                        return Err(format!("the macro `{called}` reaches itself, and would never end"));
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
