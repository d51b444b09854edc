//! Adding, removing and moving positions.

use keyon_project::Position;
use keyon_session::edit::Editor;

use crate::support::{editor_with_channels, editor_with_rows, notice, order, rows_at};

/// Opens the positions a, b and c, where b has the loop marker and the cursor, and c jumps to b.
fn looping_song() -> Editor {
    let mut editor = editor_with_channels(&["order = ['a', 'b', 'c']
        patterns.a = '0 C-4 lead'
        patterns.b = '0 D-4 lead'
        patterns.c = '7 . . . B01'"]);
    editor.move_positions(1);
    editor.toggle_loop();
    editor
}

#[test]
fn the_loop_and_jumps_move_down_for_a_new_position() {
    let mut editor = looping_song();
    editor.move_positions(-1);
    editor.add_position();
    assert_eq!(order(&editor, 0), "a, ., b, c");
    assert_eq!(editor.song().loop_position, Some(Position(2)));
    assert_eq!(rows_at(&editor, 3), "7 . . . B02");
}

#[test]
fn the_loop_and_jumps_go_along_with_a_moved_position() {
    let mut editor = looping_song();
    editor.shift_positions(-1);
    assert_eq!(order(&editor, 0), "b, a, c");
    assert_eq!(editor.song().loop_position, Some(Position(0)));
    assert_eq!(rows_at(&editor, 2), "7 . . . B00");
}

#[test]
fn what_pointed_at_a_deleted_position_points_at_the_next() {
    let mut editor = looping_song();
    editor.delete_positions();
    assert_eq!(order(&editor, 0), "a, c");
    assert_eq!(editor.song().loop_position, Some(Position(1)));
    assert_eq!(rows_at(&editor, 1), "7 . . . B01");
}

#[test]
fn duplicates_come_after_the_selection_and_become_it() {
    let mut editor = looping_song();
    editor.select_entries_by(-1, 0);
    editor.duplicate_positions();
    assert_eq!(order(&editor, 0), "a, b, a, b, c");
    assert_eq!(editor.order_block().positions, Position(2)..Position(4));
}

#[test]
fn the_only_position_cannot_be_deleted() {
    let mut editor = editor_with_rows("0 off");
    editor.delete_positions();
    assert_eq!(notice(&editor), "Cannot delete position: a song needs at least one position");
}
