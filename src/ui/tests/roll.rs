//! The piano roll under the pointer, and chords under the hands.

use eframe::egui::{Event, Key as KeyboardKey, Modifiers, PointerButton, Pos2, pos2};
use keyon_bank::Tick;
use keyon_project::Key;
use keyon_session::commands::Command;
use keyon_tools::testing::assert_near;

use super::Rig;
use crate::ui::panels::roll::RollGeometry;

const ROW: Tick = Tick(Tick::BEAT.0 / 4);

/// Opens a song of one pattern with these rows.
fn open_grid(rows: &str) -> Rig {
    let rows = rows.replace(", ", "\n");
    Rig::open(&format!(
        "format = 1
        [instruments.lead]
        wave = 'sine'
        [instruments.kick]
        wave = 'sine'
        envelope = {{ decay = 0.1, sustain = 0 }}
        [instruments.drums]
        zones = [{{ keys = 'C-2', instrument = 'kick' }}, {{ keys = 'D-2', instrument = 'kick' }}]
        [songs.main]
        rows = 32
        [[songs.main.channels]]
        name = 'one'
        order = ['a']
        patterns.a = '''\n{rows}\n'''"
    ))
}

fn open_roll(rows: &str) -> Rig {
    let mut rig = open_grid(rows);
    rig.click("Piano roll");
    rig
}

fn geometry(rig: &Rig) -> RollGeometry {
    rig.harness.state().panels.roll().geometry.clone().unwrap()
}

/// The place of a key at a time in rows.
fn place(rig: &Rig, rows: f64, key: &str) -> Pos2 {
    let geometry = geometry(rig);
    let x = geometry.x_of(Tick((rows * ROW.0 as f64) as i64));
    pos2(x, geometry.key_y(Key::parse(key).unwrap()).unwrap().center())
}

fn drag(rig: &mut Rig, from: (f64, &str), to: (f64, &str), modifiers: Modifiers) {
    rig.drag_between(place(rig, from.0, from.1), place(rig, to.0, to.1), modifiers);
}

#[test]
fn a_click_draws_a_note_that_is_heard_and_a_drag_gives_it_its_length() {
    let mut rig = open_roll("");
    let a4 = place(&rig, 2.5, "A-4");
    let button = PointerButton::Primary;
    rig.send([Event::PointerMoved(a4)]);
    rig.send([Event::PointerButton { pos: a4, button, pressed: true, modifiers: Modifiers::NONE }]);
    assert_near(rig.listen(0.2).part(0.05, 0.2).hz(), 440.0, 0.5);
    rig.send([Event::PointerButton { pos: a4, button, pressed: false, modifiers: Modifiers::NONE }]);
    assert_eq!(rig.rows(), "2 A-4 lead 7F, 4 off");

    drag(&mut rig, (8.5, "C-4"), (14.0, "C-4"), Modifiers::NONE);
    assert_eq!(rig.rows(), "2 A-4 lead 7F, 4 off, 8 C-4 lead 7F, 14 off");

    rig.keys("Ctrl+Z");
    assert_eq!(rig.rows(), "2 A-4 lead 7F, 4 off");
}

#[test]
fn a_drag_moves_resizes_or_copies_a_note() {
    let mut rig = open_roll("0 C-4 lead, 4 off");
    drag(&mut rig, (2.0, "C-4"), (4.0, "D-4"), Modifiers::NONE);
    assert_eq!(rig.rows(), "2 D-4 lead, 6 off");

    drag(&mut rig, (5.8, "D-4"), (7.8, "D-4"), Modifiers::NONE);
    assert_eq!(rig.rows(), "2 D-4 lead, 8 off");

    drag(&mut rig, (5.0, "D-4"), (5.0, "F-4"), Modifiers::COMMAND);
    assert_eq!(rig.rows(), "2 D-4 lead, 2:2 F-4 lead, 8 off, 8:2 off");
}

#[test]
fn a_right_click_erases_a_note_and_a_sweep_all_that_it_meets() {
    let mut rig = open_roll("0 C-4 lead, 2 C-4, 4 C-4, 6 E-4, 8 G-4, 10 off");
    let last = place(&rig, 9.0, "G-4");
    rig.send([Event::PointerMoved(last)]);
    rig.right_click_at(last);
    assert_eq!(rig.rows(), "0 C-4 lead, 2 C-4, 4 C-4, 6 E-4, 8 off");

    rig.keys("Shift+E");
    drag(&mut rig, (1.0, "C-4"), (12.0, "C-4"), Modifiers::NONE);
    assert_eq!(rig.rows(), "6 E-4 lead, 8 off");
}

#[test]
fn a_box_selects_the_notes_that_are_then_transposed() {
    let mut rig = open_roll("2 C-4 lead, 4 E-4, 6 G-4, 8 off");
    drag(&mut rig, (1.0, "B-3"), (7.0, "F-4"), Modifiers::SHIFT);
    rig.keys("Alt+Shift+Up");
    assert_eq!(rig.rows(), "2 C-5 lead, 4 E-5, 6 G-4, 8 off");
}

#[test]
fn a_line_between_two_notes_is_a_slide() {
    let mut rig = open_roll("0 C-4 lead, 4 off, 8 G-4, 16 off");
    rig.keys("Shift+L");
    drag(&mut rig, (2.0, "C-4"), (10.0, "G-4"), Modifiers::NONE);
    assert_eq!(rig.rows(), "0 C-4 lead, 8 G-4 . . 32F, 16 off");
}

#[test]
fn a_click_in_the_lane_sets_a_volume() {
    let mut rig = open_roll("4 C-4 lead, 8 D-4");
    rig.click_at(pos2(place(&rig, 4.0, "C-4").x, geometry(&rig).volumes().center().y));
    assert_eq!(rig.rows(), "4 C-4 lead 40, 8 D-4 . 7F");
}

#[test]
fn a_kit_s_channel_has_a_row_for_each_drum_and_steps_that_switch() {
    let mut rig = open_roll("0 C-2 drums");
    assert_eq!(geometry(&rig).keys.len(), 2);

    drag(&mut rig, (2.5, "D-2"), (4.5, "D-2"), Modifiers::NONE);
    rig.click_at(place(&rig, 3.5, "D-2"));
    assert_eq!(rig.rows(), "0 C-2 drums, 2:2 D-2 drums 7F, 4:2 D-2 drums 7F");
}

#[test]
fn keys_held_together_write_a_chord_and_keys_in_turn_do_not() {
    let mut rig = open_grid("");
    rig.keys("Space");
    for key in [KeyboardKey::Z, KeyboardKey::C, KeyboardKey::B] {
        rig.press(key);
    }
    for key in [KeyboardKey::Z, KeyboardKey::C, KeyboardKey::B] {
        rig.release(key);
    }
    rig.keys("X V");
    assert_eq!(rig.rows(), "0 C-4 lead, 0:2 E-4 lead, 0:3 G-4 lead, 1 D-4 lead, 2 F-4 lead");
}

#[test]
fn a_recorded_chord_has_a_column_and_an_end_for_each_key() {
    let mut rig = open_grid("");
    rig.keys("Space F5 ~0.5");
    rig.press(KeyboardKey::Z);
    rig.press(KeyboardKey::B);
    rig.keys("~0.5");
    rig.release(KeyboardKey::B);
    rig.keys("~0.5");
    rig.release(KeyboardKey::Z);
    assert_eq!(rig.rows(), "4 C-4 lead, 4:2 G-4 lead, 8:2 off, 12 off");
}

#[test]
fn muting_a_channel_silences_all_of_its_columns() {
    let mut rig = open_grid("0 C-4 lead, 0:2 E-4");
    assert!(rig.keys("F5").listen(0.3).level() > 1.5);
    rig.session().run(Command::MuteChannel);
    rig.keys("~0.1 ~0.1");
    assert_eq!(rig.listen(0.3).level(), 0.0);
}
