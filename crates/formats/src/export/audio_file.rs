//! Streams frames into one audio file, and measures them on the way.

use std::io;
use std::ops::Range;
use std::path::Path;

use super::levels::LoudnessMeter;
use super::report::AudioFile;
use crate::error::Error;
use crate::format::audio::{AudioCodec, AudioHeader, AudioSpec, StereoFrame};
use crate::job::JobContext;
use crate::sink::Sink;

/// Takes each block of a rendering in turn.
pub type TakeBlock<'a> = &'a mut dyn FnMut(&mut [StereoFrame]) -> io::Result<()>;

/// Audio that is made block by block, so that it is never all in memory. It is the same each time.
pub trait Render {
    /// Gives every block to `take`, as one stage of `job`. Returns the number of the frame after the last.
    async fn render(&self, job: &JobContext, take: TakeBlock<'_>) -> io::Result<u64>;
}

/// What differs between the files of one export, besides their frames.
pub struct FileDetails<'a> {
    pub path: &'a Path,
    pub title: &'a str,
    pub artist: &'a str,
    pub loop_frames: Option<Range<u64>>,
    pub gain: f32,
}

/// Writes audio files of one format to a sink.
pub struct AudioWriter<'a> {
    pub sink: &'a dyn Sink,
    pub codec: AudioCodec,
    pub spec: AudioSpec,
    pub job: &'a JobContext,
}

impl AudioWriter<'_> {
    pub async fn write(&self, audio: &impl Render, details: FileDetails<'_>) -> Result<AudioFile, Error> {
        let path = details.path;
        self.stream_to_file(audio, details).await.map_err(|error| Error::write(path, error))
    }

    async fn stream_to_file(&self, audio: &impl Render, details: FileDetails<'_>) -> io::Result<AudioFile> {
        let FileDetails { path, title, artist, loop_frames, gain } = details;
        let loop_frames = if self.codec.has_loop_points { loop_frames } else { None };
        let header = AudioHeader { spec: self.spec, title, artist, loop_frames: loop_frames.clone() };

        let file = self.sink.create(path)?;
        let mut meter = LoudnessMeter::new(self.spec)?;
        let mut encoder = (self.codec.open)(file, header)?;
        let mut frames = 0;
        let mut is_clipped = false;
        let mut take = |block: &mut [StereoFrame]| {
            is_clipped |= amplify(block, gain);
            frames += block.len() as u64;
            meter.add(block)?;
            encoder.write(block)
        };
        audio.render(self.job, &mut take).await?;

        let levels = meter.levels()?;
        encoder.finish()?.commit()?;
        Ok(AudioFile { path: path.to_owned(), rate_hz: self.spec.rate_hz, frames, loop_frames, levels, is_clipped })
    }

    /// Renders `audio` once without writing it, to learn its length and the gain that brings it to `lufs`.
    pub async fn rehearse(&self, audio: &impl Render, lufs: Option<f64>) -> io::Result<Rehearsal> {
        let Some(lufs) = lufs else {
            let frames = audio.render(self.job, &mut |_| Ok(())).await?;
            return Ok(Rehearsal { frames, gain: 1.0 });
        };
        let mut meter = LoudnessMeter::new(self.spec)?;
        let frames = audio.render(self.job, &mut |block| meter.add(block)).await?;
        let gain = meter.levels()?.gain_to(lufs);
        Ok(Rehearsal { frames, gain })
    }
}

/// What is known of some audio once it has been rendered.
#[derive(Clone, Copy)]
pub struct Rehearsal {
    pub frames: u64,
    pub gain: f32,
}

/// Applies `gain`, up to full scale. Returns whether a sample is at full scale before or after.
fn amplify(block: &mut [StereoFrame], gain: f32) -> bool {
    let mut is_clipped = false;
    for sample in block.as_flattened_mut() {
        is_clipped |= sample.abs() * gain.max(1.0) >= 1.0;
        *sample = (*sample * gain).clamp(-1.0, 1.0);
    }
    is_clipped
}
