//! Finds the line, from 1, and the columns of a place in a project's text.

use std::ops::Range;

use toml_edit::{Document, Item};

use super::pattern_text;
use crate::problem::{Place, PlaceStep};

pub fn line_of_offset(text: &str, offset: usize) -> usize {
    let line_breaks = text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
    line_breaks + 1
}

/// The bytes that a span of the text takes up in the line where it starts.
pub fn columns_of_span(text: &str, span: Range<usize>) -> Range<usize> {
    let line_start = text.as_bytes()[..span.start.min(text.len())].iter().rposition(|&byte| byte == b'\n');
    let line_start = line_start.map_or(0, |line_break| line_break + 1);
    span.start - line_start..span.end - line_start
}

/// The columns of the value at a place, if the text has that very value and it is no table.
pub fn columns_of_place(document: &Document<String>, place: &Place) -> Option<Range<usize>> {
    let mut item = document.as_item();
    for step in place.steps() {
        item = match step {
            PlaceStep::Key(key) => item.get(key)?,
            PlaceStep::Index(index) => item.get(index)?,
            PlaceStep::Line(_) | PlaceStep::Cell(_) => return None,
        };
    }
    Some(columns_of_span(document.raw(), item.as_value()?.span()?))
}

/// The line of a place, as nearly as the text has it: a key that is left out gives its table's line.
pub fn line_of_place(document: &Document<String>, place: &Place) -> usize {
    let text = document.raw();
    let mut item = document.as_item();
    let mut offset = 0;

    for step in place.steps() {
        let child = match step {
            PlaceStep::Key(key) => item.get(key),
            PlaceStep::Index(index) => item.get(index),
            PlaceStep::Line(line) => return line_in_string(text, item, *line),
            PlaceStep::Cell(slot) => {
                let line = item.as_str().and_then(|pattern| pattern_text::line_of_slot(pattern, *slot));
                return line_in_string(text, item, line.unwrap_or(0));
            }
        };
        let Some(child) = child else { break };
        item = child;
        if let Some(span) = child.span() {
            offset = span.start;
        }
    }
    line_of_offset(text, offset)
}

/// The line of the text that holds a line, from 0, of a string in it.
fn line_in_string(text: &str, string: &Item, line: usize) -> usize {
    let span = string.span().unwrap_or_default();
    // TOML drops a line break that directly follows the opening quotes.
    let starts_on_next_line = text[span.start..].trim_start_matches(['"', '\'']).starts_with('\n');
    let first_line = line_of_offset(text, span.start) + usize::from(starts_on_next_line);

    // The string's line breaks may be escapes, which take no lines of the text.
    let last_line = line_of_offset(text, span.end);
    (first_line + line).min(last_line)
}
