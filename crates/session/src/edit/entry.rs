//! Typing and playing into the grid.

use keyon_bank::{FULL_VOLUME, Tick};

use super::{Editor, Field, Selection};
use keyon_project::{Cell, Effect, EffectKind, Key, Name, Note};

/// A time in the playing song.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    pub position: usize,
    pub tick_in_position: Tick,
}

fn with_digit(value: u8, is_high: bool, digit: u8) -> u8 {
    if is_high { digit << 4 | value & 0xF } else { value & 0xF0 | digit }
}

impl Editor {
    /// The key that many semitones above the C of the current octave.
    pub fn piano_key(&self, semitones: i32) -> Option<Key> {
        Key::from_midi(12 * (self.octave + 1) + semitones)
    }

    /// What to write so that `note` sounds, given the entry's transposition.
    fn written(
        &self,
        note: Note,
        volume: Option<u8>,
        position: usize,
    ) -> Result<impl FnOnce(&mut Cell) + use<>, String> {
        let transpose = self.channel().order[position].as_ref().map_or(0, |entry| entry.transpose_semitones);
        let (note, instrument) = match note {
            Note::On(key) => {
                let key = key.transposed(-transpose).ok_or("it is out of range under this entry's transposition")?;
                let instrument = self.instrument_name().cloned().ok_or("there is no instrument yet; add one")?;
                (Note::On(key), Some(instrument))
            }
            _ => (note, None::<Name>),
        };
        Ok(move |cell: &mut Cell| {
            (cell.note, cell.instrument) = (Some(note), instrument);
            cell.volume = volume.or(cell.volume);
        })
    }

    pub fn enter_note(&mut self, note: Note, volume: Option<u8>) {
        let cursor = self.cursor;
        let write = self.written(note, volume, cursor.position);
        if self.edit("enter note", |draft| draft.update(cursor.channel, cursor.position, cursor.row, write?)) {
            self.move_rows(self.step as isize);
        }
    }

    /// Writes a note played at `moment`, on the nearest row or else on its own row with a `Gxx`.
    ///
    /// A key-off never replaces a note.
    pub fn record(&mut self, note: Note, volume: Option<u8>, moment: Moment, is_quantised: bool) {
        let (song, channel) = (self.song(), self.cursor.channel);
        let mut position = moment.position.min(song.positions.len() - 1);
        let clock = song.channel_clock(channel, position);
        let mut row = clock.row_at(moment.tick_in_position);
        let (start, end) = (clock.start(row), clock.start(row + 1));
        let mut delay = (256 * (moment.tick_in_position - start) / (end - start).max(1)).clamp(0, 255) as u8;
        if is_quantised && std::mem::take(&mut delay) >= 128 {
            let next_position = Some(position + 1).filter(|&next| next < song.positions.len()).or(song.loop_position);
            match next_position {
                _ if row + 1 < clock.rows => row += 1,
                Some(next) => (position, row) = (next, 0),
                None => {}
            }
        }
        let has_note =
            |row| song.channels[channel].pattern_at(position).and_then(|it| it.cells.get(&row)?.note).is_some();
        if note == Note::Off && has_note(row) {
            (row, delay) = (row + 1, 0);
            if has_note(row) || row >= song.channel_clock(channel, position).rows {
                return;
            }
        }
        let write = self.written(note, volume, position);
        self.adjust("record", |draft| {
            let write = write?;
            draft.update(channel, position, row, |cell| {
                write(cell);
                cell.effects = cell.effects.map(|effect| effect.filter(|effect| effect.kind != EffectKind::Delay));
                if let Some(free) = cell.effects.iter_mut().find(|effect| effect.is_none() && delay > 0) {
                    *free = Some(Effect { kind: EffectKind::Delay, value: delay });
                }
            })
        });
    }

    /// Whether the character means something in the cursor's column.
    pub fn takes_character(&self, character: char) -> bool {
        match (self.cursor.column.field, self.cursor.column.digit) {
            (Field::Note, _) => false,
            (Field::Effect(_), 0) => character.is_ascii_alphanumeric(),
            _ => character.is_ascii_hexdigit(),
        }
    }

    /// After a field's last digit the cursor goes to its first, a step further down.
    pub fn enter_character(&mut self, character: char) {
        let cursor = self.cursor;
        let (field, digit) = (cursor.column.field, cursor.column.digit);
        let is_last = digit + 1 == field.digits();
        let hex = character.to_digit(16).unwrap_or(0) as u8;
        let mut cell = self.cell().cloned().unwrap_or_default();
        let instruments = &self.project.instruments;
        let (name, outcome) = match field {
            Field::Note => return,
            Field::Instrument => {
                let old = cell.instrument.as_ref().and_then(|name| instruments.get_index_of(name)).unwrap_or(0);
                let number = usize::from(with_digit(old as u8, !is_last, hex));
                // Half of a number need not be an instrument yet.
                let number = if is_last { number } else { number.min(instruments.len().saturating_sub(1)) };
                cell.instrument = instruments.get_index(number).map(|(name, _)| name.clone());
                (
                    "enter instrument",
                    cell.instrument.as_ref().map(drop).ok_or(format!("there is no instrument {number:02X}")),
                )
            }
            Field::Volume => {
                cell.volume = Some(with_digit(cell.volume.unwrap_or(0), !is_last, hex).min(FULL_VOLUME));
                ("enter volume", Ok(()))
            }
            Field::Effect(column) => {
                let effect = cell.effects[column].get_or_insert(Effect { kind: EffectKind::Arpeggio, value: 0 });
                if digit > 0 {
                    effect.value = with_digit(effect.value, !is_last, hex);
                }
                let kind = if digit == 0 {
                    EffectKind::from_letter(character).and_then(|it| it.check(self.song().module))
                } else {
                    Ok(effect.kind)
                };
                ("enter effect", kind.map(|kind| effect.kind = kind))
            }
        };
        if self.edit(name, |draft| {
            outcome.and_then(|()| draft.update(cursor.channel, cursor.position, cursor.row, |it| *it = cell))
        }) {
            self.selection = Selection::None;
            self.cursor.column.digit = (digit + 1) % field.digits();
            self.move_rows(if is_last { self.step as isize } else { 0 });
        }
    }
}
