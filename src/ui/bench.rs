//! The editor with no window, and the steps from text to file, for benchmarks.

use std::path::Path;
use std::time::Duration;

use eframe::egui::{Context, Pos2, RawInput, Rect, ViewportId, vec2};
use keyon_bank::{CurveTarget, encode};
use keyon_engine::authoring::IntoBank;
use keyon_engine::authoring::Studio;
use keyon_engine::{Bank, Renderer};

use super::app::App;
use super::settings::file::SettingsFile;
use crate::platform::desktop::files::Disk;
use crate::platform::desktop::jobs::ThreadRunner;
use keyon_formats::Job;
use keyon_formats::export::{ExportOptions, ExportRequest};
use keyon_formats::format::export_format_of;
use keyon_project::compile::{Compiled, compile_all};
use keyon_project::file::ProjectText;
use keyon_project::{Curves, Note, Project};
use keyon_session::edit::library;
use keyon_session::platform::Platform;

pub struct Bench {
    app: App,
    seconds: f64,
}

impl Bench {
    /// The renderer stands in for the device.
    pub fn open(project_text: &str) -> (Self, Renderer) {
        let platform = Platform { jobs: Box::new(ThreadRunner::default()), ..Platform::in_memory() };
        let mut app = App::new(&Context::default(), platform, SettingsFile::default(), None);
        let (studio, renderer) = Studio::open(&Bank::default(), 48_000).expect("the rate is in range");
        app.session.start_project(library::built_in(project_text));
        app.session.live.connect(Some(studio));
        (Self { app, seconds: 0.0 }, renderer)
    }

    /// As one step of a drag would.
    pub fn set_first_pitch(&mut self, hz: f32) {
        self.app.session.editor.adjust_layer("change pitch", |layer| {
            let mut curve = layer.curve(CurveTarget::Pitch);
            curve.points[0].value = hz;
            layer.set_curve(CurveTarget::Pitch, curve);
        });
    }

    /// Until the engine has been sent the new bank.
    pub fn type_note(&mut self, semitones: i32) {
        let version = self.app.session.editor.version();
        self.app
            .session
            .editor
            .enter_note(self.app.session.editor.piano_key(semitones).map_or(Note::Off, Note::On), None);
        self.app.session.sync_sound();
        assert!(self.app.session.editor.version() != version && self.app.session.live.faults.is_empty());
    }

    pub fn play_or_stop(&mut self) {
        self.app.session.play_or_stop();
    }

    /// All of a frame at 1920x1080 up to its triangles. Returns whether it asks for another.
    pub fn frame(&mut self) -> bool {
        self.seconds += 1.0 / 60.0;
        let (ctx, screen_rect) = (self.app.ctx.clone(), Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0))));
        let input = RawInput { screen_rect, time: Some(self.seconds), ..RawInput::default() };
        let mut output = ctx.run_ui(input, |ui| self.app.frame(ui));
        output.textures_delta.clear();
        std::hint::black_box(ctx.tessellate(output.shapes, output.pixels_per_point));
        output.viewport_output[&ViewportId::ROOT].repaint_delay != Duration::MAX
    }
}

pub struct BenchProject(ProjectText);

impl BenchProject {
    pub fn load(text: &str) -> Self {
        Self(ProjectText::parse(text).expect("the benchmark's project is valid"))
    }

    fn compiled(&self) -> Compiled {
        compile_all(&self.0.project).expect("the benchmark's project compiles")
    }

    pub fn compile(&self) -> Bank {
        self.compiled().bank.into_bank().expect("what compiles is a bank")
    }

    pub fn bank_file(&self) -> Vec<u8> {
        encode(&self.compiled().bank).expect("what compiles is a bank")
    }

    /// The text, after a change.
    pub fn save(&self) -> usize {
        let project = Project { title: "Changed".into(), ..self.0.project.clone() };
        ProjectText::write(&project, Some(&self.0)).expect("it is valid").text().len()
    }

    pub fn export_wav(&self, path: &Path) {
        let request = ExportRequest {
            compiled: self.compiled(),
            recording: None,
            origin: path.to_owned(),
            format: export_format_of(path).expect("the path is a WAV's"),
            options: ExportOptions::default(),
            path: path.to_owned(),
        };
        request.start(Disk).finish().expect("it can be written");
    }
}
