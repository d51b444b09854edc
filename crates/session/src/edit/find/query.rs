//! The parsed form of typed fields, which matches cells and rewrites them.

use keyon_project::{Cell, Effect, EffectKind, Name, Note, Project};

use super::search::FieldTexts;
use crate::edit::error::EditError;

/// What was typed for one field.
enum Term<T> {
    /// Nothing was typed: any content matches, and a replacement keeps it.
    Blank,
    /// A dot was typed: only an empty field matches, and a replacement empties it.
    Empty,
    Value(T),
}

impl<T> Term<T> {
    fn new(text: &str, parsed: Option<T>) -> Self {
        match parsed {
            Some(value) => Self::Value(value),
            None if text.is_empty() => Self::Blank,
            None => Self::Empty,
        }
    }
}

impl<T: Clone + PartialEq> Term<T> {
    fn matches(&self, field: &Option<T>) -> bool {
        match self {
            Self::Blank => true,
            Self::Empty => field.is_none(),
            Self::Value(value) => field.as_ref() == Some(value),
        }
    }

    fn write_to(&self, field: &mut Option<T>) {
        match self {
            Self::Blank => {}
            Self::Empty => *field = None,
            Self::Value(value) => *field = Some(value.clone()),
        }
    }
}

/// A typed effect, whose value may be left out.
#[derive(Clone, Copy)]
struct EffectTerm {
    kind: EffectKind,
    value: Option<u8>,
}

/// One side of a search: what to find, or what to replace it with.
pub struct CellQuery {
    note: Term<Note>,
    instrument: Term<Name>,
    volume: Term<u8>,
    effect: Term<EffectTerm>,
}

impl CellQuery {
    pub fn parse(fields: &FieldTexts, project: &Project) -> Result<Self, EditError> {
        let note_text = fields.note.trim();
        let instrument_text = fields.instrument.trim();
        let volume_text = fields.volume.trim();
        let mut effect_text = fields.effect.trim().to_owned();

        let is_letter_alone = effect_text.len() == 1 && effect_text != ".";
        if is_letter_alone {
            effect_text.push_str("00");
        }

        let mut cell = Cell::default();
        for (field, text) in [note_text, instrument_text, volume_text, &effect_text].into_iter().enumerate() {
            cell.set_field_text(field, text)?;
        }

        let instrument = cell.instrument.map(|typed| resolve_instrument(typed, project));
        let effect = cell.effects[0].map(|effect| {
            let value = if is_letter_alone { None } else { Some(effect.value) };
            EffectTerm { kind: effect.kind, value }
        });
        Ok(Self {
            note: Term::new(note_text, cell.note),
            instrument: Term::new(instrument_text, instrument),
            volume: Term::new(volume_text, cell.volume),
            effect: Term::new(&effect_text, effect),
        })
    }

    /// Fails if the query names an instrument that `project` does not have.
    pub fn check_instrument(&self, project: &Project) -> Result<(), EditError> {
        match &self.instrument {
            Term::Value(name) if !project.instruments.contains_key(name) => {
                Err(EditError::UnknownInstrument(name.clone()))
            }
            _ => Ok(()),
        }
    }

    pub fn matches(&self, cell: &Cell) -> bool {
        self.note.matches(&cell.note)
            && self.instrument.matches(&cell.instrument)
            && self.volume.matches(&cell.volume)
            && self.matching_effect_column(cell).is_some()
    }

    fn matching_effect_column(&self, cell: &Cell) -> Option<usize> {
        cell.effects.iter().position(|&effect| self.matches_effect(effect))
    }

    fn matches_effect(&self, effect: Option<Effect>) -> bool {
        match (&self.effect, effect) {
            (Term::Blank, _) | (Term::Empty, None) => true,
            (Term::Empty, Some(_)) | (Term::Value(_), None) => false,
            (Term::Value(term), Some(effect)) => {
                term.kind == effect.kind && term.value.is_none_or(|value| value == effect.value)
            }
        }
    }

    /// Writes this replacement into `cell`. Its effect goes into the first column that `found_by` matches.
    pub fn write_to(&self, cell: &mut Cell, found_by: &Self) {
        self.note.write_to(&mut cell.note);
        self.instrument.write_to(&mut cell.instrument);
        self.volume.write_to(&mut cell.volume);

        let Some(column) = found_by.matching_effect_column(cell) else { return };
        let effect = &mut cell.effects[column];
        match self.effect {
            Term::Blank => {}
            Term::Empty => *effect = None,
            Term::Value(term) => {
                let old_value = effect.map_or(0, |old| old.value);
                *effect = Some(Effect { kind: term.kind, value: term.value.unwrap_or(old_value) });
            }
        }
    }
}

/// Returns the instrument that `typed` means: the one of that name in any case, or else the one of that hex number.
fn resolve_instrument(typed: Name, project: &Project) -> Name {
    if let Some(name) = typed.among(project.instruments.keys()) {
        return name.clone();
    }
    let number = usize::from_str_radix(typed.as_str(), 16).ok();
    match number.and_then(|number| project.instruments.get_index(number)) {
        Some((name, _)) => name.clone(),
        None => typed,
    }
}
