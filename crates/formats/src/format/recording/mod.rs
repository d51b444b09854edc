//! Reads WAV, FLAC, Ogg Vorbis and EFF as a mono 16-bit sample.

mod decode;
mod riff;

#[cfg(test)]
mod tests;

use std::path::Path;

use keyon_bank::{Generator, Sample, limits};

use super::content::{Content, Recording};
use super::reader::InputFile;
use super::vgs::eff;
use super::{effect, ogg};
use crate::error::{Error, FormatError};

/// The root key of a recording that states none: middle C.
const USUAL_ROOT_KEY: u8 = 60;

/// Why audio cannot become a sample.
#[derive(Debug, thiserror::Error)]
enum RecordingError {
    #[error("this is not WAV, FLAC or Ogg Vorbis audio")]
    Unsupported,
    #[error("the audio is longer than the limit of 20 million frames")]
    TooLong,
    #[error("{0}")]
    DecoderLimit(&'static str),
    #[error("the audio is damaged: {0}")]
    Damaged(#[source] symphonia::core::errors::Error),
    #[error("it holds no audio")]
    Empty,
}

/// Reads a file that is wanted as a sample, whatever its name says.
pub fn from_bytes(path: &Path, bytes: Vec<u8>) -> Result<Sample, Error> {
    let file = InputFile::new(path, &bytes)?;
    read_sample(&file).map_err(|error| file.invalid(error))
}

pub(super) fn read_content(file: &InputFile) -> Result<Content, Error> {
    let sample = read_sample(file).map_err(|error| file.invalid(error))?;
    Ok(Content::Recording(Box::new(Recording::new(&file.name(), sample))))
}

pub(super) fn is_flac(bytes: &[u8]) -> bool {
    bytes.starts_with(b"fLaC")
}

fn read_sample(file: &InputFile) -> Result<Sample, FormatError> {
    let mut sample = if is_effect(file) {
        let frames = eff::decode(file.bytes)?;
        Sample { frames: frames.into(), rate_hz: effect::SPEC.rate_hz, root_key: USUAL_ROOT_KEY, loop_frames: None }
    } else {
        decode::decode(riff::bare(file.bytes).unwrap_or_else(|| file.bytes.to_vec()))?
    };
    if sample.frames.is_empty() {
        return Err(RecordingError::Empty.into());
    }

    if let Some(sampler) = riff::sampler_chunk(file.bytes) {
        if limits::KEYS.contains(&sampler.root_key) {
            sample.root_key = sampler.root_key;
        }
        sample.loop_frames = sampler.loop_frames;
    }
    if let Some(loop_frames) = &mut sample.loop_frames {
        loop_frames.end = loop_frames.end.min(sample.frames.len() as u32);
    }
    sample.loop_frames = sample.loop_frames.filter(|frames| !frames.is_empty());

    Generator::Sample(sample.clone().into()).validate()?;
    Ok(sample)
}

/// A file that is named as an effect is taken for one, unless it is plainly other audio.
fn is_effect(file: &InputFile) -> bool {
    let is_other_audio = riff::has_signature(file.bytes) || is_flac(file.bytes) || ogg::has_signature(file.bytes);
    effect::has_signature(file.bytes) || file.extension() == "pcm" && !is_other_audio
}
