//! Copying and pasting.

use keyon_project::Project;
use keyon_project::Row;
use keyon_session::edit::{Editor, PasteMode};

use crate::support::{editor_with_channels, editor_with_rows, notice, order, rows, select_rows};

const TWO_ROWS: &str = "Keyon rows from field 0\nC-4 lead 40 .\n. . . 437\n";

#[test]
fn cutting_gives_the_rows_as_text() {
    let mut editor = editor_with_rows("0 C-4 lead 40, 1 . . . 437, 2 off");
    select_rows(&mut editor, 0, 1);
    assert_eq!(editor.cut().unwrap(), TWO_ROWS);
    assert_eq!(rows(&editor), "2 off");
}

#[test]
fn a_paste_replaces_and_a_mix_paste_fills_only_empty_fields() {
    let mut editor = editor_with_rows("0 E-4 bass, 1 off");
    editor.paste(TWO_ROWS, PasteMode::Mix);
    assert_eq!(rows(&editor), "0 E-4 bass 40, 1 off . . 437");

    editor.paste(TWO_ROWS, PasteMode::Replace);
    assert_eq!(rows(&editor), "0 C-4 lead 40, 1 . . . 437");
}

#[test]
fn a_paste_is_clipped_at_the_end_of_the_position() {
    let mut editor = editor_with_rows("0 off");
    editor.go_to_row(Row(7));
    editor.paste(TWO_ROWS, PasteMode::Replace);
    assert_eq!(rows(&editor), "0 off, 7 C-4 lead 40");
    assert_eq!(notice(&editor), "Pasted what fits; the rest lay past the last row or channel");
}

#[test]
fn pasted_entries_bring_their_patterns_and_lengthen_the_song() {
    let mut source = editor_with_channels(&["order = ['a', 'a +5']\npatterns.a = '0 C-4 lead'"]);
    source.select_entries_by(1, 0);
    let text = source.copy().unwrap();

    let mut editor = editor_with_rows("0 off");
    editor.paste(&text, PasteMode::Replace);
    assert_eq!(rows(&editor), "0 C-4 lead");
    assert!(order(&editor, 0).starts_with("a-2, "));
    assert_eq!(editor.song().positions.len(), 2);
}

#[test]
fn an_instrument_takes_its_drawn_wave_to_another_project() {
    let mut source = editor_with_rows("0 off");
    source.add_wave(0);
    let text = source.copy_instrument().unwrap();

    let mut editor = Editor::new(Project::default());
    editor.paste(&text, PasteMode::Replace);
    assert_eq!(editor.current_instrument(), source.current_instrument());
    assert_eq!(editor.project().waves, source.project().waves);
}

#[test]
fn other_text_is_refused() {
    let mut editor = editor_with_rows("0 off");
    editor.paste("hello", PasteMode::Replace);
    assert_eq!(notice(&editor), "The clipboard holds no rows, order entries, instruments or sounds");
}

#[test]
fn a_block_from_openmpt_or_furnace_is_pasted_as_one_step_with_its_report() {
    let mut editor = editor_with_rows("0 E-4 bass, 1 off");
    let instrument = editor.project().instruments.keys()[0].clone();
    editor.paste("ModPlug Tracker  IT\r\n|C-501v32...\r\n|........I21\r\n", PasteMode::Replace);
    assert_eq!(rows(&editor), format!("0 C-5 {instrument} 40"));
    assert_eq!(editor.import_report[0].text, "rows of tremor were left out: 1");

    editor.undo();
    editor.paste("org.tildearrow.furnace - Pattern Data (212)\n2\n0F|\n08|", PasteMode::Replace);
    assert_eq!(rows(&editor), "0 E-4 bass 7F, 1 off . 44");
}
