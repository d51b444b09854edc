//! Adds, moves and removes a curve's points with the pointer.

use eframe::egui::{Color32, PointerButton, Response, Ui, Vec2};
use keyon_bank::{Curve, CurveTarget, Point, limits};
use keyon_project::{Curves, SoundLayer};

use super::axis::{height_of, value_at};
use super::{CurveEditor, title};
use crate::ui::panels::instrument::voice::NO_DUTY_HINT;
use crate::ui::panels::sounds::heard::is_heard;
use crate::ui::widgets::chart::Chart;
use crate::ui::widgets::round_as_typed;

impl CurveEditor {
    /// Draws a grip on each point, and applies what the pointer does on a grip or on the plot.
    pub(super) fn edit_points(&mut self, ui: &Ui, chart: &Chart, layer: &mut SoundLayer, color: Color32) {
        let target = self.axis.target;
        if ui.input(|input| input.multi_touch().is_some()) {
            chart.annotate("Pinch to zoom");
        } else if is_heard(layer, target) {
            if chart.response.hovered() {
                chart.annotate("Click adds a point, right click removes one, Shift+drag moves them all");
            }
            self.edit_heard_curve(ui, chart, layer, color);
        } else if target == CurveTarget::Duty {
            chart.annotate(NO_DUTY_HINT);
        } else {
            chart.annotate("Click to add a filter");
            self.start_cutoff_curve(chart, layer);
        }
    }

    fn edit_heard_curve(&mut self, ui: &Ui, chart: &Chart, layer: &mut SoundLayer, color: Color32) {
        let target = self.axis.target;
        let mut curve = layer.curve(target);

        // This is what the pointer is down on, if anything: a point's grip, or else the plot.
        let mut held = chart.response.clone();
        for index in 0..curve.points.len() {
            let point = curve.points[index];
            let name = format!("{} point {}", title(target), index + 1);
            let place = [layer.timing.start_seconds + point.seconds, height_of(target, point.value)];
            if !chart.frame().x_range().expand(1.0).contains(chart.to_screen(place).x) {
                continue;
            }

            let grip = chart.drag_handle(ui, &name, place, color, index == self.chosen_point);

            let asks_removal = grip.secondary_clicked() || grip.double_clicked();
            if asks_removal && curve.points.len() > 1 {
                curve.points.remove(index);
                layer.set_curve(target, curve);
                return;
            }
            if grip.is_pointer_button_down_on() {
                self.chosen_point = index;
                held = grip;
            }
        }

        chart.response.context_menu(|ui| {
            if ui.button("Flatten the curve").clicked() {
                layer.set_curve(target, Curve::level(curve.points[0].value));
            }
        });

        let Some(point) = self.point_under_pointer(chart, &held, layer) else { return };
        if ui.input(|input| input.modifiers.shift) {
            drag_whole_curve(chart, &held, layer, target);
        } else if held.id == chart.response.id && asks_new_point(&held) {
            self.chosen_point = insert_point(&mut curve, point);
            layer.set_curve(target, curve);
        } else if is_moved(&held) {
            move_point(&mut curve, self.chosen_point, point);
            layer.set_curve(target, curve);
        }
    }

    /// Gives a layer that has no filter a cutoff where the plot is pressed, which also adds the filter.
    fn start_cutoff_curve(&mut self, chart: &Chart, layer: &mut SoundLayer) {
        let Some(point) = self.point_under_pointer(chart, &chart.response, layer) else { return };
        if asks_new_point(&chart.response) {
            self.chosen_point = 0;
            layer.set_curve(CurveTarget::Cutoff, Curve::level(point.value));
        } else if is_moved(&chart.response) {
            let mut curve = layer.curve(CurveTarget::Cutoff);
            move_point(&mut curve, self.chosen_point, point);
            layer.set_curve(CurveTarget::Cutoff, curve);
        }
    }

    fn point_under_pointer(&self, chart: &Chart, held: &Response, layer: &SoundLayer) -> Option<Point> {
        let [seconds, height] = chart.point_at(held.interact_pointer_pos()?);
        let seconds = round_as_typed(Point::TIME, seconds - layer.timing.start_seconds);
        Some(Point { seconds, value: self.axis.snapped_value(height) })
    }
}

fn asks_new_point(plot: &Response) -> bool {
    plot.clicked() || plot.drag_started_by(PointerButton::Primary)
}

fn is_moved(held: &Response) -> bool {
    held.dragged_by(PointerButton::Primary) && held.drag_delta() != Vec2::ZERO
}

/// Moves all the points up or down by as much as the pointer has moved in this frame.
fn drag_whole_curve(chart: &Chart, held: &Response, layer: &mut SoundLayer, target: CurveTarget) {
    let Some(pointer) = held.interact_pointer_pos() else { return };
    if held.drag_delta().y != 0.0 {
        let [_, from_height] = chart.point_at(pointer - held.drag_delta());
        let [_, to_height] = chart.point_at(pointer);
        layer.shift_curve(target, value_at(target, from_height), value_at(target, to_height));
    }
}

/// Inserts a point in order of time, and returns its index. A full curve gives that of the point before it.
fn insert_point(curve: &mut Curve, point: Point) -> usize {
    let index = curve.points.partition_point(|other| other.seconds <= point.seconds);
    if curve.points.len() == limits::CURVE_POINTS {
        return index.saturating_sub(1);
    }
    curve.points.insert(index, point);
    index
}

/// Moves a point, but not past its neighbours in time.
pub fn move_point(curve: &mut Curve, index: usize, to: Point) {
    let index = index.min(curve.points.len() - 1);
    let earliest = curve.points[..index].last().map_or(0.0, |before| before.seconds);
    let latest = curve.points.get(index + 1).map_or(Point::TIME.max, |after| after.seconds);
    curve.points[index] = Point { seconds: to.seconds.clamp(earliest, latest), ..to };
}
