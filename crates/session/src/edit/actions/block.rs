//! Changes the selected block of the grid.

use keyon_bank::FULL_VOLUME;
use keyon_project::{Cell, CellAddress, GridRange, Note, Pattern, Row};

use super::interpolate;
use crate::edit::draft::{Draft, cell_at};
use crate::edit::editor::Editor;
use crate::edit::error::EditError;
use crate::edit::field::CellField;
use crate::edit::selection::{ColumnFields, GridBlock, Selection};

/// A working copy of one note column's rows in a block. Only the block's fields are written back.
pub(super) struct ColumnSlice {
    addresses: Vec<CellAddress>,
    fields: Vec<CellField>,
    /// A cell for each row, also for the empty ones.
    cells: Vec<Cell>,
}

impl ColumnSlice {
    fn write(&self, draft: &mut Draft) -> Result<(), EditError> {
        for (&address, changed) in self.addresses.iter().zip(&self.cells) {
            draft.change_cell(address, |cell| {
                for field in &self.fields {
                    field.copy(changed, cell);
                }
            })?;
        }
        Ok(())
    }

    pub(super) fn clear_in(mut self, draft: &mut Draft) -> Result<(), EditError> {
        self.cells.fill(Cell::default());
        self.write(draft)
    }
}

impl Editor {
    /// Returns the cell at each address, also the empty ones.
    pub(super) fn cells_at(&self, addresses: &[CellAddress]) -> Vec<Cell> {
        addresses.iter().map(|&address| cell_at(self.song(), address).cloned().unwrap_or_default()).collect()
    }

    /// Copies out the columns of `block` that can be written to.
    pub(super) fn slices_of(&self, block: &GridBlock) -> Vec<ColumnSlice> {
        let mut slices = Vec::new();
        for ColumnFields { channel, column, fields } in block.columns.iter().cloned() {
            let addresses = block.addresses(self.song(), channel, column);
            if !addresses.is_empty() && self.song().channels[channel].follow.is_none() {
                let fields = fields.map(CellField::from_index).collect();
                slices.push(ColumnSlice { cells: self.cells_at(&addresses), addresses, fields });
            }
        }
        slices
    }

    /// Applies `change` to each column of `block`, as one undo step. Returns whether that was accepted.
    fn change_block(
        &mut self,
        step_name: &str,
        block: &GridBlock,
        change: impl Fn(&mut ColumnSlice) -> Result<(), EditError>,
    ) -> bool {
        let slices = self.slices_of(block);
        self.edit(step_name, |draft| {
            for mut slice in slices {
                change(&mut slice)?;
                slice.write(draft)?;
            }
            Ok(())
        })
    }

    /// Returns whether `block` lies in one position, and says so if not. Rows cannot move among shared patterns.
    fn can_move_rows_of(&mut self, block: &GridBlock) -> bool {
        if block.spans_positions() {
            self.notify_error("This needs a selection within one position");
        }
        !block.spans_positions()
    }

    /// Returns the selected block, or else one row of the cursor's channel with all of its columns.
    fn selected_block_or(&self, row: Row) -> GridBlock {
        if matches!(self.selection, Selection::Grid { .. } | Selection::Notes) {
            return self.grid_block();
        }
        let channel = self.cursor.channel;
        let columns =
            (0..self.channel().used_columns()).map(|column| ColumnFields { channel, column, fields: 0..Cell::FIELDS });
        GridBlock {
            positions: self.cursor.position..self.cursor.position + 1,
            rows: row..row + 1,
            columns: columns.collect(),
        }
    }

    pub(super) fn clear_block(&mut self, step_name: &str) {
        self.change_block(step_name, &self.grid_block(), |slice| {
            slice.cells.fill(Cell::default());
            Ok(())
        });
    }

    /// Empties the selected cells or entries. With no selection, it empties the cursor's field and steps down.
    pub fn clear(&mut self) {
        match self.selection {
            Selection::Order { .. } => self.clear_entries("clear entries"),
            Selection::Notes => self.erase_selected_notes(),
            Selection::None if self.roll.has_focus => self.erase_selected_notes(),
            Selection::Grid { .. } => self.clear_block("clear"),
            Selection::None => {
                self.clear_block("clear");
                self.step_down();
            }
        }
    }

    /// Pushes the selection and what is below it down by its own height. With no selection, it inserts one row.
    pub fn insert_rows(&mut self) {
        let block = self.selected_block_or(self.cursor.row);
        if !self.can_move_rows_of(&block) {
            return;
        }
        let count = block.rows.length();
        self.change_block("insert rows", &with_all_rows_below(block), |slice| {
            slice.cells.rotate_right(count);
            let pushed_out = &slice.cells[..count];
            if !pushed_out.iter().all(Cell::is_empty) {
                return Err(EditError::NotesPushedOut);
            }
            Ok(())
        });
    }

    /// Removes the selection and pulls up what is below. With no selection it removes the row above, like Backspace.
    pub fn pull_rows(&mut self) {
        let row_above = self.cursor.row.moved_by(-1);
        let block = self.selected_block_or(row_above);
        if !self.can_move_rows_of(&block) {
            return;
        }

        let rows = block.rows.clone();
        let is_done = self.change_block("pull rows", &with_all_rows_below(block), |slice| {
            slice.cells[..rows.length()].fill(Cell::default());
            slice.cells.rotate_left(rows.length());
            Ok(())
        });
        if is_done {
            self.go_to_row(rows.start);
        }
    }

    /// Transposes the selected notes or entries of the order, or else the notes in the cursor's row.
    pub fn transpose(&mut self, semitones: i32) {
        if self.has_order_selection() {
            self.transpose_entries(semitones);
            return;
        }
        if self.acts_on_notes() {
            self.transpose_notes(semitones);
            return;
        }
        let mut block = self.selected_block_or(self.cursor.row);
        let drums = self.drums_to_leave(block.top_left().channel..block.bottom_right().channel + 1);
        block.columns.retain(|part| !drums.contains(&part.channel));
        self.change_block("transpose", &block, |slice| {
            if !slice.fields.contains(&CellField::Note) {
                return Ok(());
            }
            for cell in &mut slice.cells {
                if let Some(Note::On(key)) = &mut cell.note {
                    *key = key.transposed(semitones).ok_or(EditError::KeyOutOfRange(*key))?;
                }
            }
            Ok(())
        });
    }

    /// Fills the gaps between the values that are there, in each selected field.
    pub fn interpolate(&mut self) {
        let version_before = self.version();
        self.change_block("interpolate", &self.grid_block(), |slice| {
            for &field in &slice.fields {
                interpolate::fill_gaps(&mut slice.cells, field);
            }
            Ok(())
        });
        if self.version() == version_before {
            self.notify("To interpolate, select rows with a gap between two notes, volumes or like effects");
        }
    }

    /// Turns the selected rows upside down.
    pub fn reverse(&mut self) {
        let block = self.grid_block();
        if !self.can_move_rows_of(&block) {
            return;
        }
        self.change_block("reverse", &block, |slice| {
            slice.cells.reverse();
            Ok(())
        });
    }

    /// Doubles the distances between the selected rows, over the rows below. What passes the position's end is hidden.
    pub fn expand(&mut self) {
        let block = self.grid_block();
        if !self.can_move_rows_of(&block) {
            return;
        }
        let first_row = block.rows.start;
        let new_height = 2 * block.rows.length();
        let is_done = self.change_block("expand", &with_all_rows_below(block), |slice| {
            let cells = slice.cells.get_mut(..new_height).ok_or(EditError::TooManyRows)?;
            // Going upwards reads each cell before it is overwritten.
            for row in (1..new_height).rev() {
                cells[row] = if row % 2 == 0 { cells[row / 2].clone() } else { Cell::default() };
            }
            Ok(())
        });
        if is_done {
            self.resize_selection(first_row, new_height);
        }
    }

    /// Halves the distances between the selected rows. Of two rows that become one, the first wins.
    pub fn shrink(&mut self) {
        let block = self.grid_block();
        if !self.can_move_rows_of(&block) {
            return;
        }
        self.change_block("shrink", &block, |slice| {
            let is_used = |cell: &Cell| slice.fields.iter().any(|field| field.is_set_in(cell));
            let mut shrunk = vec![Cell::default(); slice.cells.len()];
            for (row, pair) in slice.cells.chunks(2).enumerate() {
                if let Some(winner) = pair.iter().find(|cell| is_used(cell)) {
                    shrunk[row] = winner.clone();
                }
            }
            slice.cells = shrunk;
            Ok(())
        });
        self.resize_selection(block.rows.start, block.rows.length().div_ceil(2));
    }

    fn resize_selection(&mut self, first_row: Row, height: usize) {
        let last_row = (first_row + height).min(Row(self.rows())) - 1;
        if let Selection::Grid { anchor, end } = &mut self.selection {
            anchor.row = first_row;
            end.row = last_row;
            self.cursor.row = last_row;
        }
    }

    /// Gives the current instrument to the selected notes, whichever of their fields are selected.
    pub fn set_instrument(&mut self) {
        if self.acts_on_notes() {
            self.give_notes_instrument();
            return;
        }
        let name = self.instrument_name().cloned();
        let block = self.grid_block().with_only(CellField::Instrument);
        self.change_block("set instrument", &block, |slice| {
            for cell in &mut slice.cells {
                if cell.instrument.is_some() || starts_note(cell) {
                    cell.instrument.clone_from(&name);
                }
            }
            Ok(())
        });
    }

    /// Scales the selected volumes, from one percentage on the first row to another on the last.
    ///
    /// A note without a volume counts as having the last one above it in the block, or else full volume.
    pub fn scale_volume(&mut self, first_percent: f32, last_percent: f32) {
        if self.acts_on_notes() {
            self.scale_note_volumes(first_percent, last_percent);
            return;
        }
        let block = self.grid_block().with_only(CellField::Volume);
        self.change_block("scale volume", &block, |slice| {
            let last_row = slice.cells.len().max(2) - 1;
            let mut volume = FULL_VOLUME;
            for (row, cell) in slice.cells.iter_mut().enumerate() {
                volume = cell.volume.unwrap_or(volume);
                if cell.volume.is_some() || starts_note(cell) {
                    let percent = first_percent + (last_percent - first_percent) * row as f32 / last_row as f32;
                    let scaled = (f32::from(volume) * percent / 100.0).round() as u8;
                    cell.volume = Some(scaled.min(FULL_VOLUME));
                }
            }
            Ok(())
        });
    }
}

/// Extends `block` down to the last row that a pattern can have.
fn with_all_rows_below(mut block: GridBlock) -> GridBlock {
    block.rows.end = Pattern::END_ROW;
    block
}

fn starts_note(cell: &Cell) -> bool {
    matches!(cell.note, Some(Note::On(_)))
}
