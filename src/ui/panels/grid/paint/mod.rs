//! Paints the grid's body: the stripes, highlights, row numbers, cues and cursor around the cells.

mod cells;

use eframe::egui::{Align2, Color32, FontId, Painter, Rangef, Rect, StrokeKind, pos2};
use keyon_bank::Tick;
use keyon_project::{CellAddress, GridRange, Row, Slot};
use keyon_session::Session;
use keyon_session::edit::{ColumnFields, Editor, GridBlock, Selection};

use super::geometry::{FIELD_GAP, GUTTER_WIDTH, GridGeometry};
use super::page::Page;
use crate::ui::theme::Colors;
use crate::ui::widgets::chart;

/// The room right of a row's number.
const ROW_NUMBER_MARGIN: f32 = 7.0;
/// The room right of a cue's name.
const CUE_MARGIN: f32 = 12.0;

/// Paints everything below the headers, from back to front. `drop_target` is where a dragged block would land.
pub fn body(painter: &Painter, geometry: &GridGeometry, session: &Session, drop_target: Option<&GridBlock>) {
    let grid = GridPainter {
        whole: painter,
        scrolled: painter.with_clip_rect(Rect::from_x_y_ranges(geometry.visible_x(), geometry.body.y_range())),
        geometry,
        editor: &session.editor,
        colors: Colors::of(painter.ctx()),
    };

    grid.background();
    grid.cursor_row();
    if let Some(time) = session.transport.time
        && !session.is_recording()
        && let Some(page) = geometry.pages.iter().find(|page| page.position == time.position)
    {
        let clock = session.editor.song().channel_clock(session.editor.cursor.channel, page.position);
        grid.band(page.row_y(clock.row_at(time.tick_in_position), clock.rows_per_beat), grid.colors.play_row);
    }
    grid.selection();

    for page in &geometry.pages {
        grid.row_numbers(page);
        for channel in geometry.visible_channels() {
            grid.cells(page, channel);
            grid.errors(page, channel, session.live.errors.iter().filter_map(|error| error.cell()));
        }
        grid.cues(page);
        painter.hline(geometry.body.x_range(), page.top, (1.0, grid.colors.line));
    }

    grid.channel_borders();
    grid.cursor();
    for rect in drop_target.iter().flat_map(|block| grid.rects_of(block)) {
        grid.outline(rect, grid.colors.note);
    }
}

/// What painting any part of the grid needs.
struct GridPainter<'a> {
    /// Paints across the gutter and the channels.
    whole: &'a Painter,
    /// Paints only right of the gutter.
    scrolled: Painter,
    geometry: &'a GridGeometry,
    editor: &'a Editor,
    colors: Colors,
}

impl GridPainter<'_> {
    /// Fills the body, and stripes the cursor's page at its beats and bars.
    fn background(&self) {
        let song = self.editor.song();
        let page = self.geometry.cursor_page();
        self.whole.rect_filled(self.geometry.body, 0.0, self.colors.inset);
        self.band(Rangef::new(page.top, page.bottom()), self.colors.ground);

        let bar_ticks = song.meter_at(self.editor.cursor.position).bar_ticks();
        for row in self.visible_song_rows(&page) {
            let ticks_into_bar = (Tick::BEAT * row.index() as i64 / song.rows_per_beat as i64) % bar_ticks;
            if ticks_into_bar % Tick::BEAT == Tick::ZERO {
                let color = if ticks_into_bar == Tick::ZERO { self.colors.bar } else { self.colors.beat };
                self.band(page.row_y(row, song.rows_per_beat), color);
            }
        }
    }

    fn cursor_row(&self) {
        let color = if self.editor.is_editing { self.colors.edit_row } else { self.colors.cursor_row };
        self.band(self.cursor_y(), color);
    }

    fn selection(&self) {
        if self.editor.selection == Selection::Notes {
            self.selected_notes();
        }
        for rect in self.editor.selected_grid_block().iter().flat_map(|block| self.rects_of(block)) {
            self.scrolled.rect_filled(rect, 0.0, self.colors.selection);
        }
    }

    /// The places of a block's note columns, in each page that is in view.
    fn rects_of(&self, block: &GridBlock) -> Vec<Rect> {
        let mut rects = Vec::new();
        for &ColumnFields { channel, column, ref fields } in &block.columns {
            let whole = self.geometry.column_x(channel, column);
            let field_count = self.geometry.channels[channel].layout.field_counts[column];
            let field_x = |index| self.geometry.field_x(channel, column, index).expand(FIELD_GAP / 2.0);
            let left = if fields.start == 0 { whole.min } else { field_x(fields.start).min };
            let right = if fields.end == field_count { whole.max } else { field_x(fields.end - 1).max };

            for page in self.geometry.pages.iter().filter(|page| block.positions.contains(&page.position)) {
                let clock = self.editor.song().channel_clock(channel, page.position);
                let y = page.rows_y(block.rows_in(page.position, clock.rows), clock.rows_per_beat);
                rects.push(Rect::from_x_y_ranges(left..=right, y));
            }
        }
        rects
    }

    /// Marks the cells that start the piano roll's selected notes.
    fn selected_notes(&self) {
        let song = self.editor.song();
        let channel = self.editor.cursor.channel;
        let is_selected = self.editor.selection_test();
        for page in &self.geometry.pages {
            let Some(pattern) = song.channels[channel].pattern_at(page.position) else { continue };
            let clock = song.channel_clock(channel, page.position);
            for (Slot { row, column }, _) in pattern.cells.in_rows(clock.all_rows()) {
                if is_selected(CellAddress { position: page.position, channel, column, row }) {
                    let rect = Rect::from_x_y_ranges(
                        self.geometry.column_x(channel, column),
                        page.row_y(row, clock.rows_per_beat),
                    );
                    self.scrolled.rect_filled(rect, 0.0, self.colors.selection);
                }
            }
        }
    }

    fn row_numbers(&self, page: &Page) {
        let rows_per_beat = self.editor.song().rows_per_beat;
        let is_cursor_page = page.position == self.editor.cursor.position;
        let right = self.geometry.body.left() + GUTTER_WIDTH - ROW_NUMBER_MARGIN;
        for row in self.visible_song_rows(page) {
            let is_bright = is_cursor_page && row.index() % rows_per_beat == 0;
            let color = if is_bright { self.colors.text } else { self.colors.dim };
            let anchor = pos2(right, page.row_y(row, rows_per_beat).center());
            self.whole.text(anchor, Align2::RIGHT_CENTER, format!("{row:02}"), FontId::monospace(11.0), color);
        }
    }

    fn cues(&self, page: &Page) {
        let song = self.editor.song();
        let body = self.geometry.body;
        let color = self.colors.instrument;
        for (&row, name) in song.positions[page.position].cues.range(song.row_clock(page.position).all_rows()) {
            let y = page.row_y(row, song.rows_per_beat);
            self.whole.hline(body.x_range(), y.min, (1.0, color.gamma_multiply(0.6)));

            let anchor = pos2(body.right() - CUE_MARGIN, y.center());
            chart::label(self.whole, anchor, Align2::RIGHT_CENTER, name.as_str(), FontId::proportional(11.0), color);
        }
    }

    fn channel_borders(&self) {
        for span in &self.geometry.channels {
            self.scrolled.vline(span.x.max, self.geometry.body.y_range(), (1.0, self.colors.control));
        }
    }

    fn cursor(&self) {
        let cursor = self.editor.cursor;
        let x = self.geometry.caret_x(cursor).expand(2.0);
        let color = if self.editor.roll.has_focus {
            self.colors.dim
        } else if self.editor.is_editing {
            self.colors.error
        } else {
            self.colors.accent
        };
        self.outline(Rect::from_x_y_ranges(x, self.cursor_y()), color);
    }

    /// Fills the whole width of the grid over `y`.
    fn band(&self, y: Rangef, color: Color32) {
        self.whole.rect_filled(Rect::from_x_y_ranges(self.geometry.body.x_range(), y), 0.0, color);
    }

    fn outline(&self, rect: Rect, color: Color32) {
        self.scrolled.rect_stroke(rect, 2.0, (1.5, color), StrokeKind::Inside);
    }

    /// Returns the rows of `page` that are in view, counted as the song counts them and not as any pattern does.
    fn visible_song_rows(&self, page: &Page) -> impl Iterator<Item = Row> {
        let song = self.editor.song();
        page.rows_within(self.geometry.body.y_range(), song.rows_in(page.position), song.rows_per_beat).iter()
    }

    fn cursor_y(&self) -> Rangef {
        let cursor = self.editor.cursor;
        self.geometry
            .cursor_page()
            .row_y(cursor.row, self.editor.song().channel_clock(cursor.channel, cursor.position).rows_per_beat)
    }
}
