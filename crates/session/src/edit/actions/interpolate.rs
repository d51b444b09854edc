//! Fills the empty rows between two values with a straight line.

use keyon_project::{Cell, Effect, EffectKind, Key, Note};

use crate::edit::field::Field;

/// Interpolates `field` between each two successive cells that have it set.
pub fn fill_gaps(cells: &mut [Cell], field: Field) {
    let set_rows: Vec<usize> = (0..cells.len()).filter(|&row| field.is_set_in(&cells[row])).collect();
    for pair in set_rows.windows(2) {
        fill_gap(&mut cells[pair[0]..=pair[1]], field);
    }
}

/// Interpolates `field` from the first cell to the last, if both hold a number of the same kind.
fn fill_gap(cells: &mut [Cell], field: Field) {
    let [first, gap @ .., last] = cells else { return };
    let Some(from) = number_in(first, field) else { return };
    let Some(to) = number_in(last, field) else { return };
    if effect_kind_in(first, field) != effect_kind_in(last, field) {
        return;
    }

    let distance = gap.len() + 1;
    for (index, cell) in gap.iter_mut().enumerate() {
        let progress = (index + 1) as f32 / distance as f32;
        let value = (f32::from(from) + (f32::from(to) - f32::from(from)) * progress).round() as u8;
        match field {
            Field::Note => cell.note = Key::from_midi(value.into()).map(Note::On),
            Field::Instrument => {}
            Field::Volume => cell.volume = Some(value),
            Field::Effect(column) => {
                cell.effects[column] = first.effects[column].map(|effect| Effect { value, ..effect });
            }
        }
    }
}

fn number_in(cell: &Cell, field: Field) -> Option<u8> {
    match field {
        Field::Note => match cell.note {
            Some(Note::On(key)) => Some(key.midi()),
            _ => None,
        },
        Field::Instrument => None,
        Field::Volume => cell.volume,
        Field::Effect(column) => cell.effects[column].map(|effect| effect.value),
    }
}

fn effect_kind_in(cell: &Cell, field: Field) -> Option<EffectKind> {
    match field {
        Field::Effect(column) => cell.effects[column].map(|effect| effect.kind),
        Field::Note | Field::Instrument | Field::Volume => None,
    }
}
