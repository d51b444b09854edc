//! A cell of the grid, and its text: `C-5 lead 7F 437`.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use keyon_bank::FULL_VOLUME;

use crate::effect::{Effect, EffectError, EffectKind};
use crate::name::{Name, NameError};
use crate::note::{KeyError, Note};

/// The most effects that a cell holds.
pub const EFFECT_COLUMNS: usize = 4;

const EMPTY_FIELD: &str = ".";

// The index of each field, in the order of a cell's text.
const NOTE: usize = 0;
const INSTRUMENT: usize = 1;
const VOLUME: usize = 2;
const FIRST_EFFECT: usize = 3;

/// One row of one note column.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    pub note: Option<Note>,
    pub instrument: Option<Name>,
    pub volume: Option<u8>,
    pub effects: [Option<Effect>; EFFECT_COLUMNS],
}

/// Why a text is not a cell, or not one of its fields.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CellError {
    #[error(transparent)]
    Note(#[from] KeyError),
    #[error(transparent)]
    Instrument(#[from] NameError),
    #[error("`{0}` is not a volume; write it in hex, from 00 to 7F")]
    Volume(String),
    #[error(transparent)]
    Effect(#[from] EffectError),
    #[error("a row has a note, an instrument, a volume and at most {EFFECT_COLUMNS} effects")]
    TooManyFields,
}

impl Cell {
    /// The number of fields: the note, the instrument, the volume and the effects, in that order.
    pub const FIELDS: usize = FIRST_EFFECT + EFFECT_COLUMNS;

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The value of the cell's effect of this kind. Of two, the last counts.
    pub fn effect(&self, kind: EffectKind) -> Option<u8> {
        self.effects.iter().flatten().rfind(|effect| effect.kind == kind).map(|effect| effect.value)
    }

    /// Puts an effect into the first free column. Returns whether there was one.
    #[must_use]
    pub fn add_effect(&mut self, effect: Effect) -> bool {
        let Some(column) = self.effects.iter_mut().find(|column| column.is_none()) else { return false };
        *column = Some(effect);
        true
    }

    /// Empties each column whose effect `is_unwanted`.
    pub fn remove_effects(&mut self, is_unwanted: impl Fn(EffectKind) -> bool) {
        for column in &mut self.effects {
            column.take_if(|effect| is_unwanted(effect.kind));
        }
    }

    /// The text of the field of this index, unless the field is empty.
    pub fn field_text(&self, field: usize) -> Option<String> {
        match field {
            NOTE => self.note.map(|note| note.to_string()),
            INSTRUMENT => self.instrument.as_ref().map(Name::to_string),
            VOLUME => self.volume.map(|volume| format!("{volume:02X}")),
            _ => self.effects[field - FIRST_EFFECT].map(|effect| effect.to_string()),
        }
    }

    /// Reads `text` into the field of this index. A text of nothing but dots empties the field.
    pub fn set_field_text(&mut self, field: usize, text: &str) -> Result<(), CellError> {
        let is_empty = text.chars().all(|character| character == '.');
        let text = if is_empty { None } else { Some(text) };
        match field {
            NOTE => self.note = text.map(str::parse).transpose()?,
            INSTRUMENT => self.instrument = text.map(Name::new).transpose()?,
            VOLUME => self.volume = text.map(parse_volume).transpose()?,
            FIRST_EFFECT..Self::FIELDS => self.effects[field - FIRST_EFFECT] = text.map(str::parse).transpose()?,
            _ => return Err(CellError::TooManyFields),
        }
        Ok(())
    }

    /// The text of several fields, with spaces between them and a dot for each empty one.
    pub fn fields_text(&self, fields: Range<usize>) -> String {
        let texts: Vec<_> = fields.map(|field| self.field_text(field).unwrap_or_else(|| EMPTY_FIELD.into())).collect();
        texts.join(" ")
    }
}

fn parse_volume(text: &str) -> Result<u8, CellError> {
    match u8::from_str_radix(text, 16) {
        Ok(volume) if volume <= FULL_VOLUME && text.len() <= 2 && !text.starts_with('+') => Ok(volume),
        _ => Err(CellError::Volume(text.to_owned())),
    }
}

/// A cell is written without the empty fields at its end.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let last_field = (0..Self::FIELDS).rfind(|&field| self.field_text(field).is_some()).unwrap_or(NOTE);
        f.write_str(&self.fields_text(0..last_field + 1))
    }
}

impl FromStr for Cell {
    type Err = CellError;

    fn from_str(text: &str) -> Result<Self, CellError> {
        let mut cell = Self::default();
        for (field, word) in text.split_whitespace().enumerate() {
            cell.set_field_text(field, word)?;
        }
        Ok(cell)
    }
}
