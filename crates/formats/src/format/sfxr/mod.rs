//! Reads the sounds of the sfxr family: jsfxr's JSON and share strings, sfxr's `.sfs` and rFXGen's `.rfx`.

mod binary;
mod convert;
mod error;
mod sliders;
mod text;

#[cfg(test)]
mod tests;

use keyon_project::Sound;

pub use error::SfxrError;

pub const EXTENSIONS: [&str; 4] = ["json", "sfs", "rfx", "txt"];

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

/// Reads the text of a `.json` file, which must be jsfxr's.
pub fn read_json(text: &str) -> Result<Sound, SfxrError> {
    convert::sound(text::read_json(text)?)
}

/// Reads JSON, a share link or a share string. Gives `None` for any other text.
pub fn read_text(text: &str) -> Result<Option<Sound>, SfxrError> {
    const BYTE_ORDER_MARK: char = '\u{FEFF}';
    let text = text.trim_start_matches(BYTE_ORDER_MARK);
    if text.trim_start().starts_with('{') {
        return read_json(text).map(Some);
    }

    let Some(digits) = text::find_share_string(text) else { return Ok(None) };
    convert::sound(text::read_share_string(&digits)?).map(Some)
}
