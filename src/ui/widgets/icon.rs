//! Small painted buttons.

use eframe::egui::{
    Align2, Button, Color32, FontId, Pos2, Rect, Response, RichText, Role, Sense, Shape, Stroke, Ui, WidgetInfo, vec2,
};

use crate::ui::theme::Colors;

/// The picture on a button of the transport bar or the piano roll.
#[derive(Clone, Copy)]
pub enum Icon {
    Play,
    PlayFromStart,
    Loop,
    Stop,
    Record,
    Follow,
    Metronome,
    Pencil,
    Box,
    Eraser,
    Slide,
    Lock,
    Ghosts,
    Microphone,
}

impl Icon {
    /// The shapes of the picture. Their corners are given as offsets from `centre`.
    fn shapes(self, centre: Pos2, ink: Color32) -> Vec<Shape> {
        let place = |corners: &[(f32, f32)]| corners.iter().map(|&(x, y)| centre + vec2(x, y)).collect::<Vec<_>>();
        let solid = |corners: &[(f32, f32)]| Shape::convex_polygon(place(corners), ink, Stroke::NONE);
        let line = |corners: &[(f32, f32)]| Shape::line(place(corners), Stroke::new(1.5, ink));

        match self {
            Self::Play => vec![solid(&[(-4.0, -6.0), (6.0, 0.0), (-4.0, 6.0)])],
            Self::PlayFromStart => {
                let bar = line(&[(-5.0, -5.5), (-5.0, 5.5)]);
                let triangle = solid(&[(-2.0, -5.5), (6.5, 0.0), (-2.0, 5.5)]);
                vec![bar, triangle]
            }
            Self::Loop => {
                let ring = line(&[(1.0, -4.0), (-6.5, -4.0), (-6.5, 4.5), (6.5, 4.5), (6.5, -1.5)]);
                let arrowhead = solid(&[(0.0, -7.5), (5.0, -4.0), (0.0, -0.5)]);
                vec![ring, arrowhead]
            }
            Self::Stop => vec![solid(&[(-5.0, -5.0), (5.0, -5.0), (5.0, 5.0), (-5.0, 5.0)])],
            Self::Record => vec![Shape::circle_filled(centre, 5.5, ink)],
            Self::Follow => {
                let pointer = solid(&[(-7.5, -4.0), (-2.5, 0.0), (-7.5, 4.0)]);
                let row = |y: f32, right: f32| line(&[(-0.5, y), (right, y)]);
                vec![pointer, row(-4.5, 5.0), row(0.0, 7.5), row(4.5, 5.0)]
            }
            Self::Metronome => {
                let case = line(&[(0.0, 6.0), (-5.5, 6.0), (-1.5, -6.0), (1.5, -6.0), (5.5, 6.0), (0.0, 6.0)]);
                let pendulum = line(&[(0.0, 3.0), (6.5, -5.0)]);
                vec![case, pendulum]
            }
            Self::Pencil => {
                let shaft = solid(&[(3.5, -6.5), (6.5, -3.5), (-1.0, 4.0), (-4.0, 1.0)]);
                let tip = solid(&[(-5.0, 2.0), (-2.0, 5.0), (-6.5, 6.5)]);
                vec![shaft, tip]
            }
            Self::Box => {
                let corner = |x: f32, y: f32| line(&[(2.0 * x, 5.0 * y), (6.0 * x, 5.0 * y), (6.0 * x, 1.5 * y)]);
                vec![corner(-1.0, -1.0), corner(1.0, -1.0), corner(1.0, 1.0), corner(-1.0, 1.0)]
            }
            Self::Eraser => {
                let rubber = line(&[(-3.0, -2.0), (-6.0, 1.5), (-2.5, 5.5), (6.5, 5.5)]);
                let sleeve = solid(&[(1.5, -6.5), (7.0, -1.0), (2.0, 4.0), (-3.5, -1.5)]);
                vec![rubber, sleeve]
            }
            Self::Slide => vec![line(&[(-7.5, 4.0), (-2.5, 4.0), (2.5, -4.0), (7.5, -4.0)])],
            Self::Lock => {
                let shackle = line(&[(-3.0, -1.0), (-3.0, -4.5), (-1.5, -6.0), (1.5, -6.0), (3.0, -4.5), (3.0, -1.0)]);
                vec![shackle, solid(&[(-5.0, -1.0), (5.0, -1.0), (5.0, 6.0), (-5.0, 6.0)])]
            }
            Self::Microphone => {
                let head =
                    Shape::rect_filled(Rect::from_center_size(centre - vec2(0.0, 3.0), vec2(5.0, 9.0)), 2.5, ink);
                let cradle = line(&[(-5.0, -2.0), (-4.5, 1.5), (-2.0, 3.8), (2.0, 3.8), (4.5, 1.5), (5.0, -2.0)]);
                vec![head, cradle, line(&[(0.0, 4.0), (0.0, 7.5)])]
            }
            Self::Ghosts => {
                let faint = line(&[(2.0, -5.0), (-6.5, -5.0), (-6.5, -1.5), (2.0, -1.5), (2.0, -5.5)]);
                vec![faint, solid(&[(-3.0, 1.0), (7.0, 1.0), (7.0, 5.5), (-3.0, 5.5)])]
            }
        }
    }
}

/// Shows a button with an icon. `lit` is the button's colour while it is on, and `None` while it is off.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str, lit: Option<Color32>) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(26.0, 22.0), Sense::CLICK);
    show_switch_ground(ui, &response, name, lit);

    let ink = match icon {
        Icon::Record if lit.is_none() => ui.visuals().error_fg_color,
        _ => switch_ink(ui, lit),
    };
    ui.painter().extend(icon.shapes(rect.center(), ink));
    response
}

/// Shows a switch with one letter on it, such as mute or solo. `lit` is as for [`icon_button`].
pub fn letter_switch(ui: &mut Ui, rect: Rect, letter: &str, name: &str, lit: Option<Color32>) -> Response {
    let response = ui.interact(rect, ui.scope_id().with(name), Sense::CLICK);
    show_switch_ground(ui, &response, name, lit);

    ui.painter().text(rect.center(), Align2::CENTER_CENTER, letter, FontId::monospace(10.5), switch_ink(ui, lit));
    response
}

/// Paints a switch's ground, and tells a screen reader its name and whether it is on.
fn show_switch_ground(ui: &Ui, response: &Response, name: &str, lit: Option<Color32>) {
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, lit.is_some(), name));

    let colors = Colors::of(ui.ctx());
    let unlit = if response.hovered() { colors.selection } else { colors.control };
    ui.painter().rect_filled(response.rect, 3.0, lit.unwrap_or(unlit));
}

/// The colour that can be read on a switch's ground.
fn switch_ink(ui: &Ui, lit: Option<Color32>) -> Color32 {
    let colors = Colors::of(ui.ctx());
    if lit.is_some() { colors.ground } else { colors.text }
}

/// The button that stands out among its neighbours as the likeliest choice.
pub fn primary_button(ui: &Ui, label: &str) -> Button<'static> {
    let colors = Colors::of(ui.ctx());
    Button::new(RichText::new(label).color(colors.ground)).fill(colors.accent)
}
