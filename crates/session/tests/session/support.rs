//! A session on a small project, and the little that a test must do in place of a window.

use std::path::Path;

use keyon_session::Request;
use keyon_session::Session;
use keyon_session::commands::Command;
use keyon_session::options::Options;
use keyon_session::platform::Platform;
use keyon_session::question::Question;
use keyon_session::storage::Opened;

/// The path of the project that [`open`] opens.
pub const FILE: &str = "song.keyon";

/// A project with one song of one note.
pub const SONG: &str = r#"# A comment of the user's
format = 1

[instruments.lead]
wave = "sine"

[songs.main]

[[songs.main.channels]]
name = "one"
order = ["a"]
patterns.a = """
0 C-4 lead
"""
"#;

pub fn new_session() -> Session {
    Session::new(Platform::in_memory(), Options::default())
}

/// Starts a session on a project file with this text.
pub fn open(text: &str) -> Session {
    let mut session = new_session();
    write(&session, FILE, text);
    let opened = Opened::read(session.platform.storage.as_ref(), Path::new(FILE)).unwrap();
    session.start_with(Some(opened));
    session
}

/// Opens [`SONG`], and raises its note. Saving then gives [`edited_song`].
pub fn with_unsaved_work() -> Session {
    let mut session = open(SONG);
    session.run(Command::SemitoneUp);
    run_frame(&mut session);
    session
}

pub fn edited_song() -> String {
    SONG.replace("C-4", "C#4")
}

/// Runs a frame in which the user does nothing.
pub fn run_frame(session: &mut Session) {
    session.begin_frame();
    session.end_frame();
}

/// Writes a file as another program would.
pub fn write(session: &Session, path: &str, text: &str) {
    session.platform.storage.write(Path::new(path), text.as_bytes()).unwrap();
}

pub fn read(session: &Session, path: &str) -> String {
    let bytes = session.platform.storage.read(Path::new(path)).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// Takes the session's requests, and returns the first question among them.
pub fn take_question(session: &mut Session) -> Option<Question> {
    for request in session.take_requests() {
        if let Request::Ask(question) = request {
            return Some(question);
        }
    }
    None
}

/// The status line's message, which is empty if there is none.
pub fn notice(session: &Session) -> &str {
    match &session.editor.notice {
        Some(notice) => &notice.text,
        None => "",
    }
}
