//! SHIM: the blocking entry points that work on the disk. Use `ExportRequest`, `BuildRequest` and a `Sink`.

use std::fmt::Display;
use std::io::{self, Seek, SeekFrom, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use atomic_write_file::AtomicWriteFile;
use keyon_bank::{BankData, Sample};
use keyon_project::Project;
use keyon_project::compile::Compiled;
use keyon_project::file::LineProblem;

use crate::error::Error;
pub use crate::export::ExportLength as Shape;
use crate::export::build::BuildRequest;
use crate::export::{Batch, ExportOptions, ExportRequest, Report, SpatialPlacement, preview_seam};
pub use crate::format::BitDepth as Depth;
use crate::format::vgs::Container;
use crate::format::{AudioSpec, ExportFormat, export_format_of, recording};
use crate::import::SourceFile;
use crate::job::Job;
use crate::sink::{Sink, SinkFile};

pub const RECORDING_EXTENSIONS: [&str; 5] = ["wav", "flac", "ogg", "oga", "pcm"];

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Failure(pub String);

impl Failure {
    pub fn in_file(path: &Path, cause: impl Display) -> Self {
        Self(format!("{}: {cause}", path.display()))
    }

    pub fn at_lines(path: &Path, problems: &[LineProblem<String>]) -> Self {
        Error::at_lines(path, problems.to_vec()).into()
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(error.to_string())
    }
}

pub mod files {
    use std::io::Read;
    use std::path::Path;

    use keyon_bank::limits::FILE_BYTES;

    use super::{Failure, ShimDisk};
    pub use crate::file_name::{extension, stem};
    use crate::format::reader::InputFile;
    use crate::sink::{self, Sink};

    pub fn read(path: &Path) -> Result<Vec<u8>, Failure> {
        let mut bytes = Vec::new();
        std::fs::File::open(path)
            .and_then(|file| file.take(FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| Failure::in_file(path, format!("cannot be read: {error}")))?;
        InputFile::new(path, &bytes)?;
        Ok(bytes)
    }

    pub fn text(path: &Path, bytes: &[u8]) -> Result<String, Failure> {
        Ok(InputFile { path, bytes }.text()?.into_owned())
    }

    pub fn read_toml<T: serde::de::DeserializeOwned>(path: &Path) -> Result<T, Failure> {
        parse_toml(path, &text(path, &read(path)?)?)
    }

    pub fn parse_toml<T: serde::de::DeserializeOwned>(path: &Path, text: &str) -> Result<T, Failure> {
        toml_edit::de::from_str(text).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            let line = text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
            Failure(format!("{}:{line}: {}", path.display(), error.message().trim()))
        })
    }

    pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
        Ok(sink::write_file(&ShimDisk, path, bytes)?)
    }

    pub fn are_the_same(first: &Path, second: &Path) -> bool {
        ShimDisk.is_same_file(first, second)
    }

    pub fn create_folder_of(path: &Path) -> Result<(), Failure> {
        Ok(sink::create_folder_of(&ShimDisk, path)?)
    }
}

struct ShimDisk;

struct ShimFile(AtomicWriteFile);

impl Sink for ShimDisk {
    fn create(&self, path: &Path) -> io::Result<Box<dyn SinkFile>> {
        if path.metadata().is_ok_and(|file| file.permissions().readonly()) {
            return Err(io::Error::other("it is read-only"));
        }
        Ok(Box::new(ShimFile(AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?)))
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        std::fs::create_dir_all(path)
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        files::read(path).map_err(io::Error::other)
    }

    fn exists(&self, path: &Path) -> bool {
        path.exists()
    }

    fn is_same_file(&self, first: &Path, second: &Path) -> bool {
        first.canonicalize().is_ok_and(|first| second.canonicalize().is_ok_and(|second| first == second))
    }
}

impl SinkFile for ShimFile {
    fn commit(self: Box<Self>) -> io::Result<()> {
        self.0.commit()
    }
}

impl Write for ShimFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl Seek for ShimFile {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.0.seek(position)
    }
}

impl SourceFile {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        Ok(Self::from_bytes(path, files::read(path)?)?)
    }
}

pub fn read_recording(path: &Path) -> Result<Sample, Failure> {
    Ok(recording::from_bytes(path, files::read(path)?)?)
}

#[derive(Debug, Default)]
pub struct Progress {
    share_bits: AtomicU32,
    is_cancelled: AtomicBool,
}

impl Progress {
    pub fn share(&self) -> f32 {
        f32::from_bits(self.share_bits.load(Relaxed))
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }

    fn run<T, E: Display>(&self, mut job: impl Job<Output = Result<T, E>>) -> Result<T, Failure> {
        while !self.is_cancelled() {
            if let ControlFlow::Break(outcome) = job.step() {
                return outcome.map_err(|error| Failure(error.to_string()));
            }
            self.share_bits.store(job.progress().to_bits(), Relaxed);
        }
        Err(Failure("the export was cancelled".into()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Wav,
    Eff,
    Ogg,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WavFormat {
    pub rate_hz: u32,
    pub depth: Depth,
    pub is_mono: bool,
    pub encoding: Encoding,
}

impl Default for WavFormat {
    fn default() -> Self {
        Self { rate_hz: 48_000, depth: Depth::Pcm16, is_mono: false, encoding: Encoding::Wav }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AudioOptions {
    pub format: WavFormat,
    pub shape: Shape,
    pub lufs: Option<f64>,
    pub stems: bool,
    pub placement: Option<SpatialPlacement>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Bank,
    Audio(AudioOptions),
    Batch(AudioOptions, Batch),
    Bgm(Container),
    Midi,
}

impl Target {
    fn split(self) -> (ExportFormat, ExportOptions) {
        let plain = ExportOptions::default();
        let (name, options) = match self {
            Self::Bank => ("a.kob", plain),
            Self::Midi => ("a.mid", plain),
            Self::Bgm(container) => ("a.bgm", ExportOptions { container, ..plain }),
            Self::Audio(options) => return Self::Batch(options, Batch::default()).split(),
            Self::Batch(AudioOptions { format, shape, lufs, stems, placement }, batch) => {
                let spec = AudioSpec { rate_hz: format.rate_hz, depth: format.depth, is_mono: format.is_mono };
                let name = match format.encoding {
                    Encoding::Wav => "a.wav",
                    Encoding::Eff => "a.pcm",
                    Encoding::Ogg => "a.ogg",
                };
                (name, ExportOptions { spec, length: shape, lufs, stems, placement, batch, ..plain })
            }
        };
        (export_format_of(name.as_ref()).expect("it is in the table"), options)
    }
}

pub fn export(
    compiled: Compiled,
    origin: &Path,
    target: Target,
    path: &Path,
    progress: &Progress,
) -> Result<Report, Failure> {
    let (format, options) = target.split();
    let request =
        ExportRequest { compiled, recording: None, origin: origin.into(), format, options, path: path.into() };
    progress.run(request.start(ShimDisk))
}

pub struct SeamSubject<'a> {
    pub bank: &'a BankData,
    pub variant: u32,
    pub names: &'a [String],
    pub origin: &'a Path,
}

impl SeamSubject<'_> {
    pub fn seam(&self, options: AudioOptions, progress: &Progress) -> Result<Vec<[f32; 2]>, String> {
        let (format, options) = Target::Audio(options).split();
        let preview = progress.run(preview_seam(self.bank.clone(), format, options));
        preview.map(|preview| preview.frames).map_err(|failure| failure.0)
    }
}

#[derive(Default)]
pub struct Builder {
    _private: (),
}

impl Builder {
    pub fn build(
        &mut self,
        project: &Project,
        whole: &BankData,
        origin: &Path,
        folder: &Path,
        progress: &Progress,
    ) -> Result<Vec<String>, Failure> {
        let request = BuildRequest {
            project: project.clone(),
            bank: whole.clone(),
            origin: origin.into(),
            folder: folder.into(),
        };
        progress.run(request.start(ShimDisk))
    }
}
