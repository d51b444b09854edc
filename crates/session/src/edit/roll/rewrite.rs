//! Takes notes out of a channel's cells, and puts others in.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use keyon_bank::{Module, Tick};
use keyon_project::{
    Cell, CellAddress, Effect, EffectKind, EffectScope, Key, NOTE_COLUMNS, Note, PositionSettings, Row, Song,
};

use super::loose::{LooseNote, cells_in, cells_under_note, is_drum};
use super::occupancy::{FirstUses, Occupancy, PatternSlot};
use super::repair::{WantedNote, WantedNotes, repair, set_effect};
use crate::edit::draft::Draft;
use crate::edit::error::EditError;
use crate::edit::spans::clock::{RollClock, RowTime};
use crate::edit::spans::notes::{ChannelNotes, RollNote, is_ending, starts_note};

/// One edit of a channel's notes.
#[derive(Default)]
pub struct Rewrite {
    pub removed: Vec<RollNote>,
    /// Whether the removed notes leave their lasting effects behind, as later notes are played with those.
    pub leaves_lasting_effects: bool,
    pub added: Vec<LooseNote>,
}

impl Rewrite {
    /// Makes the edit in the cursor's song, of which `before` has the notes. Returns the cell of each added note.
    pub fn apply(&self, draft: &mut Draft, before: &ChannelNotes) -> Result<Vec<CellAddress>, EditError> {
        lengthen_song(draft.song(), &self.added);
        let clock = RollClock::new(Arc::clone(&draft.project.songs[draft.cursor.song]), before.clock.channel);
        let first_uses = FirstUses::of(&clock);

        let mut placer = Placer {
            clock: &clock,
            occupancy: Occupancy::new(&clock, &first_uses),
            wanted: WantedNotes::new(&first_uses),
            first_uses: &first_uses,
            drum_columns: HashMap::new(),
            placed: HashMap::new(),
        };
        let removed: HashSet<PatternSlot> = self.removed.iter().map(|note| first_uses.slot(note.address)).collect();
        for note in &before.notes {
            if !removed.contains(&first_uses.slot(note.address)) {
                placer.keep(draft, note);
            } else if let Some(ending) = note.ending {
                draft.change_cell(ending.address, remove_endings)?;
            }
        }
        for note in &self.removed {
            self.clear_cells(draft, note, &before.clock)?;
        }

        // The notes that can stay in their columns come first, and then chords go from their lowest note up.
        let mut order: Vec<usize> = (0..self.added.len()).collect();
        order.sort_by_key(|&index| {
            let note = &self.added[index];
            (note.column_to_stay_in().is_none(), note.ticks.start, note.origin.is_none(), note.key)
        });
        let mut addresses = vec![CellAddress::default(); order.len()];
        for index in order {
            addresses[index] = placer.place(draft, &self.added[index])?;
        }

        repair(draft, clock.channel, &placer.wanted)?;
        Ok(addresses)
    }

    fn clear_cells(&self, draft: &mut Draft, note: &RollNote, clock: &RollClock) -> Result<(), EditError> {
        let stays = |kind: EffectKind| match kind.scope() {
            EffectScope::Song => true,
            EffectScope::Channel => self.leaves_lasting_effects && kind != EffectKind::Glide,
            EffectScope::Note => false,
        };
        let under = cells_under_note(note, clock, &draft.project).into_iter().map(|cell| cell.address);
        for address in under.chain([note.address]) {
            draft.change_cell(address, |cell| {
                *cell = Cell { effects: cell.effects, ..Cell::default() };
                cell.remove_effects(|kind| !stays(kind));
            })?;
        }
        Ok(())
    }
}

/// Adds positions until the song has room for the start of every note, and for the cells under it.
fn lengthen_song(song: &mut Song, notes: &[LooseNote]) {
    let last_tick = |note: &LooseNote| {
        note.ticks.start + note.cells_under.iter().map(|under| under.offset).max().unwrap_or(Tick::ZERO)
    };
    let Some(needed) = notes.iter().map(last_tick).max() else { return };

    // A start that rounds up to the song's end needs a position too. One too many is enough to be refused.
    let margin = Tick::BEAT / (256 * song.rows_per_beat as i64);
    while song.position_ticks()[song.positions.len()] <= needed + margin && song.positions.len() <= Song::MOST_POSITIONS
    {
        song.positions.push(PositionSettings::default());
        for channel in &mut song.channels {
            Arc::make_mut(channel).order.push(None);
        }
    }
}

/// Takes from a cell whatever would end the note that is held before it.
fn remove_endings(cell: &mut Cell) {
    if starts_note(cell) {
        cell.remove_effects(|kind| kind == EffectKind::EarlyKeyOff);
        return;
    }
    cell.note = None;
    cell.remove_effects(is_ending);
    if cell.volume.is_none() && cell.effects.iter().flatten().all(|effect| effect.kind == EffectKind::Delay) {
        cell.remove_effects(|_| true);
    }
}

/// A note by its place in a pattern, whatever its column.
#[derive(PartialEq, Eq, Hash)]
struct WrittenNote {
    time: RowTime,
    key: Key,
}

/// Finds each added note a column, and writes its cells.
struct Placer<'a> {
    clock: &'a RollClock,
    first_uses: &'a FirstUses,
    occupancy: Occupancy<'a>,
    wanted: WantedNotes<'a>,
    /// The column in which each drum was last seen.
    drum_columns: HashMap<Key, usize>,
    placed: HashMap<WrittenNote, CellAddress>,
}

impl Placer<'_> {
    /// Notes that a note is to stay as it is.
    fn keep(&mut self, draft: &Draft, note: &RollNote) {
        self.occupancy.take(note.address, &note.shown_ticks(self.clock, &draft.project));
        self.wanted.keep(note.address, WantedNote::like(note, &draft.project));
        if note.instrument.as_ref().is_some_and(|name| is_drum(&draft.project, name, note.key)) {
            self.drum_columns.insert(note.key, note.address.column);
        }
    }

    fn place(&mut self, draft: &mut Draft, note: &LooseNote) -> Result<CellAddress, EditError> {
        let time = self.clock.locate(note.ticks.start).ok_or(EditError::SongTooLong)?;
        let entry = self.clock.song.channels[self.clock.channel].order[time.position].as_ref();
        let key = note
            .key
            .transposed(-entry.map_or(0, |entry| entry.transpose_semitones))
            .ok_or(EditError::KeyOutOfRangeInEntry)?;

        // A note that was selected in two uses of its pattern is still one note.
        let first_use = self.first_uses.slot(self.clock.address(time, 0)).first_use;
        let written = WrittenNote { time: RowTime { position: first_use, ..time }, key };
        if let Some(twin) = self.placed.get(&written).filter(|twin| twin.position != time.position) {
            return Ok(self.clock.address(time, twin.column));
        }

        let start = self.clock.tick_of(time);
        let row_end = self.clock.rows(time.position).row_ticks(time.row).end;
        let mut ticks = start..if note.is_hit { row_end } else { self.clock.nearest_end(note.ticks.end).max(start) };
        let address = self.find_column(note, time, &mut ticks)?;

        for cell in cells_in(&draft.project.songs[draft.cursor.song], self.clock, address.column, &ticks) {
            if cell.starts_note || cell.tick < ticks.end {
                draft.change_cell(cell.address, remove_endings)?;
            }
        }
        draft.try_change_cell(address, |cell| write_start(cell, note, key, time))?;
        self.write_cells_under(draft, note, address, start)?;

        self.occupancy.take(address, &ticks);
        self.wanted.add(address, WantedNote::of_loose(note, ticks.end - start));
        self.placed.insert(written, address);
        if note.is_hit {
            self.drum_columns.insert(note.key, address.column);
        }
        Ok(address)
    }

    /// The cell for a note's start. With only one column, the note ends where the next begins.
    fn find_column(&self, note: &LooseNote, time: RowTime, ticks: &mut Range<Tick>) -> Result<CellAddress, EditError> {
        let at = |column| self.clock.address(time, column);
        if let Some(address) = note.column_to_stay_in().map(at).filter(|&address| !self.occupancy.has_start(address)) {
            return Ok(address);
        }
        if self.clock.song.module == Module::Vgs {
            let next_start = self.occupancy.overlaps(0, ticks).filter(|&start| start > ticks.start).min();
            ticks.end = next_start.unwrap_or(ticks.end);
            return if self.occupancy.has_start(at(0)) { Err(EditError::ChordOnConsole) } else { Ok(at(0)) };
        }

        // A drum keeps to a column of its own, so that it cuts off only itself.
        let mut preferred = Vec::new();
        if note.is_hit {
            preferred.extend(self.drum_columns.get(&note.key));
            preferred.extend((0..NOTE_COLUMNS).filter(|column| !self.drum_columns.values().any(|used| used == column)));
        }
        preferred.extend(note.origin.as_ref().map(|origin| origin.column));
        let mut candidates = preferred.into_iter().chain(0..NOTE_COLUMNS).map(at);
        candidates.find(|&address| self.occupancy.is_free(address, ticks)).ok_or(EditError::NoFreeColumn)
    }

    fn write_cells_under(
        &self,
        draft: &mut Draft,
        note: &LooseNote,
        address: CellAddress,
        start: Tick,
    ) -> Result<(), EditError> {
        for under in &note.cells_under {
            let time = self.clock.locate(start + under.offset).ok_or(EditError::SongTooLong)?;
            draft.try_change_cell(self.clock.address(time, address.column), |cell| {
                if cell.is_empty() && time.subrow > 0 {
                    set_effect(cell, EffectKind::Delay, time.subrow, time.row)?;
                }
                // A note that starts in the same row keeps its own.
                if !starts_note(cell) {
                    cell.volume = under.cell.volume.or(cell.volume);
                    cell.instrument = under.cell.instrument.clone().or(cell.instrument.take());
                }
                add_effects(cell, &under.cell, time.row)
            })?;
        }
        Ok(())
    }
}

/// Makes a cell start a note. The effects that it had stay, unless they timed something.
fn write_start(cell: &mut Cell, note: &LooseNote, key: Key, time: RowTime) -> Result<(), EditError> {
    let mut earlier = std::mem::replace(cell, Cell { note: Some(Note::On(key)), ..note.cell.clone() });
    earlier.remove_effects(|kind| is_ending(kind) || kind == EffectKind::Delay || cell.effect(kind).is_some());
    add_effects(cell, &earlier, time.row)?;
    if time.subrow > 0 {
        set_effect(cell, EffectKind::Delay, time.subrow, time.row)?;
    }
    Ok(())
}

fn add_effects(cell: &mut Cell, source: &Cell, row: Row) -> Result<(), EditError> {
    let effects: Vec<Effect> =
        source.effects.into_iter().flatten().filter(|&effect| !cell.effects.contains(&Some(effect))).collect();
    for effect in effects {
        if !cell.add_effect(effect) {
            return Err(EditError::NoFreeEffectColumn(row));
        }
    }
    Ok(())
}
