//! Undo, redo and gestures.

use keyon_project::Note;
use keyon_project::Row;
use keyon_session::edit::Editor;

use crate::support::{editor_with_rows, notice, rows};

fn turn_tempo_knob(editor: &mut Editor, bpm: f32) {
    editor.set("change tempo", |draft| draft.song().bpm = bpm);
}

#[test]
fn undo_and_redo_restore_the_cells_the_cursor_and_the_version() {
    let mut editor = editor_with_rows("0 C-4 lead");
    let first_version = editor.version();
    editor.go_to_row(Row(3));
    editor.enter_note(Note::Off, None);
    let second_version = editor.version();

    editor.undo();
    assert_eq!(rows(&editor), "0 C-4 lead");
    assert_eq!(editor.cursor.row, Row(3));
    assert_eq!(editor.version(), first_version);
    assert_eq!(notice(&editor), "Undid: enter note");

    editor.redo();
    assert_eq!(rows(&editor), "0 C-4 lead, 3 off");
    assert_eq!(editor.version(), second_version);
}

#[test]
fn a_change_after_an_undo_drops_the_redo_and_has_a_new_version() {
    let mut editor = editor_with_rows("0 C-4 lead");
    editor.transpose(1);
    let undone_version = editor.version();
    editor.undo();

    editor.transpose(2);
    assert_eq!(editor.redo_name(), None);
    assert_ne!(editor.version(), undone_version);
}

#[test]
fn a_gesture_is_one_step_until_it_ends() {
    let mut editor = editor_with_rows("0 off");
    turn_tempo_knob(&mut editor, 130.0);
    turn_tempo_knob(&mut editor, 140.0);
    editor.end_gesture();
    turn_tempo_knob(&mut editor, 150.0);

    editor.undo();
    assert_eq!(editor.song().bpm, 140.0);
    editor.undo();
    assert_eq!(editor.song().bpm, 120.0);
}

#[test]
fn a_change_of_another_name_starts_a_new_step() {
    let mut editor = editor_with_rows("0 off");
    turn_tempo_knob(&mut editor, 130.0);
    editor.set("change rows", |draft| draft.song().rows = 4);

    editor.undo();
    assert_eq!(editor.undo_name(), Some("change tempo"));
}

#[test]
fn a_change_that_is_invalid_or_changes_nothing_is_no_step() {
    let mut editor = editor_with_rows("0 off");
    turn_tempo_knob(&mut editor, 0.0);
    assert!(notice(&editor).starts_with("Cannot change tempo: "));
    assert_eq!(editor.song().bpm, 120.0);

    turn_tempo_knob(&mut editor, 120.0);
    assert_eq!(editor.undo_name(), None);
}
