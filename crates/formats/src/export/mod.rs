//! Writes banks, song files and audio. The editor and the command line both come here.

mod audio;
mod batch;
mod binaural;
pub mod build;
mod conversion;
mod levels;
mod plan;
mod progress;
mod seam;
mod stream;

use std::borrow::Cow;
use std::fmt;
use std::path::Path;

use keyon_bank::{BankData, Module, Song, encode};
use keyon_engine::authoring::IntoBank;

use crate::error::Failure;
use crate::files;
use crate::format::{midi, vgs};
pub use audio::{AudioFile, AudioOptions, LONGEST_SECONDS, LUFS_TARGETS, Shape, Subject};
pub use batch::Batch;
pub use binaural::Placement;
pub use conversion::convert;
use keyon_project::compile::Compiled;
pub use progress::Progress;
pub use stream::Stream;
pub use stream::play_first;

/// -90 dBFS.
const INAUDIBLE: f32 = 3.162e-5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Bank,
    /// The bank's first song, or else its first sound.
    Audio(AudioOptions),
    Batch(AudioOptions, Batch),
    Bgm(vgs::Container),
    Midi,
}

/// What was written.
#[derive(Clone, Debug, PartialEq)]
pub enum Report {
    File { bytes: usize },
    Audio(Vec<AudioFile>),
}

/// In one line.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |file: &AudioFile| file.path.file_name().unwrap_or_default().display().to_string();
        match self {
            Self::File { bytes } => write!(f, "{bytes} bytes"),
            Self::Audio(files) => match &files[..] {
                [first, .., last] => {
                    write!(f, "{} files, {} to {}", files.len(), name(first), name(last))?;
                    let clipped = files.iter().filter(|file| file.is_clipped).count();
                    if clipped > 0 { write!(f, "; warning: {clipped} of them clip") } else { Ok(()) }
                }
                few => few.iter().try_for_each(|file| file.fmt(f)),
            },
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
pub fn export(
    compiled: Compiled,
    origin: &Path,
    target: Target,
    path: &Path,
    progress: &Progress,
) -> Result<Report, Failure> {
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
        Target::Bank => {
            write(bank.clone().into_bank().and_then(|_| Ok(encode(&bank)?)).map_err(|error| error.to_string()))
        }
        Target::Bgm(_) | Target::Midi if bank.songs.is_empty() => {
            Err(in_origin("a song file cannot hold a sound; export it as .pcm or .wav".into()))
        }
        Target::Bgm(container) if bank.songs[0].module == Module::Vgs => write(vgs::write(&bank.songs[0], container)),
        Target::Bgm(_) => Err(in_origin(format!(
            "song `{}` is for the `wave` module; export it from its project",
            bank.songs[0].name
        ))),
        Target::Midi => write(midi::write(&bank.songs[0], &midi_voices, &track_names)),
        Target::Audio(options) => Subject { bank: &bank, variant: 0, names: &track_names, origin }
            .write(options, path, progress)
            .map(Report::Audio),
        Target::Batch(options, batch) => batch.export(&bank, origin, options, path, progress),
    }
}
