//! Changes to a block of the grid.

use keyon_project::{Position, Row};
use keyon_session::edit::{CellField, Corner, Editor};

use crate::support::{editor_with_rows, notice, rows, select_rows};

/// Checks what `action` makes of the rows `before`, with rows 0 to 3 selected.
#[track_caller]
fn check(before: &str, action: impl FnOnce(&mut Editor), after: &str) {
    let mut editor = editor_with_rows(before);
    select_rows(&mut editor, 0, 3);
    action(&mut editor);
    assert_eq!(rows(&editor), after);
}

#[test]
fn clearing_empties_only_the_selected_fields() {
    let mut editor = editor_with_rows("0 C-4 lead 40 437, 2 D-4 lead 20");
    editor.cursor.caret.field = CellField::Volume;
    editor.select_to(Corner {
        position: Position::FIRST,
        channel: 0,
        column: 0,
        field: CellField::Effect(0),
        row: Row(1),
    });
    editor.clear();
    assert_eq!(rows(&editor), "0 C-4 lead, 2 D-4 lead 20");
}

#[test]
fn transposing_moves_the_selected_keys() {
    check("0 C-4 lead, 1 off, 4 C-4", |editor| editor.transpose(2), "0 D-4 lead, 1 off, 4 C-4");
}

#[test]
fn transposing_out_of_range_is_refused_whole() {
    let mut editor = editor_with_rows("0 C-4 lead, 1 B-8");
    select_rows(&mut editor, 0, 1);
    editor.transpose(1);
    assert_eq!(rows(&editor), "0 C-4 lead, 1 B-8");
    assert_eq!(notice(&editor), "Cannot transpose: B-8 would leave the range C-0 to B-8");
}

#[test]
fn interpolating_fills_volumes_and_like_effects() {
    check("0 . . 00 810, 2 . . 40 830", Editor::interpolate, "0 . . 00 810, 1 . . 20 820, 2 . . 40 830");
    check("0 . . . 810, 2 . . . 430", Editor::interpolate, "0 . . . 810, 2 . . . 430");
}

#[test]
fn reversing_turns_the_rows_round() {
    check("0 C-4 lead, 1 D-4 lead", Editor::reverse, "2 D-4 lead, 3 C-4 lead");
}

#[test]
fn expanding_and_shrinking_scale_the_distances() {
    check("0 C-4 lead, 1 D-4, 3 E-4", Editor::expand, "0 C-4 lead, 2 D-4, 6 E-4");
    check("0 C-4 lead, 1 D-4, 3 E-4", Editor::shrink, "0 C-4 lead, 1 E-4");
}

#[test]
fn rows_pushed_past_the_end_come_back_when_pulled() {
    check("0 C-4 lead, 7 D-4", Editor::insert_rows, "4 C-4 lead, 11 D-4");
    check("4 C-4 lead, 11 D-4", Editor::pull_rows, "0 C-4 lead, 7 D-4");
}

#[test]
fn a_note_without_a_volume_is_scaled_from_the_one_above() {
    check("0 C-4 lead 40, 3 D-4", |editor| editor.scale_volume(100.0, 50.0), "0 C-4 lead 40, 3 D-4 . 20");
}

#[test]
fn setting_the_instrument_passes_over_key_offs() {
    let set_bass = |editor: &mut Editor| {
        editor.move_instruments(1);
        editor.set_instrument();
    };
    check("0 C-4 lead, 1 D-4, 2 off", set_bass, "0 C-4 bass, 1 D-4 bass, 2 off");
}
