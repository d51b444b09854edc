//! Writes WAV as game engines want it: format tag 1 or 3, and loop points in a `smpl` chunk.

use std::io::{self, Seek, SeekFrom, Write};
use std::ops::Range;

const PCM: u16 = 1;
const FLOAT: u16 = 3;
/// Leaves room for the chunks around the audio in RIFF's 32-bit size.
const MOST_DATA_BYTES: u64 = u32::MAX as u64 - 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    Pcm16,
    Pcm24,
    Float32,
}

impl Depth {
    fn bytes(self) -> u16 {
        match self {
            Self::Pcm16 => 2,
            Self::Pcm24 => 3,
            Self::Float32 => 4,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Wav,
    /// The same samples behind the VGS console's header, which has no loop points.
    Eff,
    /// It has no depth.
    Ogg,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WavFormat {
    pub rate_hz: u32,
    pub depth: Depth,
    pub is_mono: bool,
    pub encoding: Encoding,
}

impl Default for WavFormat {
    fn default() -> Self {
        Self { rate_hz: 48_000, depth: Depth::Pcm16, is_mono: false, encoding: Encoding::Wav }
    }
}

impl WavFormat {
    pub fn channels(self) -> u16 {
        if self.is_mono { 1 } else { 2 }
    }

    fn frame_bytes(self) -> u16 {
        self.channels() * self.depth.bytes()
    }

    pub fn most_frames(self) -> u64 {
        MOST_DATA_BYTES / u64::from(self.frame_bytes())
    }
}

pub struct WavWriter<W> {
    out: W,
    format: WavFormat,
    frames: u64,
}

impl<W: Write + Seek> WavWriter<W> {
    pub fn new(out: W, format: WavFormat) -> io::Result<Self> {
        let mut writer = Self { out, format, frames: 0 };
        writer.write_header(0)?;
        Ok(writer)
    }

    pub fn write(&mut self, frames: &[[f32; 2]]) -> io::Result<()> {
        self.frames += frames.len() as u64;
        if self.frames > self.format.most_frames() {
            return Err(io::Error::other("it would be larger than the limit of 4 GiB"));
        }
        frames.iter().try_for_each(|&[left, right]| match self.format.is_mono {
            true => self.write_sample((left + right) / 2.0),
            false => self.write_sample(left).and_then(|()| self.write_sample(right)),
        })
    }

    /// Returns the number of frames.
    pub fn finish(mut self, loop_frames: Option<Range<u64>>) -> io::Result<u64> {
        if self.data_bytes() % 2 == 1 {
            self.out.write_all(&[0])?;
        }
        if let Some(frames) = loop_frames.filter(|_| self.format.encoding == Encoding::Wav) {
            let period_nanoseconds = 1_000_000_000 / self.format.rate_hz;
            let (middle_c, loops, forward, for_ever) = (60, 1, 0, 0);
            // The end is inclusive.
            let one_loop = [0, forward, frames.start as u32, frames.end as u32 - 1, 0, for_ever];
            let words = [0, 0, period_nanoseconds, middle_c, 0, 0, 0, loops, 0].into_iter().chain(one_loop);
            self.write_chunk(b"smpl", &words.flat_map(u32::to_le_bytes).collect::<Vec<_>>())?;
        }
        let file_bytes = self.out.stream_position()?;
        self.out.seek(SeekFrom::Start(0))?;
        self.write_header(file_bytes as u32 - 8)?;
        Ok(self.frames)
    }

    fn data_bytes(&self) -> u32 {
        self.frames as u32 * u32::from(self.format.frame_bytes())
    }

    fn write_sample(&mut self, sample: f32) -> io::Result<()> {
        let bytes = usize::from(self.format.depth.bytes());
        if self.format.depth == Depth::Float32 {
            return self.out.write_all(&sample.to_le_bytes());
        }
        let full_scale = (1 << (8 * bytes - 1)) as f32;
        let whole = (sample * full_scale).round().clamp(-full_scale, full_scale - 1.0) as i32;
        self.out.write_all(&whole.to_le_bytes()[..bytes])
    }

    fn write_header(&mut self, riff_bytes: u32) -> io::Result<()> {
        let format = self.format;
        if format.encoding == Encoding::Eff {
            let audio_bytes = self.data_bytes();
            return super::vgs::eff::write_header(&mut self.out, audio_bytes);
        }
        let is_float = format.depth == Depth::Float32;
        self.out.write_all(&[b"RIFF".as_slice(), &riff_bytes.to_le_bytes(), b"WAVE"].concat())?;
        let description: [&[u8]; 7] = [
            &if is_float { FLOAT } else { PCM }.to_le_bytes(),
            &format.channels().to_le_bytes(),
            &format.rate_hz.to_le_bytes(),
            &(format.rate_hz * u32::from(format.frame_bytes())).to_le_bytes(),
            &format.frame_bytes().to_le_bytes(),
            &(8 * format.depth.bytes()).to_le_bytes(),
            // Formats other than PCM have an empty extension and a `fact` chunk.
            if is_float { &[0, 0] } else { &[] },
        ];
        self.write_chunk(b"fmt ", &description.concat())?;
        if is_float {
            self.write_chunk(b"fact", &(self.frames as u32).to_le_bytes())?;
        }
        self.out.write_all(&[*b"data", self.data_bytes().to_le_bytes()].concat())
    }

    fn write_chunk(&mut self, tag: &[u8; 4], content: &[u8]) -> io::Result<()> {
        self.out.write_all(&[tag, &(content.len() as u32).to_le_bytes(), content].concat())
    }
}
