//! An editor for one test: the real [`App`] on a temporary folder, with the test as its window system and device.

pub mod input;

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use eframe::egui::{Event, OutputCommand, ViewportCommand, ViewportId};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use keyon_engine::authoring::Studio;
use keyon_engine::{Bank, Renderer};
use keyon_project::{Channel, Pattern, Project};
use keyon_session::Session;
use keyon_session::commands::Command;
use keyon_session::edit::Editor;
use keyon_session::platform::Platform;
use keyon_session::storage::Opened;
use keyon_tools::testing::{self, RATE, Signal};
use tempfile::TempDir;

use crate::platform::desktop::jobs::ThreadRunner;
use crate::platform::desktop::storage::DiskStorage;
use crate::ui::app::App;
use crate::ui::settings::file::SettingsFile;

/// The file in the rig's folder that [`Rig::open`] writes and opens.
pub const PROJECT_FILE: &str = "song.keyon";
pub const SETTINGS_FILE: &str = "config/settings.toml";

const WINDOW_SIZE: [f32; 2] = [1280.0, 720.0];
const FRAME_SECONDS: f32 = 0.02;
/// The frames that egui needs to lay out something new.
const SETTLING_FRAMES: usize = 3;
/// How long a test waits for another thread before it fails.
const WAIT_LIMIT: Duration = Duration::from_secs(120);
const POLL_INTERVAL: Duration = Duration::from_millis(2);

/// A running editor, and the parts of the system around it.
pub struct Rig {
    pub harness: Harness<'static, App>,
    renderer: Renderer,
    pub folder: TempDir,
    pub clipboard: String,
    pub has_quit: bool,
}

impl Rig {
    /// Starts an editor on a project file with this text.
    pub fn open(text: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(PROJECT_FILE), text).unwrap();
        Self::start(folder, Some(PROJECT_FILE))
    }

    /// Starts an editor whose settings are in `folder`, with `file` as its command line's argument.
    pub fn start(folder: TempDir, file: Option<&str>) -> Self {
        let storage = DiskStorage::default();
        let opened = file.map(|file| Opened::read(&storage, &folder.path().join(file)).unwrap());
        let settings = SettingsFile::open(&storage, folder.path().join(SETTINGS_FILE));
        let platform =
            Platform { storage: Box::new(storage), jobs: Box::new(ThreadRunner::default()), ..Platform::in_memory() };

        let builder = Harness::builder().with_size(WINDOW_SIZE).with_step_dt(FRAME_SECONDS);
        let mut harness = builder.build_eframe(|creation| App::new(&creation.egui_ctx, platform, settings, opened));
        let (studio, renderer) = Studio::open(&Bank::default(), RATE).unwrap();
        harness.state_mut().session.live.connect(Some(studio));

        let mut rig = Self { harness, renderer, folder, clipboard: String::new(), has_quit: false };
        rig.settle();
        rig
    }

    /// Runs one frame with these events, and does what the editor has asked of the window system.
    pub fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        self.harness.input_mut().events.extend(events);
        self.harness.step();

        let output = self.harness.output();
        for command in &output.platform_output.commands {
            if let OutputCommand::CopyText(text) = command {
                self.clipboard.clone_from(text);
            }
        }

        let commands = &output.viewport_output[&ViewportId::ROOT].commands;
        if commands.contains(&ViewportCommand::Close) {
            self.has_quit = true;
        }
        if commands.contains(&ViewportCommand::RequestPaste) {
            self.send([Event::Paste(self.clipboard.clone())]);
        }
    }

    /// Runs frames until whatever has just appeared is in its place.
    pub fn settle(&mut self) {
        for _ in 0..SETTLING_FRAMES {
            self.send([]);
        }
    }

    /// Runs frames until another thread has made the condition true.
    pub fn wait_until(&mut self, has_happened: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !has_happened(self) {
            assert!(start.elapsed() < WAIT_LIMIT, "still waiting, with the notice `{}`", self.notice());
            std::thread::sleep(POLL_INTERVAL);
            self.send([]);
        }
    }

    /// Waits until the background jobs have ended.
    pub fn finish_work(&mut self) {
        self.wait_until(|rig| !rig.harness.state().session.jobs.is_busy());
    }

    /// Renders stereo sound as the device would, and lets the editor see how far it has played.
    pub fn frames(&mut self, seconds: f64) -> Vec<[f32; 2]> {
        let frames = testing::frames(&mut self.renderer, seconds);
        self.send([]);
        frames
    }

    /// Like [`Self::frames`], as one signal to measure.
    pub fn listen(&mut self, seconds: f64) -> Signal {
        Signal::of(&self.frames(seconds))
    }

    pub fn app(&mut self) -> &mut App {
        self.harness.state_mut()
    }

    pub fn session(&mut self) -> &mut Session {
        &mut self.app().session
    }

    pub fn editor(&self) -> &Editor {
        &self.harness.state().session.editor
    }

    pub fn project(&self) -> &Project {
        self.editor().project()
    }

    /// The commands of the panels that show.
    pub fn shown_panels(&self) -> Vec<Command> {
        self.harness.state().panels.shown(&self.harness.ctx)
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.harness.state().session.has_unsaved_work()
    }

    /// The rows of the pattern under the cursor.
    pub fn rows(&self) -> String {
        let editor = self.editor();
        let pattern = editor.channel().pattern_at(editor.cursor.position);
        pattern.map(rows_text).unwrap_or_default()
    }

    /// The order of the current song's channel with this index.
    pub fn order(&self, channel: usize) -> String {
        order_text(&self.editor().song().channels[channel])
    }

    /// The status line's message, which is empty if there is none.
    pub fn notice(&self) -> &str {
        match &self.editor().notice {
            Some(notice) => &notice.text,
            None => "",
        }
    }

    #[track_caller]
    pub fn assert_notice_has(&self, text: &str) {
        assert!(self.notice().contains(text), "the notice is `{}`", self.notice());
    }

    /// Asserts that exactly one label in the window has this text in it.
    #[track_caller]
    pub fn assert_shows(&self, text: &str) {
        assert!(self.harness.query_by_label_contains(text).is_some(), "nothing shows `{text}`");
    }

    /// The path of a file in the rig's folder.
    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    /// The text of a file in the rig's folder.
    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    /// The text of the project's file.
    pub fn saved(&self) -> String {
        self.read(PROJECT_FILE)
    }
}

/// A pattern's rows as its file has them, on one line.
pub fn rows_text(pattern: &Pattern) -> String {
    pattern.cells.to_string().trim_end().replace('\n', ", ")
}

/// A channel's order entries, with `.` for an empty one.
pub fn order_text(channel: &Channel) -> String {
    let mut words = Vec::new();
    for entry in &channel.order {
        match entry {
            Some(entry) => words.push(entry.to_string()),
            None => words.push(".".into()),
        }
    }
    words.join(" ")
}
