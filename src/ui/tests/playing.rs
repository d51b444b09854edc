//! The piano, recording and MIDI.

use eframe::egui::{Event, Key, Modifiers};

use super::{Rig, SONG};
use keyon_session::platform::midi::MidiKey;
use keyon_tools::testing::assert_near;

#[test]
fn a_key_sounds_until_it_is_let_go_or_the_window_loses_focus() {
    let mut rig = Rig::open(SONG);
    for release in [
        Event::Key {
            key: Key::Y,
            physical_key: Some(Key::Y),
            pressed: false,
            repeat: false,
            modifiers: Modifiers::SHIFT,
        },
        Event::WindowFocused(false),
    ] {
        rig.key(Key::Y, true, Modifiers::NONE);
        assert_near(rig.listen(0.2).hz(), 880.0, 0.5);
        rig.send([release]);
        assert_eq!(rig.listen(0.2).part(0.1, 0.2).level(), 0.0);
    }
    assert!(!rig.session().has_unsaved_work());
}

#[test]
fn a_held_key_writes_one_note_and_typing_in_a_field_writes_none() {
    let mut rig = Rig::open(SONG);
    rig.keys("Space Ctrl+Right Tab");
    (0..3).for_each(|_| rig.key(Key::M, true, Modifiers::NONE));
    rig.keys("Alt+3").click("Title of the song").keys("Z Space Delete");
    assert_eq!(rig.rows(), "0 B-4 lead");
}

fn recorded(setup: &str) -> String {
    let mut rig = Rig::open(SONG);
    rig.keys(setup).keys("Space Ctrl+Right Tab F6 ~0.4375");
    rig.key(Key::Z, true, Modifiers::NONE);
    rig.listen(0.625);
    rig.key(Key::Z, false, Modifiers::NONE);
    let rows = rig.keys("~0.4 F8").rows();
    assert_eq!(rig.keys("Ctrl+Z").rows(), "", "a take is one undo step");
    rows
}

#[test]
fn live_recording_is_quantised_or_kept_in_time_with_g() {
    assert_eq!(recorded(""), "2 C-4 lead, 4 off");
    assert_eq!(recorded("Ctrl+P 'quantise Enter"), "1 C-4 lead . GBF, 4 off . . G3F");
}

#[test]
fn a_midi_key_sounds_and_is_written_with_its_velocity() {
    let (mut rig, (sender, notes)) = (Rig::open(SONG), std::sync::mpsc::channel());
    rig.keys("Space Ctrl+Right Tab").session().devices.midi_keys = Some(notes);
    sender.send(MidiKey::parse(&[0x90, 69, 0x40]).unwrap()).unwrap();
    rig.send([]);
    assert_near(rig.listen(0.2).level(), 0.5, 0.01);
    assert_eq!(rig.rows(), "0 A-4 lead 40");
}

#[test]
fn a_preset_sounds_on_a_click_and_is_added_with_its_wave() {
    let mut rig = Rig::open(SONG);
    assert!(rig.click("Presets").click("bass-triangle").listen(0.2).level() > 0.3);
    assert!(!rig.session().has_unsaved_work());
    let project = rig.click("Add to project").session().editor.project();
    assert_eq!(project.waves[&project.instruments[2].voice.generators[0]].len(), 32);
}

#[test]
fn choosing_a_position_takes_a_followed_song_along() {
    let mut rig = Rig::open(SONG);
    let cursor = rig.keys("F5 ~0.6 Ctrl+Right ~0.3").session().editor.cursor;
    assert_eq!((cursor.position, cursor.row), (1, 1));
}
