//! Changes the selected block of the grid.

use std::ops::Range;

use keyon_bank::FULL_VOLUME;
use keyon_project::CellAddress;
use keyon_project::GridRange;
use keyon_project::Row;
use keyon_project::{Cell, Note, Pattern, Slot};

use super::interpolate;
use crate::edit::editor::Editor;
use crate::edit::error::EditError;
use crate::edit::field::CellField;
use crate::edit::selection::{ColumnFields, GridBlock, Selection};

/// A working copy of one note column's rows in a block. Only the block's fields are written back.
struct ColumnSlice {
    channel: usize,
    column: usize,
    fields: Vec<CellField>,
    /// A cell for each row, also for the empty ones.
    cells: Vec<Cell>,
}

impl Editor {
    /// Returns a cell for each of `rows` of a note column in the cursor's position, also for the empty ones.
    pub(super) fn cells_of(&self, channel: usize, column: usize, rows: Range<Row>) -> Vec<Cell> {
        let Some(pattern) = self.song().channels[channel].pattern_at(self.cursor.position) else {
            return vec![Cell::default(); rows.length()];
        };
        rows.iter().map(|row| pattern.cells.get(Slot { row, column }).cloned().unwrap_or_default()).collect()
    }

    /// Copies out the columns of `block` that can be written to.
    ///
    /// Only a block that reaches the last possible row takes in the rows hidden past the position's end.
    fn slices_of(&self, block: &GridBlock) -> Vec<ColumnSlice> {
        let mut slices = Vec::new();
        for ColumnFields { channel, column, fields } in block.columns.iter().cloned() {
            let mut rows = block.rows.clone();
            if rows.end != Pattern::END_ROW {
                rows.end = rows.end.min(Row(self.rows_of_channel(channel)));
            }
            if rows.is_empty() || self.song().channels[channel].follow.is_some() {
                continue;
            }
            let fields = fields.map(CellField::from_index).collect();
            slices.push(ColumnSlice { channel, column, fields, cells: self.cells_of(channel, column, rows) });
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
        let position = self.cursor.position;
        let slices = self.slices_of(block);
        self.edit(step_name, |draft| {
            for mut slice in slices {
                change(&mut slice)?;
                for (offset, changed) in slice.cells.iter().enumerate() {
                    let address = CellAddress {
                        position,
                        channel: slice.channel,
                        column: slice.column,
                        row: block.rows.start + offset,
                    };
                    draft.change_cell(address, |cell| {
                        for field in &slice.fields {
                            field.copy(changed, cell);
                        }
                    })?;
                }
            }
            Ok(())
        })
    }

    /// Returns the selected block, or else one row of the cursor's channel with all of its columns.
    fn selected_block_or(&self, row: Row) -> GridBlock {
        if matches!(self.selection, Selection::Grid { .. } | Selection::Notes) {
            return self.grid_block();
        }
        let channel = self.cursor.channel;
        let columns =
            (0..self.channel().used_columns()).map(|column| ColumnFields { channel, column, fields: 0..Cell::FIELDS });
        GridBlock { rows: row..row + 1, columns: columns.collect() }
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
        let block = self.selected_block_or(self.cursor.row);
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
        self.change_block("reverse", &self.grid_block(), |slice| {
            slice.cells.reverse();
            Ok(())
        });
    }

    /// Doubles the distances between the selected rows, over the rows below. What passes the position's end is hidden.
    pub fn expand(&mut self) {
        let block = self.grid_block();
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
