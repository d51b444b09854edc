//! The cells of a pattern, by note column and row.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use crate::cell::Cell;
use crate::grid::{Row, Slot};

/// The most note columns in a channel.
pub const NOTE_COLUMNS: usize = 8;

/// The cells that are not empty. It is shown as a pattern's text, with a line for each.
///
/// As it is `Eq`, versions of a project that share it are compared without a look at it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cells {
    /// The last column has a cell, so that equal cells compare equal.
    columns: Vec<BTreeMap<Row, Cell>>,
}

impl Cells {
    pub fn is_empty(&self) -> bool {
        self.columns.is_empty()
    }

    /// The number of note columns, up to the last that has a cell.
    pub fn column_count(&self) -> usize {
        self.columns.len()
    }

    pub fn get(&self, slot: Slot) -> Option<&Cell> {
        self.columns.get(slot.column)?.get(&slot.row)
    }

    /// Replaces the cell in a slot, whose column is less than [`NOTE_COLUMNS`].
    pub fn set(&mut self, slot: Slot, cell: Cell) {
        if self.columns.len() <= slot.column {
            self.columns.resize(slot.column + 1, BTreeMap::new());
        }
        if cell.is_empty() {
            self.columns[slot.column].remove(&slot.row);
        } else {
            self.columns[slot.column].insert(slot.row, cell);
        }
        self.drop_empty_columns();
    }

    /// Every cell, column by column.
    pub fn iter(&self) -> impl Iterator<Item = (Slot, &Cell)> {
        self.in_rows(Row::FIRST..Row(usize::MAX))
    }

    /// The cells in some rows, column by column.
    pub fn in_rows(&self, rows: Range<Row>) -> impl Iterator<Item = (Slot, &Cell)> {
        let columns = self.columns.iter().enumerate();
        columns.flat_map(move |(column, cells)| {
            cells.range(rows.clone()).map(move |(&row, cell)| (Slot { row, column }, cell))
        })
    }

    pub fn values(&self) -> impl Iterator<Item = &Cell> {
        self.columns.iter().flat_map(BTreeMap::values)
    }

    /// Changes every cell, and drops those that become empty.
    pub fn change_each(&mut self, mut change: impl FnMut(&mut Cell)) {
        for cells in &mut self.columns {
            cells.retain(|_, cell| {
                change(cell);
                !cell.is_empty()
            });
        }
        self.drop_empty_columns();
    }

    fn drop_empty_columns(&mut self) {
        while self.columns.pop_if(|cells| cells.is_empty()).is_some() {}
    }
}

impl FromIterator<(Slot, Cell)> for Cells {
    fn from_iter<I: IntoIterator<Item = (Slot, Cell)>>(items: I) -> Self {
        let mut columns: [Vec<(Row, Cell)>; NOTE_COLUMNS] = Default::default();
        for (slot, cell) in items.into_iter().filter(|(_, cell)| !cell.is_empty()) {
            columns[slot.column].push((slot.row, cell));
        }
        let count = columns.iter().rposition(|cells| !cells.is_empty()).map_or(0, |last| last + 1);
        Self { columns: columns.into_iter().take(count).map(BTreeMap::from_iter).collect() }
    }
}

impl fmt::Display for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut cells: Vec<_> = self.iter().collect();
        cells.sort_by_key(|&(slot, _)| slot);
        for (slot, cell) in cells {
            writeln!(f, "{slot} {cell}")?;
        }
        Ok(())
    }
}
