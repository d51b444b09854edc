//! Where the grid's channels, fields and positions lie on the screen.

use eframe::egui::{FontId, Rangef, Rect};
use keyon_project::GridRange;
use keyon_project::Position;
use keyon_project::Song;
use keyon_session::edit::{CellField, CursorColumn, Editor};

use super::page::{Page, ROW_HEIGHT};

pub const CELL_FONT: FontId = FontId::monospace(13.0);
/// The width of the row numbers, left of the channels.
pub const GUTTER_WIDTH: f32 = 36.0;
pub const FIELD_GAP: f32 = 7.0;
/// The room at each side of a channel's text grows between these two, to fill a wide window.
const LEAST_PADDING: f32 = 8.0;
const MOST_PADDING: f32 = 64.0;
/// The length of a note's text, such as `C#4`.
const NOTE_CHARACTERS: usize = 3;

/// The part of the screen that the grid has, and how the song is scrolled in it.
#[derive(Clone, Copy)]
pub struct GridViewport {
    /// The area below the headers, with the gutter.
    pub body: Rect,
    pub character_width: f32,
    pub scroll_x: f32,
    /// Where the middle of the cursor's row should go.
    pub cursor_y: f32,
}

/// Where one channel lies from left to right.
pub struct ChannelSpan {
    pub x: Rangef,
    pub field_count: usize,
    text_left: f32,
}

/// Where everything in the grid lies, in one frame.
pub struct GridGeometry {
    /// The area below the headers, with the gutter.
    pub body: Rect,
    pub character_width: f32,
    /// Every channel of the song, in view or not.
    pub channels: Vec<ChannelSpan>,
    /// The cursor's page, and then the others that are in view.
    pub pages: Vec<Page>,
}

impl GridGeometry {
    /// Lays out the editor's song, whose channels show so many fields each.
    pub fn new(editor: &Editor, field_counts: &[usize], viewport: GridViewport) -> Self {
        Self {
            body: viewport.body,
            character_width: viewport.character_width,
            channels: channel_spans(field_counts, viewport),
            pages: pages_around(editor.song(), place_cursor_page(editor, viewport), viewport.body),
        }
    }

    pub fn cursor_page(&self) -> Page {
        self.pages[0]
    }

    /// Returns the page at `y`, or the cursor's where there is none.
    pub fn page_at(&self, y: f32) -> Page {
        let page = self.pages.iter().find(|page| (page.top..page.bottom()).contains(&y));
        page.copied().unwrap_or(self.cursor_page())
    }

    /// Returns the range right of the gutter, in which the channels scroll.
    pub fn visible_x(&self) -> Rangef {
        Rangef::new(self.body.left() + GUTTER_WIDTH, self.body.right())
    }

    /// Returns the channels that are at least partly in view.
    pub fn visible_channels(&self) -> impl Iterator<Item = usize> {
        (0..self.channels.len()).filter(|&channel| self.channels[channel].x.intersects(self.visible_x()))
    }

    /// Returns the width of all the channels together.
    pub fn content_width(&self) -> f32 {
        self.channels.iter().map(|span| span.x.span()).sum()
    }

    pub fn field_x(&self, channel: usize, field_index: usize) -> Rangef {
        let left = self.channels[channel].text_left
            + characters_before(field_index) as f32 * self.character_width
            + field_index as f32 * FIELD_GAP;
        let width = characters_in(CellField::from_index(field_index)) as f32 * self.character_width;
        Rangef::new(left, left + width)
    }

    pub fn column_x(&self, channel: usize, column: CursorColumn) -> Rangef {
        let field = self.field_x(channel, column.field.index());
        let width = field.span() / column.field.digits() as f32;
        Rangef::new(field.min + width * column.digit as f32, field.min + width * (column.digit + 1) as f32)
    }

    /// Returns the channel that is nearest to `x`.
    pub fn channel_at(&self, x: f32) -> usize {
        self.channels.iter().rposition(|span| span.x.min <= x).unwrap_or(0)
    }

    /// Returns the column of `channel` that is nearest to `x`.
    pub fn column_at(&self, channel: usize, x: f32) -> CursorColumn {
        let starts_before_x = |&index: &usize| self.field_x(channel, index).min - FIELD_GAP / 2.0 <= x;
        let field_index = (0..self.channels[channel].field_count).rfind(starts_before_x).unwrap_or(0);

        let field = CellField::from_index(field_index);
        let digit = ((x - self.field_x(channel, field_index).min) / self.character_width) as usize;
        CursorColumn { field, digit: digit.min(field.digits() - 1) }
    }
}

/// Returns the length of a field's text.
pub fn characters_in(field: CellField) -> usize {
    if field == CellField::Note { NOTE_CHARACTERS } else { field.digits() }
}

fn characters_before(field_index: usize) -> usize {
    (0..field_index).map(CellField::from_index).map(characters_in).sum()
}

fn text_width(field_count: usize, character_width: f32) -> f32 {
    characters_before(field_count) as f32 * character_width + (field_count - 1) as f32 * FIELD_GAP
}

fn channel_spans(field_counts: &[usize], viewport: GridViewport) -> Vec<ChannelSpan> {
    let GridViewport { body, character_width, scroll_x, .. } = viewport;
    let all_text_width: f32 = field_counts.iter().map(|&count| text_width(count, character_width)).sum();
    let spare_width = body.width() - GUTTER_WIDTH - all_text_width;
    let padding = (spare_width / (2 * field_counts.len()) as f32).floor().clamp(LEAST_PADDING, MOST_PADDING);

    let mut spans = Vec::with_capacity(field_counts.len());
    let mut left = body.left() + GUTTER_WIDTH - scroll_x;
    for &field_count in field_counts {
        let width = (text_width(field_count, character_width) + 2.0 * padding).floor();
        spans.push(ChannelSpan { x: Rangef::new(left, left + width), field_count, text_left: left + padding });
        left += width;
    }
    spans
}

/// Puts the cursor's row where the viewport wants it, unless that would leave a gap above the song's first row.
fn place_cursor_page(editor: &Editor, viewport: GridViewport) -> Page {
    let song = editor.song();
    let cursor = editor.cursor;
    let page = Page::new(song, cursor.position, 0.0);
    let rows_per_beat = song.channel_clock(cursor.channel, cursor.position).rows_per_beat;
    let wanted_top = viewport.cursor_y - page.row_y(cursor.row, rows_per_beat).center();

    // A position is at least one row high, so no more than these can be in view.
    let most_in_view = (viewport.body.height() / ROW_HEIGHT) as usize + 1;
    let earlier_positions = (Position::FIRST..cursor.position).iter().rev().take(most_in_view);
    let height_above: f32 = earlier_positions.map(|position| Page::new(song, position, 0.0).height).sum();
    let lowest_top = viewport.body.top() + height_above;

    Page::new(song, cursor.position, wanted_top.min(lowest_top).round())
}

/// Returns `middle`, and then as many pages above and below it as fill `body`.
fn pages_around(song: &Song, middle: Page, body: Rect) -> Vec<Page> {
    let mut pages = vec![middle];

    let mut highest = middle;
    while highest.position > Position::FIRST && highest.top > body.top() {
        let mut above = Page::new(song, highest.position - 1, 0.0);
        above.top = highest.top - above.height;
        pages.push(above);
        highest = above;
    }

    let mut lowest = middle;
    while lowest.position < song.last_position() && lowest.bottom() < body.bottom() {
        lowest = Page::new(song, lowest.position + 1, lowest.bottom());
        pages.push(lowest);
    }
    pages
}
