//! A pattern as lines of `row note instrument volume effects`.

use std::collections::BTreeMap;

use crate::cell::{Cell, CellError};
use crate::grid::Row;
use crate::pattern::Pattern;
use crate::problem::{Place, Problem};

/// Why a line cannot be part of a pattern.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PatternError {
    #[error("a comment cannot be inside a pattern; put it above the pattern")]
    Comment,
    #[error("`{0}` is not a row; each line starts with its row, in decimal")]
    BadRow(String),
    #[error("row {0} is past the limit of {most} rows a pattern", most = Pattern::MOST_ROWS)]
    RowPastLimit(Row),
    #[error("row {0} is written twice")]
    RepeatedRow(Row),
    #[error(transparent)]
    Cell(#[from] CellError),
}

/// Reads a line's row and cell. A blank line has none.
pub fn parse_line(line: &str) -> Result<Option<(Row, Cell)>, PatternError> {
    let line = line.trim();
    if line.is_empty() {
        return Ok(None);
    }
    if line.split_whitespace().any(|word| word.starts_with('#')) {
        return Err(PatternError::Comment);
    }

    let (row, fields) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let row = row.parse().map(Row).map_err(|_| PatternError::BadRow(row.to_owned()))?;
    if row >= Pattern::END_ROW {
        return Err(PatternError::RowPastLimit(row));
    }
    Ok(Some((row, fields.parse()?)))
}

/// Reads the cells of the pattern at `place`, as far as its first problem.
pub fn parse(text: &str, place: &Place) -> Result<BTreeMap<Row, Cell>, Problem<PatternError>> {
    let mut cells = BTreeMap::new();
    for (index, line) in text.lines().enumerate() {
        let problem = |cause| place.line(index).problem(cause);
        let Some((row, cell)) = parse_line(line).map_err(problem)? else { continue };
        let earlier = cells.insert(row, cell);
        if earlier.is_some() {
            return Err(problem(PatternError::RepeatedRow(row)));
        }
    }
    cells.retain(|_, cell| !cell.is_empty());
    Ok(cells)
}

/// The line, from 0, that holds a row.
pub fn line_of_row(text: &str, row: Row) -> Option<usize> {
    text.lines().position(|line| matches!(parse_line(line), Ok(Some((own_row, _))) if own_row == row))
}

pub fn format(pattern: &Pattern) -> String {
    pattern.cells.iter().map(|(row, cell)| format!("{row} {cell}\n")).collect()
}
