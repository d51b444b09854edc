//! Finds the line of a place.

use toml_edit::{Document, Item};

use super::pattern_text;
use crate::Place;
use crate::problem::Step;

pub fn line_of(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// As near as the file goes: a key that is left out gives its table's line.
pub fn line(document: &Document<String>, place: &Place) -> usize {
    let text = document.raw();
    let (mut item, mut offset) = (document.as_item(), 0);
    for step in &place.0 {
        let next = match step {
            Step::Key(key) => item.get(key),
            Step::Index(index) => item.get(index),
            Step::Line(line) => return line_in_string(text, item, *line),
            Step::Row(row) => {
                let mut lines = item.as_str().unwrap_or_default().lines();
                let line =
                    lines.position(|line| matches!(pattern_text::parse_line(line), Ok(Some((it, _))) if it == *row));
                return line_in_string(text, item, line.unwrap_or(0));
            }
        };
        let Some(next) = next else { break };
        (item, offset) = (next, next.span().map_or(offset, |span| span.start));
    }
    line_of(text, offset)
}

/// TOML drops a line break that directly follows the opening quotes.
fn line_in_string(text: &str, string: &Item, line: usize) -> usize {
    let span = string.span().unwrap_or_default();
    let first =
        line_of(text, span.start) + usize::from(text[span.start..].trim_start_matches(['"', '\'']).starts_with('\n'));
    // Its line breaks may be escapes.
    (first + line).min(line_of(text, span.end))
}
