//! EFF, the console's sound effect: 16-bit mono at 22,050 Hz behind eight bytes.

use std::io::{self, Write};

use keyon_bank::vgs::RATE_HZ;

use crate::format::wav::{Depth, Encoding, WavFormat};

pub const SIGNATURE: &[u8] = b"EFF\0";
pub const FORMAT: WavFormat =
    WavFormat { rate_hz: RATE_HZ, depth: Depth::Pcm16, is_mono: true, encoding: Encoding::Eff };

/// A reason why a file cannot be read as an EFF effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EffError {
    #[error("this is not an EFF effect: it does not start with `EFF` and a size")]
    NoHeader,
    #[error("the effect is cut short: it has {bytes} of {stated_bytes} bytes")]
    CutShort { bytes: usize, stated_bytes: usize },
}

// SHIM: use `decode`
pub fn read(file: &[u8]) -> Result<Vec<i16>, String> {
    decode(file).map_err(|error| error.to_string())
}

/// Bytes past the stated size are not audio.
pub fn decode(file: &[u8]) -> Result<Vec<i16>, EffError> {
    let header = file.strip_prefix(SIGNATURE).and_then(<[u8]>::split_first_chunk);
    let (size, audio) = header.ok_or(EffError::NoHeader)?;
    let size = u32::from_be_bytes(*size) as usize;
    let audio = audio.get(..size).ok_or(EffError::CutShort { bytes: audio.len(), stated_bytes: size })?;
    Ok(audio.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect())
}

pub fn write_header(mut out: impl Write, audio_bytes: u32) -> io::Result<()> {
    out.write_all(&[SIGNATURE, &audio_bytes.to_be_bytes()].concat())
}
