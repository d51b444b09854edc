//! The keys of drawn waves and of samples.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use keyon_bank::{LoopStyle, Sample, limits};
use serde::{Deserialize, Serialize};

use super::is_default;
use super::numbers::Whole;
use crate::file::error::ReadError;
use crate::note::Key;
use crate::problem::{Place, Problem};

/// The frames on a line of a sample's data. They make a multiple of 3 bytes, so each line is Base64 by itself.
const FRAMES_PER_LINE: usize = 45;

/// The most of a project's text that its samples may take. The rest of the limit on a file is left for the music.
pub const MOST_SAMPLE_TEXT_BYTES: usize = limits::FILE_BYTES - (4 << 20);

/// The bytes that a sample's data takes in a project's text.
pub fn sample_text_bytes(sample: &Sample) -> usize {
    // Base64 has four characters for three bytes, and each line has its break.
    const LINE_BYTES: usize = FRAMES_PER_LINE * size_of::<i16>() * 4 / 3 + 1;
    sample.frames.len().div_ceil(FRAMES_PER_LINE) * LINE_BYTES
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `steps`")]
pub struct WaveFile {
    steps: Vec<Whole<i8>>,
}

impl WaveFile {
    pub fn of(steps: &[i8]) -> Self {
        Self { steps: steps.iter().copied().map(Whole).collect() }
    }

    pub fn into_steps(self) -> Vec<i8> {
        self.steps.into_iter().map(Whole::get).collect()
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a sample's table")]
pub struct SampleFile {
    rate: Whole<u32>,
    root: String,
    r#loop: Option<[Whole<u32>; 2]>,
    #[serde(default, skip_serializing_if = "is_default")]
    back_and_forth: bool,
    crossfade: Option<Whole<u32>>,
    /// Base64 of 16-bit little-endian mono frames.
    data: String,
}

impl SampleFile {
    pub fn of(sample: &Sample) -> Self {
        Self {
            rate: Whole(sample.rate_hz),
            root: Key::from_midi(sample.root_key.into()).map(|key| key.to_string()).unwrap_or_default(),
            r#loop: sample.loop_frames.as_ref().map(|frames| [Whole(frames.start), Whole(frames.end)]),
            back_and_forth: sample.loop_style == LoopStyle::BackAndForth,
            crossfade: match sample.loop_style {
                LoopStyle::Crossfade { frames } => Some(Whole(frames)),
                LoopStyle::Jump | LoopStyle::BackAndForth => None,
            },
            data: encode_frames(&sample.frames),
        }
    }

    pub fn into_sample(self, place: &Place) -> Result<Sample, Problem<ReadError>> {
        let root = Key::parse(&self.root).map_err(|error| place.key("root").problem(error.into()))?;
        let frames = decode_frames(&self.data).map_err(|error| place.key("data").problem(error))?;
        let loop_style = match (self.back_and_forth, self.crossfade) {
            (false, None) => LoopStyle::Jump,
            (false, Some(frames)) => LoopStyle::Crossfade { frames: frames.get() },
            (true, None) => LoopStyle::BackAndForth,
            (true, Some(_)) => return Err(place.key("crossfade").problem(ReadError::TwoLoopStyles)),
        };
        Ok(Sample {
            frames: frames.into(),
            rate_hz: self.rate.get(),
            root_key: root.midi(),
            loop_frames: self.r#loop.map(|[start, end]| start.get()..end.get()),
            loop_style,
        })
    }
}

fn encode_frames(frames: &[i16]) -> String {
    let mut text = String::new();
    for line in frames.chunks(FRAMES_PER_LINE) {
        let bytes: Vec<u8> = line.iter().flat_map(|frame| frame.to_le_bytes()).collect();
        BASE64_STANDARD.encode_string(bytes, &mut text);
        text.push('\n');
    }
    text
}

fn decode_frames(text: &str) -> Result<Vec<i16>, ReadError> {
    let joined: String = text.split_ascii_whitespace().collect();
    let bytes = BASE64_STANDARD.decode(joined)?;

    let (frames, rest) = bytes.as_chunks();
    if !rest.is_empty() {
        return Err(ReadError::SampleCutShort);
    }
    Ok(frames.iter().copied().map(i16::from_le_bytes).collect())
}
