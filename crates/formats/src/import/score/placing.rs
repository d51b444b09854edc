//! Puts a lane's notes on rows, with `G` and `L` for what lies between them.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::layout::{Layout, SNAP_SECONDS};
use super::{Change, Lane, Note, Tally};
use keyon_project::{self as project, Cell, Effect, EffectKind, Pattern};

const OTHER_ROWS_PER_BEAT: [usize; 11] = [3, 4, 6, 8, 12, 5, 16, 24, 32, 48, 64];
/// More rows than this are used only where notes would otherwise share one.
const MOST_TIDY_ROWS_PER_BEAT: usize = 16;
/// A 256th of a longer row would be too coarse.
const LONGEST_ROW_SECONDS: f64 = 0.26;
/// A key-off this near to the next note needs no saying.
pub const LEGATO_SECONDS: f64 = 0.00035;

/// A note's start, or with none the end of the one before.
#[derive(Clone, Copy)]
struct Event<'a> {
    beat: f64,
    note: Option<&'a Note>,
}

fn events<'a>(lane: &'a Lane, layout: &Layout) -> Vec<Event<'a>> {
    let (tempos, mut events) = (&layout.tempos, Vec::new());
    let end = layout.positions.last().map_or(0, |rows| rows.end) as f64 / layout.rows_per_beat as f64;
    for (index, note) in lane.notes.iter().enumerate() {
        let beat = tempos.beat_at(note.seconds);
        events.push(Event { beat, note: Some(note) });
        let Some(release_seconds) = note.release_seconds else { continue };
        // A gate is a share of the time until the `off`, so that goes where the note's written length ends.
        let (share, next) =
            (note.gate_percent / 100.0, lane.notes.get(index + 1).map(|next| tempos.beat_at(next.seconds)));
        let off = beat + (tempos.beat_at(release_seconds) - beat) / share;
        let early_seconds = (tempos.seconds_at(next.unwrap_or(end)) - tempos.seconds_at(off)) * share;
        // Without a gate, nothing would end a note at the jump.
        let is_left_hanging = next.is_none() && share == 1.0 && layout.loops;
        if early_seconds > LEGATO_SECONDS || is_left_hanging {
            events.push(Event { beat: off.min(end - 1e-4), note: None });
        }
    }
    events
}

/// One position's rows at some number to the beat.
struct Rows<'a> {
    layout: &'a Layout,
    first_beat: f64,
    per_beat: usize,
    count: usize,
}

impl Rows<'_> {
    fn seconds(&self, row: f64) -> f64 {
        self.layout.tempos.seconds_at(self.first_beat + row / self.per_beat as f64)
    }

    /// In 256ths of a row from the position's start.
    fn place(&self, beat: f64) -> usize {
        let row = (beat - self.first_beat) * self.per_beat as f64;
        let is_on_a_row = (self.seconds(row.round()) - self.seconds(row)).abs() <= SNAP_SECONDS;
        ((256.0 * if is_on_a_row { row.round() } else { row }).round() as usize).min(256 * self.count - 1)
    }

    /// None if two events want one row, unless a tally is given to count what that costs.
    fn fill(&self, events: &[Event], mut tally: Option<&mut Tally>) -> Option<BTreeMap<usize, Cell>> {
        let (mut cells, mut last_place) = (BTreeMap::<usize, Cell>::new(), 0);
        for (index, event) in events.iter().enumerate() {
            let mut place = self.place(event.beat);
            let taken_row = cells.last_key_value().map(|(row, _)| *row).filter(|&row| row >= place / 256);
            let mut cell = Cell { note: Some(project::Note::Off), ..Cell::default() };
            match (event.note, taken_row, events.get(index + 1).map(|next| self.place(next.beat))) {
                (None, _, Some(next)) if next <= place => continue,
                (None, Some(row), _) => {
                    add_effect(
                        cells.entry(row).or_default(),
                        EffectKind::KeyOffAfter,
                        place.saturating_sub(last_place).max(1) as u8,
                    );
                    continue;
                }
                (None, None, Some(next)) if next / 256 == place / 256 => {
                    tally.as_mut()?.count_if(true, "key-offs were moved to the next note, less than a row later");
                    continue;
                }
                (None, None, _) => {}
                (Some(_), Some(row), _) if row + 1 == self.count => {
                    tally.as_mut()?.count_if(true, "notes were dropped, as they were too close together");
                    continue;
                }
                (Some(note), taken_row, _) => {
                    if let Some(row) = taken_row {
                        tally.as_mut()?.count_if(true, "notes were moved later, as they were too close together");
                        place = 256 * (row + 1);
                    }
                    cell.note = Some(project::Note::On(note.key));
                    cell.instrument = Some(note.instrument.clone());
                    cell.volume = Some(note.volume);
                }
            }
            if !place.is_multiple_of(256) {
                add_effect(&mut cell, EffectKind::Delay, place as u8);
            }
            cells.insert(place / 256, cell);
            last_place = place;
        }
        Some(cells)
    }

    /// A change never alters a note: it is left out where its row has one.
    fn add_change(&self, cells: &mut BTreeMap<usize, Cell>, change: &Change) {
        let row = self.place(self.layout.tempos.beat_at(change.seconds)) / 256;
        if let Some(master) = change.master {
            return add_effect(cells.entry(row).or_default(), EffectKind::Master, master);
        }
        let has_note = |cell: &Cell| matches!(cell.note, Some(project::Note::On(_)));
        if cells.get(&row).is_some_and(has_note) || change.instrument.is_none() && change.volume.is_none() {
            return;
        }
        let cell = cells.entry(row).or_default();
        (cell.instrument, cell.volume) =
            (change.instrument.clone().or(cell.instrument.take()), change.volume.or(cell.volume));
    }
}

fn add_effect(cell: &mut Cell, kind: EffectKind, value: u8) {
    if let Some(slot) = cell.effects.iter_mut().find(|slot| slot.is_none_or(|effect| effect.kind == kind)) {
        *slot = Some(Effect { kind, value });
    }
}

fn pattern(
    layout: &Layout,
    song_rows: &Range<usize>,
    events: &[Event],
    changes: &[&Change],
    has_tempos: bool,
    tally: &mut Tally,
) -> Pattern {
    let (own, first_beat) = (layout.rows_per_beat, song_rows.start as f64 / layout.rows_per_beat as f64);
    let tempo_effects: Vec<_> = layout.tempo_effects.range(song_rows.clone()).filter(|_| has_tempos).collect();
    let rows = |per_beat: usize| Rows { layout, first_beat, per_beat, count: song_rows.len() * per_beat / own };
    let is_whole = |per_beat: &usize| {
        (song_rows.len() * per_beat).is_multiple_of(own) && (tempo_effects.is_empty() || per_beat.is_multiple_of(own))
    };
    let is_fine = |rows: &Rows| {
        (0..rows.count).all(|row| rows.seconds(row as f64 + 1.0) - rows.seconds(row as f64) <= LONGEST_ROW_SECONDS)
    };
    let choices = || [own].into_iter().chain(OTHER_ROWS_PER_BEAT).filter(is_whole).map(rows);
    let is_tidy = |rows: &Rows| {
        let mut onsets = events.iter().filter(|event| event.note.is_some());
        rows.per_beat <= MOST_TIDY_ROWS_PER_BEAT.max(own)
            && onsets.all(|event| rows.place(event.beat).is_multiple_of(256))
    };
    let by_merit = choices()
        .filter(is_tidy)
        .chain(choices().filter(|rows| rows.per_beat >= own && rows.per_beat.is_multiple_of(own)));
    let fitting = by_merit.filter(is_fine).find_map(|rows| Some((rows.fill(events, None)?, rows)));
    let (mut cells, rows) = fitting.unwrap_or_else(|| {
        let finest = choices().max_by_key(|rows| rows.per_beat).unwrap_or(rows(own));
        (finest.fill(events, Some(tally)).unwrap_or_default(), finest)
    });

    changes.iter().for_each(|change| rows.add_change(&mut cells, change));
    let mut volume = None;
    for cell in cells.values_mut() {
        cell.volume = cell.volume.filter(|&wanted| volume.replace(wanted) != Some(wanted));
    }
    cells.retain(|_, cell| !cell.is_empty());
    for (row, &bpm) in tempo_effects {
        add_effect(cells.entry((row - song_rows.start) * rows.per_beat / own).or_default(), EffectKind::Tempo, bpm);
    }
    Pattern { cells: Arc::new(cells), color: None, rows_per_beat: Some(rows.per_beat).filter(|&it| it != own) }
}

/// One for each position, which says all that its notes need, so that equal music gives equal patterns.
pub fn patterns(lane: &Lane, layout: &Layout, has_tempos: bool, tally: &mut Tally) -> Vec<Pattern> {
    let (events, mut changes) = (events(lane, layout), Vec::from_iter(&lane.changes));
    changes.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    let (mut events, mut changes) = (&events[..], &changes[..]);
    let patterns = layout.positions.iter().enumerate().map(|(index, rows)| {
        let end_seconds = layout.tempos.seconds_at(rows.end as f64 / layout.rows_per_beat as f64) - SNAP_SECONDS;
        let is_inside = |seconds: f64| seconds < end_seconds || index + 1 == layout.positions.len();
        let own_events = events.split_off(..events.partition_point(|it| is_inside(layout.tempos.seconds_at(it.beat))));
        let own_changes = changes.split_off(..changes.partition_point(|it| is_inside(it.seconds)));
        pattern(layout, rows, own_events.unwrap_or_default(), own_changes.unwrap_or_default(), has_tempos, tally)
    });
    patterns.collect()
}
