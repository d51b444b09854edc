//! What an export has written, and how the user is told of it.

use std::fmt::{self, Display, Formatter};
use std::ops::Range;
use std::path::PathBuf;

use super::levels::AudioLevels;

/// What an export has written. It is displayed as one line.
#[derive(Clone, Debug, PartialEq)]
pub enum Report {
    /// A bank or a song file.
    File {
        bytes: usize,
    },
    Audio(Vec<AudioFile>),
}

impl Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::File { bytes } => write!(f, "{bytes} bytes"),
            Self::Audio(files) => summarise(files, f),
        }
    }
}

fn summarise(files: &[AudioFile], f: &mut Formatter<'_>) -> fmt::Result {
    match files {
        [] => Ok(()),
        [only] => only.fmt(f),
        [first, .., last] => {
            write!(f, "{} files, {} to {}", files.len(), first.file_name(), last.file_name())?;
            let clipped = files.iter().filter(|file| file.is_clipped).count();
            if clipped > 0 {
                write!(f, "; warning: {clipped} of them clip")?;
            }
            Ok(())
        }
    }
}

/// An audio file that has been written.
#[derive(Clone, Debug, PartialEq)]
pub struct AudioFile {
    pub path: PathBuf,
    pub rate_hz: u32,
    pub frames: u64,
    pub loop_frames: Option<Range<u64>>,
    pub levels: AudioLevels,
    pub is_clipped: bool,
}

impl AudioFile {
    /// How long `frames` last at this file's rate.
    pub(super) fn seconds(&self, frames: u64) -> f64 {
        frames as f64 / f64::from(self.rate_hz)
    }

    pub(super) fn file_name(&self) -> impl Display {
        self.path.file_name().unwrap_or_default().display()
    }
}

impl Display for AudioFile {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{:.2} s", self.seconds(self.frames))?;
        if let Some(loop_frames) = &self.loop_frames {
            write!(f, ", looping from {:.2} s", self.seconds(loop_frames.start))?;
        }
        write!(f, "; {}", self.levels)?;

        if self.is_clipped {
            f.write_str("; warning: it clips, so lower its level")?;
        } else if self.levels.true_peak_db > 0.0 {
            f.write_str("; warning: it may clip between its samples")?;
        }
        Ok(())
    }
}
