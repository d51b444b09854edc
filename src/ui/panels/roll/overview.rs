//! Paints the notes of a view that is zoomed far out into one picture, which costs far less than a shape for each.

use eframe::egui::{Color32, ColorImage, Painter, Rect, TextureHandle, TextureOptions, pos2};
use keyon_session::edit::roll::{ChannelNotes, RollNote};

use super::geometry::{LEAST_NOTE_WIDTH, RollGeometry};

/// A picture with a pixel for each point of the roll's width, and a line for each key.
pub struct Overview<'a> {
    geometry: &'a RollGeometry,
    width: usize,
    pixels: Vec<Color32>,
}

impl<'a> Overview<'a> {
    pub fn new(geometry: &'a RollGeometry) -> Self {
        let width = geometry.body.width().ceil() as usize;
        Self { geometry, width, pixels: vec![Color32::TRANSPARENT; width * geometry.keys.len()] }
    }

    /// Adds those of a channel's notes that `color_of` has a colour for. A drum is only as long as its start.
    pub fn add(&mut self, notes: &ChannelNotes, color_of: impl Fn(&RollNote) -> Option<Color32>) {
        let geometry = self.geometry;
        let width = self.width;
        for note in notes.near(&geometry.visible_ticks()) {
            let (Some(row), Some(color)) = (geometry.row_of(note.key), color_of(note)) else { continue };
            let left = geometry.x_of(note.ticks.start) - geometry.body.left();
            let end = if geometry.kit.is_some() { note.ticks.start } else { note.ticks.end };
            let right = (geometry.x_of(end) - geometry.body.left()).max(left + LEAST_NOTE_WIDTH);

            let line = &mut self.pixels[row * width..][..width];
            line[(left as usize).min(width)..(right as usize).min(width)].fill(color);
        }
    }

    /// Paints the picture. `texture` keeps it until the frame has been drawn.
    pub fn paint(self, painter: &Painter, texture: &mut Option<TextureHandle>) {
        let geometry = self.geometry;
        let x = geometry.body.left()..=geometry.body.left() + self.width as f32;
        let rect = Rect::from_x_y_ranges(x, geometry.row_y(0).min..=geometry.row_y(geometry.keys.len()).min);

        let image = ColorImage::new([self.width, geometry.keys.len()], self.pixels);
        let texture = texture.insert(painter.ctx().load_texture("roll", image, TextureOptions::NEAREST));
        painter.image(texture.id(), rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
    }
}
