//! A pattern as lines of `row note instrument volume effects`.

use std::collections::BTreeMap;

use crate::{Cell, Pattern, Place, Problem};

/// A blank line gives nothing.
pub fn parse_line(line: &str) -> Result<Option<(usize, Cell)>, String> {
    let line = line.trim();
    if line.is_empty() {
        return Ok(None);
    }
    let (row, fields) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    if line.split_whitespace().any(|word| word.starts_with('#')) {
        return Err("a comment cannot be inside a pattern; put it above the pattern".into());
    }
    let row: usize =
        row.parse().map_err(|_| format!("`{row}` is not a row; each line starts with its row, in decimal"))?;
    if row >= Pattern::MOST_ROWS {
        return Err(format!("row {row} is past the limit of {} rows a pattern", Pattern::MOST_ROWS));
    }
    Ok(Some((row, fields.parse()?)))
}

pub fn parse(text: &str, place: &Place, problems: &mut Vec<Problem>) -> BTreeMap<usize, Cell> {
    let mut cells = BTreeMap::new();
    for (index, line) in text.lines().enumerate() {
        let outcome = parse_line(line).and_then(|parsed| match parsed {
            Some((row, cell)) => cells.insert(row, cell).map_or(Ok(()), |_| Err(format!("row {row} is written twice"))),
            None => Ok(()),
        });
        if let Err(cause) = outcome {
            problems.push(place.line(index).problem(cause));
            break;
        }
    }
    cells.retain(|_, cell| !cell.is_empty());
    cells
}

pub fn format(pattern: &Pattern) -> String {
    pattern.cells.iter().map(|(row, cell)| format!("{row} {cell}\n")).collect()
}
