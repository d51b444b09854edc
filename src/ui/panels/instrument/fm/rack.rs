//! The operators as boxes, with wires from each to those that it modulates, or to the output.

use eframe::egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Role, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, pos2, vec2,
};
use keyon_bank::{Fm, OPERATORS, Operator};
use keyon_engine::authoring::FmTrace;

use super::{envelope, pictured};
use crate::ui::panels::instrument::layout::CORNER_RADIUS;
use crate::ui::theme::Colors;
use crate::ui::widgets;

const BOX_HEIGHT: f32 = 56.0;
/// The height of the box of an operator that is off.
const FOLDED_HEIGHT: f32 = 19.0;
const GAP: f32 = 4.0;
/// The room on the left for the modulators' wires, and on the right for the carriers'.
const LEFT_GUTTER: f32 = 22.0;
const RIGHT_GUTTER: f32 = 14.0;
const WIRE_SPACING: f32 = 5.0;
const OUTPUT_HEIGHT: f32 = 11.0;
const WAVE_WIDTH: f32 = 86.0;
const TITLE_HEIGHT: f32 = 15.0;
/// The level at which a modulator is switched on, which colours the tone and does not swamp it.
const NEW_MODULATOR_DB: f32 = -24.0;
const NEW_CARRIER_DB: f32 = -6.0;

/// The colour of an operator: whether it is heard, or bends another.
pub fn color_of(ui: &Ui, patch: &Fm, index: usize) -> Color32 {
    let colors = Colors::of(ui.ctx());
    if patch.algorithm.is_carrier(index) { colors.accent } else { colors.effect }
}

pub fn show(ui: &mut Ui, patch: &mut Fm, trace: &FmTrace, open: &mut usize) {
    let heights = patch.operators.map(|operator| if operator.is_off() { FOLDED_HEIGHT } else { BOX_HEIGHT });
    let height = heights.iter().map(|height| height + GAP).sum::<f32>() + OUTPUT_HEIGHT;
    let (rack, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());

    let mut top = rack.top();
    let boxes = heights.map(|height| {
        let rect = Rect::from_x_y_ranges(rack.left() + LEFT_GUTTER..=rack.right() - RIGHT_GUTTER, top..=top + height);
        top += height + GAP;
        rect
    });

    paint_wires(ui, patch, rack, &boxes);
    for (index, rect) in boxes.into_iter().enumerate() {
        operator_box(ui, patch, index, rect, &trace.operators[index], open);
    }
}

fn operator_box(ui: &Ui, patch: &mut Fm, index: usize, rect: Rect, samples: &[f32], open: &mut usize) {
    let colors = Colors::of(ui.ctx());
    let color = color_of(ui, patch, index);
    let is_carrier = patch.algorithm.is_carrier(index);
    let operator = &mut patch.operators[index];
    let name = format!("Operator {}", index + 1);

    let response = ui.interact(rect, ui.scope_id().with(&name), Sense::click());
    let response = widgets::with_accessible_name(response, Role::Button, &name);
    let painter = ui.painter();
    let outline = if *open == index && !operator.is_off() { color } else { colors.line };
    painter.rect(rect, CORNER_RADIUS, colors.inset, (1.0, outline), StrokeKind::Inside);

    let font = FontId::proportional(11.0);
    let title_at = rect.min + vec2(6.0, 3.0);
    let before = *operator;
    if operator.is_off() {
        let ink = if response.hovered() { colors.text } else { colors.dim };
        painter.text(title_at, Align2::LEFT_TOP, format!("{}   off: click to add", index + 1), font, ink);
        if response.clicked() {
            operator.level_db = if is_carrier { NEW_CARRIER_DB } else { NEW_MODULATOR_DB };
        }
    } else {
        painter.text(title_at, Align2::LEFT_TOP, format!("{}   {}", index + 1, pitch_text(operator)), font, color);
        let (left, right) = rect.split_left_right_at_x(rect.left() + WAVE_WIDTH);
        let wave = left.with_min_y(rect.top() + TITLE_HEIGHT).shrink(5.0);
        widgets::trace(painter, wave, &pictured(samples), Stroke::new(1.0, color));
        envelope::show(ui, response.id, &name, right.shrink(6.0), operator, color);
    }

    if response.clicked() || *operator != before {
        *open = index;
    }
}

fn pitch_text(operator: &Operator) -> String {
    if operator.fixed_hz > 0.0 { format!("{} Hz", operator.fixed_hz) } else { format!("× {}", operator.ratio) }
}

fn paint_wires(ui: &Ui, patch: &Fm, rack: Rect, boxes: &[Rect; OPERATORS]) {
    let colors = Colors::of(ui.ctx());
    let painter = ui.painter();
    let output = pos2(rack.right() - RIGHT_GUTTER / 2.0 + 1.0, rack.bottom() - 1.0);
    let label_at = output - vec2(7.0, -2.0);
    painter.text(label_at, Align2::RIGHT_BOTTOM, "heard", FontId::proportional(10.0), colors.dim);

    // The wires of operators that are off come first, so that the others are painted over them.
    for is_off in [true, false] {
        for (index, from) in boxes.iter().enumerate().filter(|&(index, _)| patch.operators[index].is_off() == is_off) {
            let color = if is_off { colors.line } else { color_of(ui, patch, index) };
            if patch.algorithm.is_carrier(index) {
                paint_wire(painter, &[from.right_center(), pos2(output.x, from.center().y), output], color);
            }
            for &target in patch.algorithm.targets(index) {
                let start = from.left_bottom() - vec2(0.0, 5.0);
                let end = boxes[target].left_top() + vec2(0.0, 6.0);
                let x = start.x - WIRE_SPACING * (1.0 + (target - index) as f32);
                paint_wire(painter, &[start, pos2(x, start.y), pos2(x, end.y), end], color);
            }
        }
    }

    if patch.feedback > 0.0 && !patch.operators[0].is_off() {
        let end = boxes[0].left_top() + vec2(0.0, 6.0);
        let start = end + vec2(0.0, 16.0);
        let out = vec2(-2.0 * WIRE_SPACING, 0.0);
        paint_wire(painter, &[start, start + out, end + out, end], color_of(ui, patch, 0));
    }
}

/// Paints a line through some corners, with an arrowhead at its end.
fn paint_wire(painter: &Painter, corners: &[Pos2], color: Color32) {
    let &[.., before, tip] = corners else { return };
    let back: Vec2 = 5.0 * (before - tip).normalized();
    let half_base = 0.6 * back.rot90();
    painter.add(Shape::line(corners.to_vec(), Stroke::new(1.5, color)));
    painter.add(Shape::convex_polygon(vec![tip, tip + back + half_base, tip + back - half_base], color, Stroke::NONE));
}
