//! The chunks of an AIFF. The decoder needs them in one order, and passes over its pitch and its loop.

use super::sampler::{LoopDirection, SamplerLoop, SamplerSettings};
use super::{BareFile, RecordingError};

/// A chunk begins with its tag and the size of its body.
const HEADER_BYTES: usize = 8;
/// The first chunk comes after the file's own header and the word `AIFF` or `AIFC`.
const FIRST_CHUNK_OFFSET: usize = 12;
/// The audio's chunk begins with the audio's offset and a block size.
const AUDIO_HEADER_BYTES: usize = 8;
const MOST_CHANNELS: u16 = 8;

pub fn has_signature(file: &[u8]) -> bool {
    file.starts_with(b"FORM") && matches!(file.get(HEADER_BYTES..FIRST_CHUNK_OFFSET), Some(b"AIFF" | b"AIFC"))
}

/// The same file with its format and its audio alone, in that order.
pub(super) fn bare(file: &[u8]) -> Result<BareFile, RecordingError> {
    const FRAME_COUNT_OFFSET: usize = 2;

    let has_channels = |format: &&[u8]| short_at(format, 0).is_some_and(|count| (1..=MOST_CHANNELS).contains(&count));
    let format = find_chunk(file, b"COMM")
        .filter(has_channels)
        .filter(|format| has_rate(format))
        .ok_or(RecordingError::BadChunk("COMM"))?;
    let audio =
        find_chunk(file, b"SSND").and_then(|chunk| chunk.get(AUDIO_HEADER_BYTES..)?.get(word_at(chunk, 0)? as usize..));
    let audio = audio.ok_or(RecordingError::BadChunk("SSND"))?;

    let mut body = file[HEADER_BYTES..FIRST_CHUNK_OFFSET].to_vec();
    append_chunk(&mut body, b"COMM", format);
    append_chunk(&mut body, b"SSND", &[&[0; AUDIO_HEADER_BYTES], audio].concat());
    // The decoder counts that header as audio, and would drop its last packet for lack of as many bytes.
    body.extend([0; AUDIO_HEADER_BYTES]);
    let mut bytes = Vec::new();
    append_chunk(&mut bytes, b"FORM", &body);

    let frames = word_at(format, FRAME_COUNT_OFFSET).filter(|&frames| frames > 0).map(|frames| frames as usize);
    Ok(BareFile { bytes, frames, sampler: sampler_settings(file).unwrap_or_default() })
}

/// Whether the rate, an 80-bit float, is from 1 Hz to about 1 MHz. The decoder panics at one that rounds to 0.
fn has_rate(format: &[u8]) -> bool {
    const EXPONENT_OFFSET: usize = 8;
    const MANTISSA_OFFSET: usize = 10;
    const EXPONENT_BIAS: u16 = 16_383;

    let has_exponent = short_at(format, EXPONENT_OFFSET)
        .is_some_and(|exponent| (EXPONENT_BIAS..EXPONENT_BIAS + 20).contains(&exponent));
    let is_normalised = format.get(MANTISSA_OFFSET).is_some_and(|byte| byte.leading_ones() > 0);
    has_exponent && is_normalised
}

fn append_chunk(file: &mut Vec<u8>, tag: &[u8; 4], body: &[u8]) {
    file.extend(tag);
    file.extend((body.len() as u32).to_be_bytes());
    file.extend(body);
    file.resize(file.len().next_multiple_of(2), 0);
}

/// Reads the `INST` chunk.
fn sampler_settings(file: &[u8]) -> Option<SamplerSettings> {
    const SUSTAIN_LOOP_OFFSET: usize = 8;
    const RELEASE_LOOP_OFFSET: usize = 14;

    let chunk = find_chunk(file, b"INST")?;
    let &[root_key, correction_cents] = chunk.first_chunk()?;
    let loops = [SUSTAIN_LOOP_OFFSET, RELEASE_LOOP_OFFSET].into_iter();
    Some(SamplerSettings {
        root_key: Some(root_key),
        sharp_cents: -f32::from(correction_cents as i8),
        loops: loops.filter_map(|offset| sampler_loop(file, chunk.get(offset..)?)).collect(),
    })
}

/// A loop is its mode, and the numbers of the markers at its ends.
fn sampler_loop(file: &[u8], bytes: &[u8]) -> Option<SamplerLoop> {
    let direction = match short_at(bytes, 0)? {
        0 => return None,
        1 => LoopDirection::Forward,
        2 => LoopDirection::BackAndForth,
        _ => LoopDirection::Unknown,
    };
    let frames = marker_frame(file, short_at(bytes, 2)?)?..marker_frame(file, short_at(bytes, 4)?)?;
    Some(SamplerLoop { frames, direction, is_counted: false })
}

/// A marker is its number, its frame, and a name that starts with its length.
fn marker_frame(file: &[u8], number: u16) -> Option<u32> {
    const FRAME_OFFSET: usize = 2;
    const NAME_OFFSET: usize = 6;

    let mut marker = find_chunk(file, b"MARK")?.get(2..)?;
    while short_at(marker, 0)? != number {
        let name_bytes = 1 + usize::from(*marker.get(NAME_OFFSET)?);
        marker = marker.get(NAME_OFFSET + name_bytes.next_multiple_of(2)..)?;
    }
    word_at(marker, FRAME_OFFSET)
}

/// The body of the first chunk with this tag. One that claims more than there is ends with the file.
fn find_chunk<'a>(file: &'a [u8], tag: &[u8; 4]) -> Option<&'a [u8]> {
    let mut chunk = &file[FIRST_CHUNK_OFFSET..];
    loop {
        let size = word_at(chunk, tag.len())? as usize;
        let rest = &chunk[HEADER_BYTES..];
        if chunk.starts_with(tag) {
            return Some(rest.get(..size).unwrap_or(rest));
        }
        chunk = rest.get(size.checked_next_multiple_of(2)?..)?;
    }
}

fn short_at(bytes: &[u8], offset: usize) -> Option<u16> {
    Some(u16::from_be_bytes(*bytes.get(offset..)?.first_chunk()?))
}

fn word_at(bytes: &[u8], offset: usize) -> Option<u32> {
    Some(u32::from_be_bytes(*bytes.get(offset..)?.first_chunk()?))
}
