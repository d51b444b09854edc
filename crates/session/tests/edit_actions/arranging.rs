//! Work on more than one position or channel at once.

use keyon_project::presets::built_in;
use keyon_project::{Position, Row};
use keyon_session::edit::{Editor, PasteMode};

use crate::support::{editor_with_channels, notice, order, rows_at};

const WITH_MARKERS: &str = "format = 1
instruments.lead.wave = 'square'
instruments.hat.wave = 'noise'
[songs.main]
rows = 8
loop = 1
positions.0 = { section = 'verse', bpm = 90, rows = 4, cues.2 = 'door' }
[[songs.main.channels]]
name = 'tune'
order = ['a', 'b']
patterns = { a = '0 C-5 lead', b = '0 D-5 lead' }
[[songs.main.channels]]
name = 'beat'
order = ['x', 'x']
patterns.x = '0 C-3 hat'";

fn two_positions() -> Editor {
    editor_with_channels(&["order = ['a', 'b']\npatterns = { a = '7 C-4 lead', b = '1 E-4' }"])
}

#[test]
fn pasted_positions_are_inserted_with_their_markers_and_the_loop_keeps_its_music() {
    let mut editor = Editor::new(built_in(WITH_MARKERS));
    editor.select_position(Position(0), false);
    let text = editor.copy().unwrap();
    editor.paste(&text, PasteMode::Replace);

    let song = editor.song();
    let pasted = &song.positions[1];
    assert_eq!(order(&editor, 0), "a, a, b");
    assert_eq!(song.loop_position, Some(Position(2)));
    assert_eq!(pasted.section.as_ref().unwrap().name.as_str(), "verse-2");
    assert_eq!(pasted.bpm, Some(90.0));
    assert_eq!(pasted.rows, Some(4));
    assert_eq!(pasted.cues[&Row(2)].as_str(), "door");
}

#[test]
fn a_transposed_section_leaves_its_drums_unless_they_are_all_that_is_selected() {
    let mut editor = Editor::new(built_in(WITH_MARKERS));
    editor.select_position(Position(1), false);
    editor.transpose_entries(3);
    assert_eq!([order(&editor, 0), order(&editor, 1)], ["a, b +3", "x, x"]);

    editor.select_entry(Position(1), 1, false);
    editor.transpose_entries(3);
    assert_eq!(order(&editor, 1), "x, x +3");
}

#[test]
fn a_transposed_block_leaves_its_drums() {
    let mut editor = Editor::new(built_in(WITH_MARKERS));
    for _ in 0..3 {
        editor.select_wider();
    }
    editor.transpose(2);

    assert_eq!(rows_at(&editor, 0), "0 D-5 lead");
    assert_eq!(editor.song().channels[1].patterns[0].cells.to_string(), "0 C-3 hat\n");
}

#[test]
fn a_selection_across_positions_is_transposed_cut_and_pasted_as_one() {
    let mut editor = two_positions();
    editor.go_to_row(Row(7));
    editor.select_rows(2);
    editor.transpose(1);
    let text = editor.cut().unwrap();

    editor.move_rows(-3);
    editor.paste(&text, PasteMode::Replace);
    assert_eq!([rows_at(&editor, 0), rows_at(&editor, 1)], ["6 C#4, 7 . lead", "0 F-4"]);
}

#[test]
fn a_block_that_would_lose_notes_past_the_song_s_end_is_not_dropped() {
    let mut editor = two_positions();
    editor.go_to_row(Row(7));
    let grip = editor.cursor_corner();
    editor.select_rows(2);

    let last_row = keyon_session::edit::Corner { position: Position(1), ..grip };
    editor.drop_block(editor.dragged_corners(grip, last_row), false);
    assert!(notice(&editor).starts_with("Cannot move rows"), "{}", notice(&editor));
    assert_eq!(rows_at(&editor, 1), "1 E-4");
}

#[test]
fn each_channel_has_its_own_instrument_and_octave_again() {
    let mut editor = Editor::new(built_in(WITH_MARKERS));
    let go_to = |editor: &mut Editor, channel| {
        editor.go_to_channel(channel);
        editor.sync_channel_choices();
        format!("{} {}", editor.instrument_name().unwrap(), editor.octave)
    };

    assert_eq!(go_to(&mut editor, 0), "lead 5");
    editor.move_instruments(1);
    editor.move_octave(2);
    assert_eq!(go_to(&mut editor, 1), "hat 3");
    assert_eq!(go_to(&mut editor, 0), "hat 7");
}
