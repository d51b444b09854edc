//! Plots with fixed axes, and handles to drag on them.

use std::ops::RangeInclusive;

use eframe::egui::{Align2, Color32, CursorIcon, FontId, Painter, Pos2, Rect, Response, Role, Sense, Ui, Vec2, vec2};
use egui_plot::{AxisHints, GridMark, Line, Plot, PlotPoint, PlotTransform, PlotUi};

use super::named;
use crate::ui::theme::Colors;
use keyon_session::audio::spectrum::{HIGHEST_HZ, LOWEST_HZ};

const HANDLE_RADIUS: f32 = 4.5;

pub struct Axis {
    range: RangeInclusive<f32>,
    ticks: Vec<(f32, String)>,
}

impl Axis {
    pub fn new(range: RangeInclusive<f32>, ticks: impl IntoIterator<Item = f32>, text: impl Fn(f32) -> String) -> Self {
        Self { range, ticks: ticks.into_iter().map(|tick| (tick, text(tick))).collect() }
    }

    /// With about four ticks, at round times.
    pub fn seconds(range: RangeInclusive<f32>) -> Self {
        let end = *range.end();
        let decade = 10f32.powf((end / 4.0).log10().floor());
        let step =
            [1.0, 2.0, 5.0, 10.0].map(|times| times * decade).into_iter().find(|step| end / step <= 5.0).unwrap_or(end);
        let ticks = (1..).map(|count| count as f32 * step).take_while(|&tick| tick < 0.94 * end);
        Self::new(range, ticks, |seconds| super::shown(keyon_bank::Envelope::ATTACK, (seconds * 1e4).round() / 1e4))
    }

    /// Its coordinate is the logarithm of Hz, to base 10.
    pub fn frequency() -> Self {
        let names = ["100 Hz", "1 kHz", "10 kHz"].map(String::from);
        Self { range: LOWEST_HZ.log10()..=HIGHEST_HZ.log10(), ticks: [2.0, 3.0, 4.0].into_iter().zip(names).collect() }
    }

    pub fn decibels(range: RangeInclusive<f32>, ticks: impl IntoIterator<Item = f32>) -> Self {
        Self::new(range, ticks, |db| format!("{db} dB"))
    }

    pub fn over(self, range: RangeInclusive<f32>) -> Self {
        Self { range, ..self }
    }

    pub fn range(&self) -> RangeInclusive<f32> {
        self.range.clone()
    }

    fn marks(&self) -> Vec<GridMark> {
        let step_size = f64::from(self.range.end() - self.range.start());
        self.ticks.iter().map(|&(tick, _)| GridMark { value: tick.into(), step_size }).collect()
    }

    fn hints<'a>(&'a self, hints: AxisHints<'a>, colors: &Colors) -> Vec<AxisHints<'a>> {
        let text = |mark: GridMark| {
            self.ticks.iter().find(|(tick, _)| f64::from(*tick) == mark.value).map(|(_, text)| text.clone())
        };
        let hints = hints.formatter(move |mark, _| text(mark).unwrap_or_default()).label_spacing(0.0..=1.0);
        vec![hints.tick_label_color(colors.dim).tick_label_font(FontId::proportional(10.0))]
    }

    fn bounds(&self) -> RangeInclusive<f64> {
        f64::from(*self.range.start())..=f64::from(*self.range.end())
    }
}

pub struct Chart {
    pub response: Response,
    transform: PlotTransform,
    painter: Painter,
}

pub fn line<'a>(points: impl IntoIterator<Item = [f32; 2]>, color: Color32) -> Line<'a> {
    let points: Vec<_> = points.into_iter().map(|point| point.map(f64::from)).collect();
    // As a band, an upright segment would fill all that lies under its neighbour.
    Line::new("", points).color(color).width(1.5).allow_hover(false).allow_band(false)
}

/// Text that stays readable over whatever is drawn there.
pub fn label(painter: &Painter, at: Pos2, anchor: Align2, text: &str, font: FontId, color: Color32) {
    let galley = painter.layout_no_wrap(text.to_owned(), font, color);
    let rect = anchor.anchor_size(at, galley.size());
    painter.rect_filled(rect.expand2(vec2(2.0, 0.0)), 2.0, Colors::of(painter.ctx()).inset);
    painter.galley(rect.min, galley, color);
}

impl Chart {
    pub fn show(ui: &mut Ui, name: &str, size: Vec2, [x, y]: [Axis; 2], draw: impl FnOnce(&mut PlotUi)) -> Self {
        let colors = Colors::of(ui.ctx());
        let plot =
            Plot::new(name).min_size(vec2(24.0, 24.0)).width(size.x).height(size.y).sense(Sense::click_and_drag());
        let plot = plot
            .allow_zoom(false)
            .allow_scroll(false)
            .allow_drag(false)
            .allow_boxed_zoom(false)
            .allow_axis_zoom_drag(false);
        let plot = plot
            .allow_double_click_reset(false)
            .show_x(false)
            .show_y(false)
            .grid_color(colors.line.gamma_multiply(0.6));
        let plot = plot.x_grid_spacer(|_| x.marks()).y_grid_spacer(|_| y.marks());
        let plot = plot.custom_x_axes(x.hints(AxisHints::new_x().min_thickness(13.0), &colors));
        let shown = plot.custom_y_axes(y.hints(AxisHints::new_y().min_thickness(40.0), &colors)).show(ui, |plot| {
            plot.set_plot_bounds_x(x.bounds());
            plot.set_plot_bounds_y(y.bounds());
            draw(plot);
        });
        let painter = ui.painter_at(shown.transform.frame().expand(HANDLE_RADIUS + 2.0));
        Self { response: named(shown.response, Role::Canvas, name), transform: shown.transform, painter }
    }

    pub fn frame(&self) -> Rect {
        *self.transform.frame()
    }

    pub fn screen(&self, [x, y]: [f32; 2]) -> Pos2 {
        self.transform.position_from_point(&PlotPoint::new(x, y))
    }

    pub fn point(&self, screen: Pos2) -> [f32; 2] {
        let point = self.transform.value_from_position(screen);
        [point.x as f32, point.y as f32]
    }

    pub fn hovered(&self) -> Option<[f32; 2]> {
        self.response.hover_pos().map(|screen| self.point(screen))
    }

    /// In the top right corner.
    pub fn note(&self, text: &str) {
        if text.is_empty() {
            return;
        }
        let (corner, color) =
            (self.transform.frame().right_top() + vec2(-5.0, 3.0), Colors::of(self.painter.ctx()).dim);
        label(&self.painter, corner, Align2::RIGHT_TOP, text, FontId::proportional(10.5), color);
    }

    pub fn dot(&self, point: [f32; 2], color: Color32, is_hot: bool) -> Pos2 {
        let (centre, colors) = (self.transform.frame().clamp(self.screen(point)), Colors::of(self.painter.ctx()));
        self.painter.circle(centre, HANDLE_RADIUS, if is_hot { colors.text } else { colors.inset }, (2.0, color));
        centre
    }

    fn sensed_dot(&self, ui: &Ui, name: &str, point: [f32; 2], sense: Sense) -> Response {
        let area = Rect::from_center_size(self.frame().clamp(self.screen(point)), Vec2::splat(4.0 * HANDLE_RADIUS));
        let response = named(ui.interact(area, self.response.id.with(name), sense), Role::Slider, name);
        response.on_hover_cursor(CursorIcon::Grab)
    }

    /// A dot that can be clicked too.
    pub fn grip(&self, ui: &Ui, name: &str, point: [f32; 2], color: Color32, is_chosen: bool) -> Response {
        let response = self.sensed_dot(ui, name, point, Sense::click_and_drag());
        self.dot(point, color, is_chosen || response.hovered());
        response
    }

    /// Returns where it is being dragged to, which may be outside the plot.
    pub fn handle(&self, ui: &Ui, name: &str, point: [f32; 2], color: Color32) -> Option<[f32; 2]> {
        let response = self.sensed_dot(ui, name, point, Sense::drag()).on_hover_text(name);
        self.dot(point, color, response.hovered() || response.dragged());
        response.interact_pointer_pos().filter(|_| response.drag_delta() != Vec2::ZERO).map(|screen| self.point(screen))
    }
}
