//! The text that a block of the grid has on the clipboard.
//!
//! A header gives the index of the block's first field. Then each row is a line, with `|` between its channels and
//! `/` between their note columns:
//!
//! ```text
//! Keyon rows from field 0
//! C-4 lead 40 . | E-4 . . . / G-4
//! . . . 437 | off
//! ```

pub use keyon_formats::format::pattern_text::CopiedCell;
use keyon_project::{Cell, NOTE_COLUMNS, Pattern, Song};

use crate::edit::error::EditError;
use crate::edit::field::CellField;

const HEADER: &str = "Keyon rows from field ";
/// The end of the header of rows that are pasted on into later positions.
const ACROSS_POSITIONS: &str = " across positions";

/// The cells of one row: for each channel from the leftmost on, those of its note columns.
pub type CopiedRow = Vec<Vec<CopiedCell>>;

/// Returns whether `text` is meant as rows.
pub fn has_header(text: &str) -> bool {
    text.trim_start().starts_with(HEADER)
}

/// Returns whether the rows in `text` were copied from several positions.
pub fn spans_positions(text: &str) -> bool {
    text.trim_start().lines().next().is_some_and(|header| header.trim_end().ends_with(ACROSS_POSITIONS))
}

/// Writes `rows`, whose leftmost channel starts at the field with the index `first_field`.
pub fn write(rows: &[CopiedRow], first_field: usize, spans_positions: bool) -> String {
    let mut text = format!("{HEADER}{first_field}{}\n", if spans_positions { ACROSS_POSITIONS } else { "" });
    for row in rows {
        let channels: Vec<String> = row.iter().map(|cells| channel_text(cells)).collect();
        text.push_str(&channels.join(" | "));
        text.push('\n');
    }
    text
}

fn channel_text(cells: &[CopiedCell]) -> String {
    let texts: Vec<String> = cells.iter().map(|copied| copied.cell.fields_text(copied.fields.clone())).collect();
    texts.join(" / ")
}

/// Reads rows that are to be pasted at the field with the index `target_field`.
///
/// Fields keep their places, but a copy that starts in an effect column starts in the target's effect column.
pub fn parse(text: &str, target_field: usize) -> Result<Vec<CopiedRow>, EditError> {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let mut first_field = lines.next().and_then(parse_header).ok_or(EditError::RowsHeader)?;
    if first_field >= CellField::FIRST_EFFECT_INDEX {
        first_field = target_field.max(CellField::FIRST_EFFECT_INDEX);
    }

    // One row and one channel more than could ever fit are enough to tell that the rest is clipped.
    let most_rows = Pattern::MOST_ROWS * if spans_positions(text) { Song::MOST_POSITIONS } else { 1 };
    lines.take(most_rows + 1).map(|line| parse_row(line, first_field)).collect()
}

fn parse_header(line: &str) -> Option<usize> {
    line.strip_prefix(HEADER)?.trim_end_matches(ACROSS_POSITIONS).parse().ok()
}

fn parse_row(line: &str, mut first_field: usize) -> Result<CopiedRow, EditError> {
    let mut row = Vec::new();
    for channel_text in line.split('|').take(Song::MOST_CHANNELS + 1) {
        let mut cells = Vec::new();
        for text in channel_text.split('/').take(NOTE_COLUMNS + 1) {
            // Only the leftmost cell starts at another field than its first.
            cells.push(parse_cell(text, std::mem::take(&mut first_field))?);
        }
        row.push(cells);
    }
    Ok(row)
}

fn parse_cell(text: &str, first_field: usize) -> Result<CopiedCell, EditError> {
    let mut cell = Cell::default();
    let mut fields = first_field..first_field;
    for word in text.split_whitespace() {
        cell.set_field_text(fields.end, word)?;
        fields.end += 1;
    }
    Ok(CopiedCell { cell, fields })
}
