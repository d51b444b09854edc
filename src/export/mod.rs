//! Writes banks and audio files. The editor and the command line both come here.

mod audio;
mod seam;
mod stream;

use std::fmt;
use std::ops::Range;
use std::path::Path;

use keyon_engine::authoring::{Action, BankData, Record, Song, encode};

use crate::failure::Failure;
use crate::files;
pub use audio::{AudioOptions, LONGEST_SECONDS};
#[cfg(test)]
pub use stream::Stream;

/// -90 dBFS.
const INAUDIBLE: f32 = 3.162e-5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Bank,
    /// The bank's first song.
    Wav(AudioOptions),
}

/// What was written.
#[derive(Clone, Debug, PartialEq)]
pub enum Report {
    Bank { bytes: usize },
    Audio { seconds: f64, loop_seconds: Option<Range<f64>>, is_clipped: bool },
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bank { bytes } => write!(f, "{bytes} bytes"),
            Self::Audio { seconds, loop_seconds, is_clipped } => {
                write!(f, "{seconds:.2} s")?;
                if let Some(looped) = loop_seconds {
                    write!(f, ", looping from {:.2} s", looped.start)?;
                }
                f.write_str(if *is_clipped { "; it clips, so lower the song's gain" } else { "" })
            }
        }
    }
}

pub fn has_notes(song: &Song) -> bool {
    song.records.iter().any(|record| matches!(record, Record::Channel { action: Action::KeyOn { .. }, .. }))
}

/// `origin` names where the bank came from, for problems that lie in it and not in writing.
pub fn export(bank: BankData, origin: &Path, target: Target, path: &Path) -> Result<Report, Failure> {
    if !bank.songs.iter().any(has_notes) {
        return Err(match &bank.songs[..] {
            [song] => Failure::in_file(origin, format!("song `{}` has no notes", song.name)),
            _ => Failure::in_file(origin, "it has no notes"),
        });
    }
    let in_origin = |cause: String| Failure::in_file(origin, cause);
    let checked = bank.clone().into_bank().map_err(|error| in_origin(error.to_string()))?;
    match target {
        Target::Bank => {
            let bytes = encode(&bank).map_err(|error| in_origin(error.to_string()))?;
            files::write(path, &bytes).map(|()| Report::Bank { bytes: bytes.len() })
        }
        Target::Wav(options) => {
            let plan = audio::Plan::new(&checked, &bank.songs[0], options).map_err(in_origin)?;
            files::write_with(path, |file| plan.write(file))
        }
    }
}
