//! Typing, replacing, pasting and renaming, beyond the one case that each command has.

use super::snapshot::Snapshot;
use crate::ui::tests::{Rig, SONG};

#[test]
fn hex_digits_and_effect_letters_go_into_their_columns() {
    let mut rig = Rig::open(SONG);
    rig.keys("Space Down Right 0 1");
    rig.keys("Up Right Right 3 C");
    rig.keys("Up Right Right Q 1 B");
    rig.keys("Alt+= Up Right Right Right 8 F F");
    assert_eq!(rig.rows(), "0 C-4 lead 20, 1 . bass 3C Q1B 8FF, 2 E-4, 4 G-4 . 60 437");
}

#[test]
fn replace_changes_every_match_in_one_step() {
    let mut rig = Rig::open(SONG);

    rig.keys("Ctrl+F");
    rig.click("Find effect").keys("'4");
    rig.click("Replace effect").keys("'7");
    rig.click("Replace all");

    assert_eq!(rig.rows(), "0 C-4 lead 20, 2 E-4, 4 G-4 . 60 737");
    assert_eq!(rig.editor().undo_name(), Some("replace"));
}

#[test]
fn a_paste_that_is_too_long_is_clipped_and_other_text_changes_nothing() {
    let mut rig = Rig::open(SONG);
    rig.keys("Ctrl+A Ctrl+C End Up Ctrl+V");
    assert_eq!(rig.rows(), "0 C-4 lead 20, 2 E-4, 4 G-4 . 60 437, 6 C-4");
    rig.assert_notice_has("Pasted what fits");

    let version = rig.editor().version();
    rig.clipboard = "Dear Sir,".into();
    rig.keys("Ctrl+V");
    rig.assert_notice_has("holds no rows");
    assert_eq!(rig.editor().version(), version);
}

#[test]
fn order_entries_are_copied_and_pasted() {
    let mut rig = Rig::open(SONG);

    rig.keys("Ctrl+Shift+Right Ctrl+C Ctrl+Right Ctrl+V");

    assert_eq!(rig.order(0), "a b a b");
    assert_eq!(rig.order(1), "x . x .");
}

#[test]
fn a_duplicate_name_is_refused_and_the_dialog_stays() {
    let mut rig = Rig::open(SONG);

    rig.keys("Alt+F2 'BASS Enter");

    let snapshot = Snapshot::of(&mut rig);
    assert_eq!(snapshot.line("instruments"), "[lead] bass");
    assert_eq!(snapshot.line("dialog"), "Rename instrument");
}
