//! Reads WAV, AIFF, FLAC, Ogg Vorbis and EFF as a mono 16-bit sample.

mod aiff;
mod decode;
mod riff;
mod sampler;

#[cfg(test)]
mod tests;

use std::path::Path;

use keyon_bank::{Generator, Sample};

use super::content::{Content, Recording};
use super::reader::InputFile;
use super::vgs::eff;
use super::{ogg, unread, vgs_effect};
use crate::error::{Error, FormatError};
pub(super) use aiff::has_signature as is_aiff;
pub(super) use riff::has_signature as is_riff;
use sampler::SamplerSettings;

/// The root key of a recording that states none: middle C.
const USUAL_ROOT_KEY: u8 = 60;

/// Why audio cannot become a sample.
#[derive(Debug, thiserror::Error)]
enum RecordingError {
    #[error("this is not WAV, AIFF, FLAC or Ogg Vorbis audio")]
    UnknownKind,
    #[error("this is {0}, which Keyon does not read; convert it to WAV, AIFF, FLAC or Ogg Vorbis")]
    UnreadKind(&'static str),
    #[error("this WAV's audio is {0}; Keyon reads PCM, float, ADPCM, A-law and mu-law")]
    UnreadEncoding(String),
    #[error("the audio is stored in a way that Keyon does not read ({0})")]
    Unsupported(&'static str),
    #[error("the audio is damaged: its `{0}` chunk is missing or wrong")]
    BadChunk(&'static str),
    #[error("the audio is longer than the limit of 20 million frames")]
    TooLong,
    #[error("{0}")]
    DecoderLimit(&'static str),
    #[error("the audio is damaged: {0}")]
    Damaged(#[source] symphonia::core::errors::Error),
    #[error("it holds no audio")]
    Empty,
}

/// A file with only the chunks that the decoder needs, and what the others said.
struct BareFile {
    bytes: Vec<u8>,
    /// The true length, where the last block of audio may be padded.
    frames: Option<usize>,
    sampler: SamplerSettings,
}

/// Reads a file that is wanted as a sample, whatever its name says.
pub fn from_bytes(path: &Path, bytes: Vec<u8>) -> Result<Recording, Error> {
    let file = InputFile::new(path, &bytes)?;
    read(&file).map_err(|error| file.invalid(error))
}

pub(super) fn read_content(file: &InputFile) -> Result<Content, Error> {
    let recording = read(file).map_err(|error| file.invalid(error))?;
    Ok(Content::Recording(Box::new(recording)))
}

pub(super) fn is_flac(bytes: &[u8]) -> bool {
    bytes.starts_with(b"fLaC")
}

fn read(file: &InputFile) -> Result<Recording, FormatError> {
    let (mut sample, sampler) = if is_vgs_effect(file) {
        let frames = eff::decode(file.bytes)?.into();
        let sample = Sample::new(frames, vgs_effect::SPEC.rate_hz, USUAL_ROOT_KEY);
        (sample, SamplerSettings::default())
    } else {
        decode::decode(bare(file)?).map_err(|error| match (error, unread::kind_of(file)) {
            (_, Some(kind)) => RecordingError::UnreadKind(kind),
            (RecordingError::Unsupported(_), None) if !is_audio(file.bytes) => RecordingError::UnknownKind,
            (error, None) => error,
        })?
    };
    if sample.frames.is_empty() {
        return Err(RecordingError::Empty.into());
    }

    let remarks = sampler.apply_to(&mut sample);
    Generator::Sample(sample.clone().into()).validate()?;
    Ok(Recording::new(&file.name(), sample, sampler.sharp_cents, remarks))
}

fn bare(file: &InputFile) -> Result<BareFile, RecordingError> {
    if is_riff(file.bytes) {
        riff::bare(file.bytes)
    } else if is_aiff(file.bytes) {
        aiff::bare(file.bytes)
    } else {
        Ok(BareFile { bytes: file.bytes.to_vec(), frames: None, sampler: SamplerSettings::default() })
    }
}

fn is_audio(bytes: &[u8]) -> bool {
    is_riff(bytes) || is_aiff(bytes) || is_flac(bytes) || ogg::has_signature(bytes)
}

/// A file that is named as an effect is taken for one, unless it is plainly other audio.
fn is_vgs_effect(file: &InputFile) -> bool {
    vgs_effect::has_signature(file.bytes) || file.extension() == "pcm" && !is_audio(file.bytes)
}
