//! The head and its sources, seen from above.

use std::f32::consts::FRAC_PI_2;

use eframe::egui::{
    Align2, CursorIcon, FontId, Painter, Pos2, Rect, Response, Role, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, vec2,
};

use super::ears::ear_colors;
use super::{Controls, NAMES, PlacedSource, spot_color};
use crate::ui::theme::Colors;
use crate::ui::widgets;

/// From the head to the nearer edge, without a room.
const REACH_METRES: f32 = 3.6;
const HEAD_RADIUS: f32 = 16.0;
const SPOT_RADIUS: f32 = 9.0;

struct Map {
    painter: Painter,
    colors: Colors,
    rect: Rect,
    points_per_metre: f32,
}

/// `sounding` names what plays at each source.
pub fn show(ui: &mut Ui, space: &mut Controls, sounding: &[String], height: f32) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let room = if space.walls.are_up { 1.08 * space.walls.size } else { Vec2::ZERO };
    let points_per_metre = (rect.size() / room.max(Vec2::splat(2.0 * REACH_METRES))).min_elem();
    let map = Map { painter: ui.painter_at(rect), colors: Colors::of(ui.ctx()), rect, points_per_metre };
    map.paint_ground(space);

    let head = grab(ui, "Head", rect.center(), HEAD_RADIUS + 8.0).on_hover_text("Drag to turn the head");
    if let Some(ground) = map.dragged_to(&head) {
        space.head_degrees[0] = ground.x.atan2(ground.y).to_degrees().round();
    }
    map.paint_head(space.head_degrees, head.hovered());
    for (index, name) in NAMES.into_iter().enumerate() {
        let response = grab(ui, &format!("Source {name}"), map.screen(space.spots[index].ground), SPOT_RADIUS + 4.0);
        if response.clicked() || response.drag_started() {
            space.choose(index);
        }
        space.spots[index].ground = map.dragged_to(&response).unwrap_or(space.spots[index].ground);
        map.paint_spot(index, &space.spots[index], space.chosen == index || response.hovered(), &sounding[index]);
    }
}

fn grab(ui: &Ui, name: &str, centre: Pos2, radius: f32) -> Response {
    let area = Rect::from_center_size(centre, Vec2::splat(2.0 * radius));
    let response = ui.interact(area, ui.scope_id().with(name), Sense::click_and_drag());
    widgets::named(response, Role::Slider, name).on_hover_cursor(CursorIcon::Grab)
}

impl Map {
    /// What lies outside stays at the edge, where it can be reached.
    fn screen(&self, ground: Vec2) -> Pos2 {
        self.rect.shrink(SPOT_RADIUS).clamp(self.rect.center() + self.points_per_metre * vec2(ground.x, -ground.y))
    }

    fn dragged_to(&self, response: &Response) -> Option<Vec2> {
        let pointer = response.interact_pointer_pos().filter(|_| response.dragged())?;
        Some((self.rect.clamp(pointer) - self.rect.center()) * vec2(1.0, -1.0) / self.points_per_metre)
    }

    fn paint_ground(&self, space: &Controls) {
        let (Self { painter, colors, .. }, centre) = (self, self.rect.center());
        let faint = Stroke::new(1.0, colors.line.gamma_multiply(0.7));
        painter.rect_filled(self.rect, 3.0, colors.inset);
        if space.walls.are_up {
            let walls = Rect::from_center_size(centre, self.points_per_metre * space.walls.size);
            let stroke = Stroke::new(1.0 + 3.0 * space.walls.reflectivity, colors.dim);
            painter.rect(walls, 2.0, colors.panel.gamma_multiply(0.6), stroke, StrokeKind::Outside);
        }
        painter.hline(self.rect.x_range(), centre.y, faint);
        painter.vline(centre.x, self.rect.y_range(), faint);
        for metres in [1.0, 2.0, 4.0, 8.0, 16.0].into_iter().filter(|metres| metres * self.points_per_metre > 28.0) {
            let radius = metres * self.points_per_metre;
            painter.circle_stroke(centre, radius, faint);
            let (corner, font) = (centre + vec2(radius + 3.0, 2.0), FontId::proportional(10.0));
            painter.text(corner, Align2::LEFT_TOP, format!("{metres} m"), font, colors.dim);
        }
    }

    fn paint_head(&self, degrees: [f32; 3], is_hot: bool) {
        let (Self { painter, colors, .. }, centre) = (self, self.rect.center());
        let [yaw, pitch, roll] = degrees.map(f32::to_radians);
        let (ahead, right) = (Vec2::angled(yaw - FRAC_PI_2), Vec2::angled(yaw));
        let nose = centre + (HEAD_RADIUS + 8.0) * pitch.cos() * ahead;
        let right_ear = HEAD_RADIUS * (roll.cos() * right + roll.sin() * pitch.sin() * ahead);
        let paint_ears = |upper: bool| {
            for (side, color) in [-1.0, 1.0].into_iter().zip(ear_colors(colors)) {
                if upper == (side * roll.sin() <= 0.01) {
                    painter.circle_filled(centre + side * right_ear, 4.5, color);
                }
            }
        };
        let base = nose - 12.0 * ahead;
        painter.add(Shape::convex_polygon(
            vec![nose, base + 6.0 * right, base - 6.0 * right],
            colors.text,
            Stroke::NONE,
        ));
        paint_ears(false);
        painter.circle(centre, HEAD_RADIUS, if is_hot { colors.selection } else { colors.control }, (1.5, colors.text));
        paint_ears(true);
    }

    fn paint_spot(&self, index: usize, spot: &PlacedSource, is_hot: bool, sounding: &str) {
        let (Self { painter, colors, .. }, centre, at) = (self, self.rect.center(), self.screen(spot.ground));
        let (color, way) = (spot_color(colors, index), at - centre);
        if spot.turns_per_second != 0.0 {
            painter.circle_stroke(
                centre,
                spot.ground.length() * self.points_per_metre,
                (1.0, color.gamma_multiply(0.4)),
            );
        }
        if spot.spread_degrees > 0.0 {
            let angles = (-24..=24).map(|step| way.angle() + (spot.spread_degrees * step as f32 / 48.0).to_radians());
            let arc = angles.map(|angle| centre + way.length() * Vec2::angled(angle));
            painter.add(Shape::line(arc.collect(), (5.0, color.gamma_multiply(0.35))));
        }
        if spot.occlusion > 0.0 {
            let (middle, across) = (centre + 0.6 * way, 14.0 * way.normalized().rot90());
            painter.line_segment([middle - across, middle + across], (4.0, colors.text.gamma_multiply(spot.occlusion)));
        }
        let font = FontId::proportional(11.0);
        if !sounding.is_empty() {
            let ray = [centre + (HEAD_RADIUS + 4.0) * way.normalized(), at];
            painter.extend(Shape::dashed_line(&ray, (1.0, color.gamma_multiply(0.7)), 3.0, 4.0));
            painter.circle_filled(at, 2.0 * SPOT_RADIUS, color.gamma_multiply(0.2));
            painter.text(at + vec2(0.0, SPOT_RADIUS + 3.0), Align2::CENTER_TOP, sounding, font.clone(), colors.text);
        }
        if spot.height_metres != 0.0 {
            let text = format!("{:+} m", spot.height_metres);
            painter.text(at - vec2(0.0, SPOT_RADIUS + 3.0), Align2::CENTER_BOTTOM, text, font.clone(), colors.dim);
        }
        let (fill, ink) = if is_hot { (color, colors.inset) } else { (colors.inset, color) };
        painter.circle(at, SPOT_RADIUS, fill, (1.5, color));
        painter.text(at, Align2::CENTER_CENTER, NAMES[index], font, ink);
    }
}
