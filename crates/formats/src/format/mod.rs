//! The kinds of file that Keyon reads and writes. Each has a module, and an entry in `table.rs`.

mod adapters;
pub(crate) mod audio;
pub(crate) mod bank;
pub(crate) mod content;
pub mod midi;
mod ogg;
mod pcm;
mod project;
pub(crate) mod reader;
pub mod recording;
mod score;
pub mod sfxr;
pub(crate) mod table;
mod unread;
pub mod vgs;
mod vgs_effect;
pub mod wav;
pub(crate) mod writer;

use keyon_project::Project;

pub use audio::{AudioSpec, BitDepth, StereoFrame};
pub use content::{ContentKind, Recording};
pub use reader::InputFile;
pub use table::{content_kind_of, export_format_of, export_formats, extensions_of};
pub use writer::ExportFormat;

/// A project made from another program's file.
#[derive(Clone, Debug)]
pub struct Imported {
    pub project: Project,
    /// What was dropped or moved on the way, in words for the user.
    pub remarks: Vec<String>,
}

impl From<Project> for Imported {
    fn from(project: Project) -> Self {
        Self { project, remarks: Vec::new() }
    }
}
