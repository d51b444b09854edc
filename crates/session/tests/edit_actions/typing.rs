//! Typing at the song's end.

use keyon_project::Note;
use keyon_session::edit::Editor;

use crate::support::*;

fn type_notes(editor: &mut Editor, semitones: &[i32]) {
    for &semitones in semitones {
        editor.enter_note(Note::On(editor.piano_key(semitones).unwrap()), None);
    }
}

#[test]
fn a_note_past_the_end_goes_into_a_new_position_and_leaves_the_start_alone() {
    let mut editor = editor_with_rows("");
    editor.step_rows = 3;
    type_notes(&mut editor, &[0, 2, 4]);
    assert_eq!(editor.song().positions.len(), 1);
    assert!(notice(&editor).contains("the song's end"));

    type_notes(&mut editor, &[5, 7]);
    assert_eq!(rows(&editor), "0 C-4 lead, 3 D-4 lead, 6 E-4 lead");
    assert_eq!(rows_at(&editor, 1), "1 F-4 lead, 4 G-4 lead");
}

#[test]
fn after_a_move_the_song_does_not_grow() {
    let mut editor = editor_with_rows("");
    editor.step_rows = 4;
    type_notes(&mut editor, &[0, 2]);
    editor.move_rows(-1);
    type_notes(&mut editor, &[4]);
    assert_eq!(rows(&editor), "0 C-4 lead, 3 E-4 lead, 4 D-4 lead");
    assert_eq!(editor.song().positions.len(), 1);
}
