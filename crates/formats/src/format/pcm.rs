//! Writes uncompressed samples, interleaved and little-endian, for the formats that put a header before them.

use std::io::{self, Write};

use super::audio::{AudioSpec, BitDepth, StereoFrame, to_mono};

/// Turns frames into bytes, and counts them.
pub struct PcmWriter {
    spec: AudioSpec,
    frames: u64,
    /// The bytes of one block, which go to the file in one call.
    buffer: Vec<u8>,
}

impl PcmWriter {
    pub fn new(spec: AudioSpec) -> Self {
        Self { spec, frames: 0, buffer: Vec::new() }
    }

    pub fn frames_written(&self) -> u32 {
        self.frames as u32
    }

    pub fn bytes_written(&self) -> u32 {
        self.frames_written() * u32::from(self.spec.frame_bytes())
    }

    pub fn write(&mut self, file: &mut impl Write, frames: &[StereoFrame]) -> io::Result<()> {
        self.frames += frames.len() as u64;
        if self.frames > self.spec.most_frames() {
            return Err(io::Error::other("it would be larger than the limit of 4 GiB"));
        }

        self.buffer.clear();
        for frame in frames {
            if self.spec.is_mono {
                self.push_sample(to_mono(frame));
            } else {
                self.push_sample(frame[0]);
                self.push_sample(frame[1]);
            }
        }
        file.write_all(&self.buffer)
    }

    fn push_sample(&mut self, sample: f32) {
        match self.spec.depth {
            BitDepth::Pcm16 => self.buffer.extend_from_slice(&quantise(sample, 16).to_le_bytes()[..2]),
            BitDepth::Pcm24 => self.buffer.extend_from_slice(&quantise(sample, 24).to_le_bytes()[..3]),
            BitDepth::Float32 => self.buffer.extend_from_slice(&sample.to_le_bytes()),
        }
    }
}

pub fn quantise(sample: f32, bits: u32) -> i32 {
    let full_scale = (1 << (bits - 1)) as f32;
    (sample * full_scale).round().clamp(-full_scale, full_scale - 1.0) as i32
}
