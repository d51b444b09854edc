//! Steps that are drawn with the pointer: waves, harmonics and macros.

use std::ops::RangeInclusive;

use eframe::egui::{Align2, Color32, FontId, Pos2, Rect, Response, Role, Sense, Ui, lerp, remap_clamp, vec2};

use super::named;
use crate::ui::theme::Colors;

/// Drawn values are whole numbers. The response is marked as changed when one does.
pub fn bars(
    ui: &mut Ui,
    name: &str,
    height: f32,
    values: &mut [f32],
    range: RangeInclusive<f32>,
    color: Color32,
) -> Response {
    let colors = Colors::of(ui.ctx());
    let (outer, mut response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::drag());
    let rect = outer.shrink2(vec2(0.0, 3.0));
    let (width, last) = (rect.width() / values.len() as f32, values.len() - 1);
    let step_at = |point: Pos2| (((point.x - rect.left()) / width) as usize).min(last);
    if let Some(to) = response.interact_pointer_pos() {
        // A fast stroke skips steps between two frames.
        let from = if response.drag_started() { to } else { to - response.drag_delta() };
        let (first, end) = (step_at(from), step_at(to));
        for (step, value) in values.iter_mut().enumerate().take(first.max(end) + 1).skip(first.min(end)) {
            let progress = if first == end { 1.0 } else { step.abs_diff(first) as f32 / end.abs_diff(first) as f32 };
            let drawn =
                remap_clamp(lerp(from.y..=to.y, progress), rect.bottom()..=rect.top(), range.clone()).round() + 0.0;
            if std::mem::replace(value, drawn) != drawn {
                response.mark_changed();
            }
        }
    }

    let painter = ui.painter_at(outer);
    let y = |value: f32| remap_clamp(value, range.clone(), rect.bottom()..=rect.top());
    painter.rect_filled(outer, 3.0, colors.inset);
    painter.hline(rect.x_range(), y(0.0), (1.0, colors.line));
    for (step, &value) in values.iter().enumerate() {
        let left = rect.left() + width * step as f32;
        let across = left..=left + width - if width > 4.0 { 1.0 } else { 0.0 };
        painter.rect_filled(
            Rect::from_x_y_ranges(across.clone(), y(value).min(y(0.0))..=y(value).max(y(0.0))),
            0.0,
            color.gamma_multiply(0.3),
        );
        painter.hline(across, y(value), (2.0, color));
    }
    if let Some(step) = response.hover_pos().map(step_at) {
        let text = format!("step {step}: {}", values[step].round());
        super::chart::label(
            &painter,
            outer.right_top() + vec2(-3.0, 3.0),
            Align2::RIGHT_TOP,
            &text,
            FontId::monospace(10.5),
            colors.text,
        );
    }
    named(response, Role::Canvas, name)
}
