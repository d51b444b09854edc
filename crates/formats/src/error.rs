use std::fmt::Display;
use std::path::Path;

use keyon_project::file::LineProblem;

/// What to tell the user: one line for each problem, with its file, place and cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Failure(pub String);

impl Failure {
    pub fn in_file(path: &Path, cause: impl Display) -> Self {
        Self(format!("{}: {cause}", path.display()))
    }

    pub fn at_lines(path: &Path, problems: &[LineProblem]) -> Self {
        let lines: Vec<_> = problems.iter().map(|problem| format!("{}:{problem}", path.display())).collect();
        Self(lines.join("\n"))
    }
}
