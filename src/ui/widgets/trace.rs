//! A waveform as a single line.

use eframe::egui::{Painter, Rect, Shape, Stroke, pos2};

/// Paints `levels`, which go from -1 to 1, across the whole of `rect`.
pub fn trace(painter: &Painter, rect: Rect, levels: &[f32], stroke: Stroke) {
    // More than two corners to a point of the screen would not be seen.
    let corner_count = (2.0 * rect.width()).max(2.0).min(levels.len() as f32) as usize;
    let segment_count = corner_count.saturating_sub(1).max(1);

    let corner = |index: usize| {
        let level = levels[index * levels.len() / corner_count].clamp(-1.0, 1.0);
        let x = rect.left() + rect.width() * index as f32 / segment_count as f32;
        let y = rect.center().y - level * rect.height() / 2.0;
        pos2(x, y)
    };
    painter.add(Shape::line((0..corner_count).map(corner).collect(), stroke));
}
