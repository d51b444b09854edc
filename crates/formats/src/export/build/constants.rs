//! The names in a bank as constants, so that a misspelt one fails to compile.
//!
//! Their values are the names themselves, which stay right when things are added or reordered.

use std::collections::BTreeMap;

use keyon_bank::BankData;

const NOTICE: &str = "Written by `keyon build`. Change the project, not this file.";

/// From identifier to name.
pub type Constants<'a> = BTreeMap<String, &'a str>;

/// In plain ASCII, which every compiler takes.
fn identifier(kind: &str, name: &str) -> String {
    let spelled = name
        .to_uppercase()
        .chars()
        .map(|character| match character {
            '-' | '_' => "_".to_owned(),
            _ if character.is_ascii_alphanumeric() => character.to_string(),
            _ => format!("U{:04X}", u32::from(character)),
        })
        .collect::<String>();
    format!("{kind}_{spelled}")
}

/// Names that clash here would also clash as files on Windows.
pub fn of(bank: &BankData) -> Result<Constants<'_>, String> {
    let of_songs = bank.songs.iter().flat_map(|song| {
        let sections = song.sections.iter().map(|section| ("SECTION", &section.name));
        let others = song.layers.iter().map(|name| ("LAYER", name)).chain(song.cues.iter().map(|name| ("CUE", name)));
        [("SONG", &song.name)].into_iter().chain(sections).chain(others)
    });
    let mut constants = Constants::new();
    for (kind, name) in of_songs.chain(bank.sounds.iter().map(|sound| ("SOUND", &sound.name))) {
        if let Some(other) = constants.insert(identifier(kind, name), name).filter(|other| other != name) {
            return Err(format!(
                "`{other}` and `{name}` would both be the constant {}; rename one",
                identifier(kind, name)
            ));
        }
    }
    Ok(constants)
}

pub fn rust(constants: &Constants) -> String {
    let lines = constants
        .iter()
        .map(|(identifier, name)| format!("pub const {identifier}: &str = \"{}\";\n", name.escape_default()));
    format!("// {NOTICE}\n\n{}", lines.collect::<String>())
}

pub fn c(constants: &Constants) -> String {
    let lines = constants.iter().map(|(identifier, name)| {
        let escaped = name
            .bytes()
            .map(|byte| if byte.is_ascii() { char::from(byte).to_string() } else { format!("\\{byte:03o}") });
        format!("#define {identifier} \"{}\"\n", escaped.collect::<String>())
    });
    format!("/* {NOTICE} */\n\n#ifndef KEYON_NAMES_H\n#define KEYON_NAMES_H\n\n{}\n#endif\n", lines.collect::<String>())
}
