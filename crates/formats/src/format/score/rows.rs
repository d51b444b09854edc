//! Puts notes into the cells of one pattern, with the effects `G`, `L` and `U` for what lies between rows.

use std::collections::BTreeMap;
use std::ops::Range;

use keyon_project::Row;
use keyon_project::{Cell, Effect, EffectKind, Note};

use super::layout::{GridLayout, SNAP_SECONDS};
use super::{SettingChange, TimedNote};
use crate::format::remark::RemarkCounts;

/// Those effects count in 256ths of a row, here called subrows.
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

/// A note column's cells, with the note that starts on each row that has one.
#[derive(Default)]
pub struct PlacedNotes<'a> {
    pub cells: BTreeMap<Row, Cell>,
    pub notes: BTreeMap<Row, &'a TimedNote>,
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
        self.are_within(LONGEST_ROW_SECONDS)
    }

    /// Whether no row lasts longer than this.
    pub fn are_within(&self, seconds: f64) -> bool {
        (0..self.count).all(|row| self.seconds_at(row as f64 + 1.0) - self.seconds_at(row as f64) <= seconds)
    }

    pub fn has_row(&self, row: Row) -> bool {
        row.index() < self.count
    }

    pub fn row_at_seconds(&self, seconds: f64) -> Row {
        Row(self.subrow_at(self.layout.tempos.beat_at(seconds)) / SUBROWS_PER_ROW)
    }

    /// Gives a cell the delay that puts it at a time within its row.
    pub fn delay_until(&self, cell: &mut Cell, seconds: f64) {
        set_delay(cell, self.subrow_at(self.layout.tempos.beat_at(seconds)));
    }

    pub fn is_on_a_row(&self, beat: f64) -> bool {
        self.subrow_at(beat).is_multiple_of(SUBROWS_PER_ROW)
    }

    /// Places the events, unless two of them need the same row.
    pub fn place_exactly<'n>(&self, events: &[KeyEvent<'n>]) -> Option<PlacedNotes<'n>> {
        let mut writer = CellWriter::new(self);
        for (index, event) in events.iter().enumerate() {
            if writer.write(event, events.get(index + 1)).is_some() {
                return None;
            }
        }
        Some(writer.placed)
    }

    /// Places the events, and moves or drops those that need a row that is taken.
    pub fn place_with_losses<'n>(&self, events: &[KeyEvent<'n>], remarks: &mut RemarkCounts) -> PlacedNotes<'n> {
        let mut writer = CellWriter::new(self);
        for (index, event) in events.iter().enumerate() {
            if let Some(loss) = writer.write(event, events.get(index + 1)) {
                remarks.count_at_time(loss.remark(), self.layout.tempos.seconds_at(event.beat));
            }
        }
        writer.placed
    }

    /// Places a change of settings. A change must never alter a note, so it is left out where its row has one.
    pub fn place_change(&self, cells: &mut BTreeMap<Row, Cell>, change: &SettingChange) {
        let row = self.row_at_seconds(change.seconds);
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
    NoteMoved,
    NoteDropped,
}

impl PlacementLoss {
    fn remark(self) -> &'static str {
        match self {
            Self::NoteMoved => "notes were moved later, as they were too close together",
            Self::NoteDropped => "notes were dropped, as they were too close together",
        }
    }
}

/// Fills a pattern's cells with events, in order of time.
struct CellWriter<'a, 'n> {
    rows: &'a PatternRows<'a>,
    placed: PlacedNotes<'n>,
    /// The subrow of a key-off that shares its row with the next note.
    early_key_off: Option<usize>,
    /// The subrow at which the last cell takes effect.
    last_subrow: usize,
}

impl<'a, 'n> CellWriter<'a, 'n> {
    fn new(rows: &'a PatternRows<'a>) -> Self {
        Self { rows, placed: PlacedNotes::default(), early_key_off: None, last_subrow: 0 }
    }

    /// Writes an event as well as it can be, and returns what was lost.
    fn write(&mut self, event: &KeyEvent<'n>, next: Option<&KeyEvent>) -> Option<PlacementLoss> {
        let subrow = self.rows.subrow_at(event.beat);
        match event.note {
            Some(note) => self.write_note(subrow, note),
            None => {
                self.write_key_off(subrow, next.map(|next| self.rows.subrow_at(next.beat)));
                None
            }
        }
    }

    fn write_note(&mut self, subrow: usize, note: &'n TimedNote) -> Option<PlacementLoss> {
        let (subrow, loss) = match self.blocking_row(subrow) {
            None => (subrow, None),
            Some(row) if !self.rows.has_row(row + 1) => return Some(PlacementLoss::NoteDropped),
            Some(row) => (SUBROWS_PER_ROW * (row + 1).index(), Some(PlacementLoss::NoteMoved)),
        };
        let mut cell = Cell {
            note: Some(Note::On(note.key)),
            instrument: Some(note.instrument.clone()),
            volume: Some(note.volume),
            ..Cell::default()
        };
        if let Some(key_off) = self.early_key_off.take() {
            set_effect(&mut cell, EffectKind::EarlyKeyOff, (key_off % SUBROWS_PER_ROW) as u8);
        }
        self.insert(subrow, cell);
        self.placed.notes.insert(Row(subrow / SUBROWS_PER_ROW), note);
        loss
    }

    fn write_key_off(&mut self, subrow: usize, next_note_subrow: Option<usize>) {
        if next_note_subrow.is_some_and(|next| next <= subrow) {
            return;
        }
        if let Some(row) = self.blocking_row(subrow) {
            let held_subrows = subrow.saturating_sub(self.last_subrow).max(1);
            set_effect(self.placed.cells.entry(row).or_default(), EffectKind::KeyOffAfter, held_subrows as u8);
        } else if next_note_subrow.is_some_and(|next| next / SUBROWS_PER_ROW == subrow / SUBROWS_PER_ROW) {
            self.early_key_off = Some(subrow);
        } else {
            self.insert(subrow, Cell { note: Some(Note::Off), ..Cell::default() });
        }
    }

    /// The last row that is filled, if it is the row of `subrow` or a later one.
    fn blocking_row(&self, subrow: usize) -> Option<Row> {
        let (&last_row, _) = self.placed.cells.last_key_value()?;
        (last_row >= Row(subrow / SUBROWS_PER_ROW)).then_some(last_row)
    }

    fn insert(&mut self, subrow: usize, mut cell: Cell) {
        set_delay(&mut cell, subrow);
        self.placed.cells.insert(Row(subrow / SUBROWS_PER_ROW), cell);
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

fn set_delay(cell: &mut Cell, subrow: usize) {
    let delay_subrows = subrow % SUBROWS_PER_ROW;
    if delay_subrows > 0 {
        set_effect(cell, EffectKind::Delay, delay_subrows as u8);
    }
}
