//! The chunks of a WAV. Programs get their sizes and order wrong in many ways, and the decoder forgives none.

use std::ops::Range;

fn word(bytes: &[u8], offset: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(offset..)?.first_chunk()?))
}

/// One that claims more than there is ends with the file.
fn chunk<'a>(file: &'a [u8], tag: &[u8; 4]) -> Option<&'a [u8]> {
    let mut rest = file.strip_prefix(b"RIFF")?.get(8..)?;
    while !rest.starts_with(tag) {
        rest = rest.get(8..)?.get((word(rest, 4)? as usize).checked_next_multiple_of(2)?..)?;
    }
    let (size, body) = (word(rest, 4)? as usize, &rest[8..]);
    // A recorder that is stopped short, or writes to a pipe, never comes back to fill in the size.
    let is_unfinished = size == 0 && word(file, 4)? as usize + 8 <= file.len() - body.len();
    Some(body.get(..size).filter(|_| !is_unfinished).unwrap_or(body))
}

/// The same file with its format and its audio alone.
pub fn bare(file: &[u8]) -> Option<Vec<u8>> {
    let (format, audio) = match (chunk(file, b"fmt ")?, chunk(file, b"data")?) {
        // Plain PCM and float have nothing more to say.
        (format @ [1 | 3, 0, ..], audio) => (format.get(..16)?, audio),
        other => other,
    };
    let [whole, of_format, of_audio] =
        [20 + format.len() + audio.len(), format.len(), audio.len()].map(|size| (size as u32).to_le_bytes());
    Some([b"RIFF".as_slice(), &whole, b"WAVEfmt ", &of_format, format, b"data", &of_audio, audio].concat())
}

/// The root key and first loop of the `smpl` chunk.
pub fn sampler(file: &[u8]) -> Option<(u8, Option<Range<u32>>)> {
    let chunk = chunk(file, b"smpl")?;
    let first_loop = || Some(word(chunk, 44)?..word(chunk, 48)?.saturating_add(1));
    Some((word(chunk, 12)?.try_into().ok()?, first_loop().filter(|_| word(chunk, 28) > Some(0))))
}
