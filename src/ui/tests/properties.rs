//! Seeded runs of commands, from a project that has everything.

use eframe::egui::Context;

use crate::ui::app::App;
use crate::ui::settings::file::SettingsFile;
use keyon_engine::authoring::IntoBank;
use keyon_project::compile::compile_all;
use keyon_project::file::ProjectText;
use keyon_project::{Note, Project};
use keyon_session::commands::Command;
use keyon_session::edit::PasteMode;
use keyon_session::platform::Platform;
use keyon_tools::testing::frames;
use strum::IntoEnumIterator;

const START: &str = include_str!("../../../tests/frozen/format-1.keyon");

/// A command, or what the keys and the clipboard do besides.
fn act(app: &mut App, dice: &mut fastrand::Rng, clipboard: &mut String) {
    let editor = &mut app.session.editor;
    match dice.u8(..12) {
        0 => editor.enter_note(editor.piano_key(dice.i32(0..29)).map_or(Note::Off, Note::On), Some(dice.u8(..128))),
        1 => *clipboard = editor.copy().unwrap_or_default(),
        2 => editor.paste(clipboard, if dice.bool() { PasteMode::Mix } else { PasteMode::Replace }),
        _ => {
            let edits: Vec<_> = Command::iter().filter(|command| !command.id().starts_with("file.")).collect();
            app.session.run(dice.choice(edits).unwrap());
            app.serve_session();
            app.dialog = None;
        }
    }
}

/// A song may be left with a fault, such as a note before any instrument. That has to name its place.
fn assert_plays_or_says_why_not(project: &Project) -> bool {
    match compile_all(project) {
        Ok(compiled) => {
            let bank = compiled.bank.into_bank().unwrap();
            let (mut handle, mut renderer) = keyon_engine::open(&bank, 8_000).unwrap();
            bank.song_names().take(1).for_each(|song| handle.play_song(song).unwrap());
            bank.sound_names().for_each(|sound| _ = handle.play_sound(sound).unwrap());
            assert!(frames(&mut renderer, 0.02).as_flattened().iter().all(|sample| sample.is_finite()));
            true
        }
        Err(faults) => {
            assert!(faults.iter().all(|fault| fault.spot.is_some() || fault.place.is_some()), "{faults:?}");
            false
        }
    }
}

#[test]
fn any_run_of_commands_saves_reloads_and_compiles_and_is_undone() {
    let (start, mut played) = (ProjectText::parse(START).unwrap(), 0);
    for seed in 0..40 {
        println!("seed {seed}");
        let mut app = App::new(&Context::default(), Platform::in_memory(), SettingsFile::default(), None);
        let (mut dice, mut clipboard, mut text) = (fastrand::Rng::with_seed(seed), String::new(), start.clone());
        app.session.start_project(start.project.clone());
        app.session.designer.seed = seed;
        for _ in 0..2 {
            (0..60).for_each(|_| act(&mut app, &mut dice, &mut clipboard));
            let project = app.session.editor.stored_project();
            text = ProjectText::write(&project, Some(&text)).unwrap();
            assert_eq!(ProjectText::parse(text.text()).unwrap().project, project);
            assert!(text.text().starts_with("# Every key"), "the comments are lost");
            played += usize::from(assert_plays_or_says_why_not(&project));
        }
        let (end, mut steps) = (app.session.editor.project().clone(), 0);
        assert!(end != start.project);
        while app.session.editor.undo_name().is_some() {
            app.session.editor.undo();
            steps += 1;
        }
        assert!(*app.session.editor.project() == start.project && !app.session.has_unsaved_work());
        (0..steps).for_each(|_| app.session.editor.redo());
        assert!(*app.session.editor.project() == end);
    }
    assert!(played > 30, "{played}");
}

#[test]
fn whatever_its_numbers_a_project_that_loads_is_saved_and_loaded_the_same() {
    let starts = START.match_indices(" = ").map(|(at, _)| at + 3);
    let end = |start: usize| start + START[start..].find([',', ' ', '\n']).unwrap();
    let numbers: Vec<_> =
        starts.filter_map(|at| Some((at..end(at), START[at..end(at)].parse::<f64>().ok()?))).collect();
    let (mut dice, mut loaded) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..150 {
        let mut text = START.to_owned();
        for (place, number) in numbers.iter().rev().filter(|_| dice.u8(..20) == 0).collect::<Vec<_>>() {
            text.replace_range(place.clone(), &(number * (0.5 + dice.f64())).to_string());
        }
        let Ok(ProjectText { project, .. }) = ProjectText::parse(&text) else { continue };
        let saved = ProjectText::write(&project, None).unwrap();
        assert_eq!(ProjectText::parse(saved.text()).unwrap().project, project);
        assert_eq!(ProjectText::write(&project, Some(&saved)).unwrap().text(), saved.text());
        assert_plays_or_says_why_not(&project);
        loaded += 1;
    }
    assert!(loaded > 30, "{loaded}");
}
