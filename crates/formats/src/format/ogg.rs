//! Writes Ogg Vorbis, with loop points in the comments that RPG Maker and SDL_mixer read.

use std::io::{self, Write};
use std::num::NonZero;
use std::ops::Range;

use vorbis_rs::{VorbisBitrateManagementStrategy, VorbisEncoder, VorbisEncoderBuilder};

use super::wav::WavFormat;

/// Fixed, so that the same audio gives the same bytes.
const STREAM_SERIAL: i32 = 0x4B45_594F;
/// As `oggenc -q 6`: chip waves have edges that lower qualities smear.
const QUALITY: f32 = 0.6;

pub struct OggWriter<W: Write> {
    encoder: VorbisEncoder<W>,
    is_mono: bool,
}

impl<W: Write> OggWriter<W> {
    pub fn new(out: W, format: WavFormat, title: &str, loop_frames: Option<Range<u64>>) -> io::Result<Self> {
        let shape = NonZero::new(format.rate_hz).zip(NonZero::new(format.channels() as u8));
        let (rate_hz, channels) = shape.ok_or(io::ErrorKind::InvalidInput)?;
        let mut tags = vec![("TITLE", title.replace('\0', " "))];
        if let Some(frames) = loop_frames {
            tags.extend([
                ("LOOPSTART", frames.start.to_string()),
                ("LOOPLENGTH", (frames.end - frames.start).to_string()),
            ]);
        }
        let mut builder = VorbisEncoderBuilder::new_with_serial(rate_hz, channels, out, STREAM_SERIAL);
        builder.bitrate_management_strategy(VorbisBitrateManagementStrategy::QualityVbr { target_quality: QUALITY });
        let encoder = builder.comment_tags(tags).and_then(VorbisEncoderBuilder::build).map_err(io::Error::other)?;
        Ok(Self { encoder, is_mono: format.is_mono })
    }

    pub fn write(&mut self, frames: &[[f32; 2]]) -> io::Result<()> {
        // The encoder takes an empty block for the end, and wants its blocks short.
        frames.chunks(4096).try_for_each(|frames| {
            let channel = |sample: fn(&[f32; 2]) -> f32| frames.iter().map(sample).collect::<Vec<_>>();
            let planes = if self.is_mono {
                vec![channel(|[left, right]| (left + right) / 2.0)]
            } else {
                vec![channel(|it| it[0]), channel(|it| it[1])]
            };
            self.encoder.encode_audio_block(planes).map_err(io::Error::other)
        })
    }

    pub fn finish(self) -> io::Result<()> {
        self.encoder.finish().map(drop).map_err(io::Error::other)
    }
}
