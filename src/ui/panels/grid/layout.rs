//! Where channels, fields and rows lie on the screen.

use std::ops::Range;

use eframe::egui::{FontId, Pos2, Rangef, Rect};

use keyon_project::Song;
use keyon_session::edit::{Column, Editor, Field};

pub const FONT: FontId = FontId::monospace(13.0);
pub const ROW_HEIGHT: f32 = 17.0;
pub const GUTTER_WIDTH: f32 = 36.0;
const FIELD_GAP: f32 = 7.0;
const PADDINGS: [f32; 2] = [8.0, 64.0];

pub struct Lane {
    pub x: Rangef,
    text_left: f32,
    pub fields: usize,
}

/// One position of the order.
#[derive(Clone, Copy)]
pub struct Page {
    pub position: usize,
    pub top: f32,
    beat_height: f32,
    pub height: f32,
}

impl Page {
    /// Rows grow taller where a pattern has more of them to a beat than the song has.
    pub fn new(song: &Song, position: usize, top: f32) -> Self {
        let densest = (0..song.channels.len()).map(|channel| song.channel_clock(channel, position).rows_per_beat).max();
        let beat_height = ROW_HEIGHT * (song.rows_per_beat as f32).max(0.85 * densest.unwrap_or(0) as f32);
        Self {
            position,
            top,
            beat_height,
            height: beat_height * song.rows_in(position) as f32 / song.rows_per_beat as f32,
        }
    }

    pub fn rows_y(&self, rows: Range<usize>, rows_per_beat: usize) -> Rangef {
        let y = |row: usize| self.top + (self.beat_height * row as f32 / rows_per_beat as f32).min(self.height);
        Rangef::new(y(rows.start), y(rows.end))
    }

    pub fn row_y(&self, row: usize, rows_per_beat: usize) -> Rangef {
        self.rows_y(row..row + 1, rows_per_beat)
    }

    pub fn row_at(&self, y: f32, rows_per_beat: usize) -> usize {
        ((y - self.top) * rows_per_beat as f32 / self.beat_height) as usize
    }

    /// Those of `rows` that reach into `y`.
    pub fn rows_within(&self, y: Rangef, rows: usize, rows_per_beat: usize) -> Range<usize> {
        self.row_at(y.min, rows_per_beat)..rows.min(self.row_at(y.max, rows_per_beat) + 1)
    }
}

pub struct Layout {
    /// Below the headers, with the gutter.
    pub body: Rect,
    pub character_width: f32,
    pub lanes: Vec<Lane>,
    /// The cursor's, and then its neighbours that are in view.
    pub pages: Vec<Page>,
}

fn characters_before(field: usize) -> usize {
    (0..field).map(|field| characters_in(Field::from_index(field))).sum()
}

pub fn characters_in(field: Field) -> usize {
    if field == Field::Note { 3 } else { field.digits() }
}

impl Layout {
    /// `counts` has each channel's fields. `cursor_y` is where the middle of the cursor's row goes.
    pub fn new(
        editor: &Editor,
        counts: &[usize],
        body: Rect,
        character_width: f32,
        scroll_x: f32,
        cursor_y: f32,
    ) -> Self {
        let (song, cursor) = (editor.song(), editor.cursor);
        let text_width =
            |fields: usize| characters_before(fields) as f32 * character_width + (fields - 1) as f32 * FIELD_GAP;
        let spare = body.width() - GUTTER_WIDTH - counts.iter().map(|&fields| text_width(fields)).sum::<f32>();
        let padding = (spare / (2 * counts.len()) as f32).floor().clamp(PADDINGS[0], PADDINGS[1]);
        let lanes = counts.iter().copied().scan(body.left() + GUTTER_WIDTH - scroll_x, |left, fields| {
            let x = Rangef::new(*left, *left + (text_width(fields) + 2.0 * padding).floor());
            *left = x.max;
            Some(Lane { x, text_left: x.min + padding, fields })
        });

        let row = Page::new(song, cursor.position, 0.0)
            .row_y(cursor.row, song.channel_clock(cursor.channel, cursor.position).rows_per_beat);
        // The song's first row goes no lower than the top. No position is under a row high, which bounds the sum.
        let earlier = (0..cursor.position).rev().take((body.height() / ROW_HEIGHT) as usize + 1);
        let lowest_top = body.top() + earlier.map(|position| Page::new(song, position, 0.0).height).sum::<f32>();
        let here = Page::new(song, cursor.position, (cursor_y - row.center()).min(lowest_top).round());
        let above = |below: &Page| {
            let page = Page::new(song, below.position.checked_sub(1).filter(|_| below.top > body.top())?, 0.0);
            Some(Page { top: below.top - page.height, ..page })
        };
        let below = |above: &Page| {
            let (position, top) = (above.position + 1, above.top + above.height);
            (position < song.positions.len() && top < body.bottom()).then(|| Page::new(song, position, top))
        };
        let pages = std::iter::successors(Some(here), above).chain(std::iter::successors(below(&here), below));
        Self { body, character_width, lanes: lanes.collect(), pages: pages.collect() }
    }

    pub fn field_x(&self, channel: usize, field: usize) -> Rangef {
        let left = self.lanes[channel].text_left
            + characters_before(field) as f32 * self.character_width
            + field as f32 * FIELD_GAP;
        Rangef::new(left, left + characters_in(Field::from_index(field)) as f32 * self.character_width)
    }

    pub fn column_x(&self, channel: usize, column: Column) -> Rangef {
        let field = self.field_x(channel, column.field.index());
        let width = field.span() / column.field.digits() as f32;
        Rangef::new(field.min + width * column.digit as f32, field.min + width * (column.digit + 1) as f32)
    }

    /// The nearest channel and column.
    pub fn column_at(&self, point: Pos2) -> (usize, Column) {
        let channel = self.lanes.iter().rposition(|lane| lane.x.min <= point.x).unwrap_or(0);
        let starts_before = |&field: &usize| self.field_x(channel, field).min - FIELD_GAP / 2.0 <= point.x;
        let field = Field::from_index((0..self.lanes[channel].fields).rfind(starts_before).unwrap_or(0));
        let digit = ((point.x - self.field_x(channel, field.index()).min) / self.character_width) as usize;
        (channel, Column { field, digit: digit.min(field.digits() - 1) })
    }

    pub fn page_at(&self, y: f32) -> Page {
        self.pages.iter().copied().find(|page| (page.top..page.top + page.height).contains(&y)).unwrap_or(self.pages[0])
    }

    /// What the lanes scroll in.
    pub fn lanes_x(&self) -> Rangef {
        Rangef::new(self.body.left() + GUTTER_WIDTH, self.body.right())
    }

    pub fn lanes_width(&self) -> f32 {
        self.lanes.iter().map(|lane| lane.x.span()).sum()
    }
}
