use std::sync::LazyLock;

use super::Project;
use super::file::ProjectText;

/// Its instruments are named `category-name`.
pub static PRESETS: LazyLock<Project> = LazyLock::new(|| built_in(include_str!("../../../presets/library.keyon")));

pub fn built_in(text: &str) -> Project {
    ProjectText::parse(text).expect("a test opens every built-in project").project
}
