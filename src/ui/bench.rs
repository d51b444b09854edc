//! The editor with no window, and the steps from text to file, for benchmarks.

use std::hint::black_box;
use std::path::Path;
use std::time::Duration;

use eframe::egui::{Context, Pos2, RawInput, Rect, Vec2, ViewportId, vec2};
use keyon_bank::{CurveTarget, encode};
use keyon_engine::authoring::{IntoBank, Studio};
use keyon_engine::{Bank, Renderer};
use keyon_formats::Job;
use keyon_formats::export::{Direction, ExportOptions, ExportRequest};
use keyon_formats::format::export_format_of;
use keyon_project::compile::{Compiled, compile_project};
use keyon_project::file::ProjectText;
use keyon_project::presets::built_in;
use keyon_project::{Curves, Note, Project};
use keyon_session::commands::Command;
use keyon_session::platform::Platform;

use super::app::App;
use super::settings::file::SettingsFile;
use crate::platform::desktop::files::Disk;
use crate::platform::desktop::jobs::ThreadRunner;

const RATE_HZ: u32 = 48_000;
const SCREEN_SIZE: Vec2 = vec2(1920.0, 1080.0);
const FRAME_SECONDS: f64 = 1.0 / 60.0;
/// No benchmark's song has this volume, so a note typed with it always changes its cell.
const ODD_VOLUME: u8 = 0x3F;

/// An editor that a benchmark drives, with no window and no sound device.
pub struct Bench {
    app: App,
    /// The time that the editor is told, which moves on with each frame.
    now_seconds: f64,
}

impl Bench {
    /// Opens a project. The caller runs the renderer in place of a sound device.
    pub fn open(project_text: &str) -> (Self, Renderer) {
        let platform = Platform { jobs: Box::new(ThreadRunner::default()), ..Platform::in_memory() };
        let mut app = App::new(&Context::default(), platform, SettingsFile::default(), None);
        let (studio, renderer) = Studio::open(&Bank::default(), RATE_HZ).expect("the rate is in range");

        app.session.start_project(built_in(project_text));
        app.session.live.connect(Some(studio));
        (Self { app, now_seconds: 0.0 }, renderer)
    }

    /// Moves the first point of the current layer's pitch curve, as one step of a drag would.
    pub fn set_first_pitch(&mut self, hz: f32) {
        self.app.session.editor.adjust_layer("change pitch", |layer| {
            let mut curve = layer.curve(CurveTarget::Pitch);
            curve.points[0].value = hz;
            layer.set_curve(CurveTarget::Pitch, curve);
        });
    }

    /// Enters a note, and does all that follows until the engine has been sent the new bank.
    pub fn type_note(&mut self, semitones: i32) {
        let session = &mut self.app.session;
        let version_before = session.editor.version();

        let note = session.editor.piano_key(semitones).map_or(Note::Off, Note::On);
        session.editor.enter_note(note, Some(ODD_VOLUME));
        session.sync_sound();

        assert!(session.editor.version() != version_before, "the note changes the project");
        assert!(session.live.errors.is_empty(), "the project still compiles");
    }

    /// Shows the whole song in the piano roll. Returns the number of notes in all of its channels.
    pub fn show_whole_roll(&mut self) -> usize {
        self.app.session.run(Command::ShowRoll);
        self.app.session.run(Command::RollZoomToSong);
        let editor = &self.app.session.editor;
        (0..editor.song().channels.len()).map(|channel| editor.notes_of(channel).notes.len()).sum()
    }

    pub fn play_or_stop(&mut self) {
        self.app.session.play_or_stop();
    }

    /// Does all of a frame, up to its triangles. Returns whether the editor asks for another.
    pub fn frame(&mut self) -> bool {
        self.now_seconds += FRAME_SECONDS;
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, SCREEN_SIZE)),
            time: Some(self.now_seconds),
            ..RawInput::default()
        };

        let ctx = self.app.ctx.clone();
        let mut output = ctx.run_ui(input, |ui| {
            self.app.tend_session();
            self.app.frame(ui);
        });
        output.textures_delta.clear();
        black_box(ctx.tessellate(output.shapes, output.pixels_per_point));

        output.viewport_output[&ViewportId::ROOT].repaint_delay != Duration::MAX
    }
}

/// A loaded project, with a method for each step that a benchmark times.
pub struct BenchProject {
    loaded: ProjectText,
}

impl BenchProject {
    pub fn load(text: &str) -> Self {
        Self { loaded: ProjectText::read(text).expect("the benchmark's project is valid") }
    }

    /// Compiles the project into a bank that the engine can play.
    pub fn compile(&self) -> Bank {
        self.compiled().bank.into_bank().expect("what compiles is a bank")
    }

    /// Compiles the project into the bytes of a bank file.
    pub fn bank_file(&self) -> Vec<u8> {
        encode(&self.compiled().bank).expect("what compiles is a bank")
    }

    /// Writes the project's text after a small change. Returns its length in bytes.
    pub fn save(&self) -> usize {
        let changed = Project { title: "Changed".into(), ..self.loaded.project.clone() };
        let saved = ProjectText::write(&changed, Some(&self.loaded)).expect("it is valid");
        saved.text().len()
    }

    pub fn export_wav(&self, path: &Path) {
        let request = ExportRequest {
            direction: Direction::default(),
            compiled: self.compiled(),
            recording: None,
            origin: "benchmark.keyon".into(),
            format: export_format_of(path).expect("the path is a WAV's"),
            options: ExportOptions::default(),
            path: path.to_owned(),
        };
        request.start(Disk).finish().expect("it can be written");
    }

    fn compiled(&self) -> Compiled {
        compile_project(&self.loaded.project).expect("the benchmark's project compiles")
    }
}
