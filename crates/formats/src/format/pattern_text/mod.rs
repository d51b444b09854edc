//! Reads the text that OpenMPT and Furnace put on the clipboard for a block of a pattern.

mod furnace;
mod openmpt;

#[cfg(test)]
mod tests;

use std::ops::Range;

use keyon_project::{Cell, Effect, EffectKind, Key, Name, Pattern, Song};

use super::Remark;
use super::remark::RemarkCounts;

/// Rows beyond these could never fit. One more is read, so that the editor can tell that the rest is clipped.
const MOST_ROWS: usize = Pattern::MOST_ROWS + 1;
const MOST_CHANNELS: usize = Song::MOST_CHANNELS + 1;
/// The clipboard has no speed, so a row is taken to have the usual number of ticks.
const ROW_TICKS: f64 = 6.0;
const LOST_EFFECT: &str = "effects that Keyon has no match for were left out";

// The indices of a cell's fields.
const NOTE: usize = 0;
const INSTRUMENT: usize = 1;
const VOLUME: usize = 2;
const EFFECTS: usize = 3;

/// A cell that is pasted.
#[derive(Debug, PartialEq)]
pub struct CopiedCell {
    pub cell: Cell,
    /// The indices of the fields that were copied.
    pub fields: Range<usize>,
}

/// Another tracker's block.
#[derive(Debug)]
pub struct CopiedBlock {
    /// The cells of each row, from the leftmost channel.
    pub rows: Vec<Vec<CopiedCell>>,
    pub remarks: Vec<Remark>,
}

/// A field that is not as its tracker writes it.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("row {row} of the copy has `{text}` where {what} should be")]
pub struct PatternTextError {
    row: usize,
    text: String,
    what: &'static str,
}

/// What a block is pasted into.
pub struct PasteTarget<'a> {
    pub instruments: &'a [Name],
    pub row_seconds: f64,
}

/// Gives `None` for a text that is neither tracker's.
pub fn read(text: &str, target: &PasteTarget) -> Option<Result<CopiedBlock, PatternTextError>> {
    let mut lines = text.trim_start_matches('\u{FEFF}').lines().filter(|line| !line.trim().is_empty());
    let heading = lines.next()?.trim();
    let mut block = BlockReader { target, row: 0, remarks: RemarkCounts::default() };

    let rows = if let Some(kind) = heading.strip_prefix(openmpt::HEADING) {
        openmpt::read(kind.trim(), lines, &mut block)
    } else if heading.starts_with(furnace::HEADING) {
        furnace::read(lines, &mut block)
    } else {
        return None;
    };
    Some(rows.map(|rows| CopiedBlock { rows, remarks: block.remarks.into_remarks() }))
}

/// What the readers of the two trackers share.
struct BlockReader<'a> {
    target: &'a PasteTarget<'a>,
    row: usize,
    remarks: RemarkCounts,
}

impl BlockReader<'_> {
    fn error(&self, text: &str, what: &'static str) -> PatternTextError {
        PatternTextError { row: self.row, text: text.to_owned(), what }
    }

    /// Reads a field of digits, unless it has only dots or spaces.
    fn number(&self, text: &str, radix: u32, what: &'static str) -> Result<Option<u8>, PatternTextError> {
        if is_blank(text) {
            return Ok(None);
        }
        u8::from_str_radix(text, radix).map(Some).map_err(|_| self.error(text, what))
    }

    /// Reads a note such as `C#5`. One that is out of range is left out.
    fn key(&mut self, text: &str) -> Result<Option<Key>, PatternTextError> {
        // Furnace writes the octaves below 0 with small letters.
        let is_below = text.starts_with(|letter: char| letter.is_ascii_lowercase());
        match Key::parse(text) {
            Ok(key) if !is_below => Ok(Some(key)),
            Err(keyon_project::KeyError::Malformed(_)) if !is_below => Err(self.error(text, "a note")),
            _ => {
                self.remarks.count("notes outside C-0 to B-8 were left out");
                Ok(None)
            }
        }
    }

    /// The instrument whose name ends in this number, as an import names them, or else the one at `index`.
    fn instrument(&mut self, number: &str, index: usize) -> Option<Name> {
        let instruments = self.target.instruments;
        let has_number =
            |name: &&Name| name.as_str().rsplit('-').next().is_some_and(|end| end.eq_ignore_ascii_case(number));
        let found = instruments.iter().find(has_number).or(instruments.get(index));
        if found.is_none() {
            self.remarks.count("numbers of instruments that the project lacks were left out");
        }
        found.cloned()
    }

    /// Adds an effect, with its value held to a byte.
    fn add(&mut self, cell: &mut Cell, kind: EffectKind, value: f64) {
        if !cell.add_effect(Effect { kind, value: value.round() as u8 }) {
            self.remarks.count("effects were left out, as their cells had four already");
        }
    }

    fn tick_hz(&self) -> f64 {
        ROW_TICKS / self.target.row_seconds
    }
}

fn is_blank(text: &str) -> bool {
    text.chars().all(|character| matches!(character, '.' | ' '))
}

/// The value of an effect that comes after this many ticks.
fn part_of_row(ticks: u8) -> f64 {
    256.0 * f64::from(ticks) / ROW_TICKS
}

/// Takes up to `count` characters from the start of a text.
fn take<'a>(text: &mut &'a str, count: usize) -> &'a str {
    let end = text.char_indices().nth(count).map_or(text.len(), |(index, _)| index);
    let (taken, rest) = text.split_at(end);
    *text = rest;
    taken
}
