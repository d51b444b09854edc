//! The chunks of a WAV. Programs get their sizes and order wrong in many ways, and the decoder forgives none.

use super::sampler::{LoopDirection, SamplerLoop, SamplerSettings};
use super::{BareFile, RecordingError};

/// A chunk begins with its tag and the size of its body.
const HEADER_BYTES: usize = 8;
const SIZE_OFFSET: usize = 4;
/// The first chunk comes after the file's own header and the word `WAVE`.
const FIRST_CHUNK_OFFSET: usize = 12;
/// All that the `fmt ` chunk of plain PCM or float has to say is in this many bytes.
const PLAIN_FORMAT_BYTES: usize = 16;
const CHANNELS_OFFSET: usize = 2;

// The tags by which the `fmt ` chunk says how the audio is encoded.
const PCM: u16 = 1;
const MICROSOFT_ADPCM: u16 = 2;
const FLOAT: u16 = 3;
const A_LAW: u16 = 6;
const MU_LAW: u16 = 7;
const IMA_ADPCM: u16 = 0x11;
const GSM: u16 = 0x31;
const MP3: u16 = 0x55;
const EXTENSIBLE: u16 = 0xFFFE;

pub fn has_signature(file: &[u8]) -> bool {
    [b"RIFF", b"RF64", b"BW64"].iter().any(|tag| file.starts_with(*tag))
}

/// A plain WAV with the file's format and audio alone, in that order and with their true sizes.
pub(super) fn bare(file: &[u8]) -> Result<BareFile, RecordingError> {
    if file.get(HEADER_BYTES..FIRST_CHUNK_OFFSET) != Some(b"WAVE") {
        return Err(RecordingError::UnknownKind);
    }
    let stated = find_chunk(file, b"fmt ").filter(|chunk| chunk.len() >= PLAIN_FORMAT_BYTES);
    let stated = stated.ok_or(RecordingError::BadChunk("fmt"))?;
    let mut audio = find_chunk(file, b"data").ok_or(RecordingError::BadChunk("data"))?.to_vec();
    let mut frames = None;

    let plain = &stated[..PLAIN_FORMAT_BYTES];
    let format = match short_at(stated, 0) {
        PCM | FLOAT => plain.to_vec(),
        // The decoder wants to be told that nothing more follows.
        A_LAW | MU_LAW => [plain, &[0, 0]].concat(),
        MICROSOFT_ADPCM | IMA_ADPCM => {
            // The decoder drops a last block that is not whole.
            audio.resize(audio.len().next_multiple_of(adpcm_block_bytes(stated)?), 0);
            frames = find_chunk(file, b"fact").and_then(|fact| word_at(fact, 0)).filter(|&frames| frames > 0);
            stated.to_vec()
        }
        EXTENSIBLE => without_speakers(stated)?,
        GSM => return Err(RecordingError::UnreadEncoding("GSM".into())),
        MP3 => return Err(RecordingError::UnreadEncoding("MP3".into())),
        other => return Err(RecordingError::UnreadEncoding(format!("in encoding {other:#06X}"))),
    };

    let mut body = b"WAVE".to_vec();
    append_chunk(&mut body, b"fmt ", &format);
    append_chunk(&mut body, b"data", &audio);
    let mut bytes = Vec::new();
    append_chunk(&mut bytes, b"RIFF", &body);
    let sampler = find_chunk(file, b"smpl").and_then(sampler_settings).unwrap_or_default();
    Ok(BareFile { bytes, frames: frames.map(|frames| frames as usize), sampler })
}

/// An extensible format without its mask of speakers, which a mono mix has no use for and the decoder can panic on.
fn without_speakers(stated: &[u8]) -> Result<Vec<u8>, RecordingError> {
    const MASK_BYTES: std::ops::Range<usize> = 20..24;
    const MOST_CHANNELS: u16 = 26;

    let mut format = stated.to_vec();
    let has_channels = (1..=MOST_CHANNELS).contains(&short_at(stated, CHANNELS_OFFSET));
    let mask = format.get_mut(MASK_BYTES).filter(|_| has_channels).ok_or(RecordingError::BadChunk("fmt"))?;
    mask.fill(0);
    Ok(format)
}

/// The size of a block, if it is one that the decoder's arithmetic can take.
fn adpcm_block_bytes(format: &[u8]) -> Result<usize, RecordingError> {
    const BLOCK_BYTES_OFFSET: usize = 12;

    match [short_at(format, CHANNELS_OFFSET), short_at(format, BLOCK_BYTES_OFFSET)] {
        [channels @ 1..=2, bytes @ 16..=8192] if bytes % (4 * channels) == 0 || short_at(format, 0) != IMA_ADPCM => {
            Ok(bytes.into())
        }
        _ => Err(RecordingError::Unsupported("ADPCM with more than two channels, or blocks of an unusual size")),
    }
}

fn append_chunk(file: &mut Vec<u8>, tag: &[u8; 4], body: &[u8]) {
    file.extend(tag);
    file.extend((body.len() as u32).to_le_bytes());
    file.extend(body);
}

/// Reads the `smpl` chunk.
fn sampler_settings(chunk: &[u8]) -> Option<SamplerSettings> {
    const ROOT_KEY_OFFSET: usize = 12;
    const PITCH_FRACTION_OFFSET: usize = 16;
    const LOOP_COUNT_OFFSET: usize = 28;
    const LOOPS_OFFSET: usize = 36;
    const LOOP_BYTES: usize = 24;

    let semitones = f64::from(word_at(chunk, PITCH_FRACTION_OFFSET)?) / f64::from(u32::MAX);
    let loop_count = word_at(chunk, LOOP_COUNT_OFFSET)? as usize;
    let loops = chunk.get(LOOPS_OFFSET..)?.chunks(LOOP_BYTES).take(loop_count);
    Some(SamplerSettings {
        root_key: word_at(chunk, ROOT_KEY_OFFSET)?.try_into().ok(),
        sharp_cents: (100.0 * semitones) as f32,
        loops: loops.filter_map(sampler_loop).collect(),
    })
}

fn sampler_loop(bytes: &[u8]) -> Option<SamplerLoop> {
    const TYPE_OFFSET: usize = 4;
    const FIRST_FRAME_OFFSET: usize = 8;
    const LAST_FRAME_OFFSET: usize = 12;
    const PASSES_OFFSET: usize = 20;

    let direction = match word_at(bytes, TYPE_OFFSET)? {
        0 => LoopDirection::Forward,
        1 => LoopDirection::BackAndForth,
        2 => LoopDirection::Backward,
        _ => LoopDirection::Unknown,
    };
    let frames = word_at(bytes, FIRST_FRAME_OFFSET)?..word_at(bytes, LAST_FRAME_OFFSET)?.saturating_add(1);
    Some(SamplerLoop { frames, direction, is_counted: word_at(bytes, PASSES_OFFSET).is_some_and(|passes| passes > 0) })
}

/// The body of the first chunk with this tag. One that claims more than there is ends with the file.
fn find_chunk<'a>(file: &'a [u8], tag: &[u8; 4]) -> Option<&'a [u8]> {
    let mut chunk = file.get(FIRST_CHUNK_OFFSET..)?;
    while !chunk.starts_with(tag) {
        let padded_size = true_size(file, chunk)?.checked_next_multiple_of(2)?;
        chunk = chunk[HEADER_BYTES..].get(padded_size..)?;
    }
    let size = true_size(file, chunk)?;
    let rest = &chunk[HEADER_BYTES..];

    // A recorder that is stopped short, or writes to a pipe, never comes back to fill in the sizes.
    let body_offset = file.len() - rest.len();
    let is_unfinished = size == 0 && stated_size(file)? <= body_offset - HEADER_BYTES;
    if is_unfinished {
        return Some(rest);
    }
    Some(rest.get(..size).unwrap_or(rest))
}

/// A chunk's size. RF64 has that of the audio in its first chunk, as it might not fit 32 bits.
fn true_size(file: &[u8], chunk: &[u8]) -> Option<usize> {
    const AUDIO_SIZE_OFFSET: usize = FIRST_CHUNK_OFFSET + HEADER_BYTES + 8;

    if chunk.starts_with(b"data") && file[FIRST_CHUNK_OFFSET..].starts_with(b"ds64") {
        return word_at(file, AUDIO_SIZE_OFFSET)
            .filter(|&size| size > 0)
            .map(|size| size as usize)
            .or(stated_size(chunk));
    }
    stated_size(chunk)
}

/// The size in a chunk's header, or `None` if the header is cut short.
fn stated_size(chunk: &[u8]) -> Option<usize> {
    word_at(chunk, SIZE_OFFSET).map(|size| size as usize)
}

fn word_at(bytes: &[u8], offset: usize) -> Option<u32> {
    let word = bytes.get(offset..)?.first_chunk()?;
    Some(u32::from_le_bytes(*word))
}

/// A 16-bit field among the first [`PLAIN_FORMAT_BYTES`] of a format.
fn short_at(format: &[u8], offset: usize) -> u16 {
    u16::from_le_bytes([format[offset], format[offset + 1]])
}
