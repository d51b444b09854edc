//! Draws the rows.

use eframe::egui::{Align2, Color32, FontId, Painter, Rangef, Rect, StrokeKind, pos2, vec2};
use keyon_bank::FULL_VOLUME;
use keyon_session::Session;

use super::layout::{FONT, GUTTER_WIDTH, Layout, Page, characters_in};
use crate::ui::theme::Colors;
use keyon_project::{Cell, Note};
use keyon_session::edit::Field;

struct Brush<'a> {
    painter: &'a Painter,
    /// Clipped to what is right of the gutter.
    lanes: Painter,
    layout: &'a Layout,
    session: &'a Session,
    colors: Colors,
}

pub fn rows(painter: &Painter, layout: &Layout, session: &Session) {
    let lanes = painter.with_clip_rect(Rect::from_x_y_ranges(layout.lanes_x(), layout.body.y_range()));
    let brush = Brush { painter, lanes, layout, session, colors: Colors::of(painter.ctx()) };
    painter.rect_filled(layout.body, 0.0, brush.colors.inset);
    brush.stripes(&layout.pages[0]);
    brush.highlights();
    for page in &layout.pages {
        brush.row_numbers(page);
        let is_shown = |&channel: &usize| layout.lanes[channel].x.intersects(layout.lanes_x());
        (0..layout.lanes.len()).filter(is_shown).for_each(|channel| brush.channel(page, channel));
        brush.cues(page);
        painter.hline(layout.body.x_range(), page.top, (1.0, brush.colors.line));
    }
    layout
        .lanes
        .iter()
        .for_each(|lane| _ = brush.lanes.vline(lane.x.max, layout.body.y_range(), (1.0, brush.colors.control)));
    brush.cursor();
}

impl Brush<'_> {
    fn rows_y(&self, page: &Page, channel: usize, rows: std::ops::Range<usize>) -> Rangef {
        page.rows_y(rows, self.session.editor.song().channel_clock(channel, page.position).rows_per_beat)
    }

    fn band(&self, y: Rangef, color: Color32) {
        self.painter.rect_filled(Rect::from_x_y_ranges(self.layout.body.x_range(), y), 0.0, color);
    }

    fn stripes(&self, page: &Page) {
        let song = self.session.editor.song();
        self.band(Rangef::new(page.top, page.top + page.height), self.colors.ground);
        let rows = page.rows_within(self.layout.body.y_range(), song.rows_in(page.position), song.rows_per_beat);
        for row in rows.filter(|row| row % song.rows_per_beat == 0) {
            let is_bar = row % (song.rows_per_beat * song.beats_per_bar) == 0;
            self.band(page.row_y(row, song.rows_per_beat), if is_bar { self.colors.bar } else { self.colors.beat });
        }
    }

    fn highlights(&self) {
        let (editor, here) = (&self.session.editor, &self.layout.pages[0]);
        let (song, cursor) = (editor.song(), editor.cursor);
        let cursor_color = if editor.is_editing { self.colors.edit_row } else { self.colors.cursor_row };
        self.band(self.rows_y(here, cursor.channel, cursor.row..cursor.row + 1), cursor_color);
        if let Some(moment) = self.session.transport.moment.filter(|_| !self.session.is_recording())
            && let Some(page) = self.layout.pages.iter().find(|page| page.position == moment.position)
        {
            let row = song.channel_clock(cursor.channel, page.position).row_at(moment.tick_in_position);
            self.band(self.rows_y(page, cursor.channel, row..row + 1), self.colors.play_row);
        }
        let Some(block) = editor.selected_block() else { return };
        for (channel, fields) in block.lanes {
            let (lane, field_x) =
                (&self.layout.lanes[channel], |field| self.layout.field_x(channel, field).expand(3.5));
            let left = if fields.start == 0 { lane.x.min } else { field_x(fields.start).min };
            let right = if fields.end == lane.fields { lane.x.max } else { field_x(fields.end - 1).max };
            let rect = Rect::from_x_y_ranges(left..=right, self.rows_y(here, channel, block.rows.clone()));
            self.lanes.rect_filled(rect, 0.0, self.colors.selection);
        }
    }

    fn row_numbers(&self, page: &Page) {
        let song = self.session.editor.song();
        for row in page.rows_within(self.layout.body.y_range(), song.rows_in(page.position), song.rows_per_beat) {
            let is_beat = row % song.rows_per_beat == 0 && page.position == self.session.editor.cursor.position;
            let at = pos2(self.layout.body.left() + GUTTER_WIDTH - 7.0, page.row_y(row, song.rows_per_beat).center());
            let color = if is_beat { self.colors.text } else { self.colors.dim };
            self.painter.text(at, Align2::RIGHT_CENTER, format!("{row:02}"), FontId::monospace(11.0), color);
        }
    }

    fn cues(&self, page: &Page) {
        let song = self.session.editor.song();
        for (&row, name) in song.positions[page.position].cues.range(..song.rows_in(page.position)) {
            let y = page.row_y(row, song.rows_per_beat);
            let (at, color) = (pos2(self.layout.body.right() - 12.0, y.center()), self.colors.instrument);
            self.painter.hline(self.layout.body.x_range(), y.min, (1.0, color.gamma_multiply(0.6)));
            crate::ui::widgets::chart::label(
                self.painter,
                at,
                Align2::RIGHT_CENTER,
                name.as_str(),
                FontId::proportional(11.0),
                color,
            );
        }
    }

    /// A follower shows its leader's notes, faded and as late as it plays them.
    fn channel(&self, page: &Page, channel: usize) {
        let (editor, song) = (&self.session.editor, self.session.editor.song());
        let follow = song.channels[channel].follow.as_ref();
        let source = follow.and_then(|follow| song.channel_index(&follow.leader)).unwrap_or(channel);
        let (clock, pattern) =
            (song.channel_clock(source, page.position), song.channels[source].pattern_at(page.position));
        let delay = follow
            .map_or(0.0, |follow| follow.delay_rows * clock.rows_per_beat as f32 / song.rows_per_beat as f32)
            .round() as usize;
        let is_faded =
            page.position != editor.cursor.position || follow.is_some() || editor.silenced_mask() >> channel & 1 == 1;
        let fields = if follow.is_some() { 1 } else { self.layout.lanes[channel].fields };
        for row in page.rows_within(self.layout.body.y_range(), clock.rows, clock.rows_per_beat) {
            let cell = pattern.and_then(|pattern| pattern.cells.get(&row.checked_sub(delay)?));
            let y = page.row_y(row, clock.rows_per_beat).center();
            for field in 0..fields {
                let x = self.layout.field_x(channel, field);
                match cell.and_then(|cell| self.text(cell, field)) {
                    Some((text, color)) => {
                        _ = self.lanes.text(
                            pos2(x.min, y),
                            Align2::LEFT_CENTER,
                            text,
                            FONT,
                            if is_faded { self.colors.dim } else { color },
                        );
                    }
                    None => self.dots(x, y, characters_in(Field::from_index(field))),
                }
            }
        }
        let faults = self.session.live.faults.iter().filter_map(|fault| fault.spot);
        for spot in faults.filter(|spot| (spot.position, spot.channel) == (page.position, channel)) {
            let rect = Rect::from_x_y_ranges(
                self.layout.lanes[channel].x.shrink(2.0),
                page.row_y(spot.row, clock.rows_per_beat),
            );
            self.lanes.rect_stroke(rect, 2.0, (1.5, self.colors.error), StrokeKind::Inside);
        }
    }

    fn dots(&self, x: Rangef, y: f32, count: usize) {
        for dot in 0..count {
            let centre = pos2(x.min + (dot as f32 + 0.5) * self.layout.character_width, y);
            self.lanes.rect_filled(Rect::from_center_size(centre, vec2(2.0, 2.0)), 0.0, self.colors.line);
        }
    }

    fn text(&self, cell: &Cell, field: usize) -> Option<(String, Color32)> {
        let colors = &self.colors;
        Some(match Field::from_index(field) {
            Field::Note => {
                (cell.field_text(field)?, if matches!(cell.note, Some(Note::On(_))) { colors.note } else { colors.dim })
            }
            Field::Instrument => {
                match self.session.editor.project().instruments.get_index_of(cell.instrument.as_ref()?) {
                    Some(number) => (format!("{number:02X}"), colors.instrument),
                    None => ("??".into(), colors.error),
                }
            }
            Field::Volume => {
                let master = if self.session.editor.is_for_console() { self.session.editor.song().master } else { 1 };
                (
                    cell.field_text(field)?,
                    colors.volume_at((f32::from(cell.volume?) * master as f32 / f32::from(FULL_VOLUME)).min(1.0)),
                )
            }
            Field::Effect(_) => (cell.field_text(field)?, colors.effect),
        })
    }

    fn cursor(&self) {
        let editor = &self.session.editor;
        let cursor = editor.cursor;
        let y = self.rows_y(&self.layout.pages[0], cursor.channel, cursor.row..cursor.row + 1);
        let rect = Rect::from_x_y_ranges(self.layout.column_x(cursor.channel, cursor.column).expand(2.0), y);
        let color = if editor.is_editing { self.colors.error } else { self.colors.accent };
        self.lanes.rect_stroke(rect, 2.0, (1.5, color), StrokeKind::Inside);
    }
}
