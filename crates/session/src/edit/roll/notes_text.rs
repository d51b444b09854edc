//! The text that notes have on the clipboard.
//!
//! A line has a note's start and length in ticks, how it ends, and the speed of its slide. Then come its cell and, each
//! after its ticks since the note's start, the cells under it:
//!
//! ```text
//! Keyon notes
//! 0 61440 off 0 | C-4 lead 7F 437 | 30720 . . 40
//! ```

use keyon_bank::{FULL_VOLUME, Tick};
use keyon_project::{Cell, Note};

use super::loose::{CellUnder, LooseNote};
use crate::edit::error::EditError;

const HEADER: &str = "Keyon notes";
/// The endings of a drum's hit, and of a note that lasts until the next.
const HIT: &str = "hit";
const HELD: &str = "held";

/// Returns whether `text` is meant as notes.
pub fn has_header(text: &str) -> bool {
    text.trim_start().starts_with(HEADER)
}

/// Writes notes, with the first at time 0.
pub(super) fn write(notes: &[LooseNote]) -> String {
    let first_tick = notes.iter().map(|note| note.ticks.start).min().unwrap_or(Tick::ZERO);
    let mut text = format!("{HEADER}\n");
    for note in notes {
        let start = note.ticks.start - first_tick;
        let length = note.ticks.end - note.ticks.start;
        let ending = note.ending.map_or(if note.is_hit { HIT } else { HELD }.to_owned(), |ending| ending.to_string());
        let cell = Cell {
            note: Some(Note::On(note.key)),
            instrument: note.instrument.clone(),
            volume: Some(note.volume),
            ..note.cell
        };

        text += &format!("{start} {length} {ending} {} | {cell}", note.glide_speed);
        for under in &note.cells_under {
            text += &format!(" | {} {}", under.offset, under.cell);
        }
        text.push('\n');
    }
    text
}

pub(super) fn parse(text: &str) -> Result<Vec<LooseNote>, EditError> {
    text.lines().map(str::trim).filter(|line| !line.is_empty()).skip(1).map(parse_note).collect()
}

fn parse_note(line: &str) -> Result<LooseNote, EditError> {
    let parts: Vec<&str> = line.split('|').map(str::trim).collect();
    let [timing, cell, under @ ..] = &parts[..] else { return Err(EditError::NotesText) };
    let [start, length, ending, glide_speed] = timing.split_whitespace().collect::<Vec<_>>()[..] else {
        return Err(EditError::NotesText);
    };

    let mut cell: Cell = cell.parse()?;
    let Some(Note::On(key)) = cell.note.take() else { return Err(EditError::NotesText) };
    let start = parse_ticks(start)?;
    Ok(LooseNote {
        ticks: start..start + parse_ticks(length)?,
        key,
        volume: cell.volume.unwrap_or(FULL_VOLUME),
        instrument: cell.instrument.clone(),
        ending: ending.parse().ok().filter(|ending| matches!(ending, Note::Off | Note::Cut)),
        is_hit: ending == HIT,
        glide_speed: glide_speed.parse().map_err(|_| EditError::NotesText)?,
        cell,
        cells_under: under.iter().map(|text| parse_cell_under(text)).collect::<Result<_, _>>()?,
        origin: None,
    })
}

fn parse_cell_under(text: &str) -> Result<CellUnder, EditError> {
    let (offset, cell) = text.split_once(' ').ok_or(EditError::NotesText)?;
    Ok(CellUnder { offset: parse_ticks(offset)?, cell: cell.parse()? })
}

fn parse_ticks(text: &str) -> Result<Tick, EditError> {
    text.parse::<u32>().map(Tick::from).map_err(|_| EditError::NotesText)
}
