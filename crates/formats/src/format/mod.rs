//! Other programs' formats.

pub mod midi;
pub mod ogg;
pub mod recording;
mod riff;
pub mod sfxr;
pub mod vgs;
pub mod wav;

use keyon_project::Project;

/// A project made from another program's file.
#[derive(Clone, Debug)]
pub struct Imported {
    pub project: Project,
    /// What was dropped or moved on the way.
    pub remarks: Vec<String>,
}
