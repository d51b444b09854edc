//! SHIM: forms that give errors as text, for the crates that still use them. This whole file then goes.

use std::fmt;

use keyon_bank::{Macro, MacroTarget, Module};

use crate::cell::CellError;
// SHIM: use `ConsoleLimits`
pub use crate::compile::ConsoleLimits as Room;
use crate::compile::{self, CellAddress, Compiled, ErrorLocation, error};
use crate::effect::EffectKind;
use crate::file::{LineProblem, ProjectText, WriteError};
// SHIM: use `macro_text::format_macro`
pub use crate::macro_text::format_macro as format;
use crate::problem::{Place, Problem};
use crate::project::Project;

// SHIM: use `compile::error::CompileError`
#[derive(Clone, Debug, PartialEq)]
pub struct CompileError {
    pub song: usize,
    pub spot: Option<CellAddress>,
    pub place: Option<Place>,
    pub cause: String,
}

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(cell) = self.spot {
            write!(f, "position {}, row {}: ", cell.position, cell.row)?;
        }
        f.write_str(&self.cause)
    }
}

impl CompileError {
    pub fn problem(&self, project: &Project) -> Problem {
        let location = match (self.spot, &self.place) {
            (Some(cell), _) => ErrorLocation::Cell(cell),
            (None, Some(place)) => ErrorLocation::Key(place.clone()),
            (None, None) => ErrorLocation::WholeSong,
        };
        location.place(project, self.song).problem(self.cause.clone())
    }
}

fn as_text(errors: Vec<error::CompileError>) -> Vec<CompileError> {
    let as_text = |error: error::CompileError| CompileError {
        song: error.song,
        spot: error.cell(),
        place: if let ErrorLocation::Key(place) = error.location { Some(place) } else { None },
        cause: error.cause.to_string(),
    };
    errors.into_iter().map(as_text).collect()
}

// SHIM: use `compile::compile_songs`
pub fn compile(project: &Project, songs: impl IntoIterator<Item = usize>) -> Result<Compiled, Vec<CompileError>> {
    compile::compile_songs(project, songs).map_err(as_text)
}

// SHIM: use `compile::compile_project`
pub fn compile_all(project: &Project) -> Result<Compiled, Vec<CompileError>> {
    compile::compile_project(project).map_err(as_text)
}

// SHIM: use `compile::compile_console_song`
pub fn compile_for_console(project: &Project, song: usize, limits: Room) -> Result<Compiled, Vec<CompileError>> {
    compile::compile_console_song(project, song, limits).map_err(as_text)
}

// SHIM: use `macro_text::parse_macro`
pub fn parse(text: &str, target: MacroTarget) -> Result<Option<Macro>, String> {
    crate::macro_text::parse_macro(text, target).map_err(|error| error.to_string())
}

impl Project {
    // SHIM: use `Project::validate`
    pub fn problems(&self) -> Vec<Problem> {
        let problems = self.validate().err().unwrap_or_default();
        problems.iter().map(|problem| problem.place.problem(problem.cause.to_string())).collect()
    }
}

impl ProjectText {
    // SHIM: use `ProjectText::read`
    pub fn parse(text: &str) -> Result<Self, Vec<LineProblem>> {
        Self::read(text).map_err(|problems| {
            problems
                .iter()
                .map(|problem| LineProblem { line: problem.line, cause: problem.cause.to_string() })
                .collect()
        })
    }
}

impl EffectKind {
    // SHIM: use `EffectKind::try_from`
    pub fn from_letter(letter: char) -> Result<Self, String> {
        Self::try_from(letter).map_err(|error| error.to_string())
    }

    // SHIM: use `EffectKind::check_module`
    pub fn check(self, module: Module) -> Result<Self, String> {
        self.check_module(module).map(|()| self).map_err(|error| error.to_string())
    }
}

// SHIM: use `CellError` as the cause of a typed error
impl From<CellError> for String {
    fn from(error: CellError) -> Self {
        error.to_string()
    }
}

// SHIM: use `WriteError` as the cause of a typed error
impl From<WriteError> for String {
    fn from(error: WriteError) -> Self {
        error.to_string()
    }
}
