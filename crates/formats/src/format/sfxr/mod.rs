//! Reads the sounds of the sfxr family: jsfxr's JSON and share strings, sfxr's `.sfs`, rFXGen's `.rfx`, jfxr and Bfxr.

mod bfxr;
mod binary;
mod convert;
mod converted;
mod error;
mod jfxr;
mod json;
mod sliders;
mod text;

#[cfg(test)]
mod tests;

use keyon_project::{Name, Project, Sound};

use super::Imported;
pub use error::SfxrError;
use json::JsonSound;

pub const EXTENSIONS: [&str; 7] = ["json", "sfs", "rfx", "jfxr", "bfxr", "bfxrsound", "txt"];

/// Reads an `.rfx` or `.sfs` file, known by its content or its lower-case extension. Gives `None` for any other.
pub fn read_binary(extension: &str, bytes: &[u8]) -> Result<Option<Sound>, SfxrError> {
    let sliders = if binary::is_rfx(bytes) || extension == "rfx" {
        binary::read_rfx(bytes)?
    } else if binary::is_sfs(bytes) || extension == "sfs" {
        binary::read_sfs(bytes)?
    } else {
        return Ok(None);
    };
    convert::sound(sliders).map(Some)
}

/// Reads a text file, by its lower-case extension or else by its content. Gives `None` for any other text.
pub fn import_file(extension: &str, name: Name, text: &str) -> Result<Option<Imported>, SfxrError> {
    let is_json = text.trim_start().starts_with('{');
    match extension {
        "jfxr" => jfxr::import(&name, text).map(Some),
        "bfxr" | "bfxrsound" if is_json => bfxr::import_json(&name, text).map(Some),
        "bfxr" | "bfxrsound" => bfxr::import_list(&name, text).map(Some),
        "json" => import_json(name, text).map(Some),
        _ => import_text(name, text),
    }
}

/// Reads JSON: one sound, which is called `name`, or an object of jsfxr's sounds by name.
fn import_json(name: Name, text: &str) -> Result<Imported, SfxrError> {
    match serde_json::from_str(text) {
        Ok(object) if jfxr::is_sound(&object) => return jfxr::import(&name, text),
        Ok(object) if bfxr::is_sound(&object) => return bfxr::import_json(&name, text),
        _ => {}
    }

    let mut imported = Imported::from(Project::default());
    for JsonSound { key, sliders, unknown_keys } in json::read(text)? {
        let name = key.map_or(name.clone(), |key| Name::from_any(&key)).made_unique(imported.project.sounds.keys());
        for key in unknown_keys {
            imported
                .remarks
                .push(format!("warning: {key:?} is not one of jsfxr's sliders, and was left out of `{name}`").into());
        }
        imported.project.sounds.insert(name, convert::sound(sliders)?.into());
    }
    Ok(imported)
}

/// Reads JSON, Bfxr's list of numbers, a share link or a share string. Gives `None` for any other text.
pub fn import_text(name: Name, text: &str) -> Result<Option<Imported>, SfxrError> {
    const BYTE_ORDER_MARK: char = '\u{FEFF}';
    let text = text.trim_start_matches(BYTE_ORDER_MARK);
    if text.trim_start().starts_with('{') {
        return import_json(name, text).map(Some);
    }
    if bfxr::is_list(text) {
        return bfxr::import_list(&name, text).map(Some);
    }

    let Some(digits) = text::find_share_string(text) else { return Ok(None) };
    let sound = convert::sound(text::read_share_string(&digits)?)?;
    Ok(Some(alone(name, sound)))
}

/// The import of one sound.
pub fn alone(name: Name, sound: Sound) -> Imported {
    Project { sounds: [(name, sound.into())].into(), ..Project::default() }.into()
}
