//! What a new user meets: the start screen, the hints, the tour, the manual and the on-screen piano.

use eframe::egui::{Event, Modifiers, PointerButton, vec2};
use egui_kittest::kittest::Queryable;
use keyon_project::Key;
use keyon_session::commands::Command;
use keyon_session::options::NotesView;
use keyon_tools::testing::assert_near;

use super::SONG;
use super::rig::Rig;

fn first_start() -> Rig {
    let mut rig = Rig::start(tempfile::tempdir().unwrap(), None);
    rig.app().greet(false);
    rig.settle();
    rig
}

#[test]
fn the_start_screen_sets_the_view_and_starts_a_template_whose_channels_have_their_instruments() {
    let mut rig = first_start();
    assert_eq!(rig.session().options.notes_view, NotesView::Roll);
    rig.click("Prefer the grid").click("Band");
    assert_eq!(rig.session().options.notes_view, NotesView::Grid);

    for (channel, octave) in [("chords", 4), ("bass", 2), ("drums", 2)] {
        rig.keys("Tab");
        assert_eq!(rig.editor().instrument_name().unwrap().as_str(), channel);
        assert_eq!(rig.editor().octave, octave);
    }
}

#[test]
fn the_start_screen_opens_examples_and_recent_files_and_enter_plays() {
    let mut rig = first_start();
    assert!(rig.keys("Enter").listen(0.5).level() > 0.1);

    rig.session().run(Command::StartScreen);
    rig.settle();
    rig.click("Skyward");
    assert_eq!(rig.project().title, "Skyward");

    let mut rig = Rig::open(SONG);
    rig.session().run(Command::OpenFrog);
    rig.session().run(Command::StartScreen);
    rig.settle();
    rig.click("song");
    assert_eq!(rig.order(0), "a b a");
}

#[test]
fn the_start_screen_stays_away_from_a_given_file_and_when_it_is_turned_off() {
    let mut rig = Rig::open(SONG);
    rig.app().greet(true);
    rig.settle();
    assert!(rig.app().dialog.is_none());

    let mut first = first_start();
    first.click("Show this at the start").click("Close");
    let mut next = Rig::start(first.folder, None);
    next.app().greet(false);
    next.settle();
    assert!(next.app().dialog.is_none());
}

#[test]
fn an_empty_song_leads_to_a_piano_that_writes_until_it_has_a_note() {
    let mut rig = first_start();
    rig.click("Prefer the grid").click("Band").click("Write here with a piano");
    rig.click("Piano key C#4").click("Skip").click("Piano key F#4").click("Off");

    assert_eq!(rig.rows(), "0 C#4 melody, 2 F#4 melody, 3 off");
    assert!(rig.harness.query_by_label("Play a note").is_none());
}

#[test]
fn the_piano_sounds_while_it_is_held_and_lights_with_the_song() {
    let mut rig = Rig::open(SONG);
    rig.click("Unfold Piano");
    let pos = rig.place_of("Piano key A-4").center_bottom() - vec2(0.0, 3.0);
    let button =
        |pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE };

    rig.send([Event::PointerMoved(pos), button(true)]);
    assert_near(rig.listen(0.2).hz(), 440.0, 0.5);
    assert_eq!(rig.session().lit_keys(), [Key::parse("A-4").unwrap()]);

    rig.send([button(false)]);
    assert!(rig.listen(0.3).end() < 0.05);
    assert!(!rig.has_unsaved_work());

    rig.keys("F5 ~0.6");
    assert_eq!(rig.session().lit_keys(), [Key::parse("E-4").unwrap()]);
}

#[test]
fn the_tour_goes_through_its_stops_and_ends() {
    let mut rig = first_start();
    rig.click("Take the tour");
    for title in ["Play", "The plan of the song", "The notes", "Instruments", "Sound effects"] {
        assert!(rig.harness.query_all_by_label(title).next().is_some(), "{title}");
        rig.click("Next");
    }

    rig.click("Done");
    assert!(rig.app().help.tour.is_none());
}

#[test]
fn the_manual_follows_its_links_and_the_list_of_effects_stays_open_for_typing() {
    let mut rig = Rig::open(SONG);
    rig.keys("F1 Space Down Right Right Right Right Right 4 3 7");
    assert!(rig.rows().contains("1 . . . 437"));
    rig.assert_shows("7xy");

    rig.session().run(Command::Manual);
    rig.settle();
    rig.click("A first sound").harness.get_by_label("a first song").click_accesskit();
    rig.settle();
    assert_eq!(rig.harness.get_all_by_label("A first song").count(), 2);
}

#[test]
fn a_tap_within_one_frame_writes_a_note() {
    let mut rig = Rig::open(SONG);
    rig.keys("Alt+8 Space Down");
    let pos = rig.place_of("Piano key A#4").center();
    let button =
        |pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE };

    rig.send([Event::PointerMoved(pos)]);
    rig.send([button(true), button(false)]);
    assert!(rig.rows().contains("1 A#4 lead"));
}

#[test]
fn the_plus_adds_a_position_at_the_end_which_offers_to_repeat_the_one_before() {
    let mut rig = Rig::open(SONG);
    rig.click("Add a position").click("Repeat in position 3 of two");
    assert_eq!([rig.order(0), rig.order(1)], ["a b a .", "x . x x"]);
}
