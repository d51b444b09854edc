//! Types notes and digits into the cursor's cell.

use std::ops::RangeInclusive;

use keyon_bank::FULL_VOLUME;
use keyon_project::{Cell, CellAddress, Effect, EffectKind, Key, Name, Note, Position, Row};

use crate::edit::cursor::Caret;
use crate::edit::editor::{Editor, Overrun};
use crate::edit::error::EditError;
use crate::edit::field::CellField;
use crate::edit::selection::Selection;

/// The values that [`Editor::octave`] may have.
pub const OCTAVES: RangeInclusive<i32> = 0..=8;
/// The highest value that [`Editor::step_rows`] may have.
pub const LONGEST_STEP: usize = 64;

/// The name of the undo step of a typed note, which the other keys of its chord join.
pub(super) const ENTER_NOTE: &str = "enter note";
const SEMITONES_PER_OCTAVE: i32 = 12;

/// What a typed or recorded note writes into a cell.
pub(super) struct WrittenNote {
    note: Note,
    instrument: Option<Name>,
    /// The new volume, or `None` to keep the cell's.
    volume: Option<u8>,
}

impl WrittenNote {
    pub(super) fn write_to(self, cell: &mut Cell) {
        cell.note = Some(self.note);
        cell.instrument = self.instrument;
        cell.volume = self.volume.or(cell.volume);
    }
}

impl Editor {
    /// Makes the step longer by `rows`.
    pub fn change_step(&mut self, rows: isize) {
        self.step_rows = self.step_rows.saturating_add_signed(rows).min(LONGEST_STEP);
    }

    /// Moves on as a typed note would, and writes nothing.
    pub fn skip_step(&mut self) {
        if self.go_past_the_end() {
            self.step_down();
        }
    }

    /// Moves down by the step. At the song's end it stays, as going round would write over the song's start.
    pub(super) fn step_down(&mut self) {
        let song = self.song();
        let positions_left = song.all_positions().skip(self.cursor.position.index()).take(self.step_rows + 1);
        let rows: usize = positions_left.map(|position| song.channel_clock(self.cursor.channel, position).rows).sum();

        match (self.cursor.row.index() + self.step_rows).checked_sub(rows) {
            None => self.move_rows(self.step_rows as isize),
            Some(row) => {
                self.selection = Selection::None;
                self.overrun = Some(Overrun { cursor: self.cursor, version: self.version(), row: Row(row) });
                self.notify("This is the song's end. Another note adds a position");
            }
        }
    }

    /// Takes the step that the song's end held back, into a new position. Returns false if there can be none.
    fn go_past_the_end(&mut self) -> bool {
        let Some(overrun) = self.overrun.take() else { return true };
        if overrun.cursor != self.cursor || overrun.version != self.version() {
            return true;
        }
        self.cursor.position = self.song().last_position();
        self.add_position();
        if self.version() == overrun.version {
            self.cursor = overrun.cursor;
            self.overrun = Some(overrun);
            return false;
        }
        self.cursor.row = overrun.row;
        self.clamp_cursor();
        true
    }

    /// Moves the piano keys up by `octaves`.
    pub fn move_octave(&mut self, octaves: i32) {
        self.octave = (self.octave + octaves).clamp(*OCTAVES.start(), *OCTAVES.end());
    }

    /// Returns the key that lies `semitones` above the C of the current octave.
    pub fn piano_key(&self, semitones: i32) -> Option<Key> {
        // MIDI counts from the C of octave -1.
        Key::from_midi(SEMITONES_PER_OCTAVE * (self.octave + 1) + semitones)
    }

    /// Returns what to write at `position` of the cursor's channel so that `note` sounds, however it is transposed.
    pub(super) fn written_note(
        &self,
        note: Note,
        volume: Option<u8>,
        position: Position,
    ) -> Result<WrittenNote, EditError> {
        let Note::On(sounding_key) = note else {
            return Ok(WrittenNote { note, instrument: None, volume });
        };
        let entry = self.channel().order[position].as_ref();
        let transpose_semitones = entry.map_or(0, |entry| entry.transpose_semitones);
        let key = sounding_key.transposed(-transpose_semitones).ok_or(EditError::KeyOutOfRangeInEntry)?;
        let instrument = self.instrument_name().ok_or(EditError::NoInstrument)?;
        Ok(WrittenNote { note: Note::On(key), instrument: Some(instrument.clone()), volume })
    }

    /// Writes `note` with the current instrument at the cursor, and steps down. Returns the cell that has it.
    pub fn enter_note(&mut self, note: Note, volume: Option<u8>) -> Option<CellAddress> {
        if !self.go_past_the_end() {
            return None;
        }
        let address = self.cursor.cell_address();
        let written = self.written_note(note, volume, address.position);
        let is_done = self.edit(ENTER_NOTE, |draft| {
            let written = written?;
            draft.change_cell(address, |cell| written.write_to(cell))
        });
        if is_done {
            self.step_down();
        }
        is_done.then_some(address)
    }

    /// Returns whether `character` means something in the cursor's caret.
    pub fn takes_character(&self, character: char) -> bool {
        match self.cursor.caret {
            _ if self.roll.has_focus => false,
            Caret { field: CellField::Note, .. } => false,
            Caret { field: CellField::Effect(_), digit: 0 } => character.is_ascii_alphanumeric(),
            _ => character.is_ascii_hexdigit(),
        }
    }

    /// Types a hex digit or an effect's letter. After a field's last digit the cursor goes to its first, a step down.
    pub fn enter_character(&mut self, character: char) {
        let caret = self.cursor.caret;
        let step_name = match caret.field {
            CellField::Note => return,
            CellField::Instrument => "enter instrument",
            CellField::Volume => "enter volume",
            CellField::Effect(_) => "enter effect",
        };

        let address = self.cursor.cell_address();
        let typed = self.cell_after_typing(character);
        let is_done = self.edit(step_name, |draft| {
            let typed = typed?;
            draft.change_cell(address, |cell| *cell = typed)
        });
        if !is_done {
            return;
        }

        self.selection = Selection::None;
        if caret.is_last_digit() {
            self.cursor.caret.digit = 0;
            self.step_down();
        } else {
            self.cursor.caret.digit = caret.digit + 1;
        }
    }

    /// Returns the cursor's cell as it is with `character` typed at the cursor's digit.
    fn cell_after_typing(&self, character: char) -> Result<Cell, EditError> {
        let caret = self.cursor.caret;
        let mut cell = self.cell().cloned().unwrap_or_default();
        match caret.field {
            CellField::Note => {}
            CellField::Instrument => {
                cell.instrument = Some(self.instrument_after_typing(cell.instrument.as_ref(), character)?);
            }
            CellField::Volume => {
                let volume = with_hex_digit(cell.volume.unwrap_or(0), caret, character);
                cell.volume = Some(volume.min(FULL_VOLUME));
            }
            CellField::Effect(index) => {
                let effect = cell.effects[index].get_or_insert(Effect { kind: EffectKind::Arpeggio, value: 0 });
                if caret.digit == 0 {
                    effect.kind = EffectKind::try_from(character)?;
                    effect.kind.check_module(self.song().module)?;
                } else {
                    effect.value = with_hex_digit(effect.value, caret, character);
                }
            }
        }
        Ok(cell)
    }

    /// Returns the instrument whose number results from typing `character` into the number of `old`.
    fn instrument_after_typing(&self, old: Option<&Name>, character: char) -> Result<Name, EditError> {
        let instruments = &self.project.instruments;
        let caret = self.cursor.caret;
        let old_number = old.and_then(|name| instruments.get_index_of(name)).unwrap_or(0);

        let mut number = usize::from(with_hex_digit(old_number as u8, caret, character));
        if !caret.is_last_digit() {
            // Half of a number need not be an instrument yet.
            number = number.min(instruments.len().saturating_sub(1));
        }
        let (name, _) = instruments.get_index(number).ok_or(EditError::UnknownInstrumentNumber(number))?;
        Ok(name.clone())
    }
}

/// Returns `value` with the hex digit at `caret` replaced. A field's last digit is the low one.
fn with_hex_digit(value: u8, caret: Caret, character: char) -> u8 {
    let digit = character.to_digit(16).unwrap_or(0) as u8;
    if caret.is_last_digit() { (value & 0xF0) | digit } else { (digit << 4) | (value & 0x0F) }
}
