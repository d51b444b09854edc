//! Which part of a sound's time the plots show.

use std::ops::Range;

use eframe::egui::{Rect, Ui};
use keyon_session::commands::Command;

use crate::ui::widgets::ScrollBar;

const STEP: f32 = 1.5;
const LEAST_SHARE: f32 = 1.0 / 200.0;
pub const BAR_HEIGHT: f32 = 10.0;

/// The part that shows, in shares of the whole picture.
pub struct TimeZoom {
    start: f32,
    length: f32,
}

impl Default for TimeZoom {
    fn default() -> Self {
        Self { start: 0.0, length: 1.0 }
    }
}

impl TimeZoom {
    pub fn factor(&self) -> f32 {
        1.0 / self.length
    }

    pub fn shown_of(&self, whole_seconds: f32) -> Range<f32> {
        self.start * whole_seconds..(self.start + self.length) * whole_seconds
    }

    /// Zooms about the left edge, where a sound has most to see, if `command` asks for that.
    pub fn follow_command(&mut self, command: Command) {
        match command {
            Command::SoundZoomIn => self.zoom(STEP, 0.0),
            Command::SoundZoomOut => self.zoom(1.0 / STEP, 0.0),
            _ => {}
        }
    }

    /// The wheel scrolls the plots in `area`, and with Ctrl zooms them.
    pub fn follow_wheel(&mut self, ui: &Ui, area: Rect) {
        let Some(pointer) = ui.input(|input| input.pointer.hover_pos()).filter(|_| ui.rect_contains_pointer(area))
        else {
            return;
        };
        let wheel = ui.input(|input| input.translation_delta());

        self.zoom(ui.input(|input| input.zoom_delta()), (pointer.x - area.left()) / area.width());
        self.scroll(-(wheel.x + wheel.y) / area.width() * self.length);
    }

    /// Shows a scroll bar, unless all of the time is in view.
    pub fn show_bar(&mut self, ui: &Ui, track: Rect) {
        if self.factor() > 1.0 {
            let bar = ScrollBar {
                name: "Scroll the sound",
                track,
                axis: 0,
                start_share: self.start,
                visible_share: self.length,
            };
            self.scroll(bar.show(ui));
        }
    }

    /// Zooms about the time that lies at `fixed`, from 0 at the left edge to 1 at the right.
    fn zoom(&mut self, factor: f32, fixed: f32) {
        let before = self.length;
        self.length = (before / factor).clamp(LEAST_SHARE, 1.0);
        self.scroll(fixed * (before - self.length));
    }

    fn scroll(&mut self, share: f32) {
        self.start = (self.start + share).clamp(0.0, 1.0 - self.length);
    }
}
