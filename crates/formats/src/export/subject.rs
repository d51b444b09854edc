//! Writes one song or sound as audio: the mix or its stems, each whole or in parts.

use std::ops::Range;
use std::path::{Path, PathBuf};

use keyon_bank::BankData;
use keyon_project::compile::Compiled;

use super::audio_file::{AudioWriter, FileDetails, Rehearsal};
use super::mixdown::{Mixdown, Stem};
use super::options::{ExportLength, ExportOptions};
use super::plan::Plan;
use super::report::AudioFile;
use super::stream::first_records;
use crate::error::{Error, ExportError};
use crate::file_name::with_suffixes;

const ALL_FRAMES: Range<u64> = 0..u64::MAX;

/// What is exported: the first song of a bank, or else a variant of its first sound.
pub struct AudioSubject<'a> {
    pub bank: &'a BankData,
    /// The sound's variant, where 0 is the sound as designed.
    pub variant: u32,
    /// The title and then the channels' names, as far as they are known.
    pub track_names: &'a [String],
    /// The file under whose name problems in the music are reported.
    pub origin: &'a Path,
}

/// A run of frames that gets a file of its own.
struct LoopSegment {
    suffix: Option<&'static str>,
    window: Range<u64>,
}

impl<'a> AudioSubject<'a> {
    pub fn first_of(compiled: &'a Compiled, origin: &'a Path) -> Self {
        Self { bank: &compiled.bank, variant: 0, track_names: &compiled.track_names, origin }
    }

    pub async fn write(
        &self,
        options: ExportOptions,
        base_path: &Path,
        writer: &AudioWriter<'_>,
    ) -> Result<Vec<AudioFile>, Error> {
        let in_origin = |error| Error::export(self.origin, error);
        let channels = self.solo_channels(options).map_err(in_origin)?;
        let plan = Plan::new(self.bank, self.variant, options, writer.job).await.map_err(in_origin)?;
        let segments = segments(&plan, options.length);

        // Stems take their length and their gain from the mix.
        let needs_rehearsal = options.stems || options.lufs.is_some();
        writer.job.expect_stages(usize::from(needs_rehearsal) + segments.len() * channels.len());
        let mut mix = Rehearsal { frames: 0, gain: 1.0 };
        if needs_rehearsal {
            let window = if let [only] = &segments[..] { only.window.clone() } else { ALL_FRAMES };
            let rehearsed = writer.rehearse(&Mixdown { plan: &plan, stem: None, window }, options.lufs).await;
            mix = rehearsed.map_err(|error| Error::export(base_path, ExportError::Render(error)))?;
        }

        let title = self.title();
        let mut written = Vec::new();
        for channel in channels {
            for segment in &segments {
                let path = self.path_of(base_path, channel, segment);
                if writer.sink.is_same_file(&path, self.origin) {
                    return Err(Error::export(&path, ExportError::ReplacesInput));
                }
                // A loop that is the same from its first pass has no intro.
                if segment.window.is_empty() {
                    writer.job.finish_stage();
                    continue;
                }
                let stem = channel.map(|channel| Stem { channel, frames: mix.frames });
                let audio = Mixdown { plan: &plan, stem, window: segment.window.clone() };
                let details =
                    FileDetails { path: &path, title: &title, loop_frames: audio.loop_frames(), gain: mix.gain };
                written.push(writer.write(&audio, details).await?);
            }
        }
        Ok(written)
    }

    /// The channel that plays alone in each rendering, where `None` is the mix of them all.
    fn solo_channels(&self, options: ExportOptions) -> Result<Vec<Option<usize>>, ExportError> {
        if !options.stems {
            return Ok(vec![None]);
        }
        let song = self.bank.songs.first().ok_or(ExportError::StemsOfSound)?;
        Ok((0..song.strip_count()).map(Some).collect())
    }

    fn title(&self) -> String {
        match self.track_names.first() {
            Some(title) => title.clone(),
            None => first_records(self.bank).name.clone(),
        }
    }

    /// Turns `song.wav` into `song-CHANNEL-SEGMENT.wav`, with the suffixes that apply.
    fn path_of(&self, base_path: &Path, channel: Option<usize>, segment: &LoopSegment) -> PathBuf {
        let mut suffixes = Vec::new();
        if let Some(channel) = channel {
            let name = self.track_names.get(1 + channel).cloned();
            suffixes.push(name.unwrap_or_else(|| channel.to_string()));
        }
        if let Some(suffix) = segment.suffix {
            suffixes.push(suffix.to_owned());
        }
        with_suffixes(base_path, &suffixes)
    }
}

fn segments(plan: &Plan, length: ExportLength) -> Vec<LoopSegment> {
    match (length, plan.loop_frames()) {
        (ExportLength::LoopOnly, Some(loop_frames)) => vec![LoopSegment { suffix: None, window: loop_frames }],
        (ExportLength::Split, Some(loop_frames)) => vec![
            LoopSegment { suffix: Some("intro"), window: 0..loop_frames.start },
            LoopSegment { suffix: Some("loop"), window: loop_frames },
        ],
        _ => vec![LoopSegment { suffix: None, window: ALL_FRAMES }],
    }
}
