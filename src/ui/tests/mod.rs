//! The real editor, driven by keys and pointer with no window or device.

mod commands;
mod console;
mod files;
mod manual;
mod panels;
mod playing;
mod properties;
mod safety;
mod sounds;
mod stage;

use eframe::egui::{Event, Key, Modifiers, OutputCommand, PointerButton, Pos2, Vec2, ViewportCommand, ViewportId};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use keyon_engine::authoring::Studio;
use keyon_engine::{Bank, Renderer};
use tempfile::TempDir;

use super::app::App;
use super::settings::file::SettingsFile;
use super::shortcut::Shortcut;
use crate::platform::desktop::jobs::ThreadRunner;
use crate::platform::desktop::storage::DiskStorage;
use keyon_session::Session;
use keyon_session::platform::Platform;
use keyon_session::storage::Opened;
use keyon_tools::testing::{RATE, Sound};

const SONG: &str = r#"format = 1

[instruments.lead]
wave = "sine"

[instruments.bass]
wave = "triangle"

[songs.main]
rows_per_beat = 2
beats_per_bar = 2
rows = 8
loop = 1

[[songs.main.channels]]
name = "one"
order = ["a", "b", "a"]
patterns.a = """
0 C-4 lead 20
2 E-4
4 G-4 . 60 437
"""
patterns.b = """
0 D-4 bass
7 . . . B02
"""
patterns.spare = ""

[[songs.main.channels]]
name = "two"
order = ["x", ".", "x"]
patterns.x = """
0 C-3 bass
"""

[songs.other]

[[songs.other.channels]]
name = "solo"
order = ["."]
"#;

struct Rig {
    harness: Harness<'static, App>,
    renderer: Renderer,
    folder: TempDir,
    clipboard: String,
    has_quit: bool,
}

impl Rig {
    fn open(text: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("song.keyon"), text).unwrap();
        Self::start(folder, Some("song.keyon"))
    }

    fn start(folder: TempDir, file: Option<&str>) -> Self {
        let storage = DiskStorage::default();
        let opened = file.map(|file| Opened::read(&storage, &folder.path().join(file)).unwrap());
        let settings = SettingsFile::open(&storage, folder.path().join("config/settings.toml"));
        let platform =
            Platform { storage: Box::new(storage), jobs: Box::new(ThreadRunner::default()), ..Platform::in_memory() };
        let builder = Harness::builder().with_size([1280.0, 720.0]).with_step_dt(0.02);
        let mut harness = builder.build_eframe(|creation| App::new(&creation.egui_ctx, platform, settings, opened));
        let (studio, renderer) = Studio::open(&Bank::default(), RATE).unwrap();
        harness.state_mut().session.live.connect(Some(studio));
        let mut rig = Self { harness, renderer, folder, clipboard: String::new(), has_quit: false };
        rig.settle();
        rig
    }

    fn app(&mut self) -> &mut App {
        self.harness.state_mut()
    }

    fn session(&mut self) -> &mut Session {
        &mut self.app().session
    }

    /// One frame, with the parts that the window system plays.
    fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        self.harness.input_mut().events.extend(events);
        self.harness.step();
        for command in &self.harness.output().platform_output.commands {
            if let OutputCommand::CopyText(text) = command {
                self.clipboard.clone_from(text);
            }
        }
        let commands = self.harness.output().viewport_output[&ViewportId::ROOT].commands.clone();
        self.has_quit |= commands.contains(&ViewportCommand::Close);
        if commands.contains(&ViewportCommand::RequestPaste) {
            self.send([Event::Paste(self.clipboard.clone())]);
        }
    }

    fn settle(&mut self) {
        (0..3).for_each(|_| self.send([]));
    }

    fn key(&mut self, key: Key, pressed: bool, modifiers: Modifiers) {
        self.send([
            Event::ModifiersChanged(modifiers),
            Event::Key { key, physical_key: Some(key), pressed, repeat: false, modifiers },
        ]);
    }

    /// Chords, `'text` to type with `_` for a space, and `~seconds` to let sound play.
    fn keys(&mut self, words: &str) -> &mut Self {
        for word in words.split_whitespace() {
            if let Some(text) = word.strip_prefix('\'') {
                self.send([Event::Text(text.replace('_', " "))]);
                self.settle();
            } else if let Some(seconds) = word.strip_prefix('~') {
                self.listen(seconds.parse().unwrap());
            } else {
                self.chord(word.parse().unwrap());
            }
        }
        self
    }

    fn chord(&mut self, Shortcut { command, alt, shift, key }: Shortcut) {
        let modifiers = Modifiers { alt, ctrl: command, shift, mac_cmd: false, command };
        match key {
            Key::C if command => self.send([Event::ModifiersChanged(modifiers), Event::Copy]),
            Key::X if command => self.send([Event::ModifiersChanged(modifiers), Event::Cut]),
            Key::V if command => self.send([Event::ModifiersChanged(modifiers), Event::Paste(self.clipboard.clone())]),
            _ => self.key(key, true, modifiers),
        }
        self.key(key, false, Modifiers::NONE);
        self.send([]);
    }

    fn frames(&mut self, seconds: f64) -> Vec<[f32; 2]> {
        let frames = keyon_tools::testing::frames(&mut self.renderer, seconds);
        self.send([]);
        frames
    }

    fn listen(&mut self, seconds: f64) -> Sound {
        Sound::of(&self.frames(seconds))
    }

    fn place_of(&self, label: &str) -> eframe::egui::Rect {
        self.harness.get_all_by_label(label).last().unwrap().rect()
    }

    fn drag_between(&mut self, from: Pos2, to: Pos2, modifiers: Modifiers) {
        let button = |pos, pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers };
        self.send([Event::ModifiersChanged(modifiers), Event::PointerMoved(from)]);
        self.send([button(from, true)]);
        [0.5, 1.0].into_iter().for_each(|share| self.send([Event::PointerMoved(from.lerp(to, share))]));
        self.send([button(to, false)]);
        self.send([Event::ModifiersChanged(Modifiers::NONE)]);
        // Long enough for the next click not to be a double one.
        self.harness.input_mut().time = Some(self.harness.ctx.input(|input| input.time) + 0.35);
        self.settle();
    }

    fn drag(&mut self, label: &str, by: Vec2) {
        let from = self.place_of(label).center();
        self.drag_between(from, from + by, Modifiers::NONE);
    }

    fn click(&mut self, label: &str) -> &mut Self {
        self.drag(label, Vec2::ZERO);
        self
    }

    /// Types over the content of a field.
    fn fill(&mut self, label: &str, text: &str) -> &mut Self {
        self.click(label).keys("Ctrl+A").send([Event::Text(text.into())]);
        self.keys("Enter")
    }

    fn notice(&mut self) -> String {
        self.session().editor.notice.clone().map(|notice| notice.text).unwrap_or_default()
    }

    fn finish_work(&mut self) {
        while self.session().jobs.is_busy() {
            self.send([]);
        }
    }

    /// The rows of the pattern under the cursor.
    fn rows(&mut self) -> String {
        let editor = &self.session().editor;
        editor.channel().pattern_at(editor.cursor.position).map(rows_text).unwrap_or_default()
    }
}

fn rows_text(pattern: &keyon_project::Pattern) -> String {
    pattern.cells.iter().map(|(row, cell)| format!("{row} {cell}")).collect::<Vec<_>>().join(", ")
}
