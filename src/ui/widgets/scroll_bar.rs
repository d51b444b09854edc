//! A scroll bar for a view that keeps its own place.

use eframe::egui::{Id, Rect, Role, Sense, Ui};

use super::with_accessible_name;
use crate::ui::theme::Colors;

const LEAST_THUMB_LENGTH: f32 = 28.0;

pub struct ScrollBar {
    pub name: &'static str,
    pub track: Rect,
    /// 0 for a bar that lies, and 1 for one that stands.
    pub axis: usize,
    pub start_share: f32,
    pub visible_share: f32,
}

impl ScrollBar {
    pub fn thumb(&self) -> Rect {
        let track_length = self.track.size()[self.axis];
        let length = (self.visible_share * track_length).max(LEAST_THUMB_LENGTH);
        let mut thumb = self.track.shrink(2.0);
        thumb.min[self.axis] = self.track.min[self.axis] + (self.start_share * track_length).min(track_length - length);
        thumb.max[self.axis] = thumb.min[self.axis] + length;
        thumb
    }

    /// Returns the share of the whole by which the pointer has scrolled. A press beside the thumb brings it there.
    pub fn show(&self, ui: &Ui) -> f32 {
        let thumb = self.thumb();
        let response = ui.interact(self.track, Id::unique(self.name), Sense::DRAG);
        let opacity = if response.hovered() || response.dragged() { 1.0 } else { 0.6 };
        ui.painter().rect_filled(thumb, 3.0, Colors::of(ui.ctx()).dim.gamma_multiply(opacity));

        let pressed_at = response.interact_pointer_pos().filter(|_| ui.input(|input| input.pointer.any_pressed()));
        let distance = match pressed_at {
            Some(pointer) if !thumb.expand(2.0).contains(pointer) => (pointer - thumb.center())[self.axis],
            _ => response.drag_delta()[self.axis],
        };
        if distance != 0.0 {
            ui.ctx().request_repaint();
        }
        with_accessible_name(response, Role::ScrollBar, self.name);
        distance / self.track.size()[self.axis]
    }
}
