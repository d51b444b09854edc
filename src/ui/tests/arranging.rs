//! Daily work with the pointer: blocks, whole positions, presets and waves.

use eframe::egui::{Key, Modifiers, Pos2, pos2, vec2};
use egui_kittest::kittest::Queryable;
use keyon_project::{Position, Row};
use keyon_session::commands::Command;
use keyon_session::edit::Selection;

use super::SONG;
use super::rig::Rig;

/// The note of a row of the first channel, counted on through the positions, while the grid is at its top.
fn note_place(rig: &Rig, row: usize) -> Pos2 {
    let header = rig.place_of("one");
    pos2(header.left() + 70.0, header.bottom() + 11.0 + 17.0 * row as f32)
}

#[test]
fn a_selection_is_dragged_across_positions_and_its_block_to_another_place() {
    let mut rig = Rig::open(SONG);
    rig.drag_between(note_place(&rig, 4), note_place(&rig, 8), Modifiers::NONE);
    assert_eq!(rig.editor().selected_grid_block().unwrap().positions, Position(0)..Position(2));

    rig.drag_between(note_place(&rig, 4), note_place(&rig, 6), Modifiers::NONE);
    assert_eq!(rig.rows(), "0 . bass, 2 D-4, 7 . . . B02");
    assert_eq!(rig.editor().undo_name(), Some("move rows"));

    rig.click_at(note_place(&rig, 7));
    assert_eq!(rig.editor().selection, Selection::None);
    assert_eq!(rig.rows(), "0 C-4 lead 20, 2 E-4, 4 . . 60 437, 6 G-4");
}

#[test]
fn a_centred_cursor_stays_in_the_middle_at_the_song_s_start_and_after_a_click() {
    let mut rig = Rig::open(SONG);
    rig.session().run(Command::CentreCursor);
    rig.settle();
    let middle = rig.place_of("Channel one, position 0, row 0, C-4: 261.6 Hz").center().y;

    for row in [2, 4] {
        rig.click_at(pos2(note_place(&rig, 0).x, middle + 34.0));
        assert_eq!(rig.editor().cursor.row, Row(row));
    }
}

#[test]
fn positions_that_are_dragged_on_the_ruler_go_between_the_others_with_their_loop_point() {
    let mut rig = Rig::open(SONG);
    let ruler_start = rig.place_of("Order").min + vec2(70.0, 8.0);
    let ruler = |positions: f32| ruler_start + vec2(110.0 * positions, 0.0);

    rig.click_at(ruler(1.5));
    rig.drag_between(ruler(1.5), ruler(0.1), Modifiers::NONE);
    assert_eq!([rig.order(0), rig.order(1)], ["b a a", ". x x"]);
    assert_eq!(rig.editor().song().loop_position, Some(Position(0)));

    rig.drag_between(ruler(0.5), ruler(2.1), Modifiers::COMMAND);
    assert_eq!(rig.order(0), "b a b a");
}

#[test]
fn presets_are_found_and_tried_in_the_playing_song_and_undone_or_kept() {
    let mut rig = Rig::open(SONG);
    let wave = |rig: &Rig| rig.project().instruments[0].voice.generators[0].to_string();
    rig.keys("F5").click("Presets").fill("Search the presets", "LEAD s");
    assert!(rig.harness.query_by_label("pulse-25").is_none());

    rig.click("lead-saw").click("Try on lead");
    assert_eq!(wave(&rig), "saw");
    rig.click("lead-square");
    assert_eq!(wave(&rig), "square");
    assert!(rig.session().is_playing());

    rig.click("Undo");
    assert!(!rig.has_unsaved_work());
    rig.click("Try on lead").click("Keep");
    assert_eq!(wave(&rig), "square");
    assert_eq!(rig.project().instruments.len(), 2);
}

#[test]
fn a_game_boy_wave_is_typed_at_full_level_and_reworked_at_its_height() {
    let mut rig = Rig::open(SONG);
    let steps = |rig: &Rig| rig.project().waves[0].to_vec();
    rig.click("Wave").click("Draw new").fill("Wave values", "0 0 15 15");
    rig.press(Key::Z);
    assert!(rig.listen(0.1).level() > 0.9);
    rig.release(Key::Z);

    rig.click("4 bits").click("Hex").fill("Wave values", "05FA");
    assert_eq!(steps(&rig), [-128, -43, 127, 42]);
    rig.click("Invert").click("Right");
    assert_eq!(steps(&rig), [-43, 127, 42, -128]);
    rig.menu("Wave steps", "Smooth");
    assert_eq!(steps(&rig), [-26, 59, 25, -60]);
}
