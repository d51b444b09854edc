//! Writes Ogg Vorbis, with loop points in the comments that RPG Maker and SDL_mixer read.

use std::io;
use std::num::NonZero;

use vorbis_rs::{VorbisBitrateManagementStrategy, VorbisEncoder, VorbisEncoderBuilder};

use super::audio::{AudioCodec, AudioEncoder, AudioHeader, AudioSpec, StereoFrame, to_mono};
use crate::sink::SinkFile;

pub const CODEC: AudioCodec = AudioCodec {
    open: OggEncoder::open,
    fixed_spec: None,
    has_bit_depths: false,
    has_floats: false,
    has_quality: true,
    has_loop_points: true,
};

/// The stream's serial number is fixed, so that the same audio gives the same bytes.
const STREAM_SERIAL: i32 = 0x4B45_594F;
/// The encoder is slow on longer blocks.
const MOST_BLOCK_FRAMES: usize = 4096;

pub fn has_signature(bytes: &[u8]) -> bool {
    bytes.starts_with(b"OggS")
}

struct OggEncoder {
    vorbis: VorbisEncoder<Box<dyn SinkFile>>,
    is_mono: bool,
}

impl OggEncoder {
    fn open(file: Box<dyn SinkFile>, header: AudioHeader) -> io::Result<Box<dyn AudioEncoder>> {
        let rate_hz = NonZero::new(header.spec.rate_hz).ok_or(io::ErrorKind::InvalidInput)?;
        let channels = NonZero::new(header.spec.channels() as u8).ok_or(io::ErrorKind::InvalidInput)?;

        let target_quality = f32::from(header.spec.quality) / f32::from(AudioSpec::BEST_QUALITY);
        let mut builder = VorbisEncoderBuilder::new_with_serial(rate_hz, channels, file, STREAM_SERIAL);
        builder.bitrate_management_strategy(VorbisBitrateManagementStrategy::QualityVbr { target_quality });
        builder.comment_tags(header.tags()).map_err(io::Error::other)?;
        let vorbis = builder.build().map_err(io::Error::other)?;
        Ok(Box::new(Self { vorbis, is_mono: header.spec.is_mono }))
    }

    /// The samples of each channel, apart.
    fn deinterleave(&self, frames: &[StereoFrame]) -> Vec<Vec<f32>> {
        if self.is_mono {
            return vec![frames.iter().map(to_mono).collect()];
        }
        let left = frames.iter().map(|frame| frame[0]).collect();
        let right = frames.iter().map(|frame| frame[1]).collect();
        vec![left, right]
    }
}

impl AudioEncoder for OggEncoder {
    fn write(&mut self, frames: &[StereoFrame]) -> io::Result<()> {
        // No chunk is empty, which the encoder would take for the end.
        for block in frames.chunks(MOST_BLOCK_FRAMES) {
            let channels = self.deinterleave(block);
            self.vorbis.encode_audio_block(channels).map_err(io::Error::other)?;
        }
        Ok(())
    }

    fn finish(self: Box<Self>) -> io::Result<Box<dyn SinkFile>> {
        self.vorbis.finish().map_err(io::Error::other)
    }
}
