//! Writes banks, song files and audio. The editor and the command line both come here.
//!
//! An [`ExportRequest`] or a [`build::BuildRequest`] says what to write, and starts a job that writes it to a sink.

mod audio_file;
mod batch;
mod binaural;
pub mod build;
mod conversion;
mod direction;
mod levels;
mod mixdown;
mod options;
mod plan;
mod preview;
mod report;
mod request;
mod seam;
mod stream;
mod subject;

#[cfg(test)]
mod tests;

pub use binaural::SpatialPlacement;
pub use direction::{Direction, LayerLevel, SectionChange};
pub use levels::AudioLevels;
pub use options::{Batch, ExportLength, ExportOptions, LUFS_TARGETS};
pub use preview::{SeamPreview, preview_seam};
pub use report::{AudioFile, Report};
pub use request::ExportRequest;
pub use stream::{Stream, first_records, has_notes, play_first};

pub use crate::format::audio::LONGEST_SECONDS;
