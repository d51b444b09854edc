//! Commands on the selected block of the grid.

use std::ops::Range;

use keyon_bank::FULL_VOLUME;

use super::{Block, Editor, Field, Outcome, Selection};
use keyon_project::{Cell, Effect, Key, Note, Pattern};

/// The selected rows of one channel. Only its fields are written back.
struct Lane {
    cells: Vec<Cell>,
    fields: Range<usize>,
}

impl Lane {
    fn has(&self, field: Field) -> bool {
        self.fields.contains(&field.index())
    }
}

impl Editor {
    pub(super) fn cells(&self, channel: usize, rows: Range<usize>) -> Vec<Cell> {
        let pattern = self.song().channels[channel].pattern_at(self.cursor.position);
        rows.map(|row| pattern.and_then(|pattern| pattern.cells.get(&row)).cloned().unwrap_or_default()).collect()
    }

    /// A block that reaches the last possible row takes in the rows hidden past the position's end.
    fn change_lanes(&mut self, name: &str, block: &Block, change: impl Fn(&mut Lane) -> Outcome) -> bool {
        let (song, position) = (self.song(), self.cursor.position);
        let mut lanes = Vec::new();
        for (channel, fields) in
            block.lanes.iter().filter(|(channel, _)| song.channels[*channel].follow.is_none()).cloned()
        {
            let shown = song.channel_clock(channel, position).rows;
            let end = if block.rows.end == Pattern::MOST_ROWS { block.rows.end } else { block.rows.end.min(shown) };
            lanes.push((channel, Lane { cells: self.cells(channel, block.rows.start..end), fields }));
        }
        self.edit(name, |draft| {
            for (channel, mut lane) in lanes.into_iter().filter(|(_, lane)| !lane.cells.is_empty()) {
                change(&mut lane)?;
                for (row, new) in (block.rows.start..).zip(&lane.cells) {
                    let fields = lane.fields.clone().map(Field::from_index);
                    draft.update(channel, position, row, |cell| fields.for_each(|field| field.copy(new, cell)))?;
                }
            }
            Ok(())
        })
    }

    fn change_cells(&mut self, name: &str, change: impl Fn(&mut Cell)) -> bool {
        self.change_lanes(name, &self.block(), |lane| {
            lane.cells.iter_mut().for_each(&change);
            Ok(())
        })
    }

    pub(super) fn clear_block(&mut self, name: &str) -> bool {
        self.change_cells(name, |cell| *cell = Cell::default())
    }

    pub fn clear(&mut self) {
        match self.selection {
            Selection::Order { .. } => self.clear_entries("clear entries"),
            Selection::Grid { .. } => _ = self.clear_block("clear"),
            Selection::None => {
                self.clear_block("clear");
                self.move_rows(self.step as isize);
            }
        }
    }

    /// From the selection's first row down, in its fields; with no selection, the cursor's whole channel.
    fn shift_rows(&mut self, name: &str, first_row: usize, shift: fn(&mut [Cell], usize) -> Outcome) -> bool {
        let whole_cell = Block { rows: first_row..first_row + 1, lanes: vec![(self.cursor.channel, 0..Cell::FIELDS)] };
        let Block { rows, lanes } = self.selected_block().unwrap_or(whole_cell);
        let count = rows.len();
        self.change_lanes(name, &Block { rows: rows.start..Pattern::MOST_ROWS, lanes }, |lane| {
            shift(&mut lane.cells, count)
        })
    }

    pub fn insert_rows(&mut self) {
        self.shift_rows("insert rows", self.cursor.row, |cells, count| {
            cells.rotate_right(count);
            let is_free = cells[..count].iter().all(Cell::is_empty);
            is_free.then_some(()).ok_or(format!("it would push notes past row {}", Pattern::MOST_ROWS - 1))
        });
    }

    /// Like Backspace in text: without a selection it removes the row above.
    pub fn pull_rows(&mut self) {
        let row = self.cursor.row.saturating_sub(1);
        let is_done = self.shift_rows("pull rows", row, |cells, count| {
            cells[..count].fill(Cell::default());
            cells.rotate_left(count);
            Ok(())
        });
        if is_done {
            self.go_to_row(self.selected_block().map_or(row, |block| block.rows.start));
        }
    }

    /// With entries of the order selected, it transposes those.
    pub fn transpose(&mut self, semitones: i32) {
        if matches!(self.selection, Selection::Order { .. }) {
            return self.transpose_entries(semitones);
        }
        let whole_cell = Block { lanes: vec![(self.cursor.channel, 0..1)], ..self.block() };
        self.change_lanes("transpose", &self.selected_block().unwrap_or(whole_cell), |lane| {
            let has_notes = lane.has(Field::Note);
            for cell in lane.cells.iter_mut().filter(|_| has_notes) {
                if let Some(Note::On(key)) = &mut cell.note {
                    *key = key.transposed(semitones).ok_or(format!("{key} would leave the range C-0 to B-8"))?;
                }
            }
            Ok(())
        });
    }

    /// Fills the gaps between the values that are there, in each selected field.
    pub fn interpolate(&mut self) {
        let version = self.version();
        self.change_lanes("interpolate", &self.block(), |lane| {
            lane.fields.clone().for_each(|field| interpolate(&mut lane.cells, Field::from_index(field)));
            Ok(())
        });
        if self.version() == version {
            self.notify("To interpolate, select rows with a gap between two notes, volumes or like effects");
        }
    }

    pub fn reverse(&mut self) {
        self.change_lanes("reverse", &self.block(), |lane| {
            lane.cells.reverse();
            Ok(())
        });
    }

    /// Doubles the distances, over the rows below. What passes the position's end is kept there, hidden.
    pub fn expand(&mut self) {
        let Block { rows, lanes } = self.block();
        let count = rows.len();
        let is_done = self.change_lanes("expand", &Block { rows: rows.start..Pattern::MOST_ROWS, lanes }, |lane| {
            let spread =
                lane.cells.get_mut(..2 * count).ok_or(format!("a pattern has at most {} rows", Pattern::MOST_ROWS))?;
            for row in (1..2 * count).rev() {
                spread[row] = if row % 2 == 0 { spread[row / 2].clone() } else { Cell::default() };
            }
            Ok(())
        });
        if is_done {
            self.resize_selection(rows.start, 2 * count);
        }
    }

    /// Halves the distances. Of two rows that become one, the first wins.
    pub fn shrink(&mut self) {
        let block = self.block();
        self.change_lanes("shrink", &block, |lane| {
            let fields = || lane.fields.clone().map(Field::from_index);
            let is_used = |cell: &&Cell| fields().any(|field| cell.field_text(field.index()).is_some());
            let pairs = lane.cells.chunks(2).map(|pair| pair.iter().find(is_used).cloned().unwrap_or_default());
            lane.cells = pairs.chain(std::iter::repeat(Cell::default())).take(lane.cells.len()).collect();
            Ok(())
        });
        self.resize_selection(block.rows.start, block.rows.len().div_ceil(2));
    }

    fn resize_selection(&mut self, first_row: usize, rows: usize) {
        let last_row = (first_row + rows).min(self.rows()) - 1;
        if let Selection::Grid { anchor, end } = &mut self.selection {
            (anchor.row, end.row, self.cursor.row) = (first_row, last_row, last_row);
        }
    }

    /// Gives the current instrument to the selected notes, whichever of their fields are selected.
    pub fn set_instrument(&mut self) {
        let (name, block) = (self.instrument_name().cloned(), self.block());
        let lanes = block.lanes.iter().map(|(channel, _)| (*channel, 1..2)).collect();
        self.change_lanes("set instrument", &Block { lanes, ..block }, |lane| {
            let takes_it = |cell: &&mut Cell| cell.instrument.is_some() || matches!(cell.note, Some(Note::On(_)));
            lane.cells.iter_mut().filter(takes_it).for_each(|cell| cell.instrument.clone_from(&name));
            Ok(())
        });
    }

    /// From one percentage on the first row to another on the last. A note without a volume counts as
    /// having the last one above it in the block, or 7F.
    pub fn scale_volume(&mut self, first_percent: f32, last_percent: f32) {
        let block = self.block();
        let lanes = block.lanes.iter().map(|(channel, _)| (*channel, 2..3)).collect();
        self.change_lanes("scale volume", &Block { lanes, ..block }, |lane| {
            let (mut volume, last_row) = (FULL_VOLUME, lane.cells.len().max(2) - 1);
            for (row, cell) in lane.cells.iter_mut().enumerate() {
                volume = cell.volume.unwrap_or(volume);
                if cell.volume.is_some() || matches!(cell.note, Some(Note::On(_))) {
                    let percent = first_percent + (last_percent - first_percent) * row as f32 / last_row as f32;
                    cell.volume = Some(((f32::from(volume) * percent / 100.0).round() as u8).min(FULL_VOLUME));
                }
            }
            Ok(())
        });
    }
}

fn interpolate(cells: &mut [Cell], field: Field) {
    let number = |cell: &Cell| match (field, cell.note) {
        (Field::Note, Some(Note::On(key))) => Some(key.midi()),
        (Field::Volume, _) => cell.volume,
        (Field::Effect(column), _) => cell.effects[column].map(|effect| effect.value),
        _ => None,
    };
    let written: Vec<_> = (0..cells.len()).filter(|&row| cells[row].field_text(field.index()).is_some()).collect();
    for (&first, &last) in written.iter().zip(written.iter().skip(1)) {
        let (Some(from), Some(to)) = (number(&cells[first]), number(&cells[last])) else { continue };
        let kinds = [first, last].map(|row| cells[row].effects.map(|effect| effect.map(|effect| effect.kind)));
        for (step, cell) in (1..).zip(&mut cells[first + 1..last]) {
            let progress = step as f32 / (last - first) as f32;
            let value = (f32::from(from) + (f32::from(to) - f32::from(from)) * progress).round() as u8;
            match field {
                Field::Note => cell.note = Key::from_midi(value.into()).map(Note::On),
                Field::Volume => cell.volume = Some(value),
                Field::Effect(column) if kinds[0][column] == kinds[1][column] => {
                    cell.effects[column] = kinds[0][column].map(|kind| Effect { kind, value });
                }
                _ => {}
            }
        }
    }
}
