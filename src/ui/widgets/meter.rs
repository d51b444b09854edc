//! Peak levels.

use eframe::egui::{Painter, Rect, Role, Sense, Ui, remap_clamp, vec2};
use keyon_project::PatternColor;

use super::accessibility::with_accessible_name;
use crate::ui::theme::Colors;

/// The level at which a meter is empty.
const FLOOR_DB: f32 = -54.0;

/// A stretch of a meter that has one colour.
struct MeterZone {
    top_db: f32,
    color: PatternColor,
}

/// The zones from the loudest down. Each is painted from the floor, over the one before it.
const ZONES: [MeterZone; 3] = [
    MeterZone { top_db: 0.0, color: PatternColor::Red },
    MeterZone { top_db: -3.0, color: PatternColor::Yellow },
    MeterZone { top_db: -12.0, color: PatternColor::Green },
];

/// Paints a meter that grows along the longer side of `rect`. A `peak` of 1 fills it.
pub fn meter(painter: &Painter, rect: Rect, peak: f32) {
    let colors = Colors::of(painter.ctx());
    let peak_db = 20.0 * peak.log10();

    painter.rect_filled(rect, 1.0, colors.inset);
    for zone in ZONES {
        let filled = part_below(rect, peak_db.clamp(FLOOR_DB, zone.top_db));
        painter.rect_filled(filled, 1.0, colors.named(zone.color));
    }
}

/// The part of a meter from its floor up to `db`.
fn part_below(rect: Rect, db: f32) -> Rect {
    let share = remap_clamp(db, FLOOR_DB..=0.0, 0.0..=1.0);
    if rect.width() > rect.height() {
        let (left, _) = rect.split_left_right_at_fraction(share);
        left
    } else {
        let (_, bottom) = rect.split_top_bottom_at_fraction(1.0 - share);
        bottom
    }
}

/// Shows a light that is on while `has_clipped` is true. A click clears it.
pub fn clip_light(ui: &mut Ui, has_clipped: &mut bool) {
    let colors = Colors::of(ui.ctx());
    let (rect, response) = ui.allocate_exact_size(vec2(11.0, 18.0), Sense::CLICK);
    let fill = if *has_clipped { colors.error } else { colors.inset };
    ui.painter().circle(rect.center(), 4.5, fill, (1.0, colors.line));

    let name = if *has_clipped { "The mix has clipped. Click to clear." } else { "Clip light" };
    if with_accessible_name(response, Role::Button, name).on_hover_text(name).clicked() {
        *has_clipped = false;
    }
}
