//! Seeded runs of commands, from a project that has everything.

use std::ops::Range;

use eframe::egui::Context;
use fastrand::Rng;
use keyon_engine::authoring::IntoBank;
use keyon_project::compile::{Compiled, ErrorLocation, compile_project};
use keyon_project::file::ProjectText;
use keyon_project::{Note, Project};
use keyon_session::Session;
use keyon_session::commands::{Command, CommandGroup};
use keyon_session::edit::PasteMode;
use keyon_session::platform::Platform;
use keyon_tools::testing::frames;
use strum::IntoEnumIterator;

use crate::ui::app::App;
use crate::ui::settings::file::SettingsFile;

const START: &str = include_str!("../../../tests/frozen/format-1.keyon");
const RUNS: u64 = 40;
const SAVES_PER_RUN: usize = 2;
const ACTIONS_PER_SAVE: usize = 60;

/// A user who types, pastes and gives commands at random.
struct RandomUser {
    app: App,
    rng: Rng,
    clipboard: String,
    /// The commands that stay within the open project.
    commands: Vec<Command>,
}

impl RandomUser {
    fn new(project: Project, seed: u64) -> Self {
        let mut app = App::new(&Context::default(), Platform::in_memory(), SettingsFile::default(), None);
        app.session.start_project(project);
        app.session.designer.seed = seed;

        let mut commands: Vec<_> = Command::iter().collect();
        commands.retain(|command| !matches!(command.group(), CommandGroup::File | CommandGroup::Examples));
        Self { app, rng: Rng::with_seed(seed), clipboard: String::new(), commands }
    }

    fn act(&mut self) {
        let editor = &mut self.app.session.editor;
        match self.rng.u8(..12) {
            0 => {
                let note = editor.piano_key(self.rng.i32(0..29)).map_or(Note::Off, Note::On);
                let volume = self.rng.u8(..128);
                editor.enter_note(note, Some(volume));
            }
            1 => self.clipboard = editor.copy().unwrap_or_default(),
            2 => {
                let mode = if self.rng.bool() { PasteMode::Mix } else { PasteMode::Replace };
                editor.paste(&self.clipboard, mode);
            }
            _ => {
                let command = *self.rng.choice(&self.commands).unwrap();
                self.app.session.run(command);
                self.app.serve_session();
                self.app.dialog = None;
            }
        }
    }
}

/// A number that is the value of a key in [`START`].
struct WrittenNumber {
    bytes: Range<usize>,
    value: f64,
}

fn written_numbers() -> Vec<WrittenNumber> {
    let mut numbers = Vec::new();
    for (offset, equals) in START.match_indices(" = ") {
        let start = offset + equals.len();
        let end = start + START[start..].find([',', ' ', '\n']).unwrap();
        if let Ok(value) = START[start..end].parse() {
            numbers.push(WrittenNumber { bytes: start..end, value });
        }
    }
    numbers
}

/// [`START`] with about one number in twenty made up to half smaller or larger.
fn with_scaled_numbers(rng: &mut Rng) -> String {
    let mut chosen = written_numbers();
    // From the end, so that a change of length moves no number that is still to come.
    chosen.reverse();
    chosen.retain(|_| rng.u8(..20) == 0);

    let mut text = START.to_owned();
    for number in chosen {
        let scaled = number.value * (0.5 + rng.f64());
        text.replace_range(number.bytes, &scaled.to_string());
    }
    text
}

/// Returns whether the project plays. It may have a fault, such as a note before any instrument, that names its place.
fn assert_plays_or_says_why_not(project: &Project) -> bool {
    match compile_project(project) {
        Ok(compiled) => {
            assert_renders_finite_samples(compiled);
            true
        }
        Err(errors) => {
            assert!(errors.iter().all(|error| error.location != ErrorLocation::WholeSong), "{errors:?}");
            false
        }
    }
}

fn assert_renders_finite_samples(compiled: Compiled) {
    let bank = compiled.bank.into_bank().unwrap();
    let (mut handle, mut renderer) = keyon_engine::open(&bank, 8_000).unwrap();
    if let Some(song) = bank.song_names().next() {
        handle.play_song(song).unwrap();
    }
    for sound in bank.sound_names() {
        handle.play_sound(sound).unwrap();
    }

    let rendered = frames(&mut renderer, 0.02);
    assert!(rendered.as_flattened().iter().all(|sample| sample.is_finite()));
}

fn assert_undoes_to_and_redoes_from(session: &mut Session, start: &Project) {
    let end = session.editor.project().clone();
    assert!(end != *start);

    let mut steps = 0;
    while session.editor.undo_name().is_some() {
        session.editor.undo();
        steps += 1;
    }
    assert!(session.editor.project() == start);
    assert!(!session.has_unsaved_work());

    for _ in 0..steps {
        session.editor.redo();
    }
    assert!(*session.editor.project() == end);
}

#[test]
fn any_run_of_commands_saves_reloads_and_compiles_and_is_undone() {
    let start = ProjectText::read(START).unwrap();
    let mut played_count = 0;

    for seed in 0..RUNS {
        println!("seed {seed}");
        let mut user = RandomUser::new(start.project.clone(), seed);
        let mut saved = start.clone();

        for _ in 0..SAVES_PER_RUN {
            for _ in 0..ACTIONS_PER_SAVE {
                user.act();
            }
            let project = user.app.session.editor.stored_project();
            saved = ProjectText::write(&project, Some(&saved)).unwrap();

            assert_eq!(ProjectText::read(saved.text()).unwrap().project, project);
            assert!(saved.text().starts_with("# Every key"), "the comments are lost");
            if assert_plays_or_says_why_not(&project) {
                played_count += 1;
            }
        }
        assert_undoes_to_and_redoes_from(&mut user.app.session, &start.project);
    }
    assert!(played_count > 30, "{played_count}");
}

#[test]
fn whatever_its_numbers_a_project_that_loads_is_saved_and_loaded_the_same() {
    let mut rng = Rng::with_seed(1);
    let mut loaded_count = 0;

    for _ in 0..150 {
        let text = with_scaled_numbers(&mut rng);
        let Ok(ProjectText { project, .. }) = ProjectText::read(&text) else { continue };
        loaded_count += 1;

        let saved = ProjectText::write(&project, None).unwrap();
        assert_eq!(ProjectText::read(saved.text()).unwrap().project, project);
        assert_eq!(ProjectText::write(&project, Some(&saved)).unwrap().text(), saved.text());
        assert_plays_or_says_why_not(&project);
    }
    assert!(loaded_count > 30, "{loaded_count}");
}
