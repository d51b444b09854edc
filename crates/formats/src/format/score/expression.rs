//! Writes the volume, pan and pitch that move under a part's notes, with the effects `8`, `P`, `Q` and `R`.

use std::collections::BTreeMap;

use keyon_bank::units;
use keyon_project::{Cell, Effect, EffectKind, Row};

use super::rows::{PatternRows, PlacedNotes};
use crate::format::remark::RemarkCounts;

/// The furthest that one `Q` or `R` bends.
const MOST_BEND_SEMITONES: i16 = 15;

/// Where a note is between the speakers and between the keys, in the units of the effects that put it there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Expression {
    pub pan: u8,
    pub fine_pitch: u8,
    /// The whole semitones from the note's key.
    pub bend_semitones: i16,
}

impl Default for Expression {
    fn default() -> Self {
        Self { pan: units::bipolar_value(0.0), fine_pitch: units::bipolar_value(0.0), bend_semitones: 0 }
    }
}

impl Expression {
    /// The same at a pitch of `semitones` from the key. All notes of a chord thus have the same fine pitch.
    pub fn bent_to(self, semitones: f32) -> Self {
        Self { bend_semitones: semitones.trunc() as i16, fine_pitch: units::bipolar_value(semitones.fract()), ..self }
    }
}

/// A new volume and expression for the note that is held.
#[derive(Clone, Copy)]
pub struct ExpressionChange {
    pub seconds: f64,
    pub volume: u8,
    pub expression: Expression,
}

/// A value as the cells so far have set it, and as it should be.
#[derive(Clone, Copy, Default)]
struct Pending<T> {
    written: T,
    wanted: T,
}

impl Pending<u8> {
    fn at(value: u8) -> Self {
        Self { written: value, wanted: value }
    }

    /// Writes the wanted value as an effect, if it is new and the cell has a column for it.
    fn write(&mut self, cell: &mut Cell, kind: EffectKind) {
        if self.written != self.wanted && cell.add_effect(Effect { kind, value: self.wanted }) {
            self.written = self.wanted;
        }
    }
}

/// What each note column has for itself.
#[derive(Clone, Default)]
struct ColumnExpression {
    bend_semitones: Pending<i16>,
    /// A change of volume that has no cell yet.
    wanted_volume: Option<u8>,
}

/// The changes that fall into one row, for each note column that is to be looked at there.
type RowChanges = BTreeMap<usize, Vec<ExpressionChange>>;

/// Follows one part through its patterns, and writes what its channel lacks. Its columns share a pan and a fine pitch.
pub struct ExpressionWriter {
    columns: Vec<ColumnExpression>,
    pan: Pending<u8>,
    fine_pitch: Pending<u8>,
    /// The time from which the shared values are wanted.
    wanted_seconds: f64,
}

impl ExpressionWriter {
    pub fn new(columns: usize) -> Self {
        let start = Expression::default();
        Self {
            columns: vec![ColumnExpression::default(); columns],
            pan: Pending::at(start.pan),
            fine_pitch: Pending::at(start.fine_pitch),
            wanted_seconds: 0.0,
        }
    }

    /// Adds the notes' own expression and each column's `changes`. What finds no room waits for the next row.
    pub fn write(
        &mut self,
        rows: &PatternRows,
        placed: &mut [PlacedNotes],
        changes: &[&[ExpressionChange]],
        remarks: &mut RemarkCounts,
    ) {
        let mut to_visit: BTreeMap<Row, RowChanges> = BTreeMap::new();
        for (column, placed) in placed.iter().enumerate() {
            for &row in placed.notes.keys().chain([&Row::FIRST]) {
                to_visit.entry(row).or_default().entry(column).or_default();
            }
            for change in changes[column] {
                to_visit
                    .entry(rows.row_at_seconds(change.seconds))
                    .or_default()
                    .entry(column)
                    .or_default()
                    .push(*change);
            }
        }

        while let Some((row, row_changes)) = to_visit.pop_first() {
            for (&column, changes) in &row_changes {
                time_cell(rows, placed[column].cells.entry(row).or_default(), changes, remarks);
            }
            // The shared values must be followed in the order in which the cells are played.
            let mut columns: Vec<usize> = row_changes.keys().copied().collect();
            columns.sort_by_key(|&column| placed[column].cells[&row].effect(EffectKind::Delay));

            for column in columns {
                self.write_cell(&mut placed[column], column, row, row_changes[&column].last());
                if !self.is_finished(column) && rows.has_row(row + 1) {
                    to_visit.entry(row + 1).or_default().entry(column).or_default();
                }
            }
        }
    }

    fn write_cell(&mut self, placed: &mut PlacedNotes, column: usize, row: Row, change: Option<&ExpressionChange>) {
        let cell = placed.cells.entry(row).or_default();
        let Some(note) = placed.notes.get(&row) else {
            self.want_change(column, change);
            self.fill(column, cell);
            return;
        };

        // A note starts on its key, but pan and fine pitch stay as they were.
        self.columns[column] = ColumnExpression::default();
        self.want(column, note.expression, note.start_seconds);
        self.fill(column, cell);
        self.want_change(column, change.filter(|change| change.seconds > note.start_seconds));
    }

    fn want_change(&mut self, column: usize, change: Option<&ExpressionChange>) {
        if let Some(change) = change {
            self.columns[column].wanted_volume = Some(change.volume);
            self.want(column, change.expression, change.seconds);
        }
    }

    fn want(&mut self, column: usize, expression: Expression, seconds: f64) {
        self.columns[column].bend_semitones.wanted = expression.bend_semitones;
        if seconds >= self.wanted_seconds {
            self.wanted_seconds = seconds;
            self.pan.wanted = expression.pan;
            self.fine_pitch.wanted = expression.fine_pitch;
        }
    }

    fn is_finished(&self, column: usize) -> bool {
        let own = &self.columns[column];
        own.wanted_volume.is_none()
            && own.bend_semitones.written == own.bend_semitones.wanted
            && self.pan.written == self.pan.wanted
            && self.fine_pitch.written == self.fine_pitch.wanted
    }

    /// Writes as much of what is wanted as the cell has columns for.
    fn fill(&mut self, column: usize, cell: &mut Cell) {
        let own = &mut self.columns[column];
        if let Some(volume) = own.wanted_volume.take() {
            cell.volume = Some(volume);
        }

        let bend = &mut own.bend_semitones;
        while bend.written != bend.wanted {
            let step = (bend.wanted - bend.written).clamp(-MOST_BEND_SEMITONES, MOST_BEND_SEMITONES);
            let kind = if step > 0 { EffectKind::BendUp } else { EffectKind::BendDown };
            if !cell.add_effect(Effect { kind, value: step.unsigned_abs() as u8 }) {
                break;
            }
            bend.written += step;
        }
        self.fine_pitch.write(cell, EffectKind::FinePitch);
        self.pan.write(cell, EffectKind::Pan);
    }
}

/// Gives a cell the time of its change, if it has one alone and holds nothing else.
fn time_cell(rows: &PatternRows, cell: &mut Cell, changes: &[ExpressionChange], remarks: &mut RemarkCounts) {
    match changes {
        [] => {}
        [change] if cell.is_empty() => rows.delay_until(cell, change.seconds),
        _ => remarks.count_at_time(
            "rows had to merge changes of volume, pan or pitch that were close together",
            changes[0].seconds,
        ),
    }
}
