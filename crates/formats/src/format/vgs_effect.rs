//! Writes the VGS console's sound effect as audio: bare samples behind the header of [`eff`].

use std::io::{self, Seek};

use keyon_bank::vgs::RATE_HZ;

use super::audio::{AudioCodec, AudioEncoder, AudioHeader, AudioSpec, BitDepth, StereoFrame};
use super::pcm::PcmWriter;
use super::vgs::eff;
use crate::sink::SinkFile;

pub const SPEC: AudioSpec =
    AudioSpec { rate_hz: RATE_HZ, depth: BitDepth::Pcm16, is_mono: true, quality: AudioSpec::USUAL_QUALITY };
pub const CODEC: AudioCodec = AudioCodec {
    open: EffectEncoder::open,
    fixed_spec: Some(SPEC),
    has_bit_depths: false,
    has_floats: false,
    has_quality: false,
    has_loop_points: false,
};

pub fn has_signature(bytes: &[u8]) -> bool {
    bytes.starts_with(eff::SIGNATURE)
}

struct EffectEncoder {
    file: Box<dyn SinkFile>,
    samples: PcmWriter,
}

impl EffectEncoder {
    fn open(mut file: Box<dyn SinkFile>, _header: AudioHeader) -> io::Result<Box<dyn AudioEncoder>> {
        // The size is not known yet, so `finish` writes the header again.
        eff::write_header(&mut file, 0)?;
        Ok(Box::new(Self { file, samples: PcmWriter::new(SPEC) }))
    }
}

impl AudioEncoder for EffectEncoder {
    fn write(&mut self, frames: &[StereoFrame]) -> io::Result<()> {
        self.samples.write(&mut self.file, frames)
    }

    fn finish(mut self: Box<Self>) -> io::Result<Box<dyn SinkFile>> {
        self.file.rewind()?;
        eff::write_header(&mut self.file, self.samples.bytes_written())?;
        Ok(self.file)
    }
}
