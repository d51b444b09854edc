//! Find and replace.

use keyon_project::Row;
use keyon_session::edit::find::{FindRequest, FindScope};

use crate::support::{editor_with_channels, editor_with_rows, notice, rows, select_rows};

#[test]
fn finding_goes_round_the_matches() {
    let mut editor = editor_with_rows("0 C-4 lead, 2 D-4 bass, 5 C-4 lead");
    let mut search = FindRequest::default();
    search.find.instrument = "LEAD".into();

    editor.find_next(&search);
    assert_eq!(editor.cursor.row, Row(5));
    assert_eq!(notice(&editor), "Match 2 of 2");

    editor.find_next(&search);
    assert_eq!(editor.cursor.row, Row::FIRST);
}

#[test]
fn an_effect_letter_alone_finds_any_value_and_keeps_it() {
    let mut editor = editor_with_rows("0 . . . 437, 1 . . . 880 412, 2 . . . 840");
    let mut search = FindRequest::default();
    search.find.effect = "4".into();
    search.replace.effect = "7".into();

    editor.replace_all(&search);
    assert_eq!(rows(&editor), "0 . . . 737, 1 . . . 880 712, 2 . . . 840");
}

#[test]
fn a_dot_empties_a_field_within_the_selection() {
    let mut editor = editor_with_rows("0 C-4 lead 40, 4 C-4 lead 40");
    let mut search = FindRequest { scope: FindScope::Selection, ..FindRequest::default() };
    search.find.note = "C-4".into();
    search.replace.volume = ".".into();

    select_rows(&mut editor, 0, 3);
    editor.replace_all(&search);
    assert_eq!(rows(&editor), "0 C-4 lead, 4 C-4 lead 40");
}

#[test]
fn a_pattern_that_is_used_twice_is_replaced_in_once() {
    let mut editor = editor_with_channels(&["order = ['a', 'a']\npatterns.a = '0 C-4 lead'"]);
    let mut search = FindRequest::default();
    search.find.instrument = "lead".into();
    search.replace.instrument = "01".into();
    assert_eq!(editor.find_all(&search).unwrap().len(), 2);

    editor.replace_all(&search);
    assert_eq!(rows(&editor), "0 C-4 bass");
    assert_eq!(notice(&editor), "Replaced in 2 rows (1 in patterns that repeat)");
}

#[test]
fn an_empty_search_and_an_unknown_instrument_are_refused() {
    let mut editor = editor_with_rows("0 C-4 lead");
    let mut search = FindRequest::default();
    editor.find_next(&search);
    assert_eq!(notice(&editor), "Cannot find: fill in a field to find");

    search.find.note = "C-4".into();
    search.replace.instrument = "tuba".into();
    editor.replace_all(&search);
    assert_eq!(notice(&editor), "Cannot replace: there is no instrument `tuba`");
}

#[test]
fn finding_and_replacing_count_rows_alike() {
    let mut editor = editor_with_channels(&["order = ['a', 'a', 'a']\npatterns.a = '0 C-4 lead'"]);
    let mut search = FindRequest::default();
    search.find.note = "C-4".into();
    search.replace.note = "D-4".into();

    let count = editor.count_rows(&editor.find_all(&search).unwrap());
    assert_eq!(count, "3 rows (1 in patterns that repeat)");
    editor.replace_all(&search);
    assert_eq!(notice(&editor), format!("Replaced in {count}"));
}
