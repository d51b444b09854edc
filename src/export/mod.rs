//! Writes banks and audio files. The editor and the command line both come here.

mod audio;
mod batch;
mod seam;
mod stream;

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};

use keyon_engine::authoring::{Action, BankData, Record, Song, encode};

use crate::failure::Failure;
use crate::files;
pub use audio::{AudioOptions, LONGEST_SECONDS};
pub use batch::Batch;
#[cfg(test)]
pub use stream::Stream;
#[cfg(feature = "editor")]
pub use stream::play_first;

/// -90 dBFS.
const INAUDIBLE: f32 = 3.162e-5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Bank,
    /// The bank's first song, or else its first sound.
    Wav(AudioOptions),
    Wavs(AudioOptions, Batch),
}

/// What was written.
#[derive(Clone, Debug, PartialEq)]
pub enum Report {
    Bank { bytes: usize },
    Audio { seconds: f64, loop_seconds: Option<Range<f64>>, is_clipped: bool },
    Files { paths: Vec<PathBuf>, clipped: usize },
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
                f.write_str(if *is_clipped { "; it clips, so lower its gain" } else { "" })
            }
            Self::Files { paths, clipped } => {
                let names: Vec<_> = paths.iter().filter_map(|path| Some(path.file_name()?.display())).collect();
                match &names[..] {
                    [first, .., last] => write!(f, "{} files, {first} to {last}", names.len())?,
                    few => few.iter().try_for_each(|name| name.fmt(f))?,
                }
                if *clipped > 0 { write!(f, "; {clipped} of them clip") } else { Ok(()) }
            }
        }
    }
}

pub fn has_notes(song: &Song) -> bool {
    song.records.iter().any(|record| matches!(record, Record::Channel { action: Action::KeyOn { .. }, .. }))
}

/// Of the first song, or else of the first sound. The bank has one of them.
pub fn first_records(bank: &BankData) -> Cow<'_, Song> {
    bank.songs.first().map_or_else(|| Cow::Owned(bank.sounds[0].song()), Cow::Borrowed)
}

/// `origin` names where the bank came from, for problems that lie in it and not in writing.
pub fn export(bank: BankData, origin: &Path, target: Target, path: &Path) -> Result<Report, Failure> {
    if bank.sounds.is_empty() && !bank.songs.iter().any(has_notes) {
        return Err(match &bank.songs[..] {
            [song] => Failure::in_file(origin, format!("song `{}` has no notes", song.name)),
            _ => Failure::in_file(origin, "it has no notes"),
        });
    }
    let in_origin = |cause: String| Failure::in_file(origin, cause);
    match target {
        Target::Bank => {
            let bytes =
                bank.clone().into_bank().and_then(|_| encode(&bank)).map_err(|error| in_origin(error.to_string()))?;
            files::write(path, &bytes).map(|()| Report::Bank { bytes: bytes.len() })
        }
        Target::Wav(options) => {
            let plan = audio::Plan::new(&bank, 0, options).map_err(in_origin)?;
            files::write_with(path, |file| plan.write(file))
        }
        Target::Wavs(options, batch) => batch.export(&bank, origin, options, path),
    }
}
