//! Writes keys that are held together as a chord, in the grid or in the piano roll.

use keyon_project::{Cell, CellAddress, Key, NOTE_COLUMNS, Note};

use super::typing::ENTER_NOTE;
use crate::edit::chord::{PlayedKey, TypedChord};
use crate::edit::editor::Editor;
use crate::edit::error::EditError;

impl Editor {
    /// Writes a played key at the cursor, and steps on. With `joins_chord`, it goes beside the keys before it.
    pub fn enter_key(&mut self, key: Key, volume: Option<u8>, joins_chord: bool) {
        let played = PlayedKey { key, volume };
        let version = self.version();
        match self.typed_chord.take().filter(|chord| joins_chord && chord.version == version) {
            Some(chord) => self.join_chord(chord, played),
            None => self.start_chord(played),
        }
    }

    fn start_chord(&mut self, played: PlayedKey) {
        let tick = self.roll_tick();
        let address = if self.roll.has_focus {
            self.type_in_roll(played).then(|| self.cursor.cell_address())
        } else {
            self.enter_note(Note::On(played.key), played.volume)
        };
        self.typed_chord =
            address.map(|address| TypedChord { address, tick, keys: vec![played], version: self.version() });
    }

    fn join_chord(&mut self, mut chord: TypedChord, played: PlayedKey) {
        chord.keys.push(played);
        chord.keys.sort_by_key(|played| played.key);

        self.resume_gesture();
        let is_done = if self.roll.has_focus { self.draw_played(chord.tick, played) } else { self.write_chord(&chord) };
        self.end_gesture();
        if is_done {
            self.typed_chord = Some(TypedChord { version: self.version(), ..chord });
        }
    }

    /// Writes the keys side by side, and ends what a wider chord before them would leave sounding.
    fn write_chord(&mut self, chord: &TypedChord) -> bool {
        let first = chord.address;
        let end_column = first.column + chord.keys.len();
        let is_for_console = self.is_for_console();
        let written: Result<Vec<_>, _> = chord
            .keys
            .iter()
            .map(|played| self.written_note(Note::On(played.key), played.volume, first.position))
            .collect();

        let notes = self.notes();
        let tick = notes.clock.row_ticks(first).start;
        let is_sounding = |&column: &usize| {
            notes
                .notes
                .iter()
                .any(|note| note.address.column == column && note.ticks.start < tick && tick <= note.ticks.end)
        };
        let left_sounding: Vec<usize> = (end_column..NOTE_COLUMNS).filter(is_sounding).collect();
        let is_kit = self.current_instrument().is_some_and(|instrument| instrument.kit.is_some());

        self.adjust(ENTER_NOTE, |draft| {
            if is_for_console {
                return Err(EditError::ChordOnConsole);
            }
            if end_column > NOTE_COLUMNS {
                return Err(EditError::NoFreeColumn);
            }
            for (column, note) in (first.column..).zip(written?) {
                draft.change_cell(CellAddress { column, ..first }, |cell| note.write_to(cell))?;
            }
            // Drums ring out by themselves.
            for column in left_sounding.into_iter().filter(|_| !is_kit) {
                draft.change_cell(CellAddress { column, ..first }, |cell: &mut Cell| {
                    _ = cell.note.get_or_insert(Note::Off)
                })?;
            }
            Ok(())
        })
    }
}
