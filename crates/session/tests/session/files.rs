//! Saving and opening.

use std::path::Path;

use keyon_session::commands::Command;
use keyon_session::error::FileError;
use keyon_session::question::{NextStep, Question};
use keyon_tools::testing::project;

use crate::support::*;

const TWO_SOUNDS: &str = r#"format = 1

[[sounds.zap.layers]]
wave = "square"

[[sounds.boom.layers]]
wave = "noise"
"#;

fn sound_names(text: &str) -> Vec<String> {
    project(text).sounds.keys().map(ToString::to_string).collect()
}

#[test]
fn saving_writes_the_edit_and_keeps_the_rest_of_the_file() {
    let mut session = with_unsaved_work();
    assert!(session.has_unsaved_work());

    session.run(Command::Save);

    assert_eq!(read(&session, FILE), edited_song());
    assert!(!session.has_unsaved_work());
}

#[test]
fn a_project_with_no_file_asks_for_one_and_opens_from_it_again() {
    let path = Path::new("new.keyon");
    let mut session = new_session();
    session.start_project(project(SONG));

    session.run(Command::Save);
    assert!(matches!(take_question(&mut session), Some(Question::SaveAs(NextStep::Stay))));
    session.save_to(path).unwrap();

    session.run(Command::OpenDemo);
    assert_eq!(session.document.path, None);

    session.open(path).unwrap();
    assert_eq!(*session.editor.project(), project(SONG));
    assert_eq!(session.document.path.as_deref(), Some(path));
}

#[test]
fn a_file_that_cannot_be_opened_leaves_the_work_and_asks_nothing() {
    let mut session = with_unsaved_work();
    write(&session, "bad.keyon", &SONG.replace("C-4", "H-4"));

    let missing = session.open(Path::new("missing.keyon")).unwrap_err();
    let bad = session.open(Path::new("bad.keyon")).unwrap_err();

    assert!(matches!(missing, FileError::Read { .. }), "{missing}");
    assert!(bad.to_string().contains("`H-4` is not a note"), "{bad}");
    assert_eq!(*session.editor.project(), project(&edited_song()));
    assert!(take_question(&mut session).is_none());
}

#[test]
fn a_first_sound_that_is_deleted_saved_and_brought_back_is_saved_first_again() {
    let mut session = open(TWO_SOUNDS);
    session.editor.delete_sound(None);
    session.run(Command::Save);
    assert_eq!(sound_names(&read(&session, FILE)), ["boom"]);

    session.run(Command::Undo);
    session.run(Command::Save);

    assert_eq!(sound_names(&read(&session, FILE)), ["zap", "boom"]);
}
