//! A project whose file another program changes.

use keyon_session::Session;
use keyon_session::commands::Command;
use keyon_session::question::Question;
use keyon_tools::testing::project;

use crate::support::*;

const INSTRUMENTS: &str = "format = 1\n[instruments.lead]\nwave = 'sine'\n[instruments.bass]\nwave = 'triangle'\n";
const LEAD_SONG: &str = "[[songs.high.channels]]\nname = 'one'\norder = ['a']\npatterns.a = '0 C-5 lead'\n";
const BASS_SONG: &str = "[[songs.low.channels]]\nname = 'one'\norder = ['a']\npatterns.a = '0 C-2 bass'\n";

fn their_song() -> String {
    SONG.replace("C-4", "G-4")
}

/// The first instrument of the song that is compiled to be played.
fn compiled_instrument(session: &Session) -> &str {
    session.live.playable.as_ref().unwrap().instrument_names[0].as_str()
}

#[test]
fn a_change_on_disk_is_loaded_as_an_undo_step() {
    let mut session = open(SONG);
    write(&session, FILE, &their_song());

    run_frame(&mut session);
    assert_eq!(*session.editor.project(), project(&their_song()));
    assert!(!session.has_unsaved_work());

    session.run(Command::Undo);
    assert_eq!(*session.editor.project(), project(SONG));
    assert!(session.has_unsaved_work());
}

#[test]
fn a_change_on_disk_waits_until_a_dialog_has_closed() {
    let mut session = open(SONG);
    write(&session, FILE, &their_song());

    session.window.is_dialog_open = true;
    run_frame(&mut session);
    assert_eq!(*session.editor.project(), project(SONG));

    session.window.is_dialog_open = false;
    run_frame(&mut session);
    assert_eq!(*session.editor.project(), project(&their_song()));
}

#[test]
fn with_changes_on_both_sides_neither_is_lost_until_the_user_chooses() {
    let mut session = with_unsaved_work();
    write(&session, FILE, &their_song());
    run_frame(&mut session);
    assert!(notice(&session).contains("you have changes too"), "{}", notice(&session));

    session.run(Command::Save);
    let Some(Question::ChangedOnDisk(next)) = take_question(&mut session) else { panic!("nothing is asked") };
    assert_eq!(read(&session, FILE), their_song());

    session.overwrite(next);
    assert_eq!(read(&session, FILE), edited_song());
}

#[test]
fn songs_that_swap_places_on_disk_are_shown_and_compiled_in_their_new_order() {
    let mut session = open(&format!("{INSTRUMENTS}{LEAD_SONG}{BASS_SONG}"));
    run_frame(&mut session);
    assert_eq!(session.editor.song_name().as_str(), "high");
    assert_eq!(compiled_instrument(&session), "lead");

    write(&session, FILE, &format!("{INSTRUMENTS}{BASS_SONG}{LEAD_SONG}"));
    run_frame(&mut session);

    let names: Vec<_> = session.editor.project().songs.keys().map(|name| name.as_str()).collect();
    assert_eq!(names, ["low", "high"]);
    assert_eq!(session.editor.song_name().as_str(), "low");
    assert_eq!(compiled_instrument(&session), "bass");
}

#[test]
fn quitting_asks_first_wherever_the_file_has_been_cut_off() {
    for length in 0..SONG.trim_end().len() {
        for has_noticed in [false, true] {
            let mut session = open(SONG);
            write(&session, FILE, &SONG[..length]);
            if has_noticed {
                run_frame(&mut session);
            }
            session.run(Command::Quit);
            assert!(matches!(take_question(&mut session), Some(Question::Unsaved(_))), "at {length}");
            assert_eq!(*session.editor.project(), project(SONG));
        }
    }
}
