//! A note that is off the grid, with all that travels with it.

use std::ops::Range;

use keyon_bank::Tick;
use keyon_project::{Cell, CellAddress, EffectKind, EffectScope, Key, Name, Note, Project, Row, Song};

use crate::edit::draft::cell_at;
use crate::edit::spans::clock::RollClock;
use crate::edit::spans::notes::{RollNote, delay_of, is_ending, starts_note};

/// A note on its way to a place in the song.
#[derive(Clone, Debug)]
pub struct LooseNote {
    pub ticks: Range<Tick>,
    pub key: Key,
    pub volume: u8,
    pub instrument: Option<Name>,
    /// The key-off or cut that it has of its own. Without one, it gets a key-off only if no note follows at once.
    pub ending: Option<Note>,
    /// Whether it is a drum's, which rings on until its column's next note, whatever its length.
    pub is_hit: bool,
    /// The speed at which it slides from the note before, or 0.
    pub glide_speed: u8,
    /// Its cell's instrument, volume and effects, without those that time it.
    pub cell: Cell,
    pub cells_under: Vec<CellUnder>,
    /// Where it was lifted from.
    pub origin: Option<Origin>,
}

/// A change of volume or an effect that comes while a note is held.
#[derive(Clone, Debug)]
pub struct CellUnder {
    /// The time since the note's start.
    pub offset: Tick,
    pub cell: Cell,
}

#[derive(Clone, Debug)]
pub struct Origin {
    pub column: usize,
    pub ticks: Range<Tick>,
}

impl LooseNote {
    /// A new note, which states its instrument and its volume.
    pub fn new(ticks: Range<Tick>, key: Key, instrument: Name, volume: u8) -> Self {
        let instrument = Some(instrument);
        Self {
            ticks,
            key,
            volume,
            cell: Cell { instrument: instrument.clone(), volume: Some(volume), ..Cell::default() },
            instrument,
            ending: Some(Note::Off),
            is_hit: false,
            glide_speed: 0,
            cells_under: Vec::new(),
            origin: None,
        }
    }

    /// A copy of a note of the song that `clock` is for.
    pub fn lift(note: &RollNote, clock: &RollClock, project: &Project) -> Self {
        let ticks = note.shown_ticks(clock, project);
        let travelling = |address| cell_at(&clock.song, address).map(travelling_part).unwrap_or_default();

        let mut cells_under = Vec::new();
        for under in cells_under_note(note, clock, project) {
            let cell = travelling(under.address);
            if !cell.is_empty() {
                cells_under.push(CellUnder { offset: under.tick - ticks.start, cell });
            }
        }
        Self {
            key: note.key,
            volume: note.volume,
            instrument: note.instrument.clone(),
            ending: note.ending.map(|ending| ending.kind),
            is_hit: note.is_hit(project),
            glide_speed: note.slides_from().map_or(0, |_| note.glide_speed),
            cell: travelling(note.address),
            cells_under,
            origin: Some(Origin { column: note.address.column, ticks: ticks.clone() }),
            ticks,
        }
    }

    pub fn shift(&mut self, ticks: Tick) {
        self.ticks = self.ticks.start + ticks..self.ticks.end + ticks;
    }

    /// Moves its start. What is under it stays where it is, or at the start if that passes it.
    pub fn set_start(&mut self, tick: Tick) {
        for under in &mut self.cells_under {
            under.offset = (self.ticks.start + under.offset - tick).max(Tick::ZERO);
        }
        self.ticks.start = tick;
    }

    pub fn set_volume(&mut self, volume: u8) {
        self.volume = volume;
        self.cell.volume = Some(volume);
    }

    /// Its old column, if it takes no time there that it did not have.
    pub fn column_to_stay_in(&self) -> Option<usize> {
        let origin = self.origin.as_ref()?;
        (self.ticks.start == origin.ticks.start && self.ticks.end <= origin.ticks.end).then_some(origin.column)
    }
}

impl RollNote {
    /// Whether it is a drum of a kit, which nothing releases and which dies away by itself.
    pub fn is_hit(&self, project: &Project) -> bool {
        self.ending.is_none() && self.instrument.as_ref().is_some_and(|name| is_drum(project, name, self.key))
    }

    /// The time that it takes up in the roll. A hit takes the rest of its row.
    pub fn shown_ticks(&self, clock: &RollClock, project: &Project) -> Range<Tick> {
        if self.is_hit(project) { self.ticks.start..clock.row_ticks(self.address).end } else { self.ticks.clone() }
    }
}

/// Whether `instrument` is a kit in which `key` plays nothing that could be held.
pub fn is_drum(project: &Project, instrument: &Name, key: Key) -> bool {
    let Some(kit) = project.kit(instrument) else { return false };
    kit.zone_of(key).is_none_or(|zone| project.instruments[&zone.instrument].dies_away(project))
}

/// A cell without its note, its timing, and the effects that are for the whole song.
fn travelling_part(cell: &Cell) -> Cell {
    let mut part = Cell { note: None, ..cell.clone() };
    part.remove_effects(|kind| is_ending(kind) || kind == EffectKind::Delay || kind.scope() == EffectScope::Song);
    part
}

/// A cell with the time at which it takes effect.
pub struct TimedAddress {
    pub address: CellAddress,
    pub tick: Tick,
    pub starts_note: bool,
}

/// The cells of one column of `song` in the rows that `ticks` reach into.
pub fn cells_in(song: &Song, clock: &RollClock, column: usize, ticks: &Range<Tick>) -> Vec<TimedAddress> {
    let mut found = Vec::new();
    for position in clock.positions_in(ticks) {
        let Some(pattern) = song.channels[clock.channel].pattern_at(position) else { continue };
        let rows = clock.rows(position);
        let first_row: Row = rows.clock.row_at(ticks.start - rows.ticks.start);
        let last_row = rows.clock.row_at(ticks.end - Tick::ONE - rows.ticks.start).max(first_row);

        for (slot, cell) in pattern.cells.in_rows(first_row..last_row + 1).filter(|(slot, _)| slot.column == column) {
            found.push(TimedAddress {
                address: CellAddress { position, channel: clock.channel, column, row: slot.row },
                tick: rows.tick_at(slot.row, delay_of(cell)),
                starts_note: starts_note(cell),
            });
        }
    }
    found
}

/// The cells of a note's column that take effect while it is held.
pub fn cells_under_note(note: &RollNote, clock: &RollClock, project: &Project) -> Vec<TimedAddress> {
    let ticks = note.shown_ticks(clock, project);
    let mut cells = cells_in(&clock.song, clock, note.address.column, &ticks);
    cells.retain(|cell| !cell.starts_note && ticks.contains(&cell.tick));
    cells
}
