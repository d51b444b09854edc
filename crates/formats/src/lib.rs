//! Reads other programs' files into projects, and writes banks, song files and audio.
//!
//! - [`mod@format`] has a module for each kind of file, and the one table of them all.
//! - [`import`] recognises a file by that table, and gives what there is to edit or to play.
//! - [`export`] makes the [`Job`]s that write files.
//!
//! Nothing here touches a disk, a thread or a clock: files come in as bytes and go out through a [`Sink`].

#![forbid(unsafe_code)]

mod error;
mod excerpt;
pub mod export;
pub mod file_name;
pub mod format;
pub mod import;
mod job;
mod sink;

pub use error::{ChoiceError, Error, ExportError, InputError, PlayableKind};
pub use job::{AsyncJob, Job, JobContext};
pub use sink::{MemorySink, Sink, SinkFile};
