//! Gives every note of a channel what it should have after an edit.
//!
//! Cells hand their instrument, volume and glide on to later ones, and a note lasts until the next. So an edit of one
//! note changes others, until their own cells state what they had.

use std::collections::HashMap;
use std::sync::Arc;

use keyon_bank::Tick;
use keyon_project::{Cell, CellAddress, Effect, EffectKind, NOTE_COLUMNS, Name, Note, Project, Row};

use super::loose::LooseNote;
use super::occupancy::{FirstUses, PatternSlot};
use crate::edit::draft::Draft;
use crate::edit::error::EditError;
use crate::edit::spans::clock::{LAST_SUBROW, RollClock, RowTime};
use crate::edit::spans::notes::{ChannelNotes, RollNote, delay_of, starts_note};

/// One repair may call for another. Only two uses of a pattern that want different things would go on for ever.
const MOST_ROUNDS: usize = 6;

/// What a note should have.
pub struct WantedNote {
    /// A hit has no length.
    length: Option<Tick>,
    ending: Option<Note>,
    carried: Carried,
    is_volume_taken_over: bool,
}

/// What a note may have from earlier cells.
#[derive(Clone, PartialEq)]
struct Carried {
    instrument: Option<Name>,
    volume: u8,
    /// The speed of its slide, or 0 if it has none.
    glide_speed: u8,
}

impl Carried {
    fn of(note: &RollNote) -> Self {
        let glide_speed = note.slides_from().map_or(0, |_| note.glide_speed);
        Self { instrument: note.instrument.clone(), volume: note.volume, glide_speed }
    }
}

impl WantedNote {
    pub fn like(note: &RollNote, project: &Project) -> Self {
        Self {
            length: (!note.is_hit(project)).then(|| note.length()),
            ending: note.ending.map(|ending| ending.kind),
            carried: Carried::of(note),
            is_volume_taken_over: note.is_volume_taken_over,
        }
    }

    pub fn of_loose(note: &LooseNote, length: Tick) -> Self {
        Self {
            length: (!note.is_hit).then_some(length),
            ending: note.ending,
            carried: Carried {
                instrument: note.instrument.clone(),
                volume: note.volume,
                glide_speed: note.glide_speed,
            },
            is_volume_taken_over: false,
        }
    }
}

/// The wishes of a channel's notes.
pub struct WantedNotes<'a> {
    first_uses: &'a FirstUses,
    kept: HashMap<CellAddress, WantedNote>,
    /// An added note is the same in every use of its pattern.
    added: HashMap<PatternSlot, WantedNote>,
}

impl<'a> WantedNotes<'a> {
    pub fn new(first_uses: &'a FirstUses) -> Self {
        Self { first_uses, kept: HashMap::new(), added: HashMap::new() }
    }

    pub fn keep(&mut self, address: CellAddress, wanted: WantedNote) {
        self.kept.insert(address, wanted);
    }

    pub fn add(&mut self, address: CellAddress, wanted: WantedNote) {
        self.added.insert(self.first_uses.slot(address), wanted);
    }

    fn of(&self, address: CellAddress) -> Option<&WantedNote> {
        self.kept.get(&address).or_else(|| self.added.get(&self.first_uses.slot(address)))
    }
}

pub fn repair(draft: &mut Draft, channel: usize, wanted: &WantedNotes) -> Result<(), EditError> {
    for round in 1..=MOST_ROUNDS {
        let song = Arc::clone(&draft.project.songs[draft.cursor.song]);
        let notes = ChannelNotes::read(RollClock::new(Arc::clone(&song), channel));

        // Whether a note slides depends on how the one before it ends, so the ends come first.
        for note in &notes.notes {
            if let Some(wanted) = wanted.of(note.address) {
                repair_end(draft, &notes.clock, note, wanted)?;
            }
        }
        let is_changed = |draft: &Draft| !Arc::ptr_eq(&song, &draft.project.songs[draft.cursor.song]);
        if !is_changed(draft) || round > MOST_ROUNDS / 2 {
            repair_carried(draft, &notes, wanted, round == MOST_ROUNDS)?;
        }
        if !is_changed(draft) {
            break;
        }
    }
    Ok(())
}

/// What a note has, and what it should have.
struct Mismatch<'a> {
    actual: Carried,
    wanted: &'a Carried,
}

impl Mismatch<'_> {
    /// Whether a value is wrong, other than just as it was for the `previous` note, whose repair also mends this one.
    fn must_state<T: PartialEq>(&self, previous: Option<&Self>, value: impl Fn(&Carried) -> &T) -> bool {
        let is_like =
            |other: &Self| value(&other.actual) == value(&self.actual) && value(other.wanted) == value(self.wanted);
        value(&self.actual) != value(self.wanted) && !previous.is_some_and(is_like)
    }
}

/// Makes cells state what their notes lack. Unless `is_thorough`, a note relies on a like repair of the one before.
fn repair_carried(
    draft: &mut Draft,
    notes: &ChannelNotes,
    wanted: &WantedNotes,
    is_thorough: bool,
) -> Result<(), EditError> {
    let mut last_in_column: [Option<Mismatch>; NOTE_COLUMNS] = Default::default();
    for note in &notes.notes {
        let Some(wanted) = wanted.of(note.address) else { continue };
        let mismatch = Mismatch { actual: Carried::of(note), wanted: &wanted.carried };
        let previous = last_in_column[note.address.column].as_ref().filter(|_| !is_thorough);

        if note.is_volume_taken_over && !wanted.is_volume_taken_over {
            draft.change_cell(note.address, |cell| cell.volume = Some(wanted.carried.volume))?;
        }
        if mismatch.actual != *mismatch.wanted {
            state_in_cell(draft, note, &mismatch, previous)?;
        }
        last_in_column[note.address.column] = Some(mismatch);
    }
    Ok(())
}

fn state_in_cell(
    draft: &mut Draft,
    note: &RollNote,
    mismatch: &Mismatch,
    previous: Option<&Mismatch>,
) -> Result<(), EditError> {
    let wanted = mismatch.wanted;
    if mismatch.must_state(previous, |carried| &carried.instrument) && wanted.instrument.is_some() {
        draft.change_cell(note.address, |cell| cell.instrument.clone_from(&wanted.instrument))?;
    }
    if mismatch.must_state(previous, |carried| &carried.volume) {
        draft.change_cell(note.address, |cell| cell.volume = Some(wanted.volume))?;
    }
    if mismatch.must_state(previous, |carried| &carried.glide_speed) && note.follows.is_some() {
        draft.try_change_cell(note.address, |cell| {
            set_effect(cell, EffectKind::Glide, wanted.glide_speed, note.address.row)
        })?;
    }
    Ok(())
}

/// Ends a note that would be too long.
fn repair_end(draft: &mut Draft, clock: &RollClock, note: &RollNote, wanted: &WantedNote) -> Result<(), EditError> {
    let Some(length) = wanted.length else { return Ok(()) };
    let end = clock.nearest_end(note.ticks.start + length).max(note.ticks.start);
    let last_position = clock.position_at(end - Tick::ONE);
    let ends_with_position = end > note.ticks.start && end == clock.position_ticks(last_position).end;

    // A note that ends with its position is ended there, as any pattern may come to follow.
    let lacks_ending = ends_with_position && note.ticks.end == end && wanted.ending.is_some() && note.ending.is_none();
    if note.ticks.end <= end && !lacks_ending {
        return Ok(());
    }

    let time = match clock.locate(end) {
        Some(time) if !ends_with_position => time,
        _ => RowTime { position: last_position, row: clock.rows(last_position).clock.last_row(), subrow: LAST_SUBROW },
    };
    let address = clock.address(time, note.address.column);
    let kind = wanted.ending.unwrap_or(Note::Off);
    draft.try_change_cell(address, |cell| write_end(cell, kind, time, address == note.address))
}

/// Makes a cell end its column's note at a subrow. `is_own` is whether the cell also starts that note.
fn write_end(cell: &mut Cell, kind: Note, time: RowTime, is_own: bool) -> Result<(), EditError> {
    let delay = delay_of(cell);
    let after = if kind == Note::Cut { EffectKind::CutAfter } else { EffectKind::KeyOffAfter };

    if !is_own && (starts_note(cell) || time.subrow < delay) {
        set_effect(cell, EffectKind::EarlyKeyOff, time.subrow, time.row)
    } else if !is_own && time.subrow == delay {
        cell.note = Some(kind);
        Ok(())
    } else {
        set_effect(cell, after, time.subrow.saturating_sub(delay), time.row)
    }
}

/// Gives a cell an effect, in place of one of the same kind.
pub fn set_effect(cell: &mut Cell, kind: EffectKind, value: u8, row: Row) -> Result<(), EditError> {
    cell.remove_effects(|other| other == kind);
    if cell.add_effect(Effect { kind, value }) { Ok(()) } else { Err(EditError::NoFreeEffectColumn(row)) }
}
