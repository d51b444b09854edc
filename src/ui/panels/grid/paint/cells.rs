//! Paints the cells of one channel in one position.

use eframe::egui::{Align2, Color32, Rect, Vec2, pos2};
use keyon_bank::FULL_VOLUME;
use keyon_project::{Cell, CellAddress, GridRange, Note, Row};
use keyon_session::edit::CellField;
use keyon_session::edit::roll::RollNote;

use super::GridPainter;
use crate::ui::panels::grid::geometry::CELL_FONT;
use crate::ui::panels::grid::page::Page;

/// The size of the dot that stands for each character of an empty field.
const DOT_SIZE: Vec2 = Vec2::splat(2.0);
const NOTE_DOTS: usize = 3;

/// How far the text of another position, a follower or a silenced channel goes towards the ground.
const FADING: f32 = 0.42;

/// One note column as it is painted in one page.
struct ShownColumn {
    channel: usize,
    column: usize,
    field_count: usize,
    is_faded: bool,
}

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
        let layout = &self.geometry.channels[channel].layout;
        let drums = layout.has_drums.then(|| self.editor.notes_of(source));

        let follow = song.channels[channel].follow.as_ref();
        let delay_song_rows = follow.map_or(0.0, |follow| follow.delay_rows);
        let delay_rows = (delay_song_rows * clock.rows_per_beat as f32 / song.rows_per_beat as f32).round() as usize;
        let is_silenced = self.editor.silenced_mask() & (1 << channel) != 0;
        let is_faded = is_silenced || follow.is_some() || page.position != self.editor.cursor.position;

        for (column, &field_count) in layout.field_counts.iter().enumerate() {
            if !self.geometry.column_x(channel, column).intersects(self.geometry.visible_x()) {
                continue;
            }
            let shown =
                ShownColumn { channel, column, field_count: if follow.is_some() { 1 } else { field_count }, is_faded };
            for row in page.rows_within(self.geometry.body.y_range(), clock.rows, clock.rows_per_beat).iter() {
                let source_row = row.index().checked_sub(delay_rows).map(Row);
                let address =
                    source_row.map(|row| CellAddress { position: page.position, channel: source, column, row });
                let cell = address.and_then(|address| pattern?.cells.get(address.slot()));
                let drum = address.and_then(|address| self.drum_text(drums.as_ref()?.starting_at(address)?));
                self.cell(&shown, page.row_y(row, clock.rows_per_beat).center(), cell, drum);
            }
        }
    }

    /// Paints one cell. `drum` stands in place of its note.
    fn cell(&self, shown: &ShownColumn, y: f32, cell: Option<&Cell>, mut drum: Option<FieldText>) {
        for field_index in 0..shown.field_count {
            let field = CellField::from_index(field_index);
            let left = self.geometry.field_x(shown.channel, shown.column, field_index).min;
            let characters = self.geometry.channels[shown.channel].layout.characters_in(field);
            match drum.take().or_else(|| self.field_text(cell?, field)) {
                Some(FieldText { mut text, color }) => {
                    text.truncate(text.char_indices().nth(characters).map_or(text.len(), |(index, _)| index));
                    let color = if shown.is_faded { color.lerp_to_gamma(self.colors.inset, FADING) } else { color };
                    self.scrolled.text(pos2(left, y), Align2::LEFT_CENTER, text, CELL_FONT, color);
                }
                None if field == CellField::Note => self.dots(left, y, NOTE_DOTS),
                None => self.dots(left, y, field.digits()),
            }
        }
    }

    /// Returns the name of the drum that a note plays. A zone that plays its keys as written keeps the note.
    fn drum_text(&self, note: &RollNote) -> Option<FieldText> {
        let kit = self.editor.project().kit(note.instrument.as_ref()?)?;
        let Some(zone) = kit.zone_of(note.key) else {
            return Some(FieldText { text: note.key.to_string(), color: self.colors.error });
        };
        let name = kit.short_name(zone);
        let is_pitched = zone.note.is_none() && !zone.keys.is_one_key();
        let text = if is_pitched { format!("{} {name}", note.key) } else { name.to_owned() };
        Some(FieldText { text, color: self.colors.note })
    }

    /// Outlines those of the cells that do not compile which lie in this page and channel.
    pub(super) fn errors(&self, page: &Page, channel: usize, cells_in_error: impl Iterator<Item = CellAddress>) {
        let song = self.editor.song();
        for address in cells_in_error.filter(|address| address.position == page.position && address.channel == channel)
        {
            let clock = song.channel_clock(song.played_channel(channel), page.position);
            let x = self
                .geometry
                .column_x(channel, address.column.min(self.geometry.channels[channel].layout.field_counts.len() - 1))
                .shrink(2.0);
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

    /// The instrument's number, which is what is typed, and then its name, of which as much shows as fits.
    fn instrument_text(&self, cell: &Cell) -> Option<FieldText> {
        let name = cell.instrument.as_ref()?;
        Some(match self.editor.project().instruments.get_index_of(name) {
            Some(number) => {
                FieldText { text: format!("{number:02X} {name}"), color: self.colors.instrument_at(number) }
            }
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
