//! Reads a channel's cells as notes, each with its start, length, key and volume.

use std::ops::Range;

use keyon_bank::{FULL_VOLUME, Tick};
use keyon_project::{Cell, CellAddress, EffectKind, Key, NOTE_COLUMNS, Name, Note, Position, Slot};

use super::clock::{PositionRows, RollClock};

/// A note as it is played in one position.
#[derive(Clone, Debug, PartialEq)]
pub struct RollNote {
    /// The cell that starts it.
    pub address: CellAddress,
    pub ticks: Range<Tick>,
    /// The key that sounds, after the entry's transposition.
    pub key: Key,
    pub volume: u8,
    pub instrument: Option<Name>,
    /// What ends it, unless that is the next note or the song's end.
    pub ending: Option<Ending>,
    /// The key of the note that is still held in its column when it starts.
    pub follows: Option<Key>,
    /// The speed of the channel's glide at its start, in semitones a second.
    pub glide_speed: u8,
    /// Whether it has effects or changes of volume that the roll can only mark.
    pub is_marked: bool,
    /// Whether a later note of the first column changes its volume, as its own column has had none.
    pub is_volume_taken_over: bool,
}

/// The key-off or the cut that ends a note.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ending {
    pub kind: Note,
    pub address: CellAddress,
}

impl RollNote {
    pub fn length(&self) -> Tick {
        self.ticks.end - self.ticks.start
    }

    /// The key from which it slides to its own.
    pub fn slides_from(&self) -> Option<Key> {
        self.follows.filter(|_| self.glide_speed > 0)
    }
}

/// A cell that has something which the roll cannot show.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub address: CellAddress,
    pub tick: Tick,
}

/// All that the roll shows of one channel.
pub struct ChannelNotes {
    pub clock: RollClock,
    /// The notes in the order of their cells' positions, rows and columns.
    pub notes: Vec<RollNote>,
    pub marks: Vec<Mark>,
    /// The length of the longest note.
    longest: Tick,
}

impl ChannelNotes {
    pub fn read(clock: RollClock) -> Self {
        let mut reader = NoteReader::default();
        for position in clock.song.all_positions() {
            reader.read_position(&clock, position);
        }
        for index in reader.columns.iter().filter_map(|column| column.held) {
            reader.notes[index].ticks.end = clock.end();
        }
        let longest = reader.notes.iter().map(RollNote::length).max().unwrap_or(Tick::ZERO);
        Self { notes: reader.notes, marks: reader.marks, longest, clock }
    }

    /// A run of notes that has all those which reach into `ticks`, and few others.
    pub fn near(&self, ticks: &Range<Tick>) -> &[RollNote] {
        let first = self.clock.position_at(ticks.start - self.longest);
        let last = self.clock.position_at(ticks.end);
        let start = self.notes.partition_point(|note| note.address.position < first);
        let end = self.notes.partition_point(|note| note.address.position <= last);
        &self.notes[start..end.max(start)]
    }

    /// The note that the cell at `address` starts.
    pub fn starting_at(&self, address: CellAddress) -> Option<&RollNote> {
        let order = |address: CellAddress| (address.position, address.slot());
        let index = self.notes.binary_search_by_key(&order(address), |note| order(note.address)).ok()?;
        Some(&self.notes[index])
    }
}

/// Whether the roll shows an effect as a note's start, end or slide.
fn is_shown(kind: EffectKind) -> bool {
    is_ending(kind) || matches!(kind, EffectKind::Delay | EffectKind::Glide)
}

pub fn is_ending(kind: EffectKind) -> bool {
    matches!(kind, EffectKind::KeyOffAfter | EffectKind::CutAfter | EffectKind::EarlyKeyOff)
}

pub fn delay_of(cell: &Cell) -> u8 {
    cell.effect(EffectKind::Delay).unwrap_or(0)
}

pub fn starts_note(cell: &Cell) -> bool {
    matches!(cell.note, Some(Note::On(_)))
}

/// What a cell does to its column's note, at one subrow.
struct KeyEvent {
    subrow: u8,
    note: Note,
}

/// A cell's events, in the order in which they are played.
fn key_events(cell: &Cell) -> Vec<KeyEvent> {
    let delay = delay_of(cell);
    let effects = || cell.effects.iter().flatten();

    let mut events = Vec::new();
    for effect in effects().filter(|effect| effect.kind == EffectKind::EarlyKeyOff) {
        events.push(KeyEvent { subrow: effect.value, note: Note::Off });
    }
    events.extend(cell.note.map(|note| KeyEvent { subrow: delay, note }));
    for effect in effects() {
        let subrow = delay.saturating_add(effect.value);
        match effect.kind {
            EffectKind::KeyOffAfter => events.push(KeyEvent { subrow, note: Note::Off }),
            EffectKind::CutAfter => events.push(KeyEvent { subrow, note: Note::Cut }),
            _ => {}
        }
    }
    events.sort_by_key(|event| event.subrow);
    events
}

#[derive(Default)]
struct ColumnState {
    instrument: Option<Name>,
    volume: Option<u8>,
    /// The index of the note that is held.
    held: Option<usize>,
}

/// One row of a channel in one position.
struct RowCells<'a> {
    rows: &'a PositionRows<'a>,
    transpose_semitones: i32,
    cells: &'a [(Slot, &'a Cell)],
}

impl RowCells<'_> {
    /// The last glide that the row has set by a subrow, in any column.
    fn glide_by(&self, subrow: u8) -> Option<u8> {
        let so_far = self.cells.iter().map(|(_, cell)| cell).filter(|cell| delay_of(cell) <= subrow);
        let glides = so_far.filter(|cell| cell.effect(EffectKind::Glide).is_some());
        glides.max_by_key(|cell| delay_of(cell))?.effect(EffectKind::Glide)
    }
}

#[derive(Default)]
struct NoteReader {
    columns: [ColumnState; NOTE_COLUMNS],
    glide_speed: u8,
    notes: Vec<RollNote>,
    marks: Vec<Mark>,
}

impl NoteReader {
    fn read_position(&mut self, clock: &RollClock, position: Position) {
        let channel = &clock.song.channels[clock.channel];
        let (Some(entry), Some(pattern)) = (&channel.order[position], channel.pattern_at(position)) else { return };
        let rows = clock.rows(position);
        let mut cells: Vec<_> = pattern.cells.in_rows(rows.clock.all_rows()).collect();
        cells.sort_by_key(|&(slot, _)| slot);

        for cells in cells.chunk_by(|(one, _), (other, _)| one.row == other.row) {
            let row = RowCells { rows: &rows, transpose_semitones: entry.transpose_semitones, cells };
            for &(slot, cell) in cells {
                let address = CellAddress { position, channel: clock.channel, column: slot.column, row: slot.row };
                self.read_cell(&row, address, cell);
            }
            self.glide_speed = row.glide_by(u8::MAX).unwrap_or(self.glide_speed);
            self.note_taken_over_volumes(&row);
        }
    }

    fn read_cell(&mut self, row: &RowCells<'_>, address: CellAddress, cell: &Cell) {
        let column = &mut self.columns[address.column];
        if cell.instrument.is_some() {
            column.instrument.clone_from(&cell.instrument);
        }
        column.volume = cell.volume.or(column.volume);

        let has_other_effect = cell.effects.iter().flatten().any(|effect| !is_shown(effect.kind));
        let changes_held_volume = cell.volume.is_some() && cell.note.is_none() && column.held.is_some();
        let mut is_marked = has_other_effect || changes_held_volume;
        let mut marked_note = column.held.filter(|_| cell.note.is_none());

        for event in key_events(cell) {
            let Note::On(written) = event.note else {
                let ending = Ending { kind: event.note, address };
                self.end_note(address.column, row.rows.end_tick_at(address.row, event.subrow), Some(ending));
                continue;
            };
            match written.transposed(row.transpose_semitones) {
                Some(key) => marked_note = Some(self.start_note(row, address, event.subrow, key)),
                None => is_marked = true,
            }
        }

        if is_marked {
            self.marks.push(Mark { address, tick: row.rows.tick_at(address.row, delay_of(cell)) });
            if let Some(index) = marked_note {
                self.notes[index].is_marked = true;
            }
        }
    }

    /// Returns the new note's index.
    fn start_note(&mut self, row: &RowCells<'_>, address: CellAddress, subrow: u8, key: Key) -> usize {
        let tick = row.rows.tick_at(address.row, subrow);
        let follows = self.columns[address.column].held.map(|index| self.notes[index].key);
        self.end_note(address.column, tick, None);

        let own = &self.columns[address.column];
        let first = &self.columns[0];
        self.notes.push(RollNote {
            address,
            ticks: tick..tick,
            key,
            volume: own.volume.or(first.volume).unwrap_or(FULL_VOLUME),
            instrument: own.instrument.as_ref().or(first.instrument.as_ref()).cloned(),
            ending: None,
            follows,
            glide_speed: row.glide_by(subrow).unwrap_or(self.glide_speed),
            is_marked: false,
            is_volume_taken_over: false,
        });
        let index = self.notes.len() - 1;
        self.columns[address.column].held = Some(index);
        index
    }

    fn end_note(&mut self, column: usize, tick: Tick, ending: Option<Ending>) {
        if let Some(index) = self.columns[column].held.take() {
            self.notes[index].ticks.end = tick;
            self.notes[index].ending = ending;
        }
    }

    /// Finds the held notes whose volume this row's note in the first column changes.
    fn note_taken_over_volumes(&mut self, row: &RowCells<'_>) {
        let (slot, cell) = row.cells[0];
        let Some(volume) = cell.volume.filter(|_| slot.column == 0 && starts_note(cell)) else { return };
        for index in self.columns.iter().filter(|column| column.volume.is_none()).filter_map(|column| column.held) {
            self.notes[index].is_volume_taken_over |= self.notes[index].volume != volume;
        }
    }
}
