//! Where the rows of one position lie on the screen.

use std::ops::Range;

use eframe::egui::Rangef;
use keyon_project::Position;
use keyon_project::Row;
use keyon_project::Song;

/// The height of a row, where no pattern has more rows to a beat than the song.
pub const ROW_HEIGHT: f32 = 17.0;
/// The share of [`ROW_HEIGHT`] that the rows of a denser pattern may shrink to.
const LEAST_ROW_SHARE: f32 = 0.85;

/// The part of the grid that shows one position of the order.
///
/// Its channels may differ in their rows to a beat, so the methods ask for that number.
#[derive(Clone, Copy)]
pub struct Page {
    pub position: Position,
    pub top: f32,
    pub height: f32,
    beat_height: f32,
}

impl Page {
    /// Lays out a position. Its beats grow taller where that keeps the rows of its densest pattern legible.
    pub fn new(song: &Song, position: Position, top: f32) -> Self {
        let clocks = (0..song.channels.len()).map(|channel| song.channel_clock(channel, position));
        let most_rows_per_beat = clocks.map(|clock| clock.rows_per_beat).max().unwrap_or(0);

        let song_rows_per_beat = song.rows_per_beat as f32;
        let beat_height = ROW_HEIGHT * song_rows_per_beat.max(LEAST_ROW_SHARE * most_rows_per_beat as f32);
        let height = beat_height * song.rows_in(position) as f32 / song_rows_per_beat;
        Self { position, top, height, beat_height }
    }

    pub fn bottom(&self) -> f32 {
        self.top + self.height
    }

    pub fn rows_y(&self, rows: Range<Row>, rows_per_beat: usize) -> Rangef {
        Rangef::new(self.row_top(rows.start, rows_per_beat), self.row_top(rows.end, rows_per_beat))
    }

    pub fn row_y(&self, row: Row, rows_per_beat: usize) -> Rangef {
        self.rows_y(row..row + 1, rows_per_beat)
    }

    /// Returns the row at `y`, which below the page is one that does not exist.
    pub fn row_at(&self, y: f32, rows_per_beat: usize) -> Row {
        Row(((y - self.top) * rows_per_beat as f32 / self.beat_height) as usize)
    }

    /// Returns which of the page's `row_count` rows reach into `y`.
    pub fn rows_within(&self, y: Rangef, row_count: usize, rows_per_beat: usize) -> Range<Row> {
        let first = self.row_at(y.min, rows_per_beat);
        let last = self.row_at(y.max, rows_per_beat);
        first..Row(row_count).min(last + 1)
    }

    fn row_top(&self, row: Row, rows_per_beat: usize) -> f32 {
        let depth = self.beat_height * row.index() as f32 / rows_per_beat as f32;
        self.top + depth.min(self.height)
    }
}
