//! The head and its sources, seen from above.

use std::f32::consts::FRAC_PI_2;

use eframe::egui::{
    Align2, Color32, CursorIcon, FontId, Painter, Pos2, Rect, Response, Role, Sense, Shape, Stroke, StrokeKind, Ui,
    Vec2, vec2,
};
use keyon_session::link::arguments::HeadAngles;
use keyon_session::stage::sounds::StageSounds;
use keyon_session::stage::space::{StageRoom, StageSource, StageSpace};

use super::legend::{SOURCE_NAMES, ear_colors, source_color};
use crate::ui::theme::Colors;
use crate::ui::widgets;

/// The distance from the head to the map's nearer edge, without a room.
const REACH_METRES: f32 = 3.6;
/// How much larger than the room the map is.
const ROOM_MARGIN: f32 = 1.08;
const RING_METRES: [f32; 5] = [1.0, 2.0, 4.0, 8.0, 16.0];
const LEAST_RING_RADIUS: f32 = 28.0;
const HEAD_RADIUS: f32 = 16.0;
/// The distance from the middle of the head to the tip of its nose.
const NOSE_REACH: f32 = HEAD_RADIUS + 8.0;
const SOURCE_RADIUS: f32 = 9.0;
/// The number of segments in each half of the arc that shows a source's spread.
const HALF_ARC_SEGMENTS: i32 = 24;

/// The map's place and scale. A point on its *ground* is in metres, to the right of the head and ahead of it.
struct GroundMap {
    painter: Painter,
    colors: Colors,
    rect: Rect,
    points_per_metre: f32,
}

pub fn show(ui: &mut Ui, space: &mut StageSpace, sounds: &StageSounds, height: f32) {
    let map = GroundMap::allocate(ui, &space.room, height);
    map.paint_floor(&space.room);
    map.paint_grid();

    let head = grab(ui, "Head", map.rect.center(), NOSE_REACH).on_hover_text("Drag to turn the head");
    if let Some(ground) = map.dragged_to(&head) {
        space.head.yaw_degrees = ground.x.atan2(ground.y).to_degrees().round();
    }
    map.paint_head(space.head, head.hovered());

    for (index, name) in SOURCE_NAMES.into_iter().enumerate() {
        let place = map.place_of(&space.sources[index]);
        let response = grab(ui, &format!("Source {name}"), place, SOURCE_RADIUS + 4.0);
        if response.clicked() || response.drag_started() {
            space.choose(index);
        }

        let source = &mut space.sources[index];
        if let Some(ground) = map.dragged_to(&response) {
            source.settings.right_metres = ground.x;
            source.settings.ahead_metres = ground.y;
        }
        let is_highlighted = space.chosen == index || response.hovered();
        map.paint_source(index, source, is_highlighted, &sounds.names_at(index));
    }
}

/// A square that can be clicked and dragged.
fn grab(ui: &Ui, name: &str, centre: Pos2, radius: f32) -> Response {
    let area = Rect::from_center_size(centre, Vec2::splat(2.0 * radius));
    let response = ui.interact(area, ui.scope_id().with(name), Sense::click_and_drag());
    widgets::with_accessible_name(response, Role::Slider, name).on_hover_cursor(CursorIcon::Grab)
}

fn ground_of(source: &StageSource) -> Vec2 {
    vec2(source.settings.right_metres, source.settings.ahead_metres)
}

fn size_of_room(room: &StageRoom) -> Vec2 {
    vec2(room.width_metres, room.depth_metres)
}

impl GroundMap {
    fn allocate(ui: &mut Ui, room: &StageRoom, height: f32) -> Self {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        let mut shown_metres = Vec2::splat(2.0 * REACH_METRES);
        if room.is_enabled {
            shown_metres = shown_metres.max(ROOM_MARGIN * size_of_room(room));
        }
        let points_per_metre = (rect.size() / shown_metres).min_elem();
        Self { painter: ui.painter_at(rect), colors: Colors::of(ui.ctx()), rect, points_per_metre }
    }

    /// Where a source is drawn. One that lies outside stays at the edge, where it can be reached.
    fn place_of(&self, source: &StageSource) -> Pos2 {
        let ground = ground_of(source);
        let place = self.rect.center() + self.points_per_metre * vec2(ground.x, -ground.y);
        self.rect.shrink(SOURCE_RADIUS).clamp(place)
    }

    /// The point on the ground that something is being dragged to.
    fn dragged_to(&self, response: &Response) -> Option<Vec2> {
        if !response.dragged() {
            return None;
        }
        let offset = self.rect.clamp(response.interact_pointer_pos()?) - self.rect.center();
        Some(vec2(offset.x, -offset.y) / self.points_per_metre)
    }

    fn paint_floor(&self, room: &StageRoom) {
        self.painter.rect_filled(self.rect, 3.0, self.colors.inset);
        if room.is_enabled {
            let walls = Rect::from_center_size(self.rect.center(), self.points_per_metre * size_of_room(room));
            let stroke = Stroke::new(1.0 + 3.0 * room.reflectivity, self.colors.dim);
            self.painter.rect(walls, 2.0, self.colors.panel.gamma_multiply(0.6), stroke, StrokeKind::Outside);
        }
    }

    /// Paints the axes, and rings that mark distances.
    fn paint_grid(&self) {
        let centre = self.rect.center();
        let faint = Stroke::new(1.0, self.colors.line.gamma_multiply(0.7));
        self.painter.hline(self.rect.x_range(), centre.y, faint);
        self.painter.vline(centre.x, self.rect.y_range(), faint);

        for metres in RING_METRES {
            let radius = metres * self.points_per_metre;
            if radius > LEAST_RING_RADIUS {
                self.painter.circle_stroke(centre, radius, faint);
                let corner = centre + vec2(radius + 3.0, 2.0);
                let font = FontId::proportional(10.0);
                self.painter.text(corner, Align2::LEFT_TOP, format!("{metres} m"), font, self.colors.dim);
            }
        }
    }

    fn paint_head(&self, head: HeadAngles, is_highlighted: bool) {
        let centre = self.rect.center();
        let yaw = head.yaw_degrees.to_radians();
        let pitch = head.pitch_degrees.to_radians();
        let roll = head.roll_degrees.to_radians();
        let ahead = Vec2::angled(yaw - FRAC_PI_2);
        let right = Vec2::angled(yaw);

        let tip = centre + NOSE_REACH * pitch.cos() * ahead;
        let base = tip - 12.0 * ahead;
        let nose = vec![tip, base + 6.0 * right, base - 6.0 * right];
        self.painter.add(Shape::convex_polygon(nose, self.colors.text, Stroke::NONE));

        // A roll takes one ear under the skull, so that one is painted first.
        let right_ear = HEAD_RADIUS * (roll.cos() * right + roll.sin() * pitch.sin() * ahead);
        let paint_ears = |on_top: bool| {
            for (side, color) in [-1.0, 1.0].into_iter().zip(ear_colors(&self.colors)) {
                let is_on_top = side * roll.sin() <= 0.01;
                if is_on_top == on_top {
                    self.painter.circle_filled(centre + side * right_ear, 4.5, color);
                }
            }
        };
        let fill = if is_highlighted { self.colors.selection } else { self.colors.control };
        paint_ears(false);
        self.painter.circle(centre, HEAD_RADIUS, fill, (1.5, self.colors.text));
        paint_ears(true);
    }

    fn paint_source(&self, index: usize, source: &StageSource, is_highlighted: bool, sound_names: &[&str]) {
        let place = self.place_of(source);
        let color = source_color(&self.colors, index);
        self.paint_source_settings(source, color);
        if !sound_names.is_empty() {
            self.paint_sounding(place, color, sound_names);
        }

        let height_metres = source.settings.up_metres;
        if height_metres != 0.0 {
            let above = place - vec2(0.0, SOURCE_RADIUS + 3.0);
            self.label(above, Align2::CENTER_BOTTOM, &format!("{height_metres:+} m"), self.colors.dim);
        }

        let fill = if is_highlighted { color } else { self.colors.inset };
        let ink = if is_highlighted { self.colors.inset } else { color };
        self.painter.circle(place, SOURCE_RADIUS, fill, (1.5, color));
        self.label(place, Align2::CENTER_CENTER, SOURCE_NAMES[index], ink);
    }

    /// Paints a source's orbit as a circle, its spread as an arc, and its occlusion as a wall.
    fn paint_source_settings(&self, source: &StageSource, color: Color32) {
        let centre = self.rect.center();
        let from_head = self.place_of(source) - centre;
        let settings = source.settings;

        if source.turns_per_second != 0.0 {
            let radius = ground_of(source).length() * self.points_per_metre;
            self.painter.circle_stroke(centre, radius, (1.0, color.gamma_multiply(0.4)));
        }
        if settings.spread_degrees > 0.0 {
            let mut arc = Vec::new();
            for step in -HALF_ARC_SEGMENTS..=HALF_ARC_SEGMENTS {
                let degrees = settings.spread_degrees * step as f32 / (2 * HALF_ARC_SEGMENTS) as f32;
                arc.push(centre + from_head.length() * Vec2::angled(from_head.angle() + degrees.to_radians()));
            }
            self.painter.add(Shape::line(arc, (5.0, color.gamma_multiply(0.35))));
        }
        if settings.occlusion > 0.0 {
            let middle = centre + 0.6 * from_head;
            let across = 14.0 * from_head.normalized().rot90();
            let stroke = (4.0, self.colors.text.gamma_multiply(settings.occlusion));
            self.painter.line_segment([middle - across, middle + across], stroke);
        }
    }

    /// Paints a ray from the head, a halo, and the names of what plays.
    fn paint_sounding(&self, place: Pos2, color: Color32, sound_names: &[&str]) {
        let centre = self.rect.center();
        let ray = [centre + (HEAD_RADIUS + 4.0) * (place - centre).normalized(), place];
        self.painter.extend(Shape::dashed_line(&ray, (1.0, color.gamma_multiply(0.7)), 3.0, 4.0));
        self.painter.circle_filled(place, 2.0 * SOURCE_RADIUS, color.gamma_multiply(0.2));

        let below = place + vec2(0.0, SOURCE_RADIUS + 3.0);
        self.label(below, Align2::CENTER_TOP, &sound_names.join(", "), self.colors.text);
    }

    fn label(&self, place: Pos2, anchor: Align2, text: &str, color: Color32) {
        self.painter.text(place, anchor, text, FontId::proportional(11.0), color);
    }
}
