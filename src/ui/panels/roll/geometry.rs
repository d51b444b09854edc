//! Where times and keys lie in the piano roll.

use std::ops::Range;

use eframe::egui::{Rangef, Rect};
use keyon_bank::Tick;
use keyon_project::{Key, Name};
use keyon_session::edit::Editor;
use keyon_session::edit::roll::{ChannelNotes, RollNote};

const RULER_HEIGHT: f32 = 20.0;
const MARKS_HEIGHT: f32 = 11.0;
const SCROLL_BAR_SIZE: f32 = 11.0;
const PIANO_WIDTH: f32 = 46.0;
const DRUM_NAMES_WIDTH: f32 = 104.0;
/// The volume lane's share of the height, and its limits.
const VOLUMES_SHARE: f32 = 0.12;
const VOLUMES_HEIGHTS: Rangef = Rangef { min: 28.0, max: 84.0 };
/// The rows of a kit fill the height, within these.
const DRUM_ROW_HEIGHTS: Rangef = Rangef { min: 16.0, max: 54.0 };
/// A note is drawn this wide at least, so that it can be seen and hit.
pub const LEAST_NOTE_WIDTH: f32 = 2.0;
const LEAST_DETAILED_BEAT_WIDTH: f32 = 12.0;
const KEY_NUMBERS: usize = Key::HIGHEST.midi() as usize + 1;

/// How far the roll is scrolled and zoomed.
#[derive(Clone, Copy)]
pub struct RollViewport {
    /// The time at the left edge.
    pub left_beats: f64,
    pub beat_width: f32,
    /// The rows that lie above the top edge.
    pub rows_above: f32,
    /// The height of a piano's key.
    pub key_height: f32,
}

/// Where everything in the roll lies, in one frame.
#[derive(Clone)]
pub struct RollGeometry {
    pub area: Rect,
    /// The part that has the notes.
    pub body: Rect,
    pub viewport: RollViewport,
    pub row_height: f32,
    /// The key of each row, from the top.
    pub keys: Vec<Key>,
    /// The kit whose drums the rows are, if they are not a piano's keys.
    pub kit: Option<Name>,
    rows_by_key: [Option<u8>; KEY_NUMBERS],
}

impl RollGeometry {
    pub fn new(area: Rect, editor: &Editor, viewport: RollViewport) -> Self {
        let kit = editor.channel_kit().cloned();
        let mut keys = editor.row_keys();
        keys.reverse();
        let mut rows_by_key = [None; KEY_NUMBERS];
        for (row, key) in keys.iter().enumerate() {
            rows_by_key[usize::from(key.midi())] = Some(row as u8);
        }

        let mut body = area;
        body.min.x += if kit.is_some() { DRUM_NAMES_WIDTH } else { PIANO_WIDTH };
        body.min.y += RULER_HEIGHT + MARKS_HEIGHT;
        body.max.x = (body.max.x - SCROLL_BAR_SIZE).max(body.min.x + 1.0);
        body.max.y -= SCROLL_BAR_SIZE + VOLUMES_HEIGHTS.clamp(VOLUMES_SHARE * area.height()).round();
        body.max.y = body.max.y.max(body.min.y + 1.0);

        let row_height = match kit {
            Some(_) => DRUM_ROW_HEIGHTS.clamp((body.height() / keys.len() as f32).floor()),
            None => viewport.key_height,
        };
        Self { area, body, viewport, row_height, keys, kit, rows_by_key }
    }

    pub fn ruler(&self) -> Rect {
        Rect::from_x_y_ranges(self.body.x_range(), self.area.top()..=self.area.top() + RULER_HEIGHT)
    }

    /// The strip that marks the cells which the roll cannot show.
    pub fn marks(&self) -> Rect {
        Rect::from_x_y_ranges(self.body.x_range(), self.body.top() - MARKS_HEIGHT..=self.body.top())
    }

    /// The piano, or the names of the drums.
    pub fn key_names(&self) -> Rect {
        Rect::from_x_y_ranges(self.area.left()..=self.body.left(), self.body.y_range())
    }

    pub fn volumes(&self) -> Rect {
        Rect::from_x_y_ranges(self.body.x_range(), self.body.bottom()..=self.area.bottom() - SCROLL_BAR_SIZE)
    }

    pub fn time_bar(&self) -> Rect {
        Rect::from_x_y_ranges(self.body.x_range(), self.area.bottom() - SCROLL_BAR_SIZE..=self.area.bottom())
    }

    pub fn key_bar(&self) -> Rect {
        Rect::from_x_y_ranges(self.body.right()..=self.area.right(), self.body.y_range())
    }

    pub fn x_of(&self, tick: Tick) -> f32 {
        const BEATS_PER_TICK: f64 = 1.0 / Tick::BEAT.0 as f64;
        let beats = tick.0 as f64 * BEATS_PER_TICK - self.viewport.left_beats;
        self.body.left() + (beats * f64::from(self.viewport.beat_width)) as f32
    }

    pub fn x_range(&self, ticks: &Range<Tick>) -> Rangef {
        Rangef::new(self.x_of(ticks.start), self.x_of(ticks.end))
    }

    pub fn tick_at(&self, x: f32) -> Tick {
        let beats = self.viewport.left_beats + f64::from((x - self.body.left()) / self.viewport.beat_width);
        Tick((beats * Tick::BEAT.0 as f64).round().max(0.0) as i64)
    }

    pub fn visible_ticks(&self) -> Range<Tick> {
        self.tick_at(self.body.left())..self.tick_at(self.body.right())
    }

    /// Whether notes are so narrow that they are shown as pixels, with neither shape nor name.
    pub fn is_overview(&self) -> bool {
        self.viewport.beat_width < LEAST_DETAILED_BEAT_WIDTH
    }

    pub fn visible_beats(&self) -> f64 {
        f64::from(self.body.width() / self.viewport.beat_width)
    }

    pub fn visible_rows(&self) -> f32 {
        self.body.height() / self.row_height
    }

    pub fn row_of(&self, key: Key) -> Option<usize> {
        self.rows_by_key[usize::from(key.midi())].map(usize::from)
    }

    pub fn row_y(&self, row: usize) -> Rangef {
        let top =
            self.body.top() + (row as f32 * self.row_height - (self.viewport.rows_above * self.row_height).round());
        Rangef::new(top, top + self.row_height)
    }

    /// The part of the body that has rows, which a small kit does not fill.
    pub fn rows_y(&self) -> Rangef {
        Rangef::new(self.body.top(), self.row_y(self.keys.len()).min.min(self.body.bottom()))
    }

    /// The space above and below a note in its row.
    pub fn note_gap(&self) -> f32 {
        if self.kit.is_some() { (0.1 * self.row_height).round() } else { 0.5 }
    }

    pub fn key_y(&self, key: Key) -> Option<Rangef> {
        self.row_of(key).map(|row| self.row_y(row))
    }

    /// The key of the row that is nearest to `y`.
    pub fn key_at(&self, y: f32) -> Key {
        let row = ((y - self.row_y(0).min) / self.row_height) as usize;
        self.keys[row.min(self.keys.len() - 1)]
    }

    /// Each key that is in view, with its place.
    pub fn visible_keys(&self) -> impl Iterator<Item = (Key, Rangef)> {
        let rows = self.keys.iter().enumerate().map(|(row, &key)| (key, self.row_y(row)));
        rows.filter(|(_, y)| y.intersects(self.body.y_range()))
    }

    pub fn rect_of(&self, ticks: &Range<Tick>, key: Key) -> Option<Rect> {
        let x = self.x_range(ticks);
        Some(Rect::from_x_y_ranges(x.min..=x.max.max(x.min + LEAST_NOTE_WIDTH), self.key_y(key)?))
    }

    /// Each of a channel's notes that is in view, with its place.
    pub fn visible_notes<'a>(
        &'a self,
        notes: &'a ChannelNotes,
        editor: &'a Editor,
    ) -> impl Iterator<Item = (&'a RollNote, Rect)> {
        let ticks = self.visible_ticks();
        let near =
            notes.near(&ticks).iter().filter(move |note| note.ticks.start < ticks.end && ticks.start <= note.ticks.end);
        let placed = near.filter_map(|note| {
            let ticks =
                if self.kit.is_some() { note.shown_ticks(&notes.clock, editor.project()) } else { note.ticks.clone() };
            Some((note, self.rect_of(&ticks, note.key)?))
        });
        placed.filter(|(_, rect)| rect.intersects(self.body))
    }
}
