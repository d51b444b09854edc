//! Steps that are drawn with the pointer: waves, harmonics and macros.

use std::ops::RangeInclusive;

use eframe::egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Response, Role, Sense, Ui, lerp, remap_clamp, vec2};

use super::accessibility::with_accessible_name;
use super::chart;
use crate::ui::theme::Colors;

/// Bars that are wider than this have a gap between them.
const WIDEST_WITHOUT_GAP: f32 = 4.0;

/// Shows a bar for each value. A drag draws whole numbers into them, and marks the response as changed if one does.
pub fn bars(
    ui: &mut Ui,
    name: &str,
    height: f32,
    values: &mut [f32],
    range: RangeInclusive<f32>,
    color: Color32,
) -> Response {
    let colors = Colors::of(ui.ctx());
    let (outer, mut response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click_and_drag());
    let layout = BarLayout { rect: outer.shrink2(vec2(0.0, 3.0)), step_count: values.len(), range };

    let is_for_menu = response.secondary_clicked() || ui.input(|input| input.pointer.secondary_down());
    if let Some(to) = response.interact_pointer_pos().filter(|_| !is_for_menu) {
        let moved = if response.drag_started() {
            response.total_drag_delta().unwrap_or_default()
        } else {
            response.drag_delta()
        };
        let from = to - moved;
        if layout.draw_stroke(values, from, to) {
            response.mark_changed();
        }
    }

    let painter = ui.painter_at(outer);
    painter.rect_filled(outer, 3.0, colors.inset);
    painter.hline(layout.rect.x_range(), layout.y_of(0.0), (1.0, colors.line));
    for (step, &value) in values.iter().enumerate() {
        layout.paint_bar(&painter, step, value, color);
    }

    if let Some(pointer) = response.hover_pos() {
        let step = layout.step_at(pointer);
        let text = format!("step {step}: {}", values[step].round());
        let corner = outer.right_top() + vec2(-3.0, 3.0);
        chart::label(&painter, corner, Align2::RIGHT_TOP, &text, FontId::monospace(10.5), colors.text);
    }
    with_accessible_name(response, Role::Canvas, name)
}

/// Where steps and values lie on the screen.
struct BarLayout {
    rect: Rect,
    step_count: usize,
    range: RangeInclusive<f32>,
}

impl BarLayout {
    fn step_width(&self) -> f32 {
        self.rect.width() / self.step_count as f32
    }

    fn step_at(&self, point: Pos2) -> usize {
        let step = ((point.x - self.rect.left()) / self.step_width()) as usize;
        step.min(self.step_count - 1)
    }

    fn y_of(&self, value: f32) -> f32 {
        remap_clamp(value, self.range.clone(), self.rect.bottom()..=self.rect.top())
    }

    fn whole_value_at(&self, y: f32) -> f32 {
        let value = remap_clamp(y, self.rect.bottom()..=self.rect.top(), self.range.clone());
        // Adding zero turns -0 into 0.
        value.round() + 0.0
    }

    /// Sets every step under a straight line, since a fast stroke skips some. Returns whether any value changed.
    fn draw_stroke(&self, values: &mut [f32], from: Pos2, to: Pos2) -> bool {
        let from_step = self.step_at(from);
        let to_step = self.step_at(to);
        let length = to_step.abs_diff(from_step);
        let leftmost = from_step.min(to_step);

        let mut has_changed = false;
        for (step, value) in values.iter_mut().enumerate().skip(leftmost).take(length + 1) {
            let progress = if length == 0 { 1.0 } else { step.abs_diff(from_step) as f32 / length as f32 };
            let drawn = self.whole_value_at(lerp(from.y..=to.y, progress));
            has_changed |= *value != drawn;
            *value = drawn;
        }
        has_changed
    }

    fn paint_bar(&self, painter: &Painter, step: usize, value: f32, color: Color32) {
        let width = self.step_width();
        let gap = if width > WIDEST_WITHOUT_GAP { 1.0 } else { 0.0 };
        let left = self.rect.left() + width * step as f32;
        let x_range = left..=left + width - gap;

        let value_y = self.y_of(value);
        let zero_y = self.y_of(0.0);
        let body = Rect::from_x_y_ranges(x_range.clone(), value_y.min(zero_y)..=value_y.max(zero_y));
        painter.rect_filled(body, 0.0, color.gamma_multiply(0.3));
        painter.hline(x_range, value_y, (2.0, color));
    }
}
