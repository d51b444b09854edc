//! Copies, pastes and drags blocks of the grid.

use std::sync::Arc;

use keyon_formats::format::pattern_text::{self, PasteTarget};
use keyon_project::{Cell, CellAddress, NOTE_COLUMNS, Row, Song};

use super::rows_text::{self, CopiedCell, CopiedRow};
use crate::edit::draft::Draft;
use crate::edit::editor::Editor;
use crate::edit::error::EditError;
use crate::edit::field::CellField;
use crate::edit::selection::{Corner, GridBlock, Selection};

/// What pasted rows do to the cells that are there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PasteMode {
    /// Overwrites every field that was copied.
    Replace,
    /// Fills only the fields that are empty.
    Mix,
}

/// Where and how rows are pasted.
struct RowsTarget {
    top_left: Corner,
    mode: PasteMode,
    /// Whether rows past the position's end go on into the next.
    flows_on: bool,
}

impl Editor {
    fn rows_of(&self, block: &GridBlock) -> Vec<CopiedRow> {
        let cells_of = |channel, column| self.cells_at(&block.addresses(self.song(), channel, column));
        let columns: Vec<Vec<Cell>> = block.columns.iter().map(|part| cells_of(part.channel, part.column)).collect();
        let mut rows: Vec<CopiedRow> = Vec::new();
        rows.resize_with(columns.iter().map(Vec::len).max().unwrap_or(0), Vec::new);

        for (part, cells) in block.columns.iter().zip(columns) {
            let channel = part.channel - block.columns[0].channel;
            let mut cells = cells.into_iter();
            for row in &mut rows {
                row.resize_with(channel + 1, Vec::new);
                row[channel].push(CopiedCell { cell: cells.next().unwrap_or_default(), fields: part.fields.clone() });
            }
        }
        rows
    }

    pub(super) fn copy_rows(&self) -> String {
        let block = self.grid_block();
        rows_text::write(&self.rows_of(&block), block.columns[0].fields.start, block.spans_positions())
    }

    /// Pastes rows with their top left corner at that of the selection, or else at the cursor.
    pub(super) fn paste_rows(&mut self, text: &str, mode: PasteMode) {
        let rows = rows_text::parse(text, self.grid_block().top_left().field.index());
        self.write_pasted_rows(rows, mode, rows_text::spans_positions(text));
    }

    /// Pastes a block from OpenMPT or Furnace. Returns whether `text` was meant as one, even if it was refused.
    pub(super) fn paste_foreign_rows(&mut self, text: &str, mode: PasteMode) -> bool {
        let instruments: Vec<_> = self.project.instruments.keys().cloned().collect();
        let row_seconds = self.row_seconds(self.cursor.position).into();
        match pattern_text::read(text, &PasteTarget { instruments: &instruments, row_seconds }) {
            None => return false,
            Some(Err(error)) => self.notify_error(format!("Cannot paste: {error}")),
            Some(Ok(block)) => {
                let in_one_column = |row: Vec<CopiedCell>| row.into_iter().map(|cell| vec![cell]).collect();
                self.write_pasted_rows(Ok(block.rows.into_iter().map(in_one_column).collect()), mode, true);
                self.add_remarks(&block.remarks);
            }
        }
        true
    }

    /// With `flows_on`, the rows go on into later positions.
    fn write_pasted_rows(&mut self, rows: Result<Vec<CopiedRow>, EditError>, mode: PasteMode, flows_on: bool) {
        let step_name = match mode {
            PasteMode::Replace => "paste",
            PasteMode::Mix => "mix paste",
        };
        let target = RowsTarget { top_left: self.grid_block().top_left(), mode, flows_on };

        let mut fits = true;
        let is_done = self.edit(step_name, |draft| {
            fits = target.write(draft, &rows?)?;
            Ok(())
        });
        if is_done && !fits {
            self.notify("Pasted what fits; the rest lay past the last row or channel");
        }
    }

    /// The corners that the selected block would have, if its cell at `from` were dragged to `to`.
    pub fn dragged_corners(&self, from: Corner, to: Corner) -> [Corner; 2] {
        let block = self.grid_block();
        let (first, last) = (block.top_left(), block.bottom_right());
        let rows = self.row_number(to) - self.row_number(Corner { channel: to.channel, ..from });
        let last_channel = self.song().channels.len() - 1 - (last.channel - first.channel);
        let channel = (first.channel + to.channel).saturating_sub(from.channel).min(last_channel);

        let is_in_one_channel = first.channel == last.channel;
        let column =
            if is_in_one_channel { (first.column + to.column).saturating_sub(from.column) } else { first.column };
        let top_left = self.corner_below(Corner { channel, column, ..first }, rows);

        let height = self.row_number(Corner { channel: first.channel, ..last }) - self.row_number(first);
        let bottom_right = Corner {
            channel: channel + (last.channel - first.channel),
            column: if is_in_one_channel { column + (last.column - first.column) } else { last.column },
            field: last.field,
            ..self.corner_below(top_left, height)
        };
        [top_left, bottom_right]
    }

    /// Moves or copies the selected block to these corners, and selects it there.
    pub fn drop_block(&mut self, [top_left, bottom_right]: [Corner; 2], keeps_original: bool) {
        let block = self.grid_block();
        let rows = self.rows_of(&block);
        let cleared = if keeps_original { Vec::new() } else { self.slices_of(&block) };
        let target = RowsTarget { top_left, mode: PasteMode::Replace, flows_on: true };

        let is_done = self.edit(if keeps_original { "copy rows" } else { "move rows" }, |draft| {
            for slice in cleared {
                slice.clear_in(draft)?;
            }
            if target.write(draft, &rows)? { Ok(()) } else { Err(EditError::BlockDoesNotFit) }
        });
        if is_done {
            self.selection = Selection::Grid { anchor: top_left, end: top_left };
            self.select_to(bottom_right);
        }
    }
}

impl RowsTarget {
    /// Writes the rows. Returns whether all that they hold has found a place.
    fn write(&self, draft: &mut Draft, rows: &[CopiedRow]) -> Result<bool, EditError> {
        let song = Arc::clone(&draft.project.songs[draft.cursor.song]);
        let channel_count = rows.iter().map(Vec::len).max().unwrap_or(0);

        let mut fits = true;
        for (offset, channel) in (self.top_left.channel..).take(channel_count).enumerate() {
            let first_column = if offset == 0 { self.top_left.column } else { 0 };
            let mut place = self.place_in(&song, CellAddress { channel, ..self.top_left.cell_address() });
            for row in rows {
                for (column, copied) in (first_column..).zip(row.get(offset).into_iter().flatten()) {
                    match place.filter(|_| column < NOTE_COLUMNS) {
                        Some(place) => {
                            draft.change_cell(CellAddress { column, ..place }, |cell| self.paste_cell(copied, cell))?
                        }
                        None => fits &= copied.cell.is_empty(),
                    }
                }
                place = place.and_then(|place| self.place_in(&song, CellAddress { row: place.row + 1, ..place }));
            }
        }
        Ok(fits)
    }

    /// The cell that stands for `address`, if the song has one in a channel that plays its own patterns.
    fn place_in(&self, song: &Song, address: CellAddress) -> Option<CellAddress> {
        song.channels.get(address.channel).filter(|channel| channel.follow.is_none())?;
        if address.row <= song.channel_clock(address.channel, address.position).last_row() {
            return Some(address);
        }
        let has_next = self.flows_on && address.position < song.last_position();
        has_next.then_some(CellAddress { position: address.position + 1, row: Row::FIRST, ..address })
    }

    fn paste_cell(&self, copied: &CopiedCell, cell: &mut Cell) {
        for field in copied.fields.clone().map(CellField::from_index) {
            if self.mode == PasteMode::Replace || !field.is_set_in(cell) {
                field.copy(&copied.cell, cell);
            }
        }
    }
}
