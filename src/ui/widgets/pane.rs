//! A part of the window that can be resized by its edge and folded to a strip. The settings keep both.

use std::f32::consts::FRAC_PI_2;

use eframe::egui::epaint::TextShape;
use eframe::egui::{
    Color32, Context, CursorIcon, FontId, Frame, Id, Margin, Painter, Panel, PointerButton, Pos2, Rangef, Rect, Role,
    Sense, Shape, Stroke, Ui, Vec2, vec2,
};

use super::with_accessible_name;
use crate::ui::settings::layout::PaneState;
use crate::ui::theme::Colors;

const STRIP_THICKNESS: f32 = 17.0;
const SPLITTER_THICKNESS: f32 = 5.0;

/// The fold button's length along the splitter, and its thickness.
const BUTTON_LENGTH: f32 = 34.0;
const BUTTON_THICKNESS: f32 = 7.0;

/// A drag folds a pane when it would leave less than this share of its least size.
const FOLDING_SHARE: f32 = 0.4;

/// What a pane leaves to those that come after it, in width and in height.
const SPARED: Vec2 = vec2(200.0, 110.0);

/// The side of the free room that a pane lies on.
#[derive(Clone, Copy, PartialEq)]
pub enum Edge {
    Left,
    Right,
    Top,
    Bottom,
}

impl Edge {
    /// The direction in which the pane grows.
    fn inwards(self) -> Vec2 {
        match self {
            Self::Left => Vec2::RIGHT,
            Self::Right => Vec2::LEFT,
            Self::Top => Vec2::DOWN,
            Self::Bottom => Vec2::UP,
        }
    }

    fn is_upright(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }

    /// The part of `size` that lies in the direction in which the pane grows.
    fn thickness_of(self, size: Vec2) -> f32 {
        size.dot(self.inwards()).abs()
    }

    /// A band along the side of `pane` that faces the free room.
    fn inner_band(self, pane: Rect, thickness: f32) -> Rect {
        match self {
            Self::Left => pane.with_min_x(pane.right() - thickness),
            Self::Right => pane.with_max_x(pane.left() + thickness),
            Self::Top => pane.with_min_y(pane.bottom() - thickness),
            Self::Bottom => pane.with_max_y(pane.top() + thickness),
        }
    }

    fn panel(self, name: &str) -> Panel {
        match self {
            Self::Left => Panel::left(name),
            Self::Right => Panel::right(name),
            Self::Top => Panel::top(name),
            Self::Bottom => Panel::bottom(name),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Pane {
    /// Its name in the settings file, which never changes.
    pub name: &'static str,

    /// What its strip says while it is folded.
    pub title: &'static str,
    pub edge: Edge,
    pub least: f32,
    pub usual: f32,
    pub most: f32,

    /// Whether it is folded until the user says otherwise.
    pub starts_folded: bool,
    pub margin: Margin,
}

impl Pane {
    /// A pane of this usual size, which may be from half as large to as large as there is room for.
    pub const fn new(name: &'static str, title: &'static str, edge: Edge, usual: f32) -> Self {
        let margin = Margin::symmetric(8, 6);
        Self { name, title, edge, least: usual / 2.0, usual, most: f32::INFINITY, starts_folded: false, margin }
    }

    pub fn is_folded(&self, ctx: &Context) -> bool {
        PaneState::of(ctx, self.name).folded.unwrap_or(self.starts_folded)
    }

    pub fn set_folded(&self, ctx: &Context, is_folded: bool) {
        PaneState::change(ctx, self.name, |state| state.folded = Some(is_folded));
        ctx.request_repaint();
    }

    /// Whether the user has made it as large as it can be, so that its contents must shrink to show more.
    pub fn is_largest(&self, ui: &Ui) -> bool {
        PaneState::of(ui.ctx(), self.name).size.is_some_and(|size| size as f32 >= self.sizes(ui).max.floor())
    }

    fn sizes(&self, ui: &Ui) -> Rangef {
        let room = self.edge.thickness_of(ui.available_size()) - self.edge.thickness_of(SPARED);
        let least = self.least.min(self.most);
        Rangef::new(least, self.most.min(room).max(least))
    }

    /// Shows the pane, or its strip. Returns the place that either has.
    pub fn show(&self, ui: &mut Ui, contents: impl FnOnce(&mut Ui)) -> Rect {
        let panel = self.edge.panel(self.name).resizable(false);
        let frame = Frame::new().fill(Colors::of(ui.ctx()).panel);
        if self.is_folded(ui.ctx()) {
            return panel.frame(frame).exact_size(STRIP_THICKNESS).show(ui, |ui| self.strip(ui)).response.rect;
        }

        let sizes = self.sizes(ui);
        let size = sizes.clamp(PaneState::of(ui.ctx(), self.name).size.map_or(self.usual, |size| size as f32));
        let rect = panel.frame(frame.inner_margin(self.margin)).exact_size(size).show(ui, contents).response.rect;

        self.splitter(ui, rect, size, sizes);
        self.fold_button(ui, rect);
        rect
    }

    fn strip(&self, ui: &mut Ui) {
        let colors = Colors::of(ui.ctx());
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK);
        let ink = if response.hovered() { colors.accent } else { colors.dim };
        let text = ui.painter().layout_no_wrap(self.title.to_owned(), FontId::proportional(11.5), ink);

        let arrow = rect.min
            + if self.edge.is_upright() { vec2(rect.width() / 2.0, 14.0) } else { vec2(14.0, rect.height() / 2.0) };
        paint_arrow(ui.painter(), arrow, self.edge.inwards(), ink);
        if self.edge.is_upright() {
            ui.painter().add(TextShape::new(arrow + vec2(text.size().y / 2.0, 10.0), text, ink).with_angle(FRAC_PI_2));
        } else {
            ui.painter().galley(arrow + vec2(10.0, -text.size().y / 2.0), text, ink);
        }

        let response = with_accessible_name(response, Role::Button, &format!("Unfold {}", self.title));
        if response.on_hover_cursor(CursorIcon::PointingHand).clicked() {
            self.set_folded(ui.ctx(), false);
        }
    }

    fn splitter(&self, ui: &Ui, pane: Rect, size: f32, sizes: Rangef) {
        let ctx = ui.ctx();
        let band = self.edge.inner_band(pane, SPLITTER_THICKNESS);
        let cursor = if self.edge.is_upright() { CursorIcon::ResizeHorizontal } else { CursorIcon::ResizeVertical };
        let response = ui.interact(band, Id::unique(("splitter", self.name)), Sense::CLICK | Sense::DRAG);
        let response =
            with_accessible_name(response, Role::Splitter, &format!("Resize {}", self.title)).on_hover_cursor(cursor);

        if response.hovered() || response.dragged() {
            ui.painter().rect_filled(self.edge.inner_band(pane, 2.0), 0.0, Colors::of(ctx).accent);
        }

        let resize = |size: Option<f32>| {
            PaneState::change(ctx, self.name, |state| state.size = size.map(|size| size.ceil() as u32))
        };
        if let Some(pointer) = response.interact_pointer_pos() {
            let wanted = size + (pointer - band.center()).dot(self.edge.inwards());
            if response.dragged_by(PointerButton::Primary) {
                resize(Some(sizes.clamp(wanted.round())));
            } else if response.drag_stopped_by(PointerButton::Primary) && wanted < FOLDING_SHARE * sizes.min {
                resize(None);
                self.set_folded(ctx, true);
            }
        }

        if response.double_clicked() {
            resize((size < sizes.max).then_some(sizes.max));
        }
        response.context_menu(|ui| {
            if ui.button("Fold").clicked() {
                self.set_folded(ctx, true);
            }
            if ui.button("As large as it can be").clicked() {
                resize(Some(sizes.max));
            }
            if ui.button("The usual size").clicked() {
                resize(None);
            }
        });
    }

    fn fold_button(&self, ui: &Ui, pane: Rect) {
        let colors = Colors::of(ui.ctx());
        let size = if self.edge.is_upright() {
            vec2(BUTTON_THICKNESS, BUTTON_LENGTH)
        } else {
            vec2(BUTTON_LENGTH, BUTTON_THICKNESS)
        };
        let rect = Rect::from_center_size(self.edge.inner_band(pane, BUTTON_THICKNESS + 1.0).center(), size);
        let response = ui.interact(rect, Id::unique(("fold", self.name)), Sense::CLICK);

        let is_hovered = response.hovered();
        ui.painter().rect_filled(rect, 3.0, if is_hovered { colors.accent } else { colors.control });
        paint_arrow(
            ui.painter(),
            rect.center(),
            -self.edge.inwards(),
            if is_hovered { colors.ground } else { colors.dim },
        );

        let name = format!("Fold {}", self.title);
        if with_accessible_name(response, Role::Button, &name).on_hover_text(name).clicked() {
            self.set_folded(ui.ctx(), true);
        }
    }
}

fn paint_arrow(painter: &Painter, centre: Pos2, direction: Vec2, color: Color32) {
    let tip = centre + 2.0 * direction;
    let base = centre - 2.0 * direction;
    let half_base = 4.0 * direction.rot90();
    painter.add(Shape::convex_polygon(vec![tip, base + half_base, base - half_base], color, Stroke::NONE));
}
