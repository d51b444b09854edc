//! Writes FLAC, with the same tags as Ogg Vorbis has.

use std::cell::RefCell;
use std::io::{self, Seek, SeekFrom, Write};
use std::rc::Rc;

use flac_codec::encode::{FlacSampleWriter, Options};

use super::audio::{AudioCodec, AudioEncoder, AudioHeader, AudioSpec, StereoFrame, to_mono};
use super::pcm::quantise;
use crate::sink::SinkFile;

pub const CODEC: AudioCodec = AudioCodec {
    open: FlacEncoder::open,
    fixed_spec: None,
    has_bit_depths: true,
    has_floats: false,
    has_quality: false,
    has_loop_points: true,
};

struct FlacEncoder {
    flac: FlacSampleWriter<SharedFile>,
    file: SharedFile,
    spec: AudioSpec,
}

impl FlacEncoder {
    fn open(file: Box<dyn SinkFile>, header: AudioHeader) -> io::Result<Box<dyn AudioEncoder>> {
        let options =
            header.tags().into_iter().fold(Options::default(), |options, (name, value)| options.tag(name, value));
        let spec = header.spec;
        let file = SharedFile(Rc::new(RefCell::new(file)));
        let flac = FlacSampleWriter::new(file.clone(), options, spec.rate_hz, bits(spec), spec.channels() as u8, None);
        Ok(Box::new(Self { flac: flac.map_err(io::Error::from)?, file, spec }))
    }
}

fn bits(spec: AudioSpec) -> u32 {
    u8::BITS * u32::from(spec.depth.bytes())
}

impl AudioEncoder for FlacEncoder {
    fn write(&mut self, frames: &[StereoFrame]) -> io::Result<()> {
        let samples =
            if self.spec.is_mono { frames.iter().map(to_mono).collect() } else { frames.as_flattened().to_vec() };
        let samples: Vec<i32> = samples.into_iter().map(|sample| quantise(sample, bits(self.spec))).collect();
        Ok(self.flac.write(&samples)?)
    }

    fn finish(self: Box<Self>) -> io::Result<Box<dyn SinkFile>> {
        self.flac.finalize()?;
        Ok(Rc::into_inner(self.file.0).expect("the encoder is gone").into_inner())
    }
}

/// The encoder does not give its file back, so it gets a share of it.
#[derive(Clone)]
struct SharedFile(Rc<RefCell<Box<dyn SinkFile>>>);

impl Write for SharedFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.borrow_mut().flush()
    }
}

impl Seek for SharedFile {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.0.borrow_mut().seek(position)
    }
}
