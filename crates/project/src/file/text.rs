//! A project together with its text: the way in and out of the format.

use std::fmt::Display;
use std::ops::Range;

use keyon_bank::limits;
use toml_edit::{Document, Item, TomlError};
use toml_parser::lexer::TokenKind;

use super::error::{LineProblem, ReadError, WriteError};
use super::format::{FORMAT_VERSION, MOST_TOKENS};
use super::schema::ProjectFile;
use super::{layout, locate, merge, slips};
use crate::problem::{MOST_PROBLEMS, Problem};
use crate::project::Project;

const BYTE_ORDER_MARK: char = '\u{FEFF}';

/// A project with the text that it came from, whose comments and spelling outlive saving.
#[derive(Clone, Debug)]
pub struct ProjectText {
    pub project: Project,
    document: Document<String>,
}

impl ProjectText {
    /// Reads a valid project, or gives the text's problems in the order of their lines.
    pub fn read(text: &str) -> Result<Self, Vec<LineProblem<ReadError>>> {
        let text = text.trim_start_matches(BYTE_ORDER_MARK).replace("\r\n", "\n");
        let file = read_keys(&text).map_err(|problem| vec![problem])?;

        // Reading the keys uses up its document, and a copy would have doubled the memory that the worst file takes.
        let document = parse_toml(&text).map_err(|problem| vec![problem])?;
        match file.into_project() {
            Ok(project) => Ok(Self { project, document }),
            Err(problems) => Err(locate_all(&document, &problems)),
        }
    }

    /// Writes `project` as a text that differs from that of `earlier` only where the projects differ.
    ///
    /// The result has been read back, so what cannot be opened again is never saved.
    pub fn write(project: &Project, earlier: Option<&Self>) -> Result<Self, WriteError> {
        let new = layout::document(&ProjectFile::of(project))?;

        if let Some(earlier) = earlier {
            let old = layout::document(&ProjectFile::of(&earlier.project))?;
            let merged = merge::merge_documents(earlier.document.clone().into_mut(), &old, &new);
            // A key that was typed though it said nothing, like `styles.a = {}`, may no longer fit.
            // The music then matters more than the comments.
            if let Ok(written) = Self::read_back(&merged.to_string(), project) {
                return Ok(written);
            }
        }
        Self::read_back(&new.to_string(), project)
    }

    pub fn text(&self) -> &str {
        self.document.raw()
    }

    /// Finds the line of each problem of the project, and sorts them by it.
    pub fn locate<Cause: Clone + Display>(&self, problems: &[Problem<Cause>]) -> Vec<LineProblem<Cause>> {
        locate_all(&self.document, problems)
    }

    fn read_back(text: &str, project: &Project) -> Result<Self, WriteError> {
        if text.len() > limits::FILE_BYTES {
            return Err(WriteError::TooLarge);
        }
        let written = Self::read(text).map_err(WriteError::Unreadable)?;
        if written.project != *project {
            return Err(WriteError::ReadsBackDifferently);
        }
        Ok(written)
    }
}

fn locate_all<Cause: Clone + Display>(
    document: &Document<String>,
    problems: &[Problem<Cause>],
) -> Vec<LineProblem<Cause>> {
    let mut located = Vec::new();
    for Problem { place, cause } in problems.iter().take(MOST_PROBLEMS) {
        located.push(LineProblem {
            line: locate::line_of_place(document, place),
            columns: locate::columns_of_place(document, place),
            cause: cause.clone(),
        });
    }
    located.sort_by_key(|problem| problem.line);
    // Two checks may put one mistake in the same words.
    located.dedup_by_key(|problem| problem.to_string());
    located
}

fn read_keys(text: &str) -> Result<ProjectFile, LineProblem<ReadError>> {
    check_token_count(text)?;
    let document = parse_toml(text)?;

    // The version comes first, as a newer format has keys that this one does not know.
    let format = document.get("format");
    check_version(format).map_err(|cause| problem_at(text, format.and_then(Item::span), cause))?;

    toml_edit::de::from_document(document).map_err(|error| toml_problem(text, error.into()))
}

fn check_token_count(text: &str) -> Result<(), LineProblem<ReadError>> {
    let mut tokens = toml_parser::Source::new(text).lex().filter(|token| token.kind() != TokenKind::Whitespace);
    match tokens.nth(MOST_TOKENS) {
        Some(token) => {
            let line = locate::line_of_offset(text, token.span().start());
            Err(LineProblem { line, columns: None, cause: ReadError::TooManyTokens })
        }
        None => Ok(()),
    }
}

fn check_version(format: Option<&Item>) -> Result<(), ReadError> {
    let format = format.ok_or(ReadError::NoFormat)?;
    let whole = format.as_integer().map(|version| version as f64);
    match whole.or(format.as_float()) {
        Some(version) if version == FORMAT_VERSION as f64 => Ok(()),
        Some(version) if version > FORMAT_VERSION as f64 => Err(ReadError::NewerFormat(version)),
        _ => Err(ReadError::BadFormat),
    }
}

fn parse_toml(text: &str) -> Result<Document<String>, LineProblem<ReadError>> {
    Document::parse(text.to_owned()).map_err(|error| {
        match error.span().and_then(|span| slips::slip_at(text, span.start)) {
            Some(slip) => problem_at(text, Some(slip.span), slip.cause),
            None => toml_problem(text, error),
        }
    })
}

fn toml_problem(text: &str, error: TomlError) -> LineProblem<ReadError> {
    problem_at(text, error.span(), ReadError::Toml(Box::new(error)))
}

/// A problem on the line where `span` starts, or on the first.
fn problem_at(text: &str, span: Option<Range<usize>>, cause: ReadError) -> LineProblem<ReadError> {
    let line = locate::line_of_offset(text, span.as_ref().map_or(0, |span| span.start));
    LineProblem { line, columns: span.map(|span| locate::columns_of_span(text, span)), cause }
}
