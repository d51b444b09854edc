//! Writes banks, song files and audio. The editor and the command line both come here.

mod audio;
mod batch;
mod conversion;
mod seam;
mod stream;

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};

use keyon_engine::authoring::{BankData, Module, Song, encode};

use crate::compile::Compiled;
use crate::failure::Failure;
use crate::files;
use crate::formats::{midi, vgs};
pub use audio::{AudioOptions, LONGEST_SECONDS};
pub use batch::Batch;
pub use conversion::convert;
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
    Bgm(vgs::Container),
    Midi,
}

/// What was written.
#[derive(Clone, Debug, PartialEq)]
pub enum Report {
    File { bytes: usize },
    Audio { seconds: f64, loop_seconds: Option<Range<f64>>, is_clipped: bool },
    Files { paths: Vec<PathBuf>, clipped: usize },
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File { bytes } => write!(f, "{bytes} bytes"),
            Self::Audio { seconds, loop_seconds, is_clipped } => {
                write!(f, "{seconds:.2} s")?;
                if let Some(looped) = loop_seconds {
                    write!(f, ", looping from {:.2} s", looped.start)?;
                }
                f.write_str(if *is_clipped { "; it clips, so lower its level" } else { "" })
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
    song.records.iter().any(|record| record.is_key_on())
}

/// Of the first song, or else of the first sound. The bank has one of them.
pub fn first_records(bank: &BankData) -> Cow<'_, Song> {
    bank.songs.first().map_or_else(|| Cow::Owned(bank.sounds[0].song()), Cow::Borrowed)
}

/// `origin` names where the bank came from, for problems that lie in it and not in writing.
pub fn export(compiled: Compiled, origin: &Path, target: Target, path: &Path) -> Result<Report, Failure> {
    let Compiled { bank, midi_voices, track_names, .. } = compiled;
    if bank.sounds.is_empty() && !bank.songs.iter().any(has_notes) {
        return Err(match &bank.songs[..] {
            [song] => Failure::in_file(origin, format!("song `{}` has no notes", song.name)),
            _ => Failure::in_file(origin, "it has no notes"),
        });
    }
    let in_origin = |cause: String| Failure::in_file(origin, cause);
    let write = |bytes: Result<Vec<u8>, String>| {
        let bytes = bytes.map_err(in_origin)?;
        files::write(path, &bytes).map(|()| Report::File { bytes: bytes.len() })
    };
    match target {
        Target::Bank => write(bank.clone().into_bank().and_then(|_| encode(&bank)).map_err(|error| error.to_string())),
        Target::Bgm(_) | Target::Midi if bank.songs.is_empty() => {
            Err(in_origin("a song file cannot hold a sound; export it as .pcm or .wav".into()))
        }
        Target::Bgm(container) if bank.songs[0].module == Module::Vgs => write(vgs::write(&bank.songs[0], container)),
        Target::Bgm(_) => Err(in_origin(format!(
            "song `{}` is for the `wave` module; export it from its project",
            bank.songs[0].name
        ))),
        Target::Midi => write(midi::write(&bank.songs[0], &midi_voices, &track_names)),
        Target::Wav(options) => {
            let plan = audio::Plan::new(&bank, 0, options).map_err(in_origin)?;
            files::write_with(path, |file| plan.write(file))
        }
        Target::Wavs(options, batch) => batch.export(&bank, origin, options, path),
    }
}
