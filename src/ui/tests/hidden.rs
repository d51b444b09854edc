//! An editor whose window is minimised, or whose file goes away behind its back.

use std::fs;
use std::sync::mpsc;

use eframe::egui::{RawInput, ViewportCommand, ViewportEvent, ViewportId};
use keyon_project::Key;
use keyon_session::platform::midi::MidiKey;

use super::rig::PROJECT_FILE;
use super::*;

/// Does what eframe does for a hidden window. Returns what the editor asks of the window system.
fn run_hidden(rig: &mut Rig, events: &[ViewportEvent]) -> Vec<ViewportCommand> {
    let mut input = RawInput::default();
    input.viewports.entry(ViewportId::ROOT).or_default().events = events.to_vec();
    let ctx = rig.harness.ctx.clone();
    let mut output = ctx.run_logic(&input, |_| rig.app().tend_session());
    output.viewport_commands.remove(&ViewportId::ROOT).unwrap_or_default()
}

#[test]
fn closing_a_hidden_window_brings_it_back_with_the_question() {
    let mut rig = Rig::open(SONG);
    assert_eq!(run_hidden(&mut rig, &[ViewportEvent::Close]), []);

    rig.keys("Alt+Up");
    let commands = run_hidden(&mut rig, &[ViewportEvent::Close]);
    assert!(commands.contains(&ViewportCommand::CancelClose) && commands.contains(&ViewportCommand::Minimized(false)));
    rig.settle();
    rig.assert_shows("has changes that are not saved");
}

#[test]
fn a_midi_keyboard_plays_while_the_window_is_hidden() {
    let mut rig = Rig::open(SONG);
    let (keyboard, keys) = mpsc::channel();
    rig.session().devices.midi_keys = Some(keys);

    keyboard.send(MidiKey::Down { key: Key::from_midi(69).unwrap(), volume: 0x7F }).unwrap();
    run_hidden(&mut rig, &[]);
    assert!(rig.listen(0.1).level() > 0.9);
}

#[test]
fn a_file_that_goes_and_comes_back_reloads_again() {
    let mut rig = Rig::open(SONG);
    fs::rename(rig.path(PROJECT_FILE), rig.path("away")).unwrap();
    rig.wait_until(Rig::has_unsaved_work);
    fs::rename(rig.path("away"), rig.path(PROJECT_FILE)).unwrap();
    rig.wait_until(|rig| !rig.has_unsaved_work());

    fs::remove_file(rig.path(PROJECT_FILE)).unwrap();
    rig.wait_until(Rig::has_unsaved_work);
    fs::write(rig.path(PROJECT_FILE), SONG.replace("2 E-4", "2 F-4")).unwrap();
    rig.wait_until(|rig| rig.rows().contains("2 F-4"));
}

#[test]
fn saving_makes_a_folder_again_that_has_gone() {
    let mut rig = Rig::open(SONG);
    fs::remove_dir_all(rig.folder.path()).unwrap();
    rig.keys("Ctrl+S");
    assert_eq!(rig.saved(), SONG);
}
