//! Decides how much of a song or sound an audio file holds, and streams it out.

use std::io::{self, Seek, Write};

use keyon_engine::authoring::{BankData, Pass};

use super::seam::{Seam, longest_delay_seconds};
use super::stream::Stream;
use super::{INAUDIBLE, Report, first_records};
use crate::formats::wav::{WavFormat, WavWriter};

pub const LONGEST_SECONDS: f64 = 2.0 * 3600.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AudioOptions {
    pub format: WavFormat,
    /// Exactly this long, with no loop points.
    pub seconds: Option<f64>,
}

enum Extent {
    Exactly {
        frames: u64,
    },
    /// The file ends with the loop.
    Looped(Seam),
    /// The song, then its tails for as long as they can be heard.
    ToSilence {
        song_frames: u64,
    },
    /// All that a sound's layers play, however faint, then its audible tails and a last frame of zero.
    ToZero {
        layer_frames: u64,
    },
}

pub struct Plan {
    stream: Stream,
    format: WavFormat,
    extent: Extent,
}

fn is_audible(frame: &[f32; 2]) -> bool {
    frame.iter().any(|sample| sample.abs() >= INAUDIBLE)
}

/// The frames to leave out before a sound, or None if it is never heard. The rise of an attack stays.
fn leading_silence(mut stream: Stream, most_frames: u64, rate_hz: u32) -> Option<u64> {
    let mut silent = 0;
    while silent <= most_frames && !stream.handle.is_silent() {
        let block = stream.next_block(u64::MAX);
        if let Some(first) = block.iter().position(is_audible) {
            let frames = silent + first as u64;
            return Some(if frames > u64::from(rate_hz / 1000) { frames - 1 } else { 0 });
        }
        silent += block.len() as u64;
    }
    None
}

impl Plan {
    /// For the first song of `data`, or else a variant of its first sound.
    pub fn new(data: &BankData, variant: u32, options: AudioOptions) -> Result<Self, String> {
        let (format, song, is_sound) = (options.format, &*first_records(data), data.songs.is_empty());
        let rate = f64::from(format.rate_hz);
        let bank = data.clone().into_bank().map_err(|error| error.to_string())?;
        let open = || Stream::new(&bank, format.rate_hz, variant).map_err(|error| error.to_string());
        let mut stream = open()?;
        let pass = Pass::new(song).frames(song, format.rate_hz);
        let frames = options.seconds.map_or(pass.length, |seconds| (seconds * rate).round() as u64);
        if frames as f64 > LONGEST_SECONDS * rate {
            return Err(format!("song `{}` is longer than the limit of 2 hours for an export", song.name));
        }
        if frames > format.most_frames() {
            return Err("the audio would be larger than the limit of 4 GiB".into());
        }
        let delay_seconds = if is_sound { data.sound_bus.delay_seconds.into() } else { longest_delay_seconds(song) };
        let mut extent = match (options.seconds, pass.loop_start) {
            (Some(_), _) => Extent::Exactly { frames },
            (None, Some(start)) => {
                Extent::Looped(Seam::find(open()?, open()?, start..frames, delay_seconds, format.rate_hz))
            }
            (None, None) if is_sound => {
                let layers = data.sounds[0].instrument.layers.iter();
                let ends = layers.map(|it| it.timing.release_starts_seconds() + it.envelope.release_seconds);
                Extent::ToZero { layer_frames: (f64::from(ends.fold(0.0, f32::max)) * rate) as u64 }
            }
            (None, None) => Extent::ToSilence { song_frames: frames },
        };
        if is_sound && options.seconds.is_none() {
            let silence = leading_silence(open()?, 2 * frames, format.rate_hz);
            let silence = silence.ok_or_else(|| format!("sound `{}` is silent", song.name))?;
            if let Extent::Looped(seam) = &mut extent {
                seam.match_phase(open()?, format.rate_hz);
                stream.skip(seam.drop_start(silence));
            } else {
                stream.skip(silence);
            }
        }
        Ok(Self { stream, format, extent })
    }

    pub fn write(mut self, out: impl Write + Seek) -> io::Result<Report> {
        let mut wav = WavWriter::new(out, self.format)?;
        let mut is_clipped = false;
        let mut write = |frames: &[[f32; 2]]| {
            is_clipped |= frames.as_flattened().iter().any(|sample| sample.abs() >= 1.0);
            wav.write(frames)
        };
        let (mut left, loop_frames) = match &self.extent {
            Extent::Exactly { frames } | Extent::ToSilence { song_frames: frames } => (*frames, None),
            Extent::ToZero { .. } => (0, None),
            Extent::Looped(seam) => (seam.frames.end, Some(seam.frames.clone())),
        };
        while left > 0 {
            let block = self.stream.next_block(left);
            if let Extent::Looped(seam) = &mut self.extent {
                seam.smooth(block);
            }
            write(block)?;
            left -= block.len() as u64;
        }
        // Quiet frames are held back until it is known whether anything audible follows them.
        let mut quiet = Vec::new();
        while matches!(self.extent, Extent::ToSilence { .. } | Extent::ToZero { .. }) && !self.stream.handle.is_silent()
        {
            let layer_frames = if let Extent::ToZero { layer_frames } = self.extent { layer_frames } else { 0 };
            let faint_frames = layer_frames.saturating_sub(self.stream.frames_rendered);
            let block = self.stream.next_block(if faint_frames > 0 { faint_frames } else { u64::MAX });
            let last_audible = block.iter().rposition(|it| is_audible(it) || faint_frames > 0 && *it != [0.0; 2]);
            let (audible, rest) = block.split_at(last_audible.map_or(0, |last| last + 1));
            if !audible.is_empty() {
                write(&std::mem::take(&mut quiet))?;
                write(audible)?;
            }
            quiet.extend(rest);
        }
        if matches!(self.extent, Extent::ToZero { .. }) {
            write(&[[0.0; 2]])?;
        }
        let seconds = |frames: u64| frames as f64 / f64::from(self.format.rate_hz);
        let loop_seconds = loop_frames
            .as_ref()
            .filter(|_| !self.format.is_eff)
            .map(|frames| seconds(frames.start)..seconds(frames.end));
        Ok(Report::Audio { seconds: seconds(wav.finish(loop_frames)?), loop_seconds, is_clipped })
    }
}
