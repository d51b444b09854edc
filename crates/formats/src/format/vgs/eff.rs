//! EFF, the console's sound effect: a signature, a size, and 16-bit mono audio at 22,050 Hz.

use std::io::{self, Write};

pub const SIGNATURE: &[u8] = b"EFF\0";

/// A reason why a file cannot be read as an EFF effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EffError {
    #[error("this is not an EFF effect: it does not start with `EFF` and a size")]
    NoHeader,
    #[error("the effect is cut short: it has {bytes} of {stated_bytes} bytes")]
    CutShort { bytes: usize, stated_bytes: usize },
}

/// Reads an effect's samples. Bytes past the stated size are not audio.
pub fn decode(file: &[u8]) -> Result<Vec<i16>, EffError> {
    let after_signature = file.strip_prefix(SIGNATURE).ok_or(EffError::NoHeader)?;
    let (size, body) = after_signature.split_first_chunk().ok_or(EffError::NoHeader)?;
    let stated_bytes = u32::from_be_bytes(*size) as usize;
    let audio = body.get(..stated_bytes).ok_or(EffError::CutShort { bytes: body.len(), stated_bytes })?;

    let (samples, _odd_byte) = audio.as_chunks();
    Ok(samples.iter().copied().map(i16::from_le_bytes).collect())
}

/// Writes what comes before `audio_bytes` bytes of samples.
pub fn write_header(mut out: impl Write, audio_bytes: u32) -> io::Result<()> {
    out.write_all(SIGNATURE)?;
    out.write_all(&audio_bytes.to_be_bytes())
}
