//! Cuts a part into one pattern for each position, and chooses the rows that suit each best.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use keyon_project::Row;
use keyon_project::{Cell, EffectKind, Pattern, Slot};

use super::expression::{ExpressionChange, ExpressionWriter};
use super::layout::{GridLayout, SNAP_SECONDS};
use super::rows::{KeyEvent, PatternRows, PlacedNotes, set_effect};
use super::{LEGATO_SECONDS, ScorePart, SettingChange, TimedNote};
use crate::format::remark::RemarkCounts;

/// The rows to a beat that a pattern may have besides the song's, best first.
const OTHER_ROWS_PER_BEAT: [usize; 11] = [3, 4, 6, 8, 12, 5, 16, 24, 32, 48, 64];
/// More rows than this are used only where notes would otherwise share one.
const MOST_TIDY_ROWS_PER_BEAT: usize = 16;
/// Rows this short follow a fade or a vibrato closely enough, even if some of its steps share one.
const SMOOTH_ROW_SECONDS: f64 = 0.025;
/// A key-off at the song's end moves up by this much, to stay inside the last row.
const END_MARGIN_BEATS: f64 = 1e-4;

/// Makes a pattern for each position. Each states its instruments and volumes, so equal music gives equal patterns.
///
/// The part that `carries_tempo` also gets the song's `Fxx` effects.
pub fn patterns_of_part(
    part: &ScorePart,
    layout: &GridLayout,
    carries_tempo: bool,
    remarks: &mut RemarkCounts,
) -> Vec<Pattern> {
    let all_events: Vec<_> = part.columns.iter().map(|column| key_events(&column.notes, layout)).collect();
    let mut all_changes: Vec<_> = part.changes.iter().collect();
    all_changes.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));

    let mut columns = Vec::new();
    for (column, events) in part.columns.iter().zip(&all_events) {
        columns.push(ColumnContent { events, expression_changes: &column.expression_changes });
    }
    let mut changes = all_changes.as_slice();
    let mut expression = ExpressionWriter::new(columns.len());

    let mut patterns = Vec::new();
    for (index, song_rows) in layout.positions.iter().enumerate() {
        let is_last = index + 1 == layout.positions.len();
        let end_seconds = layout.tempos.seconds_at(layout.beat_of_row(song_rows.end)) - SNAP_SECONDS;
        let is_inside = |seconds: f64| seconds < end_seconds || is_last;
        let inside = columns.iter_mut().map(|column| ColumnContent {
            events: take_front(&mut column.events, |event| is_inside(layout.tempos.seconds_at(event.beat))),
            expression_changes: take_front(&mut column.expression_changes, |change| is_inside(change.seconds)),
        });

        let mut position = PositionContent {
            layout,
            song_rows: song_rows.clone(),
            columns: inside.collect(),
            changes: take_front(&mut changes, |change| is_inside(change.seconds)),
            tempo_effects: BTreeMap::new(),
        };
        if carries_tempo {
            position.tempo_effects.extend(layout.tempo_effects.range(song_rows.clone()));
        }
        patterns.push(position.to_pattern(&mut expression, remarks));
    }
    patterns
}

/// Splits off the items at the front of a sorted list that belong there.
fn take_front<'a, T>(items: &mut &'a [T], belongs: impl Fn(&T) -> bool) -> &'a [T] {
    let (front, rest) = items.split_at(items.partition_point(belongs));
    *items = rest;
    front
}

/// Lists a note column's key-ons, and those key-offs that need an `off`.
fn key_events<'a>(notes: &'a [TimedNote], layout: &GridLayout) -> Vec<KeyEvent<'a>> {
    let tempos = &layout.tempos;
    let end_beat = layout.end_beat();
    let starts_loop = layout.loop_position.is_some_and(|position| {
        let loop_seconds = tempos.seconds_at(layout.beat_of_row(layout.positions[position.index()].start));
        notes.iter().any(|note| (note.start_seconds - loop_seconds).abs() <= SNAP_SECONDS)
    });

    let mut events = Vec::new();
    for (index, note) in notes.iter().enumerate() {
        let beat = tempos.beat_at(note.start_seconds);
        events.push(KeyEvent { beat, note: Some(note) });
        let Some(release_seconds) = note.release_seconds else { continue };

        // A gate is a share of the time until the `off`, so that goes where the note's written length ends.
        let gate = note.gate_percent / 100.0;
        let off_beat = beat + (tempos.beat_at(release_seconds) - beat) / gate;
        let next_beat = notes.get(index + 1).map(|next| tempos.beat_at(next.start_seconds));
        let rest_seconds = tempos.seconds_at(next_beat.unwrap_or(end_beat)) - tempos.seconds_at(off_beat);

        // The loop's jump ends no note. A gate can count on a note that comes straight after it.
        let would_hang = next_beat.is_none() && layout.loop_position.is_some() && (gate == 1.0 || !starts_loop);
        if rest_seconds * gate > LEGATO_SECONDS || would_hang {
            events.push(KeyEvent { beat: off_beat.min(end_beat - END_MARGIN_BEATS), note: None });
        }
    }
    events
}

/// What one note column plays in some positions.
struct ColumnContent<'a> {
    events: &'a [KeyEvent<'a>],
    expression_changes: &'a [ExpressionChange],
}

impl<'a> ColumnContent<'a> {
    /// Places the notes, if each gets a row, and each change of expression too unless the rows are very short.
    fn place_exactly(&self, rows: &PatternRows) -> Option<PlacedNotes<'a>> {
        let placed = rows.place_exactly(self.events)?;
        let needed: Vec<Row> =
            self.expression_changes.iter().map(|change| rows.row_at_seconds(change.seconds)).collect();
        let are_apart = needed.is_sorted_by(|earlier, later| earlier < later);
        let are_free = needed.iter().all(|row| !placed.cells.contains_key(row));
        (are_apart && are_free || rows.are_within(SMOOTH_ROW_SECONDS)).then_some(placed)
    }
}

/// All that one part plays in one position.
struct PositionContent<'a> {
    layout: &'a GridLayout,
    song_rows: Range<usize>,
    columns: Vec<ColumnContent<'a>>,
    changes: &'a [&'a SettingChange],
    /// The value of each `Fxx`, by the song's row.
    tempo_effects: BTreeMap<usize, u8>,
}

impl PositionContent<'_> {
    fn to_pattern(&self, expression: &mut ExpressionWriter, remarks: &mut RemarkCounts) -> Pattern {
        let (rows, mut placed) = self.place_notes(remarks);
        for change in self.changes {
            rows.place_change(&mut placed[0].cells, change);
        }
        for (song_row, &bpm) in &self.tempo_effects {
            let row = (song_row - self.song_rows.start) * rows.per_beat / self.layout.rows_per_beat;
            set_effect(placed[0].cells.entry(Row(row)).or_default(), EffectKind::Tempo, bpm);
        }
        // The expression comes last, as it alone can wait for a free column.
        let changes: Vec<_> = self.columns.iter().map(|column| column.expression_changes).collect();
        expression.write(&rows, &mut placed, &changes, remarks);

        let mut cells = Vec::new();
        for (column, mut placed) in placed.into_iter().enumerate() {
            remove_repeated_volumes(&mut placed.cells);
            cells.extend(placed.cells.into_iter().map(|(row, cell)| (Slot { row, column }, cell)));
        }

        let has_own_rows = rows.per_beat != self.layout.rows_per_beat;
        Pattern {
            cells: Arc::new(cells.into_iter().collect()),
            color: None,
            rows_per_beat: has_own_rows.then_some(rows.per_beat),
        }
    }

    /// Places the notes on the best rows that hold them all, or else on the finest.
    ///
    /// Rows on which every note starts exactly come first, and then subdivisions of the song's rows.
    fn place_notes(&self, remarks: &mut RemarkCounts) -> (PatternRows<'_>, Vec<PlacedNotes<'_>>) {
        let song_rows_per_beat = self.layout.rows_per_beat;
        let tidy = self.possible_rows().filter(|rows| self.is_tidy(rows));
        let subdivisions = self.possible_rows().filter(|rows| rows.per_beat.is_multiple_of(song_rows_per_beat));
        for rows in tidy.chain(subdivisions).filter(PatternRows::are_short_enough) {
            if let Some(placed) = self.columns.iter().map(|column| column.place_exactly(&rows)).collect() {
                return (rows, placed);
            }
        }

        let finest = self.possible_rows().max_by_key(|rows| rows.per_beat).expect("the song's own rows are possible");
        let placed = self.columns.iter().map(|column| finest.place_with_losses(column.events, remarks)).collect();
        (finest, placed)
    }

    /// The ways to fill the position with whole rows that leave a row for each `Fxx`.
    fn possible_rows(&self) -> impl Iterator<Item = PatternRows<'_>> {
        let song_rows_per_beat = self.layout.rows_per_beat;
        let is_possible = move |per_beat: &usize| {
            let has_whole_rows = (self.song_rows.len() * per_beat).is_multiple_of(song_rows_per_beat);
            let holds_tempos = self.tempo_effects.is_empty() || per_beat.is_multiple_of(song_rows_per_beat);
            has_whole_rows && holds_tempos
        };
        let choices = [song_rows_per_beat].into_iter().chain(OTHER_ROWS_PER_BEAT);
        choices.filter(is_possible).map(|per_beat| PatternRows::new(self.layout, &self.song_rows, per_beat))
    }

    /// Whether the rows are few, and no note needs a delay on them.
    fn is_tidy(&self, rows: &PatternRows) -> bool {
        let are_few = rows.per_beat <= MOST_TIDY_ROWS_PER_BEAT.max(self.layout.rows_per_beat);
        let mut key_ons = self.columns.iter().flat_map(|column| column.events).filter(|event| event.note.is_some());
        are_few && key_ons.all(|event| rows.is_on_a_row(event.beat))
    }
}

/// Leaves a volume only where it changes, as it holds until the next.
fn remove_repeated_volumes(cells: &mut BTreeMap<Row, Cell>) {
    let mut current = None;
    for cell in cells.values_mut() {
        if cell.volume == current {
            cell.volume = None;
        } else if cell.volume.is_some() {
            current = cell.volume;
        }
    }
}
