//! Writes one song or sound as one or more audio files.

use std::fmt;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use keyon_bank::BankData;

use super::levels::{Levels, Meter};
use super::plan::{Plan, Stem};
use super::{Placement, Progress, first_records};
use crate::error::Failure;
use crate::files;
use crate::format::ogg::OggWriter;
use crate::format::wav::{Encoding, WavFormat, WavWriter};
use keyon_project::Name;

pub const LONGEST_SECONDS: f64 = 2.0 * 3600.0;
pub const LUFS_TARGETS: std::ops::RangeInclusive<f64> = -60.0..=0.0;
const EVERYTHING: Range<u64> = 0..u64::MAX;

/// How much of it the audio holds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Shape {
    /// To its end, or its intro and loop with the loop points.
    #[default]
    Whole,
    /// For a player that can only repeat a whole file.
    LoopOnly,
    /// The intro and the loop, as two files.
    Split,
    /// The intro, this many passes, and then a fade.
    Passes { count: u32, fade_seconds: f64 },
    /// Exactly this long, with no loop points.
    Seconds(f64),
}

impl Shape {
    pub const USUAL_FADE_SECONDS: f64 = 5.0;
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AudioOptions {
    pub format: WavFormat,
    pub shape: Shape,
    /// The loudness to bring it to.
    pub lufs: Option<f64>,
    /// A file for each channel, in place of the mix.
    pub stems: bool,
    pub placement: Option<Placement>,
}

/// One file that has been written.
#[derive(Clone, Debug, PartialEq)]
pub struct AudioFile {
    pub path: PathBuf,
    pub rate_hz: u32,
    pub frames: u64,
    pub loop_frames: Option<Range<u64>>,
    pub levels: Levels,
    pub is_clipped: bool,
}

impl AudioFile {
    pub fn seconds(&self, frames: u64) -> f64 {
        frames as f64 / f64::from(self.rate_hz)
    }
}

impl fmt::Display for AudioFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.2} s", self.seconds(self.frames))?;
        self.loop_frames
            .iter()
            .try_for_each(|frames| write!(f, ", looping from {:.2} s", self.seconds(frames.start)))?;
        write!(f, "; {}", self.levels)?;
        f.write_str(match self.is_clipped {
            true => "; warning: it clips, so lower its level",
            false if self.levels.true_peak_db > 0.0 => "; warning: it may clip between its samples",
            false => "",
        })
    }
}

/// `song.wav` becomes `song-PART.wav`, for each part in turn.
pub fn with_parts(base: &Path, parts: impl IntoIterator<Item = String>) -> PathBuf {
    let mut name = base.file_stem().unwrap_or_default().to_owned();
    parts.into_iter().for_each(|part| name.push(format!("-{}", Name::from_any(&part))));
    base.with_file_name(name).with_added_extension(base.extension().unwrap_or_default())
}

/// Takes each block of frames in turn.
pub type Sink<'a> = &'a mut dyn FnMut(&mut [[f32; 2]]) -> io::Result<()>;

/// What is to be written of some frames.
pub struct Target<'a> {
    pub path: PathBuf,
    pub format: WavFormat,
    pub title: &'a str,
    pub loop_frames: Option<Range<u64>>,
    pub gain: f32,
}

impl Target<'_> {
    pub fn write(self, render: impl FnOnce(Sink) -> io::Result<()>) -> Result<AudioFile, Failure> {
        let (format, mut frames, mut is_clipped) = (self.format, 0, false);
        let loop_frames = self.loop_frames.filter(|_| format.encoding != Encoding::Eff);
        let levels = files::write_with(&self.path, |file| {
            let mut meter = Meter::new(format)?;
            let pour = |write: &mut dyn FnMut(&[[f32; 2]]) -> io::Result<()>| {
                render(&mut |block| {
                    for sample in block.as_flattened_mut() {
                        is_clipped |= sample.abs() * self.gain.max(1.0) >= 1.0;
                        *sample = (*sample * self.gain).clamp(-1.0, 1.0);
                    }
                    frames += block.len() as u64;
                    meter.add(block).and_then(|()| write(block))
                })
            };
            if format.encoding == Encoding::Ogg {
                let mut ogg = OggWriter::new(file, format, self.title, loop_frames.clone())?;
                pour(&mut |block| ogg.write(block)).and_then(|()| ogg.finish())?;
            } else {
                let mut wav = WavWriter::new(file, format)?;
                pour(&mut |block| wav.write(block)).and_then(|()| wav.finish(loop_frames.clone()))?;
            }
            meter.levels()
        })?;
        Ok(AudioFile { path: self.path, rate_hz: format.rate_hz, frames, loop_frames, levels, is_clipped })
    }
}

/// The gain that brings these frames to `lufs`. Silence keeps its level.
pub fn gain_to(lufs: f64, format: WavFormat, render: impl FnOnce(Sink) -> io::Result<()>) -> io::Result<f32> {
    let mut meter = Meter::new(format)?;
    render(&mut |block| meter.add(block))?;
    let measured = meter.levels()?.lufs;
    Ok(if measured.is_finite() { 10f64.powf((lufs - measured) / 20.0) as f32 } else { 1.0 })
}

/// The first song of a bank, or else a variant of its first sound.
pub struct Subject<'a> {
    pub bank: &'a BankData,
    pub variant: u32,
    /// Its title and then its channels' names, as far as they are known.
    pub names: &'a [String],
    /// For problems that lie in it and not in writing.
    pub origin: &'a Path,
}

impl Subject<'_> {
    pub fn write(&self, options: AudioOptions, path: &Path, progress: &Progress) -> Result<Vec<AudioFile>, Failure> {
        let (song, format) = (first_records(self.bank), options.format);
        if options.stems && self.bank.songs.is_empty() {
            return Err(Failure::in_file(self.origin, "only a song has stems"));
        }
        let plan = Plan::new(self.bank, self.variant, options, progress)
            .map_err(|cause| Failure::in_file(self.origin, cause))?;
        let parts = match (options.shape, plan.loop_frames()) {
            (Shape::LoopOnly, Some(frames)) => vec![(None, frames)],
            (Shape::Split, Some(frames)) => vec![(Some("intro"), 0..frames.start), (Some("loop"), frames)],
            _ => vec![(None, EVERYTHING)],
        };
        let channels: Vec<_> = if options.stems { (0..song.channels.len()).map(Some).collect() } else { vec![None] };
        let needs_mix = options.stems || options.lufs.is_some();
        progress.expect_steps(usize::from(needs_mix) + parts.len() * channels.len());

        let (mut mix_frames, mut gain) = (0, 1.0);
        if needs_mix {
            let window = if options.shape == Shape::LoopOnly { parts[0].1.clone() } else { EVERYTHING };
            let render = |sink: Sink| plan.render(None, window, progress, sink).map(|frames| mix_frames = frames);
            let measured = match options.lufs {
                Some(lufs) => gain_to(lufs, format, render),
                None => render(&mut |_| Ok(())).map(|()| 1.0),
            };
            gain = measured.map_err(|error| Failure::in_file(path, error))?;
        }
        let mut written = Vec::new();
        for (channel, (part, window)) in
            channels.iter().flat_map(|&channel| parts.iter().map(move |part| (channel, part)))
        {
            let name =
                channel.map(|channel| self.names.get(1 + channel).cloned().unwrap_or_else(|| channel.to_string()));
            let loop_frames = plan.loop_frames().filter(|frames| frames.end <= window.end);
            let target = Target {
                path: with_parts(path, name.into_iter().chain(part.map(str::to_owned))),
                title: self.names.first().unwrap_or(&song.name),
                loop_frames: loop_frames.map(|frames| frames.start - window.start..frames.end - window.start),
                format,
                gain,
            };
            if files::are_the_same(&target.path, self.origin) {
                return Err(Failure::in_file(&target.path, "an export cannot replace its own input"));
            }
            // A loop that is the same from its first pass has no intro.
            if !window.is_empty() {
                let stem = channel.map(|channel| Stem { channel, frames: mix_frames });
                written.push(target.write(|sink| plan.render(stem, window.clone(), progress, sink).map(drop))?);
            }
        }
        Ok(written)
    }

    /// The end of the exported loop and then its start, as a player of the file would join them.
    pub fn seam(
        &self,
        AudioOptions { format, placement, .. }: AudioOptions,
        progress: &Progress,
    ) -> Result<Vec<[f32; 2]>, String> {
        const SIDE_SECONDS: u64 = 2;
        let plan = Plan::new(
            self.bank,
            self.variant,
            AudioOptions { format, placement, ..AudioOptions::default() },
            progress,
        )?;
        let frames = plan.loop_frames().ok_or("it has no loop")?;
        let (side, mut heard) = ((SIDE_SECONDS * u64::from(format.rate_hz)).min(frames.end - frames.start), Vec::new());
        for window in [frames.end - side..frames.end, frames.start..frames.start + side] {
            let outcome = plan.render(None, window, progress, |block| {
                heard.extend_from_slice(block);
                Ok(())
            });
            outcome.map_err(|error| error.to_string())?;
        }
        Ok(heard)
    }
}
