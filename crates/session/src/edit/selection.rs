use std::ops::Range;

use super::{Column, Editor, Field};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Corner {
    pub channel: usize,
    pub field: Field,
    pub row: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selection {
    None,
    /// In the cursor's position.
    Grid {
        anchor: Corner,
        end: Corner,
    },
    /// In the order lanes, from this entry to the cursor's.
    Order {
        position: usize,
        channel: usize,
    },
}

/// Fields of some rows of the cursor's position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    pub rows: Range<usize>,
    /// Each channel with the indices of its fields.
    pub lanes: Vec<(usize, Range<usize>)>,
}

impl Editor {
    pub fn cursor_corner(&self) -> Corner {
        Corner { channel: self.cursor.channel, field: self.cursor.column.field, row: self.cursor.row }
    }

    fn block_between(&self, a: Corner, b: Corner) -> Block {
        let [a_side, b_side] = [a, b].map(|corner| (corner.channel, corner.field.index()));
        let (left, right) = (a_side.min(b_side), a_side.max(b_side));
        let lanes = (left.0..=right.0).map(|channel| {
            let count = Field::count_in(&self.song().channels[channel]);
            let first = if channel == left.0 { left.1.min(count - 1) } else { 0 };
            (channel, first..if channel == right.0 { count.min(right.1 + 1) } else { count })
        });
        Block { rows: a.row.min(b.row)..a.row.max(b.row) + 1, lanes: lanes.collect() }
    }

    pub fn selected_block(&self) -> Option<Block> {
        let Selection::Grid { anchor, end } = self.selection else { return None };
        Some(self.block_between(anchor, end))
    }

    /// The selection, or else the cursor's field; a note goes with its instrument and volume.
    pub(super) fn block(&self) -> Block {
        let corner = self.cursor_corner();
        let field = if corner.field == Field::Note { Field::Volume } else { corner.field };
        self.selected_block().unwrap_or_else(|| self.block_between(corner, Corner { field, ..corner }))
    }

    /// Moves the cursor there, selecting from where the selection began.
    pub fn select_to(&mut self, corner: Corner) {
        let anchor = if let Selection::Grid { anchor, .. } = self.selection { anchor } else { self.cursor_corner() };
        (self.cursor.channel, self.cursor.row) = (corner.channel, corner.row);
        self.cursor.column = Column { field: corner.field, digit: 0 };
        self.settle();
        self.selection = Selection::Grid { anchor, end: self.cursor_corner() };
    }

    pub fn select_rows(&mut self, rows: isize) {
        self.select_to(Corner { row: self.cursor.row.saturating_add_signed(rows), ..self.cursor_corner() });
    }

    pub fn select_right(&mut self) {
        let corner = self.cursor_corner();
        let is_last = corner.field.index() + 1 == Field::count_in(self.channel());
        self.select_to(match is_last && corner.channel + 1 < self.song().channels.len() {
            true => Corner { channel: corner.channel + 1, field: Field::Note, ..corner },
            false => Corner { field: Field::from_index(corner.field.index() + 1), ..corner },
        });
    }

    pub fn select_left(&mut self) {
        let corner = self.cursor_corner();
        self.select_to(match corner.field == Field::Note && corner.channel > 0 {
            true => Corner { channel: corner.channel - 1, field: Field::Effect(usize::MAX), ..corner },
            false => Corner { field: Field::from_index(corner.field.index().saturating_sub(1)), ..corner },
        });
    }

    /// The cursor's field, then its channel, then the whole position.
    pub fn select_wider(&mut self) {
        let Corner { channel, field, .. } = self.cursor_corner();
        let (song, last_field) = (self.song(), Field::from_index(keyon_project::Cell::FIELDS - 1));
        let span = |channels: Range<usize>, first, last| {
            let rows = channels.clone().map(|channel| song.channel_clock(channel, self.cursor.position).rows).max();
            let end = Corner { channel: channels.end - 1, field: last, row: rows.unwrap_or(1) - 1 };
            (Corner { channel: channels.start, field: first, row: 0 }, end)
        };
        let spans = [
            span(channel..channel + 1, field, field),
            span(channel..channel + 1, Field::Note, last_field),
            span(0..song.channels.len(), Field::Note, last_field),
        ];
        let current = spans.iter().rposition(|&(anchor, end)| self.selection == Selection::Grid { anchor, end });
        let (anchor, end) = spans[current.map_or(0, |index| (index + 1) % spans.len())];
        self.selection = Selection::Grid { anchor, end };
    }
}
