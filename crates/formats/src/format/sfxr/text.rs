//! Reads the sliders from jsfxr's share strings.

use super::binary::consecutive_sliders;
use super::error::SfxrError;
use super::sliders::{SfxrProgram, Sliders};

/// A share string is the wave's byte and the sliders, in base 58.
const SHARE_BYTES: usize = 89;
/// The web page plays a shared sound at this volume.
const SHARE_VOLUME: f64 = 0.25;
/// A shorter word is not taken for a share string.
const FEWEST_SHARE_DIGITS: usize = 60;

/// Gives the digits of a text that is a share string or a link to one.
///
/// Mail and chat wrap a long string, and put quotes or brackets around a link.
pub fn find_share_string(text: &str) -> Option<String> {
    let text = text.trim().trim_matches(['"', '\'', '<', '>', '`']);
    let link = text.split_once('#').filter(|(address, _)| !address.contains(char::is_whitespace));
    let (address, fragment) = link.unwrap_or(("", text));

    let digits: String = fragment.split_whitespace().collect();
    let looks_like_digits =
        digits.len() >= FEWEST_SHARE_DIGITS && digits.chars().all(|digit| digit.is_ascii_alphanumeric());
    (address.contains("sfxr") || looks_like_digits).then_some(digits)
}

pub fn read_share_string(digits: &str) -> Result<Sliders, SfxrError> {
    // Decoding takes quadratic time, which a buffer of a fixed size bounds.
    let mut bytes = [0; 2 * SHARE_BYTES];
    let length = bs58::decode(digits).onto(&mut bytes).map_err(|error| match error {
        bs58::decode::Error::BufferTooSmall => SfxrError::ShareStringTooLong,
        other => SfxrError::DamagedShareString(other),
    })?;
    if length != SHARE_BYTES {
        return Err(SfxrError::ShareStringLength { bytes: length, expected_bytes: SHARE_BYTES });
    }

    let [wave_type, values @ ..] = bytes;
    Sliders::from_values(SfxrProgram::Jsfxr, wave_type.into(), consecutive_sliders(&values), SHARE_VOLUME)
}
