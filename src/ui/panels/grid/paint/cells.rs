//! Paints the cells of one channel in one position.

use eframe::egui::{Align2, Color32, Rect, Vec2, pos2};
use keyon_bank::FULL_VOLUME;
use keyon_project::CellAddress;
use keyon_project::GridRange;
use keyon_project::Row;
use keyon_project::{Cell, Note};
use keyon_session::edit::CellField;

use super::GridPainter;
use crate::ui::panels::grid::geometry::{CELL_FONT, characters_in};
use crate::ui::panels::grid::page::Page;

/// The size of the dot that stands for each character of an empty field.
const DOT_SIZE: Vec2 = Vec2::splat(2.0);

/// A field as the grid shows it.
struct FieldText {
    text: String,
    color: Color32,
}

impl GridPainter<'_> {
    /// Paints a channel's cells. A follower shows its leader's notes, faded and as late as it plays them.
    pub(super) fn cells(&self, page: &Page, channel: usize) {
        let song = self.editor.song();
        let source = song.played_channel(channel);
        let clock = song.channel_clock(source, page.position);
        let pattern = song.channels[source].pattern_at(page.position);

        let follow = song.channels[channel].follow.as_ref();
        let delay_song_rows = follow.map_or(0.0, |follow| follow.delay_rows);
        let delay_rows = (delay_song_rows * clock.rows_per_beat as f32 / song.rows_per_beat as f32).round() as usize;
        let field_count = if follow.is_some() { 1 } else { self.geometry.channels[channel].field_count };
        let is_silenced = self.editor.silenced_mask() & (1 << channel) != 0;
        let is_faded = is_silenced || follow.is_some() || page.position != self.editor.cursor.position;

        for row in page.rows_within(self.geometry.body.y_range(), clock.rows, clock.rows_per_beat).iter() {
            let source_row = row.index().checked_sub(delay_rows).map(Row);
            let cell = source_row.and_then(|source_row| pattern?.cells.get(&source_row));
            let y = page.row_y(row, clock.rows_per_beat).center();

            for field_index in 0..field_count {
                let field = CellField::from_index(field_index);
                let left = self.geometry.field_x(channel, field_index).min;
                match cell.and_then(|cell| self.field_text(cell, field)) {
                    Some(FieldText { text, color }) => {
                        let color = if is_faded { self.colors.dim } else { color };
                        self.scrolled.text(pos2(left, y), Align2::LEFT_CENTER, text, CELL_FONT, color);
                    }
                    None => self.dots(left, y, characters_in(field)),
                }
            }
        }
    }

    /// Outlines those of the cells that do not compile which lie in this page and channel.
    pub(super) fn errors(&self, page: &Page, channel: usize, cells_in_error: impl Iterator<Item = CellAddress>) {
        let song = self.editor.song();
        for address in cells_in_error.filter(|address| address.position == page.position && address.channel == channel)
        {
            let clock = song.channel_clock(song.played_channel(channel), page.position);
            let x = self.geometry.channels[channel].x.shrink(2.0);
            let y = page.row_y(address.row, clock.rows_per_beat);
            self.outline(Rect::from_x_y_ranges(x, y), self.colors.error);
        }
    }

    fn dots(&self, left: f32, y: f32, count: usize) {
        for dot in 0..count {
            let center = pos2(left + (dot as f32 + 0.5) * self.geometry.character_width, y);
            self.scrolled.rect_filled(Rect::from_center_size(center, DOT_SIZE), 0.0, self.colors.line);
        }
    }

    /// Returns how a field of `cell` looks, unless it is empty.
    fn field_text(&self, cell: &Cell, field: CellField) -> Option<FieldText> {
        let color = match field {
            CellField::Instrument => return self.instrument_text(cell),
            CellField::Note if matches!(cell.note, Some(Note::On(_))) => self.colors.note,
            CellField::Note => self.colors.dim,
            CellField::Volume => self.volume_color(f32::from(cell.volume?)),
            CellField::Effect(_) => self.colors.effect,
        };
        Some(FieldText { text: cell.field_text(field.index())?, color })
    }

    /// A cell holds its instrument's name, but the grid shows the instrument's number.
    fn instrument_text(&self, cell: &Cell) -> Option<FieldText> {
        let name = cell.instrument.as_ref()?;
        Some(match self.editor.project().instruments.get_index_of(name) {
            Some(number) => FieldText { text: format!("{number:02X}"), color: self.colors.instrument },
            None => FieldText { text: "??".into(), color: self.colors.error },
        })
    }

    /// Returns the colour of a volume as it is heard, which on the console is times the master volume.
    fn volume_color(&self, volume: f32) -> Color32 {
        let master = if self.editor.is_for_console() { self.editor.song().master } else { 1 };
        let level = volume * master as f32 / f32::from(FULL_VOLUME);
        self.colors.volume_at(level.min(1.0))
    }
}
