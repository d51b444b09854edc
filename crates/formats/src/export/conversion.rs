//! Writes a recording in another format. It is only resampled, so at its own rate every sample stays as it is.

use std::ops::Range;
use std::path::Path;
use std::{io, iter};

use keyon_bank::Sample;
use keyon_engine::authoring::RateConverter;

use super::audio_file::{AudioWriter, FileDetails, Render, TakeBlock};
use super::binaural::Binaural;
use super::options::{ExportLength, ExportOptions};
use super::report::AudioFile;
use super::stream::BLOCK_FRAMES;
use crate::error::{Error, ExportError};
use crate::file_name;
use crate::format::audio::FULL_SCALE_16_BIT;
use crate::job::JobContext;

/// A recording at the rate and the length of an export.
pub struct Conversion<'a> {
    sample: &'a Sample,
    options: ExportOptions,
    frames: u64,
    loop_frames: Option<Range<u64>>,
}

impl<'a> Conversion<'a> {
    /// Returns `None` if the options need the recording to be played as a sound.
    pub fn new(sample: &'a Sample, options: ExportOptions) -> Option<Self> {
        if options.stems {
            return None;
        }
        match options.length {
            ExportLength::Whole => Self::whole(sample, options),
            ExportLength::Seconds(seconds) => {
                Some(Self { sample, options, frames: options.spec.frames_in(seconds), loop_frames: None })
            }
            ExportLength::LoopOnly | ExportLength::Split | ExportLength::Passes { .. } => None,
        }
    }

    fn whole(sample: &'a Sample, options: ExportOptions) -> Option<Self> {
        let is_placed = options.placement.is_some();
        if is_placed && sample.loop_frames.is_some() {
            // Its seam has to be found anew.
            return None;
        }
        let old_rate_hz = u64::from(sample.rate_hz);
        let new_rate_hz = u64::from(options.spec.rate_hz);
        let at_new_rate = |frame: u64| (frame * new_rate_hz + old_rate_hz / 2) / old_rate_hz;

        let tail_frames = if is_placed { new_rate_hz * Binaural::TAIL_MILLISECONDS / 1000 } else { 0 };
        let frames = at_new_rate(sample.frames.len() as u64) + tail_frames;
        let loop_frames =
            sample.loop_frames.as_ref().map(|old| at_new_rate(old.start.into())..at_new_rate(old.end.into()));
        Some(Self { sample, options, frames, loop_frames: loop_frames.filter(|frames| !frames.is_empty()) })
    }

    pub async fn write(&self, path: &Path, writer: &AudioWriter<'_>) -> Result<AudioFile, Error> {
        let mut gain = 1.0;
        if self.options.lufs.is_some() {
            writer.job.expect_stages(2);
            let rehearsed = writer.rehearse(self, self.options.lufs).await;
            gain = rehearsed.map_err(|error| Error::export(path, ExportError::Render(error)))?.gain;
        }
        let title = file_name::stem(path);
        writer
            .write(self, FileDetails { path, title: &title, artist: "", loop_frames: self.loop_frames.clone(), gain })
            .await
    }
}

impl Render for Conversion<'_> {
    async fn render(&self, job: &JobContext, take: TakeBlock<'_>) -> io::Result<u64> {
        let rate_hz = self.options.spec.rate_hz;
        let recorded = self.sample.frames.iter().map(|&level| f32::from(level) / FULL_SCALE_16_BIT);
        let mut resampled = RateConverter::convert(recorded, self.sample.rate_hz, rate_hz).chain(iter::repeat(0.0));
        let mut binaural = match self.options.placement {
            Some(placement) => Some(Binaural::new(placement, rate_hz).map_err(io::Error::other)?),
            None => None,
        };

        let mut done = 0;
        while done < self.frames {
            job.report(done, self.frames);
            job.pause().await;

            let length = BLOCK_FRAMES.min(self.frames - done);
            let mut block: Vec<_> = resampled.by_ref().take(length as usize).map(|level| [level; 2]).collect();
            if let Some(binaural) = &mut binaural {
                binaural.process(&mut block);
            }
            take(&mut block)?;
            done += length;
        }
        job.finish_stage();
        Ok(done)
    }
}
