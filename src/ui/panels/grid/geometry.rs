//! Where the grid's channels, fields and positions lie on the screen.

use std::ops::RangeInclusive;

use eframe::egui::{FontId, Rangef, Rect};
use keyon_project::{GridRange, Position, Song};
use keyon_session::edit::{Caret, CellField, Cursor, Editor};

use super::layout::ChannelLayout;
use super::page::{Page, ROW_HEIGHT};

pub const CELL_FONT: FontId = FontId::monospace(13.0);
/// The width of the row numbers, left of the channels.
pub const GUTTER_WIDTH: f32 = 36.0;
pub const FIELD_GAP: f32 = 7.0;
/// The room at each side of a channel's text grows between these two, to fill a wide window.
const LEAST_PADDING: f32 = 8.0;
const MOST_PADDING: f32 = 64.0;
/// The room between two note columns.
pub const COLUMN_GAP: f32 = 16.0;

/// The lengths that an instrument's name may have, with its space. With less room, only its number shows.
const NAME_CHARACTERS: RangeInclusive<usize> = 5..=10;

/// The part of the screen that the grid has, and how the song is scrolled in it.
#[derive(Clone, Copy)]
pub struct GridViewport {
    /// The area below the headers, with the gutter.
    pub body: Rect,
    pub character_width: f32,
    pub scroll_x: f32,
    /// Where the middle of the cursor's row should go.
    pub cursor_y: f32,

    /// Whether the cursor's row goes there even if that leaves a gap above the song.
    pub allows_gap: bool,
}

/// Where one channel lies from left to right.
pub struct ChannelSpan {
    pub x: Rangef,
    pub layout: ChannelLayout,
    /// Where the text of each note column begins.
    text_lefts: Vec<f32>,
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
    /// Lays out the editor's song, whose channels have these layouts.
    pub fn new(editor: &Editor, layouts: &[ChannelLayout], viewport: GridViewport) -> Self {
        Self {
            body: viewport.body,
            character_width: viewport.character_width,
            channels: channel_spans(&with_names(layouts, viewport), viewport),
            pages: pages_around(editor.song(), place_cursor_page(editor, viewport), viewport.body),
        }
    }

    pub fn cursor_page(&self) -> Page {
        self.pages[0]
    }

    /// Returns the page that is nearest to `y`.
    pub fn page_at(&self, y: f32) -> Page {
        let distance = |page: &&Page| (page.top - y).max(y - page.bottom());
        *self.pages.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(&self.pages[0])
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

    pub fn field_x(&self, channel: usize, column: usize, field_index: usize) -> Rangef {
        let span = &self.channels[channel];
        let left = span.text_lefts[column]
            + characters_before(&span.layout, field_index) as f32 * self.character_width
            + field_index as f32 * FIELD_GAP;
        let width = span.layout.characters_in(CellField::from_index(field_index)) as f32 * self.character_width;
        Rangef::new(left, left + width)
    }

    /// Returns the range of a whole note column, up to its neighbours.
    pub fn column_x(&self, channel: usize, column: usize) -> Rangef {
        let span = &self.channels[channel];
        let left = if column == 0 { span.x.min } else { span.text_lefts[column] - COLUMN_GAP / 2.0 };
        let right = span.text_lefts.get(column + 1).map_or(span.x.max, |next| next - COLUMN_GAP / 2.0);
        Rangef::new(left, right)
    }

    pub fn caret_x(&self, cursor: Cursor) -> Rangef {
        let Caret { field, digit } = cursor.caret;
        let field_x = self.field_x(cursor.channel, cursor.column, field.index());
        let width = if field == CellField::Note { field_x.span() } else { self.character_width };
        Rangef::new(field_x.min + width * digit as f32, field_x.min + width * (digit + 1) as f32)
    }

    /// Returns the channel that is nearest to `x`.
    pub fn channel_at(&self, x: f32) -> usize {
        self.channels.iter().rposition(|span| span.x.min <= x).unwrap_or(0)
    }

    /// Returns the note column of `channel` that is nearest to `x`.
    pub fn column_at(&self, channel: usize, x: f32) -> usize {
        self.channels[channel].text_lefts.iter().rposition(|left| left - COLUMN_GAP / 2.0 <= x).unwrap_or(0)
    }

    /// Returns the field and digit of a note column that are nearest to `x`.
    pub fn caret_at(&self, channel: usize, column: usize, x: f32) -> Caret {
        let starts_before_x = |&index: &usize| self.field_x(channel, column, index).min - FIELD_GAP / 2.0 <= x;
        let field_index = (0..self.channels[channel].layout.field_counts[column]).rfind(starts_before_x).unwrap_or(0);
        let field = CellField::from_index(field_index);
        let digit = ((x - self.field_x(channel, column, field_index).min) / self.character_width) as usize;
        Caret { field, digit: digit.min(field.digits() - 1) }
    }
}

fn characters_before(layout: &ChannelLayout, field_index: usize) -> usize {
    (0..field_index).map(|index| layout.characters_in(CellField::from_index(index))).sum()
}

/// Returns the width of each note column's text, with the gap after it.
fn column_widths(layout: &ChannelLayout, character_width: f32) -> impl Iterator<Item = f32> {
    layout.field_counts.iter().map(move |&count| {
        characters_before(layout, count) as f32 * character_width + (count - 1) as f32 * FIELD_GAP + COLUMN_GAP
    })
}

fn text_width(layout: &ChannelLayout, character_width: f32) -> f32 {
    column_widths(layout, character_width).sum::<f32>() - COLUMN_GAP
}

/// The width of the grid that the channels' text leaves free.
fn spare_width(layouts: &[ChannelLayout], viewport: GridViewport) -> f32 {
    let text_widths = layouts.iter().map(|layout| text_width(layout, viewport.character_width));
    viewport.body.width() - GUTTER_WIDTH - text_widths.sum::<f32>()
}

/// Gives the spare width to instruments' names. A channel of drums has names already.
fn with_names(layouts: &[ChannelLayout], viewport: GridViewport) -> Vec<ChannelLayout> {
    let room = spare_width(layouts, viewport) - 2.0 * LEAST_PADDING * layouts.len() as f32;
    let columns: usize =
        layouts.iter().filter(|layout| !layout.has_drums).map(|layout| layout.field_counts.len()).sum();
    let characters = ((room / viewport.character_width) as usize / columns.max(1)).min(*NAME_CHARACTERS.end());

    let mut layouts = layouts.to_vec();
    for layout in &mut layouts {
        if NAME_CHARACTERS.contains(&characters) && !layout.has_drums {
            layout.name_characters = characters;
        }
    }
    layouts
}

fn channel_spans(layouts: &[ChannelLayout], viewport: GridViewport) -> Vec<ChannelSpan> {
    let GridViewport { body, character_width, scroll_x, .. } = viewport;
    let spare_width = spare_width(layouts, viewport);
    let padding = (spare_width / (2 * layouts.len()) as f32).floor().clamp(LEAST_PADDING, MOST_PADDING);

    let mut spans = Vec::with_capacity(layouts.len());
    let mut left = body.left() + GUTTER_WIDTH - scroll_x;
    for layout in layouts {
        let mut text_lefts = Vec::new();
        let mut text_left = left + padding;
        for width in column_widths(layout, character_width) {
            text_lefts.push(text_left);
            text_left += width;
        }
        let width = (text_width(layout, character_width) + 2.0 * padding).floor();
        spans.push(ChannelSpan { x: Rangef::new(left, left + width), layout: layout.clone(), text_lefts });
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
    let lowest_top = if viewport.allows_gap { f32::INFINITY } else { viewport.body.top() + height_above };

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
