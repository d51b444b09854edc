//! Peak levels.

use eframe::egui::{Painter, Rect, Role, Sense, Ui, remap_clamp, vec2};

use super::named;
use crate::ui::theme::Colors;
use keyon_project::PatternColor;

const FLOOR_DB: f32 = -54.0;

/// It grows along the longer side.
pub fn meter(painter: &Painter, rect: Rect, peak: f32) {
    let colors = Colors::of(painter.ctx());
    let part = |db: f32| {
        let share = remap_clamp(db, FLOOR_DB..=0.0, 0.0..=1.0);
        if rect.width() > rect.height() {
            rect.split_left_right_at_fraction(share).0
        } else {
            rect.split_top_bottom_at_fraction(1.0 - share).1
        }
    };
    painter.rect_filled(rect, 1.0, colors.inset);
    for (top_db, color) in [(0.0, PatternColor::Red), (-3.0, PatternColor::Yellow), (-12.0, PatternColor::Green)] {
        painter.rect_filled(part((20.0 * peak.log10()).clamp(FLOOR_DB, top_db)), 1.0, colors.named(color));
    }
}

pub fn clip_light(ui: &mut Ui, has_clipped: &mut bool) {
    let colors = Colors::of(ui.ctx());
    let (rect, response) = ui.allocate_exact_size(vec2(11.0, 18.0), Sense::CLICK);
    ui.painter().circle(rect.center(), 4.5, if *has_clipped { colors.error } else { colors.inset }, (1.0, colors.line));
    let name = if *has_clipped { "The mix has clipped. Click to clear." } else { "Clip light" };
    *has_clipped &= !named(response, Role::Button, name).on_hover_text(name).clicked();
}
