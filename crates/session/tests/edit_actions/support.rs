//! Writes small songs as text, and reads them back from an editor.

use keyon_project::presets::built_in;
use keyon_project::{Position, Row};
use keyon_session::edit::{CellField, Corner, Editor};

/// Opens a song of eight rows with the instruments `lead` and `bass`, and a channel for each of `channels`.
///
/// Each is the channel's lines of the project file, without its name.
pub fn editor_with_channels(channels: &[&str]) -> Editor {
    let mut text = String::from(
        "format = 1
        [instruments.lead]
        wave = 'square'
        [instruments.bass]
        wave = 'triangle'
        [songs.main]
        rows = 8
        ",
    );
    for (index, channel) in channels.iter().enumerate() {
        text += &format!("[[songs.main.channels]]\nname = 'channel-{index}'\n{channel}\n");
    }
    Editor::new(built_in(&text))
}

/// Opens a song of one position and one channel, whose `rows` have commas between them.
pub fn editor_with_rows(rows: &str) -> Editor {
    let rows = rows.replace(", ", "\n");
    editor_with_channels(&[&format!("order = ['a']\npatterns.a = '''\n{rows}\n'''")])
}

/// Returns the rows that the first channel plays at `position`, with commas between them.
pub fn rows_at(editor: &Editor, position: usize) -> String {
    let pattern = editor.song().channels[0].pattern_at(Position(position)).unwrap();
    pattern.cells.to_string().trim_end().replace('\n', ", ")
}

pub fn rows(editor: &Editor) -> String {
    rows_at(editor, 0)
}

/// Returns the entries of a channel's order, with commas between them.
pub fn order(editor: &Editor, channel: usize) -> String {
    let mut texts = Vec::new();
    for entry in &editor.song().channels[channel].order {
        texts.push(entry.as_ref().map_or(".".to_owned(), ToString::to_string));
    }
    texts.join(", ")
}

/// Selects rows of the first channel, from the note to the first effect.
pub fn select_rows(editor: &mut Editor, first_row: usize, last_row: usize) {
    editor.go_to_row(Row(first_row));
    editor.cursor.caret.field = CellField::Note;
    editor.select_to(Corner {
        position: Position::FIRST,
        channel: 0,
        column: 0,
        field: CellField::Effect(0),
        row: Row(last_row),
    });
}

pub fn notice(editor: &Editor) -> &str {
    editor.notice.as_ref().map_or("", |notice| &notice.text)
}
