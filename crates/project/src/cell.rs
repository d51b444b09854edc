use std::fmt;
use std::str::FromStr;

use keyon_bank::FULL_VOLUME;

use super::{Effect, Name, Note};

pub const EFFECT_COLUMNS: usize = 4;
const EMPTY_FIELD: &str = ".";

/// One row of one channel.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    pub note: Option<Note>,
    pub instrument: Option<Name>,
    pub volume: Option<u8>,
    pub effects: [Option<Effect>; EFFECT_COLUMNS],
}

impl Cell {
    /// Note, instrument, volume and the effects.
    pub const FIELDS: usize = 3 + EFFECT_COLUMNS;

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn field_text(&self, field: usize) -> Option<String> {
        match field {
            0 => self.note.map(|note| note.to_string()),
            1 => self.instrument.as_ref().map(Name::to_string),
            2 => self.volume.map(|volume| format!("{volume:02X}")),
            _ => self.effects[field - 3].map(|effect| effect.to_string()),
        }
    }

    /// Dots empty the field.
    pub fn set_field_text(&mut self, field: usize, text: &str) -> Result<(), String> {
        let text = Some(text).filter(|text| !text.chars().all(|character| character == '.'));
        match field {
            0 => self.note = text.map(str::parse).transpose()?,
            1 => self.instrument = text.map(str::parse).transpose()?,
            2 => self.volume = text.map(parse_volume).transpose()?,
            3..Self::FIELDS => self.effects[field - 3] = text.map(str::parse).transpose()?,
            _ => return Err(format!("a row has a note, an instrument, a volume and at most {EFFECT_COLUMNS} effects")),
        }
        Ok(())
    }

    pub fn fields_text(&self, fields: std::ops::Range<usize>) -> String {
        let texts: Vec<_> = fields.map(|field| self.field_text(field).unwrap_or_else(|| EMPTY_FIELD.into())).collect();
        texts.join(" ")
    }
}

fn parse_volume(text: &str) -> Result<u8, String> {
    let volume = u8::from_str_radix(text, 16)
        .ok()
        .filter(|&volume| volume <= FULL_VOLUME && text.len() <= 2 && !text.starts_with('+'));
    volume.ok_or_else(|| format!("`{text}` is not a volume; write it in hex, from 00 to 7F"))
}

/// Without the empty fields at the end.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let last = (0..Self::FIELDS).rfind(|&field| self.field_text(field).is_some()).unwrap_or(0);
        f.write_str(&self.fields_text(0..last + 1))
    }
}

impl FromStr for Cell {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut cell = Self::default();
        text.split_whitespace().enumerate().try_for_each(|(field, text)| cell.set_field_text(field, text))?;
        Ok(cell)
    }
}
