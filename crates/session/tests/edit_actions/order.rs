//! Changes to the entries of the order and to their patterns.

use keyon_project::Position;
use keyon_project::{Name, Note};
use keyon_session::edit::Editor;

use crate::support::{editor_with_channels, notice, order, rows_at};

fn two_channels() -> Editor {
    editor_with_channels(&[
        "order = ['a', 'b', 'a']\npatterns.a = '0 C-4 lead'\npatterns.b = '0 D-4 lead'",
        "order = ['.', '.', '.']",
    ])
}

#[test]
fn writing_into_an_empty_entry_makes_a_pattern() {
    let mut editor = two_channels();
    editor.move_channels(1);
    editor.enter_note(Note::Off, None);
    assert_eq!(order(&editor, 1), "a, ., .");
}

#[test]
fn a_note_typed_under_a_transposed_entry_sounds_as_typed() {
    let mut editor = two_channels();
    editor.select_entry(Position::FIRST, 0, false);
    editor.transpose(2);
    editor.enter_note("E-4".parse().unwrap(), None);
    assert_eq!(order(&editor, 0), "a +2, b, a");
    assert_eq!(rows_at(&editor, 0), "0 D-4 lead");
}

#[test]
fn cycling_goes_through_the_patterns_and_an_empty_entry() {
    let mut editor = two_channels();
    for expected in ["b, b, a", "., b, a", "a, b, a"] {
        editor.cycle_pattern(1);
        assert_eq!(order(&editor, 0), expected);
    }
}

#[test]
fn a_pattern_made_unique_is_edited_alone() {
    let mut editor = two_channels();
    editor.make_unique();
    editor.transpose(12);
    assert_eq!(order(&editor, 0), "a-2, b, a");
    assert_eq!(rows_at(&editor, 0), "0 C-5 lead");
    assert_eq!(rows_at(&editor, 2), "0 C-4 lead");
}

#[test]
fn renaming_a_pattern_renames_its_entries_unless_the_name_is_taken() {
    let mut editor = two_channels();
    assert!(editor.rename_pattern(Name::from_any("verse")));
    assert_eq!(order(&editor, 0), "verse, b, verse");

    assert!(!editor.rename_pattern(Name::from_any("b")));
    assert_eq!(notice(&editor), "Cannot rename pattern: the name `b` is taken");
}

#[test]
fn entries_dropped_on_another_channel_leave_unused_patterns_behind() {
    let mut editor = two_channels();
    editor.select_entries_by(1, 0);
    editor.drop_entries(Position(2), 1, false);
    assert_eq!(order(&editor, 0), "., ., a, .");
    assert_eq!(order(&editor, 1), "., ., a, b");

    editor.remove_unused_patterns();
    assert_eq!(notice(&editor), "Removed 1 unused patterns");
}
