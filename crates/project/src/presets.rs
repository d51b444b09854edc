//! The projects that are built into the program.

use std::sync::LazyLock;

use crate::file::ProjectText;
use crate::project::Project;

/// The library of instruments. Each is named `category-name`.
pub static PRESETS: LazyLock<Project> = LazyLock::new(|| built_in(include_str!("../../../presets/library.keyon")));

/// Reads the text of a project that is part of the program, and so is known to be valid.
pub fn built_in(text: &str) -> Project {
    ProjectText::read(text).expect("a test opens every built-in project").project
}
