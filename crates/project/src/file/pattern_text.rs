//! A pattern as lines of `row note instrument volume effects`.

use std::collections::BTreeMap;

use crate::cell::{Cell, CellError};
use crate::cells::{Cells, NOTE_COLUMNS};
use crate::grid::{Row, Slot};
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
    RepeatedRow(Slot),
    #[error("`{0}` has no note column; they go from 1 to {NOTE_COLUMNS}, as in `0:2`")]
    BadColumn(String),
    #[error(transparent)]
    Cell(#[from] CellError),
}

/// Reads a line's slot and cell. A blank line has none.
pub fn parse_line(line: &str) -> Result<Option<(Slot, Cell)>, PatternError> {
    let line = line.trim();
    if line.is_empty() {
        return Ok(None);
    }
    if line.split_whitespace().any(|word| word.starts_with('#')) {
        return Err(PatternError::Comment);
    }
    let (slot, fields) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    Ok(Some((parse_slot(slot)?, fields.parse()?)))
}

fn parse_slot(text: &str) -> Result<Slot, PatternError> {
    let (row, column) = text.split_once(':').unwrap_or((text, "1"));
    let row = row.parse().map(Row).map_err(|_| PatternError::BadRow(text.to_owned()))?;
    if row >= Pattern::END_ROW {
        return Err(PatternError::RowPastLimit(row));
    }
    match column.parse::<usize>() {
        Ok(number @ 1..=NOTE_COLUMNS) => Ok(Slot { row, column: number - 1 }),
        _ => Err(PatternError::BadColumn(text.to_owned())),
    }
}

/// Reads the cells of the pattern at `place`, as far as its first problem.
pub fn parse(text: &str, place: &Place) -> Result<Cells, Problem<PatternError>> {
    let mut cells = BTreeMap::new();
    for (index, line) in text.lines().enumerate() {
        let problem = |cause| place.line(index).problem(cause);
        let Some((slot, cell)) = parse_line(line).map_err(problem)? else { continue };
        let earlier = cells.insert(slot, cell);
        if earlier.is_some() {
            return Err(problem(PatternError::RepeatedRow(slot)));
        }
    }
    Ok(cells.into_iter().collect())
}

/// The line, from 0, that holds a cell.
pub fn line_of_slot(text: &str, slot: Slot) -> Option<usize> {
    text.lines().position(|line| matches!(parse_line(line), Ok(Some((own_slot, _))) if own_slot == slot))
}
