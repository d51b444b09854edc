//! Small painted buttons.

use eframe::egui::{Align2, Color32, FontId, Rect, Response, Role, Sense, Shape, Stroke, Ui, WidgetInfo, vec2};

use crate::ui::theme::Colors;

#[derive(Clone, Copy)]
pub enum Icon {
    Play,
    PlayFromStart,
    Loop,
    Stop,
    Record,
    Follow,
    Metronome,
}

fn switch_ground(ui: &Ui, response: &Response, name: &str, lit: Option<Color32>) -> Color32 {
    let colors = Colors::of(ui.ctx());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, lit.is_some(), name));
    ui.painter().rect_filled(
        response.rect,
        3.0,
        lit.unwrap_or(if response.hovered() { colors.selection } else { colors.control }),
    );
    if lit.is_some() { colors.ground } else { colors.text }
}

/// `lit` is its colour while it is on.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str, lit: Option<Color32>) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(26.0, 22.0), Sense::CLICK);
    let ink = switch_ground(ui, &response, name, lit);
    let points = |points: &[(f32, f32)]| points.iter().map(|&(x, y)| rect.center() + vec2(x, y)).collect::<Vec<_>>();
    let solid = |corners: &[(f32, f32)]| Shape::convex_polygon(points(corners), ink, Stroke::NONE);
    let line = |corners: &[(f32, f32)]| Shape::line(points(corners), Stroke::new(1.5, ink));
    ui.painter().extend(match icon {
        Icon::Play => vec![solid(&[(-4.0, -6.0), (6.0, 0.0), (-4.0, 6.0)])],
        Icon::PlayFromStart => {
            vec![line(&[(-5.0, -5.5), (-5.0, 5.5)]), solid(&[(-2.0, -5.5), (6.5, 0.0), (-2.0, 5.5)])]
        }
        Icon::Loop => vec![
            line(&[(1.0, -4.0), (-6.5, -4.0), (-6.5, 4.5), (6.5, 4.5), (6.5, -1.5)]),
            solid(&[(0.0, -7.5), (5.0, -4.0), (0.0, -0.5)]),
        ],
        Icon::Stop => vec![solid(&[(-5.0, -5.0), (5.0, -5.0), (5.0, 5.0), (-5.0, 5.0)])],
        Icon::Record => vec![Shape::circle_filled(
            rect.center(),
            5.5,
            if lit.is_some() { ink } else { ui.visuals().error_fg_color },
        )],
        Icon::Follow => vec![
            line(&[(0.0, -6.5), (0.0, 0.0)]),
            solid(&[(-4.0, -1.5), (4.0, -1.5), (0.0, 3.5)]),
            line(&[(-6.0, 5.5), (6.0, 5.5)]),
        ],
        Icon::Metronome => vec![
            line(&[(0.0, 6.0), (-5.5, 6.0), (-1.5, -6.0), (1.5, -6.0), (5.5, 6.0), (0.0, 6.0)]),
            line(&[(0.0, 3.0), (6.5, -5.0)]),
        ],
    });
    response
}

/// Mute and solo.
pub fn letter_switch(ui: &mut Ui, rect: Rect, letter: &str, name: &str, lit: Option<Color32>) -> Response {
    let response = ui.interact(rect, ui.scope_id().with(name), Sense::CLICK);
    let ink = switch_ground(ui, &response, name, lit);
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, letter, FontId::monospace(10.5), ink);
    response
}
