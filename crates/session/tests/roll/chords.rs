//! Keys that are held together, in the grid and in the roll.

use keyon_project::Row;
use keyon_session::options::NotesView;

use crate::support::{key, notice, open_order, open_rows, rows};

#[test]
fn a_chord_goes_into_one_row_from_its_lowest_key_and_is_one_undo_step() {
    let mut session = open_rows("");
    session.show_notes_as(NotesView::Grid);
    let editor = &mut session.editor;

    editor.enter_key(key("G-4"), None, false);
    editor.enter_key(key("C-4"), Some(0x40), true);
    editor.enter_key(key("E-4"), None, true);
    assert_eq!(rows(editor), "0 C-4 lead 40, 0:2 E-4 lead, 0:3 G-4 lead");
    assert_eq!(editor.cursor.row.index(), 1);

    editor.undo();
    assert_eq!(rows(editor), "");
}

#[test]
fn a_narrower_chord_ends_what_the_last_would_leave_sounding() {
    let mut session = open_rows("0 C-4 lead, 0:2 E-4, 0:3 G-4");
    session.show_notes_as(NotesView::Grid);
    let editor = &mut session.editor;

    editor.go_to_row(Row(4));
    editor.enter_key(key("D-4"), None, false);
    editor.enter_key(key("A-4"), None, true);
    assert!(rows(editor).ends_with("4 D-4 lead, 4:2 A-4 lead, 4:3 off"), "{}", rows(editor));
}

#[test]
fn a_chord_in_the_roll_is_drawn_at_the_cursor() {
    let editor = &mut open_rows("").editor;
    editor.enter_key(key("C-4"), None, false);
    editor.enter_key(key("E-4"), None, true);
    assert_eq!(rows(editor), "0 C-4 lead 7F, 0:2 E-4 lead 7F, 2 off, 2:2 off");
}

#[test]
fn a_vgs_song_keeps_a_chord_s_first_key_and_says_why() {
    let mut session = open_order("module = 'vgs'", "['a']", "");
    session.show_notes_as(NotesView::Grid);
    let editor = &mut session.editor;

    editor.enter_key(key("C-4"), None, false);
    editor.enter_key(key("E-4"), None, true);
    assert_eq!(rows(editor), "0 C-4 lead");
    assert!(notice(editor).contains("VGS has no chords"), "{}", notice(editor));
}
