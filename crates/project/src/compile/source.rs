//! The song that is being compiled, as each step of the compiler sees it.

use std::sync::Arc;

use super::error::{CompileError, CompileErrorKind, ErrorLocation};
use crate::grid::CellAddress;
use crate::name::Name;
use crate::project::Project;
use crate::song::Song;

/// A song in its project.
#[derive(Clone, Copy)]
pub struct SourceSong<'a> {
    pub project: &'a Project,
    pub name: &'a Name,
    pub song: &'a Arc<Song>,
    pub index: usize,
}

impl<'a> SourceSong<'a> {
    /// The song of this index, if the project has one.
    pub fn new(project: &'a Project, index: usize) -> Option<Self> {
        let (name, song) = project.songs.get_index(index)?;
        Some(Self { project, name, song, index })
    }

    pub fn error(self, location: ErrorLocation, cause: CompileErrorKind) -> CompileError {
        CompileError { song: self.index, location, cause }
    }

    pub fn cell_error(self, address: CellAddress, cause: CompileErrorKind) -> CompileError {
        self.error(ErrorLocation::Cell(address), cause)
    }

    pub fn too_many_records(self) -> CompileError {
        self.error(ErrorLocation::WholeSong, CompileErrorKind::TooManyRecords)
    }
}
