//! The editor with no window, for benchmarks.

use eframe::egui::{Context, Pos2, RawInput, Rect, vec2};
use keyon_engine::authoring::CurveTarget;

use super::App;
use super::settings::SettingsFile;
use crate::edit::library;
use crate::project::Curves;

pub struct Bench(App);

impl Bench {
    pub fn open(project_text: &str) -> Self {
        let mut app = App::new(&Context::default(), SettingsFile::open(None), None);
        app.start_project(library::built_in(project_text));
        Self(app)
    }

    /// As one step of a drag would.
    pub fn set_first_pitch(&mut self, hz: f32) {
        self.0.editor.adjust_layer("change pitch", |layer| {
            let mut curve = layer.curve(CurveTarget::Pitch);
            curve.points[0].value = hz;
            layer.set_curve(CurveTarget::Pitch, curve);
        });
    }

    /// All of a frame at 1920x1080 up to its triangles. Returns how many meshes they make.
    pub fn frame(&mut self) -> usize {
        let (ctx, screen_rect) = (self.0.ctx.clone(), Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0))));
        let mut output = ctx.run_ui(RawInput { screen_rect, ..RawInput::default() }, |ui| self.0.frame(ui));
        output.textures_delta.clear();
        ctx.tessellate(output.shapes, output.pixels_per_point).len()
    }
}
