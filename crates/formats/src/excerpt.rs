//! Shows the line of a text that has a problem, with a mark at the place.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use keyon_project::file::LineProblem;

/// A problem together with the line that it is on.
#[derive(Debug)]
pub struct MarkedProblem<Cause> {
    pub problem: LineProblem<Cause>,
    line_text: String,
}

impl<Cause: fmt::Display> MarkedProblem<Cause> {
    pub(crate) fn new(problem: LineProblem<Cause>, line_text: &str) -> Self {
        Self { problem, line_text: line_text.to_owned() }
    }

    /// The bytes to mark: the problem's own, or else what its message quotes, or else the whole line.
    fn marked_bytes(&self) -> Range<usize> {
        let text = &self.line_text;
        if let Some(columns) = &self.problem.columns {
            return text.floor_char_boundary(columns.start)..text.ceil_char_boundary(columns.end);
        }
        let message = self.problem.cause.to_string();
        let quoted = message.split('`').nth(1).and_then(|quoted| text.match_indices(quoted).next());
        match quoted {
            Some((start, quoted)) => start..start + quoted.len(),
            None => text.len() - text.trim_start().len()..text.len(),
        }
    }
}

impl<Cause: fmt::Display> fmt::Display for MarkedProblem<Cause> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.problem)?;
        if self.line_text.trim().is_empty() {
            return Ok(());
        }
        let mark = AnnotationKind::Primary.span(self.marked_bytes());
        let snippet = Snippet::source(&self.line_text).line_start(self.problem.line).annotation(mark);
        write!(f, "\n{}", Renderer::plain().render(&[Group::with_level(Level::ERROR).element(snippet)]))
    }
}
