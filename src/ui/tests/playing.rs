//! The piano, recording and MIDI.

use std::sync::mpsc;

use eframe::egui::{Event, Key, Modifiers};
use keyon_project::{Position, Row};
use keyon_session::platform::midi::MidiKey;
use keyon_tools::testing::assert_near;

use super::rig::input::key_event;
use super::{Rig, SONG};

/// Turns on edit mode, and goes to an order entry that has no pattern.
const EDIT_EMPTY_ENTRY: &str = "Space Ctrl+Right Tab";

/// Records one note that is held from row 1.75 to row 4.25, and returns the rows that it gives.
fn record_a_note(rig: &mut Rig) -> String {
    rig.keys(EDIT_EMPTY_ENTRY).keys("F6 ~0.4375");
    rig.press(Key::Z);
    rig.listen(0.625);
    rig.release(Key::Z);
    rig.keys("~0.4 F8");
    let rows = rig.rows();

    rig.keys("Ctrl+Z");
    assert_eq!(rig.rows(), "", "a take is one undo step");
    rows
}

#[test]
fn a_key_sounds_until_it_is_let_go_or_the_window_loses_focus() {
    let mut rig = Rig::open(SONG);
    for ending in [key_event(Key::Y, false, Modifiers::SHIFT), Event::WindowFocused(false)] {
        rig.press(Key::Y);
        assert_near(rig.listen(0.2).hz(), 880.0, 0.5);

        rig.send([ending]);
        assert_eq!(rig.listen(0.2).part(0.1, 0.2).level(), 0.0);
    }
    assert!(!rig.has_unsaved_work());
}

#[test]
fn a_held_key_writes_one_note_and_typing_in_a_field_writes_none() {
    let mut rig = Rig::open(SONG);
    rig.keys(EDIT_EMPTY_ENTRY);

    for _ in 0..3 {
        rig.press(Key::M);
    }
    rig.keys("Alt+3").click("Title of the song").keys("Z Space Delete");

    assert_eq!(rig.rows(), "0 B-3 bass");
}

#[test]
fn live_recording_is_quantised() {
    let mut rig = Rig::open(SONG);

    assert_eq!(record_a_note(&mut rig), "2 C-3 bass, 4 off");
}

#[test]
fn live_recording_that_is_not_quantised_is_kept_in_time_with_g() {
    let mut rig = Rig::open(SONG);
    rig.keys("Ctrl+P 'quantise Enter");

    assert_eq!(record_a_note(&mut rig), "1 C-3 bass . GBF, 4 off . . G3F");
}

#[test]
fn a_midi_key_sounds_and_is_written_with_its_velocity() {
    let a4_at_half_velocity = MidiKey::parse(&[0x90, 69, 0x40]).unwrap();
    let (keyboard, midi_keys) = mpsc::channel();
    let mut rig = Rig::open(SONG);
    rig.keys(EDIT_EMPTY_ENTRY);
    rig.session().devices.midi_keys = Some(midi_keys);

    keyboard.send(a4_at_half_velocity).unwrap();
    rig.send([]);

    assert_near(rig.listen(0.2).level(), 0.5, 0.01);
    assert_eq!(rig.rows(), "0 A-4 bass 40");
}

#[test]
fn a_preset_sounds_on_a_click_and_is_added_with_its_wave() {
    let mut rig = Rig::open(SONG);
    rig.click("Presets").click("bass-triangle");
    assert!(rig.listen(0.2).level() > 0.3);
    assert!(!rig.has_unsaved_work());

    rig.click("Add to project");
    let project = rig.project();
    let wave_name = &project.instruments[2].voice.generators[0];
    assert_eq!(project.waves[wave_name].len(), 32);
}

#[test]
fn choosing_a_position_takes_a_followed_song_along() {
    let mut rig = Rig::open(SONG);

    rig.keys("F5 ~0.6 Ctrl+Right ~0.3");

    let cursor = rig.editor().cursor;
    assert_eq!(cursor.position, Position(1));
    assert_eq!(cursor.row, Row(1));
}
