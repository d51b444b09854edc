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

    /// Returns how many fields the grid shows of `channel`.
    pub fn count_in(channel: &Channel) -> usize {
        Self::FIRST_EFFECT_INDEX + shown_effect_columns(channel)
    }

    /// Returns the rightmost field that the grid shows of `channel`.
    pub(super) fn last_in(channel: &Channel) -> Self {
        Self::from_index(Self::count_in(channel) - 1)
    }
}

/// Counts the effect columns that `channel` asks for, and any more that hold something.
pub(super) fn shown_effect_columns(channel: &Channel) -> usize {
    let cells = channel.patterns.values().flat_map(|pattern| pattern.cells.values());
    let last_used = cells.filter_map(|cell| cell.effects.iter().rposition(Option::is_some)).max();
    let used_columns = last_used.map_or(0, |column| column + 1);
    channel.effect_columns.max(used_columns)
}
