//! Writes the volume, pan and pitch that move under a part's notes, with the effects `8`, `P`, `Q` and `R`.

use std::collections::BTreeMap;

use keyon_bank::units;
use keyon_project::{Cell, EffectKind, Row};

use super::remarks::RemarkCounts;
use super::rows::{PatternRows, PlacedNotes, add_effect};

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
    /// The same at a pitch of `semitones` from the key. The fine pitch alone is used for as far as it reaches.
    pub fn bent_to(mut self, semitones: f32) -> Self {
        if (semitones - f32::from(self.bend_semitones)).abs() > 1.0 {
            self.bend_semitones = semitones.round() as i16;
        }
        self.fine_pitch = units::bipolar_value(semitones - f32::from(self.bend_semitones));
        self
    }
}

/// A new volume and expression for the note that is held.
#[derive(Clone, Copy)]
pub struct ExpressionChange {
    pub seconds: f64,
    pub volume: u8,
    pub expression: Expression,
}

/// Follows one part through its patterns, and writes what its channel lacks.
#[derive(Default)]
pub struct ExpressionWriter {
    written: Expression,
    wanted: Expression,
    /// A change of volume that has no cell yet.
    wanted_volume: Option<u8>,
}

impl ExpressionWriter {
    /// Adds the notes' own expression and `changes` to a pattern. What finds no room waits for the next row.
    pub fn write(
        &mut self,
        rows: &PatternRows,
        placed: &mut PlacedNotes,
        changes: &[ExpressionChange],
        remarks: &mut RemarkCounts,
    ) {
        let mut to_visit: BTreeMap<Row, Vec<ExpressionChange>> = BTreeMap::from([(Row(0), Vec::new())]);
        to_visit.extend(placed.notes.keys().map(|&row| (row, Vec::new())));
        for change in changes {
            to_visit.entry(rows.row_at_seconds(change.seconds)).or_default().push(*change);
        }

        while let Some((row, changes)) = to_visit.pop_first() {
            let cell = placed.cells.entry(row).or_default();
            let is_exact = changes.is_empty() || changes.len() == 1 && cell.is_empty();
            if !is_exact {
                remarks.count("rows had to merge changes of volume, pan or pitch that were close together");
            }

            if let Some(note) = placed.notes.get(&row) {
                self.start_note(note.expression);
                self.fill(cell);
                self.want(changes.last().filter(|change| change.seconds > note.start_seconds));
            } else {
                self.want(changes.last());
                if let [change] = changes[..]
                    && is_exact
                {
                    rows.delay_until(cell, change.seconds);
                }
                self.fill(cell);
            }

            let is_finished = self.written == self.wanted && self.wanted_volume.is_none();
            if !is_finished && rows.has_row(row + 1) {
                to_visit.entry(row + 1).or_default();
            }
        }
    }

    fn start_note(&mut self, expression: Expression) {
        // A note starts on its key, but pan and fine pitch stay as they were.
        self.written.bend_semitones = 0;
        self.wanted = expression;
        self.wanted_volume = None;
    }

    fn want(&mut self, change: Option<&ExpressionChange>) {
        if let Some(change) = change {
            self.wanted = change.expression;
            self.wanted_volume = Some(change.volume);
        }
    }

    /// Writes as much of what is wanted as the cell has columns for.
    fn fill(&mut self, cell: &mut Cell) {
        if let Some(volume) = self.wanted_volume.take() {
            cell.volume = Some(volume);
        }
        while self.written.bend_semitones != self.wanted.bend_semitones {
            let distance = self.wanted.bend_semitones - self.written.bend_semitones;
            let step = distance.clamp(-MOST_BEND_SEMITONES, MOST_BEND_SEMITONES);
            let kind = if step > 0 { EffectKind::BendUp } else { EffectKind::BendDown };
            if !add_effect(cell, kind, step.unsigned_abs() as u8) {
                break;
            }
            self.written.bend_semitones += step;
        }
        if self.written.fine_pitch != self.wanted.fine_pitch
            && add_effect(cell, EffectKind::FinePitch, self.wanted.fine_pitch)
        {
            self.written.fine_pitch = self.wanted.fine_pitch;
        }
        if self.written.pan != self.wanted.pan && add_effect(cell, EffectKind::Pan, self.wanted.pan) {
            self.written.pan = self.wanted.pan;
        }
    }
}
