//! Decides how much of a song an audio file holds, and streams it out.

use std::io::{self, Seek, Write};

use keyon_engine::Bank;
use keyon_engine::authoring::{Pass, Song};

use super::seam::Seam;
use super::stream::Stream;
use super::{INAUDIBLE, Report};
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
}

pub struct Plan {
    stream: Stream,
    format: WavFormat,
    extent: Extent,
}

impl Plan {
    pub fn new(bank: &Bank, song: &Song, options: AudioOptions) -> Result<Self, String> {
        let format = options.format;
        let rate = f64::from(format.rate_hz);
        let open = || Stream::new(bank, format.rate_hz).map_err(|error| error.to_string());
        let stream = open()?;
        let pass = Pass::new(song).frames(song, format.rate_hz);
        let frames = options.seconds.map_or(pass.length, |seconds| (seconds * rate).round() as u64);
        if frames as f64 > LONGEST_SECONDS * rate {
            return Err(format!("song `{}` is longer than the limit of 2 hours for an export", song.name));
        }
        if frames > format.most_frames() {
            return Err("the audio would be larger than the limit of 4 GiB".into());
        }
        let extent = match (options.seconds, pass.loop_start) {
            (Some(_), _) => Extent::Exactly { frames },
            (None, Some(start)) => Extent::Looped(Seam::find(open()?, open()?, start..frames, song, format.rate_hz)),
            (None, None) => Extent::ToSilence { song_frames: frames },
        };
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
        while matches!(self.extent, Extent::ToSilence { .. }) && !self.stream.handle.is_silent() {
            let block = self.stream.next_block(u64::MAX);
            let last_audible = block.iter().rposition(|frame| frame.iter().any(|sample| sample.abs() >= INAUDIBLE));
            let (audible, rest) = block.split_at(last_audible.map_or(0, |last| last + 1));
            if !audible.is_empty() {
                write(&std::mem::take(&mut quiet))?;
                write(audible)?;
            }
            quiet.extend(rest);
        }
        let seconds = |frames: u64| frames as f64 / f64::from(self.format.rate_hz);
        let loop_seconds = loop_frames.as_ref().map(|frames| seconds(frames.start)..seconds(frames.end));
        Ok(Report::Audio { seconds: seconds(wav.finish(loop_frames)?), loop_seconds, is_clipped })
    }
}
