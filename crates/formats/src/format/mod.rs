//! The kinds of file that Keyon reads and writes. Each has a module, and an entry in `table.rs`.

mod adapters;
pub(crate) mod audio;
pub(crate) mod bank;
pub(crate) mod content;
mod famitracker;
mod flac;
mod fm;
pub mod midi;
mod module;
mod ogg;
pub mod pattern_text;
mod pcm;
mod project;
pub(crate) mod reader;
pub mod recording;
mod remark;
mod score;
pub mod sfxr;
pub(crate) mod table;
mod tracker;
mod unread;
pub mod vgs;
mod vgs_effect;
pub mod wav;
pub(crate) mod writer;

use keyon_project::Project;

pub use audio::{AudioSpec, BitDepth, StereoFrame};
pub use content::{ContentKind, Recording};
pub use reader::InputFile;
pub use remark::{Remark, RemarkPlace};
pub use table::{content_kind_of, export_format_of, export_formats, extensions_of};
pub use writer::ExportFormat;

/// A project made from another program's file.
#[derive(Clone, Debug)]
pub struct Imported {
    pub project: Project,
    /// What was dropped or moved on the way.
    pub remarks: Vec<Remark>,
}

impl From<Project> for Imported {
    fn from(project: Project) -> Self {
        Self { project, remarks: Vec::new() }
    }
}
