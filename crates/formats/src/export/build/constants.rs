//! The names in a bank as constants, so that a misspelt one fails to compile.
//!
//! Their values are the names themselves, which stay right when things are added or reordered.

use std::collections::BTreeMap;

use keyon_bank::{BankData, DEFAULT_GROUP};

use crate::error::ExportError;

const NOTICE: &str = "Written by `keyon build`. Change the project, not this file.";

/// The names of a bank's songs, sections, layers, cues, sounds and groups, each under its identifier.
#[derive(Default)]
pub struct Constants<'a> {
    names: BTreeMap<String, &'a str>,
}

impl<'a> Constants<'a> {
    /// Fails if two names have one identifier. Such names would also clash as files on Windows.
    pub fn of(bank: &'a BankData) -> Result<Self, ExportError> {
        let mut constants = Self::default();
        for song in &bank.songs {
            constants.add("SONG", &song.name)?;
            for section in &song.sections {
                constants.add("SECTION", &section.name)?;
            }
            for layer in &song.layers {
                constants.add("LAYER", layer)?;
            }
            for cue in &song.cues {
                constants.add("CUE", cue)?;
            }
        }
        for sound in &bank.sounds {
            constants.add("SOUND", &sound.name)?;
            if sound.group != DEFAULT_GROUP {
                constants.add("GROUP", &sound.group)?;
            }
        }
        Ok(constants)
    }

    fn add(&mut self, prefix: &str, name: &'a str) -> Result<(), ExportError> {
        let constant = identifier(prefix, name);
        if let Some(earlier) = self.names.insert(constant.clone(), name)
            && earlier != name
        {
            return Err(ExportError::SharedConstant { first: earlier.to_owned(), second: name.to_owned(), constant });
        }
        Ok(())
    }

    pub fn rust_module(&self) -> String {
        let mut text = format!("// {NOTICE}\n\n");
        for (identifier, name) in &self.names {
            text += &format!("pub const {identifier}: &str = \"{}\";\n", name.escape_default());
        }
        text
    }

    pub fn c_header(&self) -> String {
        let mut text = format!("/* {NOTICE} */\n\n#ifndef KEYON_NAMES_H\n#define KEYON_NAMES_H\n\n");
        for (identifier, name) in &self.names {
            text += &format!("#define {identifier} \"{}\"\n", escape_for_c(name));
        }
        text + "\n#endif\n"
    }
}

/// Spells a name in plain ASCII, which every compiler takes.
fn identifier(prefix: &str, name: &str) -> String {
    let mut identifier = format!("{prefix}_");
    for character in name.to_uppercase().chars() {
        if character.is_ascii_alphanumeric() {
            identifier.push(character);
        } else if matches!(character, '-' | '_') {
            identifier.push('_');
        } else {
            identifier += &format!("U{:04X}", u32::from(character));
        }
    }
    identifier
}

/// Writes the bytes outside ASCII in octal.
fn escape_for_c(name: &str) -> String {
    let mut escaped = String::new();
    for byte in name.bytes() {
        if byte.is_ascii() {
            escaped.push(byte.into());
        } else {
            escaped += &format!("\\{byte:03o}");
        }
    }
    escaped
}

/// Whether a file of constants is one that some build wrote.
pub fn is_keyons(file: &[u8]) -> bool {
    String::from_utf8_lossy(file).contains(NOTICE)
}
