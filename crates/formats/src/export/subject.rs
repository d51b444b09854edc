//! Writes one song or sound as audio: the mix or its stems, each whole or in parts.

use super::direction::Direction;
use keyon_project::Name;
use std::ops::Range;
use std::path::{Path, PathBuf};

use keyon_bank::{BankData, Song};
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
    /// It has been prepared for.
    pub direction: Direction,
    /// The title and then the channels' names, as far as they are known.
    pub track_names: &'a [String],
    pub artist: &'a str,
    /// The file under whose name problems in the music are reported.
    pub origin: &'a Path,
}

/// Some of a song's channels, which get a file of their own.
pub struct Solo {
    pub name: String,
    /// It has a bit for each strip of the mixer.
    strips: u64,
}

/// A run of frames that gets a file of its own.
struct LoopSegment {
    suffix: Option<&'static str>,
    window: Range<u64>,
}

impl<'a> AudioSubject<'a> {
    pub fn first_of(compiled: &'a Compiled, origin: &'a Path) -> Self {
        Self {
            bank: &compiled.bank,
            variant: 0,
            direction: Direction::default(),
            track_names: &compiled.track_names,
            artist: &compiled.artist,
            origin,
        }
    }

    pub async fn write(
        &self,
        options: ExportOptions,
        base_path: &Path,
        writer: &AudioWriter<'_>,
    ) -> Result<Vec<AudioFile>, Error> {
        let in_origin = |error| Error::export(self.origin, error);
        let solos = self.solos(options).map_err(in_origin)?;
        let plan = Plan::new(self.bank, self.variant, &self.direction, options, writer.job).await.map_err(in_origin)?;
        let segments = segments(&plan, options.length);

        // Stems take their length and their gain from the mix.
        let needs_rehearsal = options.stems || options.layers || options.lufs.is_some();
        writer.job.expect_stages(usize::from(needs_rehearsal) + segments.len() * solos.len());
        let mut mix = Rehearsal { frames: 0, gain: 1.0 };
        if needs_rehearsal {
            let window = if let [only] = &segments[..] { only.window.clone() } else { ALL_FRAMES };
            let rehearsed = writer.rehearse(&Mixdown { plan: &plan, stem: None, window }, options.lufs).await;
            mix = rehearsed.map_err(|error| Error::export(base_path, ExportError::Render(error)))?;
        }

        let title = self.title();
        let mut written = Vec::new();
        for solo in &solos {
            for segment in &segments {
                let path = path_of(base_path, solo.as_ref(), segment);
                if writer.sink.is_same_file(&path, self.origin) {
                    return Err(Error::export(&path, ExportError::ReplacesInput));
                }
                // A loop that is the same from its first pass has no intro.
                if segment.window.is_empty() {
                    writer.job.finish_stage();
                    continue;
                }
                let stem = solo.as_ref().map(|solo| Stem { strips: solo.strips, frames: mix.frames });
                let audio = Mixdown { plan: &plan, stem, window: segment.window.clone() };
                let details = FileDetails {
                    path: &path,
                    title: &title,
                    artist: self.artist,
                    loop_frames: audio.loop_frames(),
                    gain: mix.gain,
                };
                written.push(writer.write(&audio, details).await?);
            }
        }
        Ok(written)
    }

    /// What plays alone in each rendering, where `None` is the mix of it all.
    fn solos(&self, options: ExportOptions) -> Result<Vec<Option<Solo>>, ExportError> {
        if !options.stems && !options.layers {
            return Ok(vec![None]);
        }
        let song = self.bank.songs.first().ok_or(ExportError::StemsOfSound)?;
        if options.layers {
            return Ok(layer_solos(song).into_iter().map(Some).collect());
        }
        let solo = |strip: usize| {
            let name = self.track_names.get(1 + strip).cloned();
            Some(Solo { name: name.unwrap_or_else(|| strip.to_string()), strips: 1 << strip })
        };
        Ok((0..song.strip_count()).map(solo).collect())
    }

    fn title(&self) -> String {
        match self.track_names.first() {
            Some(title) => title.clone(),
            None => first_records(self.bank).name.clone(),
        }
    }
}

/// Each of a song's layers, and then the channels that are in none, as `base`, if there are any.
pub fn layer_solos(song: &Song) -> Vec<Solo> {
    let strips_of = |layer: Option<u8>| {
        let strips = song.channels[..song.strip_count()].iter().enumerate();
        strips.filter(|(_, channel)| channel.layer == layer).map(|(strip, _)| 1 << strip).sum()
    };
    let mut solos = Vec::new();
    for (layer, name) in (0..).zip(&song.layers) {
        solos.push(Solo { name: name.clone(), strips: strips_of(Some(layer)) });
    }

    let taken: Vec<_> = song.layers.iter().map(|name| Name::from_any(name)).collect();
    let base = Solo { name: Name::from_any("base").made_unique(&taken).into(), strips: strips_of(None) };
    if base.strips != 0 {
        solos.push(base);
    }
    solos
}

/// Turns `song.wav` into `song-SOLO-SEGMENT.wav`, with the suffixes that apply.
fn path_of(base_path: &Path, solo: Option<&Solo>, segment: &LoopSegment) -> PathBuf {
    let mut suffixes = Vec::new();
    if let Some(solo) = solo {
        suffixes.push(solo.name.clone());
    }
    if let Some(suffix) = segment.suffix {
        suffixes.push(suffix.to_owned());
    }
    with_suffixes(base_path, &suffixes)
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
