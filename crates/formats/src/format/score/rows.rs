//! Puts notes into the cells of one pattern, with the effects `G` and `L` for what lies between rows.

use std::collections::BTreeMap;
use std::ops::Range;

use keyon_project::Row;
use keyon_project::{Cell, Effect, EffectKind, Note};

use super::layout::{GridLayout, SNAP_SECONDS};
use super::remarks::RemarkCounts;
use super::{SettingChange, TimedNote};

/// The effects `G` and `L` count in 256ths of a row, here called subrows.
const SUBROWS_PER_ROW: usize = 256;
/// A subrow of a longer row would be too coarse.
const LONGEST_ROW_SECONDS: f64 = 0.26;

/// A key-on or a key-off.
#[derive(Clone, Copy)]
pub struct KeyEvent<'a> {
    pub beat: f64,
    /// The note that starts, or `None` for the key-off of the one before.
    pub note: Option<&'a TimedNote>,
}

/// One way to divide a position into rows.
pub struct PatternRows<'a> {
    pub per_beat: usize,
    layout: &'a GridLayout,
    first_beat: f64,
    count: usize,
}

impl<'a> PatternRows<'a> {
    pub fn new(layout: &'a GridLayout, song_rows: &Range<usize>, per_beat: usize) -> Self {
        Self {
            per_beat,
            layout,
            first_beat: layout.beat_of_row(song_rows.start),
            count: song_rows.len() * per_beat / layout.rows_per_beat,
        }
    }

    /// Whether every row is short enough for its subrows to keep the notes' times.
    pub fn are_short_enough(&self) -> bool {
        (0..self.count)
            .all(|row| self.seconds_at(row as f64 + 1.0) - self.seconds_at(row as f64) <= LONGEST_ROW_SECONDS)
    }

    pub fn is_on_a_row(&self, beat: f64) -> bool {
        self.subrow_at(beat).is_multiple_of(SUBROWS_PER_ROW)
    }

    /// Places the events, unless two of them need the same row.
    pub fn place_exactly(&self, events: &[KeyEvent]) -> Option<BTreeMap<Row, Cell>> {
        let mut writer = CellWriter::new(self);
        for (index, event) in events.iter().enumerate() {
            if writer.write(event, events.get(index + 1)).is_some() {
                return None;
            }
        }
        Some(writer.cells)
    }

    /// Places the events, and moves or drops those that need a row that is taken.
    pub fn place_with_losses(&self, events: &[KeyEvent], remarks: &mut RemarkCounts) -> BTreeMap<Row, Cell> {
        let mut writer = CellWriter::new(self);
        for (index, event) in events.iter().enumerate() {
            if let Some(loss) = writer.write(event, events.get(index + 1)) {
                remarks.count(loss.remark());
            }
        }
        writer.cells
    }

    /// Places a change of settings. A change must never alter a note, so it is left out where its row has one.
    pub fn place_change(&self, cells: &mut BTreeMap<Row, Cell>, change: &SettingChange) {
        let row = Row(self.subrow_at(self.layout.tempos.beat_at(change.seconds)) / SUBROWS_PER_ROW);
        if let Some(volume) = change.master_volume {
            set_effect(cells.entry(row).or_default(), EffectKind::Master, volume);
            return;
        }

        let has_note = cells.get(&row).is_some_and(|cell| matches!(cell.note, Some(Note::On(_))));
        if has_note {
            return;
        }
        if let Some(instrument) = &change.instrument {
            cells.entry(row).or_default().instrument = Some(instrument.clone());
        }
        if let Some(volume) = change.volume {
            cells.entry(row).or_default().volume = Some(volume);
        }
    }

    fn seconds_at(&self, row: f64) -> f64 {
        self.layout.tempos.seconds_at(self.first_beat + row / self.per_beat as f64)
    }

    /// The subrow of a beat, from the position's start. A beat that is very near to a row snaps to it.
    fn subrow_at(&self, beat: f64) -> usize {
        let exact_row = (beat - self.first_beat) * self.per_beat as f64;
        let snaps = (self.seconds_at(exact_row.round()) - self.seconds_at(exact_row)).abs() <= SNAP_SECONDS;
        let row = if snaps { exact_row.round() } else { exact_row };
        let subrow = (SUBROWS_PER_ROW as f64 * row).round() as usize;
        subrow.min(SUBROWS_PER_ROW * self.count - 1)
    }
}

/// What it costs when two events need the same row.
#[derive(Clone, Copy)]
enum PlacementLoss {
    KeyOffMoved,
    NoteMoved,
    NoteDropped,
}

impl PlacementLoss {
    fn remark(self) -> &'static str {
        match self {
            Self::KeyOffMoved => "key-offs were moved to the next note, less than a row later",
            Self::NoteMoved => "notes were moved later, as they were too close together",
            Self::NoteDropped => "notes were dropped, as they were too close together",
        }
    }
}

/// Fills a pattern's cells with events, in order of time.
struct CellWriter<'a> {
    rows: &'a PatternRows<'a>,
    cells: BTreeMap<Row, Cell>,
    /// The subrow at which the last cell takes effect.
    last_subrow: usize,
}

impl<'a> CellWriter<'a> {
    fn new(rows: &'a PatternRows<'a>) -> Self {
        Self { rows, cells: BTreeMap::new(), last_subrow: 0 }
    }

    /// Writes an event as well as it can be, and returns what was lost.
    fn write(&mut self, event: &KeyEvent, next: Option<&KeyEvent>) -> Option<PlacementLoss> {
        let subrow = self.rows.subrow_at(event.beat);
        match event.note {
            Some(note) => self.write_note(subrow, note),
            None => self.write_key_off(subrow, next.map(|next| self.rows.subrow_at(next.beat))),
        }
    }

    fn write_note(&mut self, subrow: usize, note: &TimedNote) -> Option<PlacementLoss> {
        let cell = Cell {
            note: Some(Note::On(note.key)),
            instrument: Some(note.instrument.clone()),
            volume: Some(note.volume),
            ..Cell::default()
        };
        match self.blocking_row(subrow) {
            None => {
                self.insert(subrow, cell);
                None
            }
            Some(row) if row + 1 == Row(self.rows.count) => Some(PlacementLoss::NoteDropped),
            Some(row) => {
                self.insert(SUBROWS_PER_ROW * (row + 1).index(), cell);
                Some(PlacementLoss::NoteMoved)
            }
        }
    }

    fn write_key_off(&mut self, subrow: usize, next_note_subrow: Option<usize>) -> Option<PlacementLoss> {
        if next_note_subrow.is_some_and(|next| next <= subrow) {
            return None;
        }
        if let Some(row) = self.blocking_row(subrow) {
            let held_subrows = subrow.saturating_sub(self.last_subrow).max(1);
            set_effect(self.cells.entry(row).or_default(), EffectKind::KeyOffAfter, held_subrows as u8);
            return None;
        }
        if next_note_subrow.is_some_and(|next| next / SUBROWS_PER_ROW == subrow / SUBROWS_PER_ROW) {
            return Some(PlacementLoss::KeyOffMoved);
        }
        self.insert(subrow, Cell { note: Some(Note::Off), ..Cell::default() });
        None
    }

    /// The last row that is filled, if it is the row of `subrow` or a later one.
    fn blocking_row(&self, subrow: usize) -> Option<Row> {
        let (&last_row, _) = self.cells.last_key_value()?;
        (last_row >= Row(subrow / SUBROWS_PER_ROW)).then_some(last_row)
    }

    fn insert(&mut self, subrow: usize, mut cell: Cell) {
        let delay_subrows = subrow % SUBROWS_PER_ROW;
        if delay_subrows > 0 {
            set_effect(&mut cell, EffectKind::Delay, delay_subrows as u8);
        }
        self.cells.insert(Row(subrow / SUBROWS_PER_ROW), cell);
        self.last_subrow = subrow;
    }
}

/// Puts an effect into the first column that is free or has its kind. A full cell stays as it is.
pub fn set_effect(cell: &mut Cell, kind: EffectKind, value: u8) {
    let column = cell.effects.iter_mut().find(|column| column.is_none_or(|effect| effect.kind == kind));
    if let Some(column) = column {
        *column = Some(Effect { kind, value });
    }
}
