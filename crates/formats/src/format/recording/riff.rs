//! The chunks of a WAV. Programs get their sizes and order wrong in many ways, and the decoder forgives none.

use std::ops::Range;

/// A chunk begins with its tag and the size of its body.
const HEADER_BYTES: usize = 8;
const SIZE_OFFSET: usize = 4;
/// The first chunk comes after the file's own header and the word `WAVE`.
const FIRST_CHUNK_OFFSET: usize = 12;
/// All that the `fmt ` chunk of plain PCM or float has to say is in this many bytes.
const PLAIN_FORMAT_BYTES: usize = 16;

pub fn has_signature(file: &[u8]) -> bool {
    file.starts_with(b"RIFF")
}

/// The same file with its format and its audio alone, in that order and with their true sizes.
pub fn bare(file: &[u8]) -> Option<Vec<u8>> {
    let mut format = find_chunk(file, b"fmt ")?;
    let audio = find_chunk(file, b"data")?;
    let is_pcm_or_float = matches!(format, [1 | 3, 0, ..]);
    if is_pcm_or_float {
        format = format.get(..PLAIN_FORMAT_BYTES)?;
    }

    let file_bytes = FIRST_CHUNK_OFFSET + HEADER_BYTES + format.len() + HEADER_BYTES + audio.len();
    let mut bare = Vec::with_capacity(file_bytes);
    bare.extend(b"RIFF");
    bare.extend(((file_bytes - HEADER_BYTES) as u32).to_le_bytes());
    bare.extend(b"WAVE");
    append_chunk(&mut bare, b"fmt ", format);
    append_chunk(&mut bare, b"data", audio);
    Some(bare)
}

fn append_chunk(file: &mut Vec<u8>, tag: &[u8; 4], body: &[u8]) {
    file.extend(tag);
    file.extend((body.len() as u32).to_le_bytes());
    file.extend(body);
}

/// What the `smpl` chunk tells a sampler.
pub struct SamplerChunk {
    pub root_key: u8,
    /// The first of its loops.
    pub loop_frames: Option<Range<u32>>,
}

pub fn sampler_chunk(file: &[u8]) -> Option<SamplerChunk> {
    const ROOT_KEY_OFFSET: usize = 12;

    let chunk = find_chunk(file, b"smpl")?;
    let root_key = word_at(chunk, ROOT_KEY_OFFSET)?.try_into().ok()?;
    Some(SamplerChunk { root_key, loop_frames: first_loop(chunk) })
}

fn first_loop(sampler_chunk: &[u8]) -> Option<Range<u32>> {
    const LOOP_COUNT_OFFSET: usize = 28;
    const FIRST_FRAME_OFFSET: usize = 44;
    const LAST_FRAME_OFFSET: usize = 48;

    if word_at(sampler_chunk, LOOP_COUNT_OFFSET)? == 0 {
        return None;
    }
    let first_frame = word_at(sampler_chunk, FIRST_FRAME_OFFSET)?;
    let last_frame = word_at(sampler_chunk, LAST_FRAME_OFFSET)?;
    Some(first_frame..last_frame.saturating_add(1))
}

/// The body of the first chunk with this tag. One that claims more than there is ends with the file.
fn find_chunk<'a>(file: &'a [u8], tag: &[u8; 4]) -> Option<&'a [u8]> {
    if !has_signature(file) {
        return None;
    }
    let mut chunk = file.get(FIRST_CHUNK_OFFSET..)?;
    while !chunk.starts_with(tag) {
        let padded_size = stated_size(chunk)?.checked_next_multiple_of(2)?;
        chunk = chunk[HEADER_BYTES..].get(padded_size..)?;
    }
    let size = stated_size(chunk)?;
    let rest = &chunk[HEADER_BYTES..];

    // A recorder that is stopped short, or writes to a pipe, never comes back to fill in the sizes.
    let body_offset = file.len() - rest.len();
    let is_unfinished = size == 0 && stated_size(file)? <= body_offset - HEADER_BYTES;
    if is_unfinished {
        return Some(rest);
    }
    Some(rest.get(..size).unwrap_or(rest))
}

/// The size in a chunk's header, or `None` if the header is cut short.
fn stated_size(chunk: &[u8]) -> Option<usize> {
    word_at(chunk, SIZE_OFFSET).map(|size| size as usize)
}

fn word_at(bytes: &[u8], offset: usize) -> Option<u32> {
    let word = bytes.get(offset..)?.first_chunk()?;
    Some(u32::from_le_bytes(*word))
}
