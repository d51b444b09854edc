//! Links that hold a song or a sound.

use keyon_session::Session;
use keyon_session::commands::Command;
use keyon_session::document::share::{LinkError, fragment_of, project_of};
use keyon_session::question::Question;
use keyon_session::workspace::Workspace;
use keyon_tools::testing::project;

use crate::support::{SONG, notice, open, take_question, with_unsaved_work};

const INVADERS: &str = include_str!("../../../../songs/invaders.keyon");
const ADDRESS: &str = "https://example.org/editor/";

/// A link to [`SONG`]. People keep links, so this one must always open.
const STORED_LINK: &str = "keyon=eNpNjTEOwjAMRXefIvJOBFJXJo5RebBaFyI1DrJNuX4TJsan_57-1qxypHu6AcxFPexTRcPzLrwSfPmQPqIXFeyGN316rlyUOv1hXl6sKrsTgXL9RW00zVaxTjMyErw5Qkw98xAQ4ZoelymNMxh4Akr2LE4";

fn share(session: &mut Session) -> String {
    session.platform.page_address = Some(ADDRESS.into());
    session.run(Command::Share);
    let Some(Question::Shared(link)) = take_question(session) else { panic!("{}", notice(session)) };
    link.strip_prefix(ADDRESS).unwrap().strip_prefix('#').unwrap().to_owned()
}

#[test]
fn a_stored_link_opens_also_with_the_full_stop_of_a_sentence() {
    assert_eq!(project_of(STORED_LINK).unwrap(), project(SONG));
    assert_eq!(project_of(&format!("{STORED_LINK}).")).unwrap(), project(SONG));
}

#[test]
fn a_link_to_a_song_holds_that_song_and_no_other_work() {
    let shared = project_of(&share(&mut open(INVADERS))).unwrap();
    let whole = project(INVADERS);

    assert_eq!(shared.songs.first(), whole.songs.first());
    assert_eq!(shared.instruments, whole.instruments);
    assert_eq!((shared.songs.len(), shared.sounds.len()), (1, 0));
}

#[test]
fn a_link_to_a_sound_opens_in_the_sounds_workspace() {
    let mut sender = open(INVADERS);
    sender.enter(Workspace::Sounds);
    let mut visitor = open(SONG);
    assert!(visitor.open_link(&share(&mut sender)));

    let shared = visitor.editor.project();
    assert_eq!(Vec::from_iter(&shared.sounds), Vec::from_iter(project(INVADERS).sounds.first()));
    assert_eq!(visitor.workspace(), Workspace::Sounds);
}

#[test]
fn a_link_asks_before_it_takes_the_place_of_work_that_is_not_kept() {
    let mut session = with_unsaved_work();
    let before = session.editor.project().clone();
    session.open_link(STORED_LINK);

    assert!(matches!(take_question(&mut session), Some(Question::Unsaved(_))));
    assert_eq!(*session.editor.project(), before);
}

#[test]
fn a_link_that_is_cut_short_anywhere_is_called_damaged() {
    for length in "keyon=".len()..STORED_LINK.len() {
        assert!(matches!(project_of(&STORED_LINK[..length]), Err(LinkError::Damaged)), "{length}");
    }
    assert!(matches!(project_of("top"), Err(LinkError::NotKeyon)));
}

#[test]
fn a_link_that_is_or_unpacks_too_large_is_refused() {
    assert!(matches!(project_of(&format!("keyon={}", "A".repeat(100_004))), Err(LinkError::TooLarge)));

    let mut huge = project(SONG);
    huge.title = "a".repeat(9 << 20);
    assert!(matches!(fragment_of(&huge), Err(LinkError::TooLarge)));
}
