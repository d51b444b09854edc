//! Fills the empty rows between two values with a straight line.

use keyon_project::{Cell, Effect, EffectKind, Key, Note};

use crate::edit::field::CellField;

/// Interpolates `field` between each two successive cells that have it set.
pub fn fill_gaps(cells: &mut [Cell], field: CellField) {
    let set_rows: Vec<usize> = (0..cells.len()).filter(|&row| field.is_set_in(&cells[row])).collect();
    for pair in set_rows.windows(2) {
        fill_gap(&mut cells[pair[0]..=pair[1]], field);
    }
}

/// Interpolates `field` from the first cell to the last, if both hold a number of the same kind.
fn fill_gap(cells: &mut [Cell], field: CellField) {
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
            CellField::Note => cell.note = Key::from_midi(value.into()).map(Note::On),
            CellField::Instrument => {}
            CellField::Volume => cell.volume = Some(value),
            CellField::Effect(column) => {
                cell.effects[column] = first.effects[column].map(|effect| Effect { value, ..effect });
            }
        }
    }
}

fn number_in(cell: &Cell, field: CellField) -> Option<u8> {
    match field {
        CellField::Note => match cell.note {
            Some(Note::On(key)) => Some(key.midi()),
            _ => None,
        },
        CellField::Instrument => None,
        CellField::Volume => cell.volume,
        CellField::Effect(column) => cell.effects[column].map(|effect| effect.value),
    }
}

fn effect_kind_in(cell: &Cell, field: CellField) -> Option<EffectKind> {
    match field {
        CellField::Effect(column) => cell.effects[column].map(|effect| effect.kind),
        CellField::Note | CellField::Instrument | CellField::Volume => None,
    }
}
