//! Plots with fixed axes, and handles to drag on them.
//!
//! A *point* is an `[x, y]` in the units of the axes, as the plotting library has it. A `Pos2` is on the screen.

mod axis;

use eframe::egui::{
    Align2, Color32, CursorIcon, FontId, Id, Painter, Pos2, Rect, Response, Role, Sense, Ui, Vec2, vec2,
};
use egui_plot::{AxisHints, Line, Plot, PlotPoint, PlotTransform, PlotUi};

pub use axis::Axis;

use super::accessibility::with_accessible_name;
use crate::ui::theme::Colors;

const DOT_RADIUS: f32 = 4.5;
const SMALL_DOT_RADIUS: f32 = 3.2;
const DOT_OUTLINE_WIDTH: f32 = 2.0;
/// The side of the square in which the pointer can take hold of a dot.
const GRAB_SIZE: f32 = 4.0 * DOT_RADIUS;

/// A line through `points`, to be added to a chart's plot.
pub fn line<'a>(points: impl IntoIterator<Item = [f32; 2]>, color: Color32) -> Line<'a> {
    let points: Vec<_> = points.into_iter().map(|point| point.map(f64::from)).collect();
    // As a band, an upright segment would fill all that lies under its neighbour.
    Line::new("", points).color(color).width(1.5).allow_hover(false).allow_band(false)
}

/// Paints text on a ground of its own, so that it stays readable over whatever is drawn there.
pub fn label(painter: &Painter, at: Pos2, anchor: Align2, text: &str, font: FontId, color: Color32) {
    let galley = painter.layout_no_wrap(text.to_owned(), font, color);
    let rect = anchor.anchor_size(at, galley.size());
    painter.rect_filled(rect.expand2(vec2(2.0, 0.0)), 2.0, Colors::of(painter.ctx()).inset);
    painter.galley(rect.min, galley, color);
}

/// Shows a small dot within the widget `parent`. Returns the place that it has been dragged to.
pub fn small_handle(ui: &Ui, parent: Id, name: &str, centre: Pos2, color: Color32) -> Option<Pos2> {
    let area = Rect::from_center_size(centre, Vec2::splat(4.0 * SMALL_DOT_RADIUS));
    let response = with_accessible_name(ui.interact(area, parent.with(name), Sense::drag()), Role::Slider, name);
    let response = response.on_hover_cursor(CursorIcon::Grab).on_hover_text(name);

    let is_lit = response.hovered() || response.dragged();
    ui.painter().circle_filled(centre, SMALL_DOT_RADIUS, if is_lit { Colors::of(ui.ctx()).text } else { color });
    response.interact_pointer_pos().filter(|_| response.drag_delta() != Vec2::ZERO)
}

/// A plot that has been drawn in this frame, on which dots and notes can still be put.
pub struct Chart {
    pub response: Response,
    transform: PlotTransform,
    painter: Painter,
}

impl Chart {
    /// Shows a plot with an x axis and a y axis, into which `draw` puts the lines.
    pub fn show(ui: &mut Ui, name: &str, size: Vec2, axes: [Axis; 2], draw: impl FnOnce(&mut PlotUi)) -> Self {
        let colors = Colors::of(ui.ctx());
        let [x_axis, y_axis] = axes;

        let plot = fixed_plot(name, size)
            .grid_color(colors.line.gamma_multiply(0.6))
            .x_grid_spacer(|_| x_axis.grid_marks())
            .y_grid_spacer(|_| y_axis.grid_marks())
            .custom_x_axes(vec![x_axis.labelled(AxisHints::new_x().min_thickness(13.0), &colors)])
            .custom_y_axes(vec![y_axis.labelled(AxisHints::new_y().min_thickness(40.0), &colors)]);
        let shown = plot.show(ui, |plot| {
            plot.set_plot_bounds_x(x_axis.plot_bounds());
            plot.set_plot_bounds_y(y_axis.plot_bounds());
            draw(plot);
        });

        // A dot on the edge of the plot is painted whole.
        let painter = ui.painter_at(shown.transform.frame().expand(DOT_RADIUS + DOT_OUTLINE_WIDTH));
        Self { response: with_accessible_name(shown.response, Role::Canvas, name), transform: shown.transform, painter }
    }

    /// The plot's place on the screen, without its axes' labels.
    pub fn frame(&self) -> Rect {
        *self.transform.frame()
    }

    /// Where a point is on the screen.
    pub fn to_screen(&self, [x, y]: [f32; 2]) -> Pos2 {
        self.transform.position_from_point(&PlotPoint::new(x, y))
    }

    /// The point at a place on the screen.
    pub fn point_at(&self, screen: Pos2) -> [f32; 2] {
        let point = self.transform.value_from_position(screen);
        [point.x as f32, point.y as f32]
    }

    /// The point under the pointer.
    pub fn hovered_point(&self) -> Option<[f32; 2]> {
        self.response.hover_pos().map(|screen| self.point_at(screen))
    }

    /// Writes a few words in the top right corner.
    pub fn annotate(&self, text: &str) {
        if text.is_empty() {
            return;
        }
        let corner = self.frame().right_top() + vec2(-5.0, 3.0);
        let color = Colors::of(self.painter.ctx()).dim;
        label(&self.painter, corner, Align2::RIGHT_TOP, text, FontId::proportional(10.5), color);
    }

    /// Paints a dot at a point, or at the nearest edge of the plot. Returns its place on the screen.
    pub fn dot(&self, point: [f32; 2], color: Color32, is_highlighted: bool) -> Pos2 {
        let colors = Colors::of(self.painter.ctx());
        let centre = self.dot_centre(point);
        let fill = if is_highlighted { colors.text } else { colors.inset };
        self.painter.circle(centre, DOT_RADIUS, fill, (DOT_OUTLINE_WIDTH, color));
        centre
    }

    /// Shows a dot that can be clicked and dragged, and leaves it to the caller what that does.
    pub fn drag_handle(&self, ui: &Ui, name: &str, point: [f32; 2], color: Color32, is_chosen: bool) -> Response {
        let response = self.interact_with_dot(ui, name, point, Sense::click_and_drag());
        self.dot(point, color, is_chosen || response.hovered());
        response
    }

    /// Shows a dot that can be dragged. Returns the point that it has been moved to, which may be outside the plot.
    pub fn dragged_point(&self, ui: &Ui, name: &str, point: [f32; 2], color: Color32) -> Option<[f32; 2]> {
        let response = self.interact_with_dot(ui, name, point, Sense::drag()).on_hover_text(name);
        self.dot(point, color, response.hovered() || response.dragged());

        if response.drag_delta() == Vec2::ZERO {
            return None;
        }
        response.interact_pointer_pos().map(|screen| self.point_at(screen))
    }

    /// Like [`Self::dragged_point`], with a smaller dot for what matters less.
    pub fn dragged_small_point(&self, ui: &Ui, name: &str, point: [f32; 2], color: Color32) -> Option<[f32; 2]> {
        let moved_to = small_handle(ui, self.response.id, name, self.dot_centre(point), color)?;
        Some(self.point_at(moved_to))
    }

    fn dot_centre(&self, point: [f32; 2]) -> Pos2 {
        self.frame().clamp(self.to_screen(point))
    }

    fn interact_with_dot(&self, ui: &Ui, name: &str, point: [f32; 2], sense: Sense) -> Response {
        let area = Rect::from_center_size(self.dot_centre(point), Vec2::splat(GRAB_SIZE));
        let response = ui.interact(area, self.response.id.with(name), sense);
        with_accessible_name(response, Role::Slider, name).on_hover_cursor(CursorIcon::Grab)
    }
}

/// A plot that the user cannot move or zoom, and that shows no coordinates at the pointer.
fn fixed_plot<'a>(name: &str, size: Vec2) -> Plot<'a> {
    Plot::new(name)
        .min_size(vec2(24.0, 24.0))
        .width(size.x)
        .height(size.y)
        .sense(Sense::click_and_drag())
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_drag(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .allow_double_click_reset(false)
        .show_x(false)
        .show_y(false)
}
