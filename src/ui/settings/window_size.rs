//! Notes the window's size in the settings, once the user has stopped changing it.

use std::time::Duration;

use eframe::egui::Context;

use crate::ui::settings::WindowSettings;

pub const USUAL_SIZE: [u32; 2] = [1280, 720];

/// A resize by hand gives a new size in each frame, and each would write the settings.
const SETTLING_TIME: Duration = Duration::from_millis(400);

#[derive(Default)]
pub struct SizeWatch {
    last: WindowSize,
    changed_seconds: f64,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct WindowSize {
    points: [u32; 2],
    is_maximised: bool,
}

impl SizeWatch {
    pub fn update(&mut self, ctx: &Context) {
        let size = ctx.viewport_rect().size() * ctx.zoom_factor();
        let now = WindowSize {
            points: [size.x.round() as u32, size.y.round() as u32],
            is_maximised: ctx.input(|input| input.viewport().maximized == Some(true)),
        };

        let now_seconds = ctx.input(|input| input.time);
        if now != self.last {
            self.last = now;
            self.changed_seconds = now_seconds;
        }

        let layout = &WindowSettings::of(ctx).layout;
        let is_same_size = now.is_maximised || now.points == layout.size.unwrap_or(USUAL_SIZE);
        if is_same_size && now.is_maximised == layout.maximised {
            return;
        }
        if now_seconds < self.changed_seconds + SETTLING_TIME.as_secs_f64() {
            ctx.request_repaint_after(SETTLING_TIME);
            return;
        }

        WindowSettings::change(ctx, |settings| {
            settings.layout.maximised = now.is_maximised;
            if !now.is_maximised {
                settings.layout.size = Some(now.points);
            }
        });
    }
}
