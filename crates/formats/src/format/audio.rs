//! What all audio formats share: how samples are laid out, and how an encoder is opened and fed.

use std::io;
use std::ops::Range;

use crate::sink::SinkFile;

/// The longest audio that can be exported.
pub const LONGEST_SECONDS: f64 = 2.0 * 3600.0;
/// The 16-bit sample that stands for a level of 1.
pub const FULL_SCALE_16_BIT: f32 = 32_768.0;
/// The most bytes of samples in a file. It leaves room for the chunks around them in RIFF's 32-bit size.
const MOST_SAMPLE_BYTES: u64 = u32::MAX as u64 - 256;

/// The left and the right sample of one instant.
pub type StereoFrame = [f32; 2];

pub fn to_mono(&[left, right]: &StereoFrame) -> f32 {
    (left + right) / 2.0
}

/// How one sample is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BitDepth {
    Pcm16,
    Pcm24,
    Float32,
}

impl BitDepth {
    pub(super) fn bytes(self) -> u16 {
        match self {
            Self::Pcm16 => 2,
            Self::Pcm24 => 3,
            Self::Float32 => 4,
        }
    }
}

/// The rate, the depth and the channels of an audio file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AudioSpec {
    pub rate_hz: u32,
    pub depth: BitDepth,
    pub is_mono: bool,
    /// How much a lossy format keeps, as `oggenc -q` counts.
    pub quality: u8,
}

impl Default for AudioSpec {
    fn default() -> Self {
        Self { rate_hz: 48_000, depth: BitDepth::Pcm16, is_mono: false, quality: Self::USUAL_QUALITY }
    }
}

impl AudioSpec {
    /// Chip waves have edges that lower qualities smear.
    pub const USUAL_QUALITY: u8 = 6;
    pub const BEST_QUALITY: u8 = 10;

    pub(crate) fn channels(self) -> u16 {
        if self.is_mono { 1 } else { 2 }
    }

    pub(super) fn frame_bytes(self) -> u16 {
        self.channels() * self.depth.bytes()
    }

    /// The most frames that a file can hold.
    pub(crate) fn most_frames(self) -> u64 {
        MOST_SAMPLE_BYTES / u64::from(self.frame_bytes())
    }

    /// The whole number of frames that is nearest to `seconds`.
    pub(crate) fn frames_in(self, seconds: f64) -> u64 {
        (seconds * f64::from(self.rate_hz)).round() as u64
    }
}

/// What is known of an audio file before its frames.
pub struct AudioHeader<'a> {
    pub spec: AudioSpec,
    pub title: &'a str,
    pub artist: &'a str,
    pub loop_frames: Option<Range<u64>>,
}

/// The comment that holds the first frame of the loop.
pub const LOOP_START_TAG: &str = "LOOPSTART";
/// The comment that holds the number of frames in the loop.
pub const LOOP_LENGTH_TAG: &str = "LOOPLENGTH";

impl AudioHeader<'_> {
    /// The comments of an Ogg or a FLAC, each with its name.
    pub fn tags(&self) -> Vec<(&'static str, String)> {
        let mut tags = vec![("TITLE", self.title.replace('\0', " "))];
        if !self.artist.is_empty() {
            tags.push(("ARTIST", self.artist.replace('\0', " ")));
        }
        if let Some(frames) = &self.loop_frames {
            tags.push((LOOP_START_TAG, frames.start.to_string()));
            tags.push((LOOP_LENGTH_TAG, (frames.end - frames.start).to_string()));
        }
        tags
    }
}

/// Writes frames into one file as they come.
pub trait AudioEncoder {
    fn write(&mut self, frames: &[StereoFrame]) -> io::Result<()>;

    /// Completes the file, and gives it back to be committed.
    fn finish(self: Box<Self>) -> io::Result<Box<dyn SinkFile>>;
}

type OpenEncoder = fn(Box<dyn SinkFile>, AudioHeader) -> io::Result<Box<dyn AudioEncoder>>;

/// How an audio format is written, and what it can hold.
#[derive(Clone, Copy)]
pub struct AudioCodec {
    pub open: OpenEncoder,
    /// The rate, depth and channels, if the format allows no others.
    pub fixed_spec: Option<AudioSpec>,
    /// Whether the user chooses the depth. If not, and with no `fixed_spec`, the encoder is given the default one.
    pub has_bit_depths: bool,
    /// Whether floats are among those depths.
    pub has_floats: bool,
    pub has_quality: bool,
    pub has_loop_points: bool,
}
