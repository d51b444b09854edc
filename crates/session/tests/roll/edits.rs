//! Each kind of edit, as the cells before and after it.

use std::collections::HashMap;

use keyon_bank::Tick;
use keyon_project::{Position, Row};
use keyon_session::commands::Command;
use keyon_session::edit::roll::{ChordStamp, NoteChange, Snap};
use keyon_session::edit::{Editor, PasteMode};

use crate::support::{ROW, drag, draw, key, move_by, notice, open_order, open_rows, rows, rows_at, select};

#[test]
fn a_drawn_note_has_its_instrument_its_volume_and_its_end() {
    let editor = &mut open_rows("").editor;
    draw(editor, 2..5, "E-4");
    assert_eq!(rows(editor), "2 E-4 lead 7F, 5 off");
}

#[test]
fn notes_that_overlap_take_columns_and_those_that_do_not_share_one() {
    let editor = &mut open_rows("").editor;
    draw(editor, 0..4, "C-4");
    draw(editor, 2..6, "E-4");
    draw(editor, 4..6, "G-4");
    assert_eq!(rows(editor), "0 C-4 lead 7F, 2:2 E-4 lead 7F, 4 G-4 lead 7F, 6 off, 6:2 off");
}

#[test]
fn a_ninth_note_at_once_is_refused() {
    let editor = &mut open_rows("").editor;
    for octave in 1..=8 {
        assert!(draw(editor, 0..4, &format!("C-{octave}")));
    }
    let before = rows(editor);

    assert!(!draw(editor, 1..2, "D-4"));
    assert!(notice(editor).contains("at most 8 notes at once"), "{}", notice(editor));
    assert_eq!(rows(editor), before);
}

#[test]
fn drawing_makes_a_pattern_in_an_empty_position_and_a_position_after_the_end() {
    let editor = &mut open_order("", "['a', '.']", "").editor;
    draw(editor, 9..10, "C-4");
    draw(editor, 18..19, "D-4");
    assert_eq!(rows_at(editor, 1), "1 C-4 lead 7F, 2 off");
    assert_eq!(rows_at(editor, 2), "2 D-4 lead 7F, 3 off");
}

#[test]
fn a_note_in_a_transposed_entry_sounds_where_it_is_drawn() {
    let editor = &mut open_order("", "['a +5']", "").editor;
    draw(editor, 0..1, "F-4");
    assert_eq!(rows(editor), "0 C-4 lead 7F, 1 off");
}

#[test]
fn a_triplet_is_written_with_a_delay() {
    let editor = &mut open_rows("").editor;
    let mut grab = editor.grab_notes();
    editor.draw_notes(&mut grab, &[Tick::BEAT / 3..Tick::BEAT], &[key("C-4")]);
    assert_eq!(rows(editor), "1 C-4 lead 7F G55, 4 off");
}

#[test]
fn a_moved_note_takes_its_effects_along_and_leaves_those_of_the_song() {
    let editor = &mut open_rows("0 C-4 lead 40 437 F90, 1 . . 20, 2 off").editor;
    assert!(select(editor, 0, "C-4").is_marked);

    drag(editor, move_by(4, 2));
    assert_eq!(rows(editor), "0 . . . . F90, 4 D-4 lead 40 437, 5 . . 20, 6 off");
}

#[test]
fn erasing_a_note_changes_no_other() {
    let editor = &mut open_rows("0 C-4 bass 20, 2 D-4 lead 40 437, 4 E-4, 6 off").editor;
    select(editor, 2, "D-4");
    editor.clear();
    assert_eq!(rows(editor), "0 C-4 bass 20, 2 off . . 437, 4 E-4 lead 40, 6 off");
}

#[test]
fn a_drag_that_comes_back_leaves_no_trace() {
    let editor = &mut open_rows("0 C-4 lead, 2 D-4, 4 E-4").editor;
    let before = editor.project().clone();
    select(editor, 2, "D-4");

    let mut grab = editor.grab_notes();
    for rows in [1, 20, 3, 0] {
        assert!(editor.change_notes(&mut grab, move_by(rows, 0)));
    }
    assert_eq!(*editor.project(), before);
}

#[test]
fn a_note_is_resized_at_either_end_and_copied() {
    let editor = &mut open_rows("2 C-4 lead, 4 off").editor;
    select(editor, 2, "C-4");
    drag(editor, NoteChange::MoveStart(ROW * -2));
    drag(editor, NoteChange::MoveEnd(ROW * -1));
    assert_eq!(rows(editor), "0 C-4 lead, 3 off");

    drag(editor, NoteChange::Move { ticks: ROW * 4, steps: 0, copies: true });
    assert_eq!(rows(editor), "0 C-4 lead, 3 off, 4 C-4 lead, 7 off");
}

#[test]
fn quantising_moves_starts_and_ends_to_the_snap() {
    let editor = &mut open_rows("1 C-4 lead . G80, 4 off . . G40").editor;
    editor.roll.snap = Snap::Eighth;
    editor.select_all_notes();
    editor.quantise_notes();
    assert_eq!(rows(editor), "2 C-4 lead, 4 off");
}

#[test]
fn a_volume_is_set_for_one_note_alone() {
    let editor = &mut open_rows("0 C-4 lead 60, 0:2 G-4, 2 D-4").editor;
    let note = select(editor, 0, "C-4");
    let mut grab = editor.grab_notes();
    editor.set_note_volumes(&mut grab, &HashMap::from([(note.address, 0x10)]));
    assert_eq!(rows(editor), "0 C-4 lead 10, 0:2 G-4 . 60, 2 D-4 . 60");
}

#[test]
fn a_slide_joins_two_notes_and_the_next_note_does_not_slide() {
    let editor = &mut open_rows("0 C-4 lead, 1 off, 2 C-5, 6 C-4").editor;
    select(editor, 2, "C-5");
    editor.toggle_slides();
    assert_eq!(rows(editor), "0 C-4 lead, 2 C-5 . . 350, 6 C-4 . . 300");

    editor.toggle_slides();
    assert!(editor.notes().notes.iter().all(|note| note.slides_from().is_none()));
}

#[test]
fn the_scale_holds_notes_and_gives_the_stamp_its_chord() {
    let editor = &mut open_order("scale = 'A minor'", "['a']", "").editor;
    editor.roll.holds_to_scale = true;
    editor.roll.stamp = ChordStamp::TriadInScale;
    let keys =
        |editor: &Editor| -> Vec<String> { editor.notes().notes.iter().map(|note| note.key.to_string()).collect() };

    draw(editor, 0..4, "A#3");
    assert_eq!(keys(editor), ["A-3", "C-4", "E-4"]);

    editor.transpose(1);
    assert_eq!(keys(editor), ["B-3", "D-4", "F-4"]);
}

#[test]
fn an_edit_of_a_shared_pattern_shows_everywhere_and_can_be_kept_to_its_position() {
    let editor = &mut open_order("", "['a', 'a']", "0 C-4 lead, 1 off").editor;
    draw(editor, 12..13, "G-4");
    assert_eq!(editor.notes().notes.len(), 4);
    assert_eq!(editor.position_of_shared_edit(), Some(Position(1)));

    editor.keep_edit_here();
    assert_eq!(rows_at(editor, 0), "0 C-4 lead, 1 off");
    assert_eq!(rows_at(editor, 1), "0 C-4 lead, 1 off, 4 G-4 lead 7F, 5 off");
}

#[test]
fn each_drum_keeps_to_a_column_and_has_no_key_off() {
    let editor = &mut open_rows("0 C-2 drums").editor;
    draw(editor, 2..3, "D-2");
    draw(editor, 4..5, "C-2");
    assert_eq!(rows(editor), "0 C-2 drums, 2:2 D-2 drums 7F, 4 C-2 drums 7F");
}

#[test]
fn a_vgs_song_explains_that_it_has_no_chords() {
    let editor = &mut open_order("module = 'vgs'", "['a']", "0 C-4 lead, 4 off").editor;
    assert!(!draw(editor, 0..2, "E-4"));
    assert!(notice(editor).contains("VGS has no chords"), "{}", notice(editor));

    draw(editor, 2..6, "E-4");
    assert_eq!(rows(editor), "0 C-4 lead, 2 E-4 lead 7F, 6 off");
}

#[test]
fn the_grid_and_the_roll_have_one_cursor_selection_and_clipboard() {
    let mut session = open_rows("0 C-4 lead 40 437, 0:2 G-4, 2 off, 2:2 off");
    select(&mut session.editor, 0, "G-4");
    session.run(Command::SwitchView);
    let editor = &mut session.editor;
    assert_eq!(editor.cursor.column, 1);

    let copied = editor.copy().unwrap();
    editor.select_notes([]);
    editor.go_to_row(Row(4));
    editor.paste(&copied, PasteMode::Replace);
    assert_eq!(rows(editor), "0 C-4 lead 40 437, 0:2 G-4, 2 off, 2:2 off, 4 G-4 lead 40, 6 off");
}
