//! Unsaved work is never dropped without a question, and the user's next step goes on after the answer.

use std::path::Path;
use std::time::Duration;

use keyon_session::Request;
use keyon_session::Session;
use keyon_session::commands::Command;
use keyon_session::platform::recovery::{Abandoned, Claim, UnsavedWork, WorkOrigin};
use keyon_session::question::{NextStep, Question};
use keyon_tools::testing::project;

use crate::support::*;

/// Asserts that the session asks about its unsaved work and still has it. Returns the step that waits.
#[track_caller]
fn waiting_step(session: &mut Session) -> NextStep {
    let Some(Question::Unsaved(next)) = take_question(session) else { panic!("unsaved work is not asked about") };
    assert_eq!(*session.editor.project(), project(&edited_song()));
    next
}

fn asks_to_close(session: &mut Session) -> bool {
    session.take_requests().iter().any(|request| matches!(request, Request::Close))
}

#[test]
fn with_nothing_unsaved_quitting_closes_at_once() {
    let mut session = open(SONG);

    session.run(Command::Quit);

    assert!(asks_to_close(&mut session));
}

#[test]
fn quitting_goes_on_once_the_work_is_given_up() {
    let mut session = with_unsaved_work();
    session.run(Command::Quit);
    let next = waiting_step(&mut session);
    assert!(!session.may_close());

    session.proceed(next);

    assert!(asks_to_close(&mut session));
    assert!(session.may_close());
    assert_eq!(read(&session, FILE), SONG);
}

#[test]
fn an_example_starts_once_the_work_is_saved() {
    let mut session = with_unsaved_work();
    session.run(Command::OpenDemo);
    let next = waiting_step(&mut session);

    session.save(next);

    assert_eq!(read(&session, FILE), edited_song());
    assert_eq!(session.editor.project().title, "First Light");
}

#[test]
fn another_file_opens_once_the_work_is_given_up() {
    let other = SONG.replace("C-4", "G-4");
    let mut session = with_unsaved_work();
    write(&session, "other.keyon", &other);
    session.open(Path::new("other.keyon")).unwrap();
    let next = waiting_step(&mut session);

    session.proceed(next);

    assert_eq!(*session.editor.project(), project(&other));
    assert_eq!(session.file_stem(), "other");
    assert_eq!(read(&session, FILE), SONG);
}

#[test]
fn opening_the_project_s_own_file_gives_what_was_saved_on_the_way() {
    let mut session = with_unsaved_work();
    session.open(Path::new(FILE)).unwrap();
    let next = waiting_step(&mut session);

    session.save(next);

    assert_eq!(*session.editor.project(), project(&edited_song()));
    assert_eq!(session.editor.undo_name(), None, "the project is opened anew");
}

#[test]
fn staying_keeps_the_project_and_its_history() {
    let mut session = with_unsaved_work();

    session.save(NextStep::Stay);
    assert!(take_question(&mut session).is_none());

    session.run(Command::Undo);
    assert_eq!(*session.editor.project(), project(SONG));
}

/// A hold on a copy that is in no store.
struct NoClaim;

impl Claim for NoClaim {
    fn take_over(self: Box<Self>) {}

    fn discard(self: Box<Self>) {}
}

fn abandoned_copy_of(text: &str) -> Abandoned {
    let work = UnsavedWork { origin: WorkOrigin::default(), project: project(text), text: None };
    let copy = work.to_copy().unwrap();
    Abandoned::from_copy(Path::new("copy.keyon"), &copy, Duration::ZERO, Box::new(NoClaim)).unwrap()
}

#[test]
fn abandoned_work_is_recovered_once_the_present_work_is_saved() {
    let lost_song = SONG.replace("C-4", "G-4");
    let abandoned = abandoned_copy_of(&lost_song);
    let text = abandoned.read().unwrap();
    let mut session = with_unsaved_work();
    session.leave_project(NextStep::Recover(Box::new(abandoned), Box::new(text)));
    let next = waiting_step(&mut session);

    session.save(next);

    assert_eq!(read(&session, FILE), edited_song());
    assert_eq!(*session.editor.project(), project(&lost_song));
    assert!(session.has_unsaved_work());
}
