//! Why a file cannot be read or written. The text of each error is what the user is told.

use std::io;
use std::path::{Path, PathBuf};

use keyon_project::compile::CompileError;
use keyon_project::file::LineProblem;

use crate::excerpt::MarkedProblem;

/// The error of one format's own module. It is boxed so that a new format adds nothing to this file.
pub(crate) type FormatError = Box<dyn std::error::Error + Send + Sync>;

/// A problem and the file that it lies in.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{path}: {source}")]
    Read { path: PathBuf, source: InputError },
    /// The problems of a text file, each shown with its line.
    #[error("{}", list_problems(path, problems))]
    AtLines { path: PathBuf, problems: Vec<MarkedProblem<FormatError>> },
    #[error("{path}: {source}")]
    Choice { path: PathBuf, source: ChoiceError },
    /// A song does not compile, and there is no text in which to point at a line.
    #[error("{path}: {source}")]
    Compile { path: PathBuf, source: Box<CompileError> },
    #[error("{path}: {source}")]
    Unplayable { path: PathBuf, source: keyon_engine::Error },
    #[error("{path}: {source}")]
    Export { path: PathBuf, source: ExportError },
    #[error("{path}: cannot be written: {source}")]
    Write { path: PathBuf, source: io::Error },
    #[error("{path}: cannot be made a folder: {source}")]
    CreateFolder { path: PathBuf, source: io::Error },
}

impl Error {
    pub(crate) fn read(path: &Path, source: InputError) -> Self {
        Self::Read { path: path.to_owned(), source }
    }

    /// The file at `path` breaks the rules of its format.
    pub(crate) fn invalid(path: &Path, source: impl Into<FormatError>) -> Self {
        Self::read(path, InputError::Invalid(source.into()))
    }

    /// The problems of `text`, which are in the order of their lines.
    pub(crate) fn at_lines(path: &Path, text: &str, problems: Vec<LineProblem<impl Into<FormatError>>>) -> Self {
        let mut lines = (1..).zip(text.lines()).peekable();
        let mut marked = Vec::new();
        for LineProblem { line, columns, cause } in problems {
            while lines.next_if(|&(number, _)| number < line).is_some() {}
            let line_text = lines.peek().map_or("", |&(_, text)| text);
            marked.push(MarkedProblem::new(LineProblem { line, columns, cause: cause.into() }, line_text));
        }
        Self::AtLines { path: path.to_owned(), problems: marked }
    }

    pub(crate) fn compile(path: &Path, source: &CompileError) -> Self {
        Self::Compile { path: path.to_owned(), source: Box::new(source.clone()) }
    }

    pub(crate) fn export(path: &Path, source: ExportError) -> Self {
        Self::Export { path: path.to_owned(), source }
    }

    pub(crate) fn write(path: &Path, source: io::Error) -> Self {
        Self::Write { path: path.to_owned(), source }
    }
}

fn list_problems(path: &Path, problems: &[MarkedProblem<FormatError>]) -> String {
    let lines: Vec<_> = problems.iter().map(|problem| format!("{}:{problem}", path.display())).collect();
    lines.join("\n")
}

/// Why a file's bytes give nothing to play or to edit.
#[derive(Debug, thiserror::Error)]
pub enum InputError {
    #[error("the file is larger than the limit of 64 MiB")]
    TooLarge,
    #[error("this is not UTF-8 text; save the file as UTF-8")]
    NotUtf8,
    #[error("this is not a kind of file that Keyon reads. It reads: {known}")]
    UnknownKind { known: String },
    #[error("this is {kind}, which Keyon does not read. It reads: {known}")]
    UnreadKind { kind: &'static str, known: String },
    /// The file has a format's extension, but not its signature.
    #[error("it is not {expected}")]
    Misnamed { expected: &'static str },
    #[error(transparent)]
    Invalid(FormatError),
    #[error("a bank has no grid to edit; open its project, or use `keyon play`")]
    BankIsNotEditable,
}

/// The two kinds of thing that can be played by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum PlayableKind {
    Song,
    Sound,
}

/// Why a file does not have the song or the sound that is asked for.
#[derive(Debug, thiserror::Error)]
pub enum ChoiceError {
    #[error("it has no songs or sounds, and so no notes")]
    Empty,
    #[error("it has no sounds")]
    NoSounds,
    #[error("`{name}` is a {actual}; use --{actual}")]
    OtherKind { name: String, actual: PlayableKind },
    #[error("there is no {kind} `{name}`; it has no {kind}s")]
    NoneOfKind { kind: PlayableKind, name: String },
    #[error("there is no {kind} `{name}`; it has {}", known.join(", "))]
    UnknownName { kind: PlayableKind, name: String, known: Vec<String> },
}

/// Why something cannot be exported as it is asked for.
#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("it has no notes")]
    NoNotes,
    #[error("song `{song}` has no notes")]
    SongHasNoNotes { song: String },
    #[error("a song file cannot hold a sound; export it as .pcm or .wav")]
    SoundInSongFile,
    #[error("song `{song}` is for the `wave` module; export it from its project")]
    NotForConsole { song: String },
    #[error("song `{song}` has no {kind} `{name}`; it has {}", if known.is_empty() { "none".to_owned() } else { known.join(", ") })]
    UnknownPart { song: String, kind: &'static str, name: String, known: Vec<String> },
    #[error("only a song has sections and layers")]
    PartsOfSound,
    #[error("two parts of the build would get this file; rename a song, a section or a layer")]
    SharedBuildFile,
    #[error("Godot loops a whole file by its import settings; leave out the choice of the loop alone or split")]
    LoopPartForGodot,
    #[error("only a song has stems")]
    StemsOfSound,
    #[error("{kind} `{name}` has no loop")]
    NoLoop { kind: PlayableKind, name: String },
    #[error("it has no loop")]
    NoSeam,
    #[error("{kind} `{name}` is longer than the limit of 2 hours for an export")]
    TooLong { kind: PlayableKind, name: String },
    #[error("the audio would be larger than the limit of 4 GiB")]
    TooLarge,
    #[error("sound `{sound}` is silent")]
    Silent { sound: String },
    #[error("sound `{sound}` has no variation, so its variants would all be the same")]
    NoVariation { sound: String },
    #[error("two sounds would get this file; rename one of them")]
    SharedFile,
    #[error("`{first}` and `{second}` would both be the constant {constant}; rename one")]
    SharedConstant { first: String, second: String, constant: String },
    #[error("an export cannot replace its own input")]
    ReplacesInput,
    #[error("this file was not written by Keyon, and a build would replace it; move it, or choose another folder")]
    ReplacesForeignFile,
    /// The format has no way to hold it.
    #[error(transparent)]
    Format(FormatError),
    #[error(transparent)]
    Engine(#[from] keyon_engine::Error),
    /// Rendering failed while no file was being written.
    #[error(transparent)]
    Render(io::Error),
}
