//! The controls that the Stage's songs and sounds have in common.

use eframe::egui::{Align2, Color32, FontId, Rect, Response, Role, Sense, StrokeKind, Ui, Vec2, vec2};
use keyon_bank::Field;
use keyon_engine::authoring::controls::VOLUME;

use crate::ui::theme::Colors;
use crate::ui::widgets;

/// The range of a volume control, which only turns down.
pub const LEVEL: Field = Field { max: 1.0, ..VOLUME };
pub const LEVEL_WIDTH: f32 = 44.0;

const LEAST_SIZE: Vec2 = vec2(84.0, 28.0);
const MOST_HEIGHT: f32 = 150.0;
/// The share of a column's height that a row of small pads takes.
const PADS_SHARE: f32 = 0.062;

/// The shape that pads come nearest to, as width over height.
const SHAPE: f32 = 1.6;

/// Lays out pads so that they fill the width, and as much of `height` as suits them. `show` gets each with its size.
pub fn pad_grid(ui: &mut Ui, names: &[&str], height: f32, mut show: impl FnMut(&mut Ui, &str, Vec2)) {
    let gap = ui.spacing().item_spacing;
    let room = vec2(ui.available_width(), height) + gap;
    let size_in = |columns: usize| room / vec2(columns as f32, names.len().div_ceil(columns) as f32) - gap;

    let most_columns = ((room.x / (LEAST_SIZE.x + gap.x)) as usize).min(names.len());
    let fitting_height = |columns: usize| size_in(columns).y.min(size_in(columns).x / SHAPE);
    let Some(columns) = (1..=most_columns.max(1)).max_by(|&a, &b| fitting_height(a).total_cmp(&fitting_height(b)))
    else {
        return;
    };
    let size = vec2(size_in(columns).x, size_in(columns).y.clamp(LEAST_SIZE.y, MOST_HEIGHT)).floor();

    for row in names.chunks(columns) {
        ui.horizontal(|ui| {
            for name in row {
                show(ui, name, size);
            }
        });
    }
}

/// A large button for a song, a section, a layer or a sound. A screen reader says its `kind` before its name.
pub fn pad(ui: &mut Ui, kind: &str, name: &str, size: Vec2, color: Color32, is_lit: bool) -> Response {
    let colors = Colors::of(ui.ctx());
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    let fill = if is_lit { colors.tinted(color) } else { colors.control };
    let edge = if is_lit || response.hovered() { color } else { Color32::TRANSPARENT };

    let painter = ui.painter_at(rect);
    painter.rect(rect, 4.0, fill, (1.5, edge), StrokeKind::Inside);
    let light = Rect::from_center_size(rect.center_bottom() - vec2(0.0, 4.0), vec2(22.0, 2.0));
    painter.rect_filled(light, 1.0, color.gamma_multiply(if is_lit { 1.0 } else { 0.5 }));
    let font = FontId::proportional((size.y / 4.0).round().clamp(13.0, 17.0));
    painter.text(rect.center() - vec2(0.0, 2.0), Align2::CENTER_CENTER, name, font, colors.text);

    widgets::with_accessible_name(response, Role::Button, &format!("{kind} {name}"))
}

pub fn pads_height(ui: &Ui) -> f32 {
    PADS_SHARE * ui.max_rect().height()
}
