//! Decodes WAV, AIFF, FLAC and Ogg Vorbis with Symphonia, and mixes their channels down to one.

use std::io::{Cursor, ErrorKind};

use keyon_bank::Sample;
use symphonia::core::audio::{AudioBufferRef, SampleBuffer};
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatOptions, FormatReader};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::meta::Tag;
use symphonia::core::probe::Hint;
use symphonia::default::{get_codecs, get_probe};

use super::sampler::{LoopDirection, SamplerLoop, SamplerSettings};
use super::{BareFile, RecordingError, USUAL_ROOT_KEY};
use crate::format::audio::FULL_SCALE_16_BIT;
use crate::format::audio::{LOOP_LENGTH_TAG, LOOP_START_TAG};

/// As Base64, this many frames fill most of a project's 64 MiB.
const MOST_FRAMES: usize = 20_000_000;
/// The first frame after the loop, which some programs state in place of its length.
const LOOP_END_TAG: &str = "LOOPEND";

impl From<Error> for RecordingError {
    fn from(error: Error) -> Self {
        match error {
            Error::Unsupported(what) => Self::Unsupported(what),
            Error::LimitError(limit) => Self::DecoderLimit(limit),
            other => Self::Damaged(other),
        }
    }
}

pub(super) fn decode(file: BareFile) -> Result<(Sample, SamplerSettings), RecordingError> {
    let mut reader = open(file.bytes)?;
    let mut sampler = file.sampler;
    sampler.loops.extend(reader.metadata().current().and_then(|metadata| tagged_loop(metadata.tags())));
    let track = reader.default_track().ok_or(RecordingError::Empty)?.clone();
    let mut decoder = get_codecs().make(&track.codec_params, &Default::default())?;

    let mut frames = Vec::new();
    loop {
        let packet = match reader.next_packet() {
            Ok(packet) => packet,
            Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => break,
            Err(error) => return Err(error.into()),
        };
        if packet.track_id() != track.id {
            continue;
        }
        append_as_mono(decoder.decode(&packet)?, &mut frames);
        if frames.len() > MOST_FRAMES {
            return Err(RecordingError::TooLong);
        }
    }
    // The decoder leaves the padding on an Ogg that is a single page.
    if let Some(stated_frames) = track.codec_params.n_frames {
        frames.truncate(stated_frames as usize);
    }

    frames.truncate(file.frames.unwrap_or(usize::MAX));

    let rate_hz = track.codec_params.sample_rate.unwrap_or(0);
    Ok((Sample::new(frames.into(), rate_hz, USUAL_ROOT_KEY), sampler))
}

fn open(bytes: Vec<u8>) -> Result<Box<dyn FormatReader>, Error> {
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let options = FormatOptions { enable_gapless: true, ..Default::default() };
    let probed = get_probe().format(&Hint::new(), stream, &options, &Default::default())?;
    Ok(probed.format)
}

fn append_as_mono(audio: AudioBufferRef, frames: &mut Vec<i16>) {
    let channels = audio.spec().channels.count();
    let mut interleaved = SampleBuffer::<f32>::new(audio.capacity() as u64, *audio.spec());
    interleaved.copy_interleaved_ref(audio);
    for frame in interleaved.samples().chunks(channels) {
        let mean = frame.iter().sum::<f32>() / channels as f32;
        frames.push((mean * FULL_SCALE_16_BIT).round() as i16);
    }
}

/// The loop that the file's comments state. With no length and no end, it goes on to the audio's end.
fn tagged_loop(tags: &[Tag]) -> Option<SamplerLoop> {
    let start = tagged_number(tags, LOOP_START_TAG);
    let length = tagged_number(tags, LOOP_LENGTH_TAG);
    let end = tagged_number(tags, LOOP_END_TAG);
    start.or(length).or(end)?;

    let start = start.unwrap_or(0);
    let end = length.map(|length| start.saturating_add(length)).or(end).unwrap_or(u32::MAX);
    Some(SamplerLoop { frames: start..end, direction: LoopDirection::Forward, is_counted: false })
}

/// Programs also write `LOOP_START` and `loop-start`.
fn tagged_number(tags: &[Tag], key: &str) -> Option<u32> {
    let tag = tags.iter().find(|tag| tag.key.replace(['_', '-'], "").eq_ignore_ascii_case(key))?;
    tag.value.to_string().trim().parse().ok()
}
