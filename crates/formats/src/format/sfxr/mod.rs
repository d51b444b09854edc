//! Reads the sounds of the sfxr family: jsfxr's JSON and share strings, sfxr's `.sfs` and rFXGen's `.rfx`.

mod convert;
mod error;
mod simplify;
mod sliders;

#[cfg(test)]
mod tests;

use std::path::Path;

use crate::error::Failure;
use crate::files;
pub use error::SfxrError;
use keyon_project::Sound;
use sliders::Sliders;

pub const EXTENSIONS: [&str; 4] = ["json", "sfs", "rfx", "txt"];

// SHIM: use `read_binary`, and then `read_json` or `read_text`
pub fn read_file(path: &Path, bytes: &[u8]) -> Result<Option<Sound>, Failure> {
    let extension = files::extension(path);
    let sound = match read_binary(&extension, bytes) {
        Ok(None) if extension == "json" => read_json(&files::text(path, bytes)?).map(Some),
        Ok(None) => read_text(&files::text(path, bytes)?),
        binary => binary,
    };
    sound.map_err(|cause| Failure::in_file(path, cause))
}

/// Reads an `.rfx` or `.sfs` file, known by its content or its lower-case extension. Gives `None` for any other.
pub fn read_binary(extension: &str, bytes: &[u8]) -> Result<Option<Sound>, SfxrError> {
    let sliders = if bytes.starts_with(sliders::RFX_SIGNATURE) || extension == "rfx" {
        Sliders::from_rfx(bytes)?
    } else if sliders::is_sfs(bytes) || extension == "sfs" {
        Sliders::from_sfs(bytes)?
    } else {
        return Ok(None);
    };
    convert::sound(sliders).map(Some)
}

/// Reads the text of a `.json` file, which must be jsfxr's.
pub fn read_json(text: &str) -> Result<Sound, SfxrError> {
    convert::sound(Sliders::from_json(text)?)
}

/// JSON, a share link or a share string. None if it is some other text.
pub fn read_text(text: &str) -> Result<Option<Sound>, SfxrError> {
    let text = text.trim_start_matches('\u{FEFF}');
    let sliders = match share_string(text) {
        _ if text.trim_start().starts_with('{') => Sliders::from_json(text),
        Some(digits) => Sliders::from_share_string(&digits),
        None => return Ok(None),
    };
    sliders.and_then(convert::sound).map(Some)
}

/// Mail and chat wrap a long string, and put quotes or brackets around a link.
fn share_string(text: &str) -> Option<String> {
    const FEWEST_DIGITS: usize = 60;
    let text = text.trim().trim_matches(['"', '\'', '<', '>', '`']);
    let link = text.split_once('#').filter(|(address, _)| !address.contains(char::is_whitespace));
    let digits: String = link.map_or(text, |(_, digits)| digits).split_whitespace().collect();
    let is_link = link.is_some_and(|(address, _)| address.contains("sfxr"));
    let is_string = digits.len() >= FEWEST_DIGITS && digits.chars().all(|digit| digit.is_ascii_alphanumeric());
    (is_link || is_string).then_some(digits)
}
