//! Paints the ruler above the order lanes, with its sections, tempos and loop, and the playhead.

use eframe::egui::{FontId, Painter, Rect, Shape, Stroke, Ui, Vec2, pos2, vec2};
use keyon_project::Position;
use keyon_project::Song;
use keyon_session::Session;
use keyon_session::audio::Extent;

use super::geometry::{LanesGeometry, RULER_HEIGHT};
use crate::ui::theme::Colors;
use crate::ui::widgets;

/// The corners of the triangle that marks the loop point, from the top left of its position.
const LOOP_FLAG: [Vec2; 3] = [vec2(1.0, 4.0), vec2(8.0, 9.5), vec2(1.0, 15.0)];
const LABEL_INDENT: f32 = 4.0;
const LABEL_INDENT_AFTER_FLAG: f32 = 10.0;
/// How far the playhead reaches up into the ruler.
const PLAYHEAD_OVERHANG: f32 = 4.0;

pub fn paint(ui: &Ui, geometry: &LanesGeometry, session: &Session) {
    let colors = Colors::of(ui.ctx());
    let song = session.editor.song();
    let painter = ui.painter_at(geometry.visible.with_min_y(geometry.visible.top() - RULER_HEIGHT));

    for position in geometry.visible_positions(song.positions.len()) {
        let rect = geometry.ruler(position);
        if matches!(session.live.extent(), Some(Extent::Loop(looped)) if looped.contains(&position)) {
            painter.rect_filled(rect, 0.0, colors.play_row);
        }
        label(&painter, &colors, rect, song, position);
        marks(&painter, &colors, rect, song, position);
    }

    if let Some(time) = session.transport.time
        && time.position <= song.last_position()
    {
        let played_share = time.tick_in_position.0 as f32 / song.row_clock(time.position).length_ticks.0 as f32;
        let x = geometry.corner(time.position, 0).x + geometry.entry_width * played_share.min(1.0);
        let top = geometry.visible.top() - PLAYHEAD_OVERHANG;
        let bottom = geometry.corner(Position::FIRST, song.channels.len()).y;
        painter.line_segment([pos2(x, top), pos2(x, bottom)], (1.5, colors.note));
    }
}

/// Paints a position's number, with the first that it has of a section, the loop point and a new tempo.
fn label(painter: &Painter, colors: &Colors, rect: Rect, song: &Song, position: Position) {
    let settings = &song.positions[position];
    let is_loop_point = song.loop_position == Some(position);
    let (text, color) = if let Some(section) = &settings.section {
        (format!("{position:02} {}", section.name), colors.instrument)
    } else if is_loop_point {
        (format!("{position:02} loop"), colors.accent)
    } else if let Some(bpm) = settings.bpm {
        (format!("{position:02} {bpm} bpm"), colors.dim)
    } else {
        (format!("{position:02}"), colors.dim)
    };

    let indent = if is_loop_point { LABEL_INDENT_AFTER_FLAG } else { LABEL_INDENT };
    widgets::fitted_text(painter, rect.with_min_x(rect.left() + indent), &text, FontId::proportional(10.5), color);
}

/// Paints a bar where a section starts, a line under the song's loop, and a flag where that loop starts.
fn marks(painter: &Painter, colors: &Colors, rect: Rect, song: &Song, position: Position) {
    if song.positions[position].section.is_some() {
        painter.vline(rect.left(), rect.y_range(), (1.5, colors.instrument));
    }

    let Some(loop_position) = song.loop_position else { return };
    if position >= loop_position {
        painter.hline(rect.x_range(), rect.bottom() - 2.0, (1.5, colors.accent));
    }
    if position == loop_position {
        let corners = LOOP_FLAG.map(|corner| rect.min + corner);
        painter.add(Shape::convex_polygon(corners.into(), colors.accent, Stroke::NONE));
    }
}
