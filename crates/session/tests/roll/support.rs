//! Opens small songs in the roll, and counts time in their rows.

use std::ops::Range;

use keyon_bank::Tick;
use keyon_project::{Key, Position};
use keyon_session::Session;
use keyon_session::edit::Editor;
use keyon_session::edit::roll::{NoteChange, RollNote};
use keyon_session::options::{NotesView, Options};
use keyon_session::platform::Platform;
use keyon_tools::testing::project;

pub const ROW: Tick = Tick(Tick::BEAT.0 / 4);

pub const INSTRUMENTS: &str = "format = 1
    [instruments.lead]
    wave = 'square'
    [instruments.bass]
    wave = 'triangle'
    [instruments.kick]
    wave = 'sine'
    envelope = { decay = 0.1, sustain = 0 }
    [instruments.drums]
    zones = [{ keys = 'C-2', instrument = 'kick', note = 'C-3' }, { keys = 'D-2..A-2', instrument = 'kick' }]
";

pub fn open(text: &str) -> Session {
    let mut session = Session::new(Platform::in_memory(), Options::default());
    session.start_project(project(text));
    session.show_notes_as(NotesView::Roll);
    session
}

/// Opens a song with eight rows to a position. Its channel has this order, and `rows` as its pattern `a`.
pub fn open_order(song_keys: &str, order: &str, rows: &str) -> Session {
    let rows = rows.replace(", ", "\n");
    open(&format!(
        "{INSTRUMENTS}[songs.main]\nrows = 8\n{song_keys}\n\
         [[songs.main.channels]]\nname = 'one'\norder = {order}\npatterns.a = '''\n{rows}\n'''"
    ))
}

pub fn open_rows(rows: &str) -> Session {
    open_order("", "['a']", rows)
}

/// The rows that the cursor's channel plays at `position`, with commas between them.
pub fn rows_at(editor: &Editor, position: usize) -> String {
    let pattern = editor.channel().pattern_at(Position(position)).unwrap();
    pattern.cells.to_string().trim_end().replace('\n', ", ")
}

pub fn rows(editor: &Editor) -> String {
    rows_at(editor, 0)
}

pub fn key(text: &str) -> Key {
    Key::parse(text).unwrap()
}

pub fn draw(editor: &mut Editor, rows: Range<i64>, key_name: &str) -> bool {
    let mut grab = editor.grab_notes();
    let keys = editor.stamped_keys(key(key_name));
    editor.draw_notes(&mut grab, &[ROW * rows.start..ROW * rows.end], &keys)
}

/// Selects the note that has this key in this row.
pub fn select(editor: &mut Editor, row: i64, key_name: &str) -> RollNote {
    let note = editor.note_at(ROW * row, key(key_name)).unwrap();
    editor.pick_note(&note);
    editor.select_notes([note.address]);
    note
}

pub fn drag(editor: &mut Editor, change: NoteChange) -> bool {
    let mut grab = editor.grab_notes();
    editor.change_notes(&mut grab, change)
}

pub fn move_by(rows: i64, steps: isize) -> NoteChange {
    NoteChange::Move { ticks: ROW * rows, steps, copies: false }
}

pub fn notice(editor: &Editor) -> &str {
    editor.notice.as_ref().map_or("", |notice| &notice.text)
}
