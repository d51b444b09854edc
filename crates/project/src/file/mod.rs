//! The `.keyon` text format, described in `docs/project-format.md`.

mod layout;
mod locate;
mod merge;
mod pattern_text;
mod read;
mod schema;
mod sounds;
mod values;
mod write;

use std::fmt;

use toml_edit::Document;
use toml_parser::lexer::TokenKind;

use super::{Problem, Project};

pub const EXTENSION: &str = "keyon";
const FORMAT_VERSION: usize = 1;
/// Each takes hundreds of bytes once it is parsed. A pattern or a sample is one.
pub const MOST_TOKENS: usize = 1_000_000;
/// More would only bury the first ones.
pub const MOST_PROBLEMS: usize = 100;

/// A problem with its line, from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineProblem {
    pub line: usize,
    pub cause: String,
}

impl fmt::Display for LineProblem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.line, self.cause)
    }
}

/// A project with the text that it came from, whose comments and order outlive saving.
#[derive(Clone, Debug)]
pub struct ProjectText {
    pub project: Project,
    document: Document<String>,
}

impl ProjectText {
    pub fn parse(text: &str) -> Result<Self, Vec<LineProblem>> {
        let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
        let at = |span: Option<std::ops::Range<usize>>, cause: &str| {
            let line = locate::line_of(&text, span.map_or(0, |span| span.start));
            vec![LineProblem { line, cause: cause.trim().to_owned() }]
        };
        let mut tokens = toml_parser::Source::new(&text).lex().filter(|token| token.kind() != TokenKind::Whitespace);
        if let Some(token) = tokens.nth(MOST_TOKENS) {
            let cause = format!("the project passes the limit of {MOST_TOKENS} keys, values and signs here");
            return Err(at(Some(token.span().start()..token.span().end()), &cause));
        }
        let parse = || Document::parse(text.clone()).map_err(|error| at(error.span(), error.message()));
        let document = parse()?;
        check_version(&document).map_err(|cause| at(document.get("format").and_then(|item| item.span()), &cause))?;
        let file = toml_edit::de::from_document(document).map_err(|error| at(error.span(), error.message()))?;
        // Anew, as a copy would have doubled the memory that the worst file takes.
        let mut parsed = Self { project: Project::default(), document: parse()? };
        parsed.project = read::project(file).map_err(|problems| parsed.locate(&problems))?;
        Ok(parsed)
    }

    /// In the order of the file.
    pub fn locate(&self, problems: &[Problem]) -> Vec<LineProblem> {
        let line = |problem: &Problem| locate::line(&self.document, &problem.place);
        let mut located: Vec<_> = problems
            .iter()
            .take(MOST_PROBLEMS)
            .map(|problem| LineProblem { line: line(problem), cause: problem.cause.clone() })
            .collect();
        located.sort_by_key(|problem| problem.line);
        located.dedup();
        located
    }

    pub fn text(&self) -> &str {
        self.document.raw()
    }

    /// `project` as text that differs from `earlier`'s only where the projects differ.
    ///
    /// The result has been read back, so what cannot be opened again is never saved.
    pub fn write(project: &Project, earlier: Option<&Self>) -> Result<Self, String> {
        let fresh = layout::document(write::project(project))?;
        let Some(earlier) = earlier else { return Self::read_back(fresh.to_string(), project) };
        let old = layout::document(write::project(&earlier.project))?;
        let merged = merge::merge_documents(earlier.document.clone().into_mut(), &old, &fresh);
        // A key that was typed though it said nothing, like `styles.a = {}`, may no longer fit. The music matters more.
        Self::read_back(merged.to_string(), project).or_else(|_| Self::read_back(fresh.to_string(), project))
    }

    fn read_back(text: String, project: &Project) -> Result<Self, String> {
        if text.len() > keyon_bank::limits::FILE_BYTES {
            return Err("the project would be larger than the limit of 64 MiB; remove a sample".into());
        }
        match Self::parse(&text) {
            Ok(written) if written.project == *project => Ok(written),
            Ok(_) => Err("the text would not open as the same project".into()),
            Err(problems) => Err(problems.into_iter().map(|problem| problem.cause).collect::<Vec<_>>().join("; ")),
        }
    }
}

/// Comes before the keys are checked, since a newer format has keys that this one does not know.
fn check_version(document: &Document<String>) -> Result<(), String> {
    let format = document.get("format").ok_or("this is not a Keyon project: it does not start with `format = 1`")?;
    match format.as_integer().map(|version| version as f64).or(format.as_float()) {
        Some(version) if version == FORMAT_VERSION as f64 => Ok(()),
        Some(version) if version > FORMAT_VERSION as f64 => {
            Err(format!("format {version} needs a newer Keyon; this one reads format {FORMAT_VERSION}"))
        }
        _ => Err(format!("format must be the number {FORMAT_VERSION}")),
    }
}
