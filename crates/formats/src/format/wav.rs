//! Writes WAV as game engines want it: format tag 1 or 3, and loop points in a `smpl` chunk.

use std::io::{self, Seek, Write};
use std::ops::Range;

use super::audio::{AudioCodec, AudioEncoder, AudioHeader, AudioSpec, BitDepth, StereoFrame};
use super::pcm::PcmWriter;
use super::{midi, recording};
use crate::sink::SinkFile;

pub(super) const CODEC: AudioCodec = AudioCodec {
    open: WavEncoder::open,
    fixed_spec: None,
    has_bit_depths: true,
    has_floats: true,
    has_quality: false,
    has_loop_points: true,
};

const PCM_TAG: u16 = 1;
const FLOAT_TAG: u16 = 3;
/// A chunk's tag and size, which its size does not count.
const CHUNK_HEADER_BYTES: u32 = 8;

/// MIDI is sometimes wrapped in RIFF too.
pub(super) fn has_signature(bytes: &[u8]) -> bool {
    recording::is_riff(bytes) && !midi::has_signature(bytes)
}

struct WavEncoder {
    file: Box<dyn SinkFile>,
    spec: AudioSpec,
    loop_frames: Option<Range<u64>>,
    samples: PcmWriter,
}

impl WavEncoder {
    fn open(file: Box<dyn SinkFile>, header: AudioHeader) -> io::Result<Box<dyn AudioEncoder>> {
        let AudioHeader { spec, loop_frames, .. } = header;
        let mut encoder = Self { file, spec, loop_frames, samples: PcmWriter::new(spec) };
        // The sizes are not known yet, so `finish` writes the header again.
        encoder.write_header(0)?;
        Ok(Box::new(encoder))
    }

    /// Writes all that comes before the samples.
    fn write_header(&mut self, riff_bytes: u32) -> io::Result<()> {
        self.write_chunk_header(b"RIFF", riff_bytes)?;
        self.file.write_all(b"WAVE")?;
        self.write_chunk(b"fmt ", &format_chunk(self.spec))?;
        if self.spec.depth == BitDepth::Float32 {
            // Formats other than PCM must have this chunk.
            self.write_chunk(b"fact", &self.samples.frames_written().to_le_bytes())?;
        }
        self.write_chunk_header(b"data", self.samples.bytes_written())
    }

    fn write_chunk(&mut self, tag: &[u8; 4], content: &[u8]) -> io::Result<()> {
        self.write_chunk_header(tag, content.len() as u32)?;
        self.file.write_all(content)
    }

    fn write_chunk_header(&mut self, tag: &[u8; 4], content_bytes: u32) -> io::Result<()> {
        self.file.write_all(tag)?;
        self.file.write_all(&content_bytes.to_le_bytes())
    }
}

impl AudioEncoder for WavEncoder {
    fn write(&mut self, frames: &[StereoFrame]) -> io::Result<()> {
        self.samples.write(&mut self.file, frames)
    }

    fn finish(mut self: Box<Self>) -> io::Result<Box<dyn SinkFile>> {
        // Every chunk starts at an even offset.
        if self.samples.bytes_written() % 2 == 1 {
            self.file.write_all(&[0])?;
        }
        if let Some(loop_frames) = self.loop_frames.take() {
            self.write_chunk(b"smpl", &sampler_chunk(self.spec, loop_frames))?;
        }

        let file_bytes = self.file.stream_position()? as u32;
        self.file.rewind()?;
        self.write_header(file_bytes - CHUNK_HEADER_BYTES)?;
        Ok(self.file)
    }
}

fn format_chunk(spec: AudioSpec) -> Vec<u8> {
    let is_float = spec.depth == BitDepth::Float32;
    let format_tag = if is_float { FLOAT_TAG } else { PCM_TAG };
    let bytes_per_second = spec.rate_hz * u32::from(spec.frame_bytes());
    let bits_per_sample = 8 * spec.depth.bytes();

    let mut chunk = Vec::new();
    chunk.extend(format_tag.to_le_bytes());
    chunk.extend(spec.channels().to_le_bytes());
    chunk.extend(spec.rate_hz.to_le_bytes());
    chunk.extend(bytes_per_second.to_le_bytes());
    chunk.extend(spec.frame_bytes().to_le_bytes());
    chunk.extend(bits_per_sample.to_le_bytes());
    if is_float {
        // Formats other than PCM state the size of their extension, which is empty here.
        chunk.extend(0_u16.to_le_bytes());
    }
    chunk
}

fn sampler_chunk(spec: AudioSpec, loop_frames: Range<u64>) -> Vec<u8> {
    let frame_nanoseconds = 1_000_000_000 / spec.rate_hz;
    let first_frame = loop_frames.start as u32;
    let last_frame = loop_frames.end as u32 - 1;
    let words = [
        0, // manufacturer
        0, // product
        frame_nanoseconds,
        60, // root key: middle C
        0,  // fine tuning
        0,  // SMPTE format
        0,  // SMPTE offset
        1,  // number of loops
        0,  // bytes of the sampler's own data
        0,  // the loop's identifier
        0,  // its direction: forward
        first_frame,
        last_frame,
        0, // fraction of a frame
        0, // number of passes: endless
    ];
    words.into_iter().flat_map(u32::to_le_bytes).collect()
}
