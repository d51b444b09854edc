//! The parts of a cell: note, instrument, volume and effects.

use keyon_project::{Cell, Channel};

/// One part of a cell. Fields are ordered as they stand in the grid and in a cell's text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum CellField {
    #[default]
    Note,
    Instrument,
    Volume,
    /// The effect in this effect column, counted from 0.
    Effect(usize),
}

impl CellField {
    /// The index of the first effect column.
    pub(super) const FIRST_EFFECT_INDEX: usize = 3;

    /// Returns the field at `index`, counted from the left of a cell.
    pub fn from_index(index: usize) -> Self {
        match index {
            0 => Self::Note,
            1 => Self::Instrument,
            2 => Self::Volume,
            _ => Self::Effect(index - Self::FIRST_EFFECT_INDEX),
        }
    }

    /// Returns the field's place, counted from the left of a cell.
    pub fn index(self) -> usize {
        match self {
            Self::Note => 0,
            Self::Instrument => 1,
            Self::Volume => 2,
            Self::Effect(column) => Self::FIRST_EFFECT_INDEX + column,
        }
    }

    /// Returns how many places of the field the cursor stops at.
    pub fn digits(self) -> usize {
        match self {
            Self::Note => 1,
            Self::Instrument | Self::Volume => 2,
            Self::Effect(_) => 3,
        }
    }

    /// Copies this field from one cell to another.
    pub fn copy(self, from: &Cell, to: &mut Cell) {
        match self {
            Self::Note => to.note = from.note,
            Self::Instrument => to.instrument.clone_from(&from.instrument),
            Self::Volume => to.volume = from.volume,
            Self::Effect(column) => to.effects[column] = from.effects[column],
        }
    }

    pub(super) fn is_set_in(self, cell: &Cell) -> bool {
        match self {
            Self::Note => cell.note.is_some(),
            Self::Instrument => cell.instrument.is_some(),
            Self::Volume => cell.volume.is_some(),
            Self::Effect(column) => cell.effects[column].is_some(),
        }
    }
}

/// Returns how many fields the grid shows in each note column of `channel`.
///
/// They are those that the channel asks for, and any more that hold something. To keep chords narrow, the columns after
/// the first ask for one effect fewer.
pub fn shown_fields(channel: &Channel) -> Vec<usize> {
    let mut effects = vec![channel.effect_columns - 1; channel.note_columns.max(channel.used_columns())];
    effects[0] = channel.effect_columns;
    for (slot, cell) in channel.patterns.values().flat_map(|pattern| pattern.cells.iter()) {
        let used = cell.effects.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        effects[slot.column] = effects[slot.column].max(used);
    }
    effects.into_iter().map(|count| CellField::FIRST_EFFECT_INDEX + count).collect()
}
