//! Reloading a bank, having several at once, and the names in them.

use keyon_bank::{BankData, Song, Sound};
use keyon_engine::{Boundary, Error, PlayOptions, Source};
use keyon_tools::testing::{Signal, assert_near, frames, listen};

use crate::builder::{SongBuilder, beep, hum, load, open, play_song, sine, song_bank, sounds_bank, start_song};
use crate::game_music::{SMOOTH_STEP, two_sections};
use crate::keys::E5;

#[test]
fn a_reload_reaches_a_loop_that_is_playing_and_leaves_it_in_its_place() {
    let (mut handle, mut renderer) = open(&sounds_bank([hum("hum", 220.0)]));
    let id = handle.play_sound_at("hum", Source::new([1.0, 0.0, 0.0]), PlayOptions::default().pitch(12.0)).unwrap();
    handle.set_speaker_mode(true).unwrap();
    listen(&mut renderer, 0.2);

    handle.replace_bank(&load(&sounds_bank([beep("new", 100.0, 1.0), hum("hum", 165.0)]))).unwrap();
    let heard = frames(&mut renderer, 1.0);
    assert_near(Signal::right_of(&heard).part(0.6, 1.0).hz(), 330.0, 0.1);
    assert!(Signal::left_of(&heard).level() < 0.5 * Signal::right_of(&heard).level());
    assert!(Signal::of(&heard).steepest_step() < 2.0 * SMOOTH_STEP);

    handle.replace_bank(&load(&sounds_bank([beep("new", 100.0, 1.0)]))).unwrap();
    listen(&mut renderer, 0.5);
    assert!(!handle.is_sound_playing(id));
}

#[test]
fn a_reload_does_not_disturb_a_loop_that_is_the_same() {
    let bank = sounds_bank([hum("hum", 220.0)]);
    let [undisturbed, reloaded] = [false, true].map(|reloads| {
        let (mut handle, mut renderer) = open(&bank);
        handle.play_sound("hum").unwrap();
        listen(&mut renderer, 0.201);
        if reloads {
            handle.replace_bank(&load(&bank)).unwrap();
        }
        listen(&mut renderer, 0.2)
    });
    assert!(undisturbed.level() > 0.9 && undisturbed.samples() == reloaded.samples());
}

fn level_bank() -> BankData {
    let song = Song { name: "level".to_owned(), ..SongBuilder::new().key_on(E5).wait_beats(16.0).build() };
    BankData { sounds: vec![hum("hum", 300.0)], ..song_bank(sine(), song) }
}

#[test]
fn banks_come_and_go_while_the_song_of_another_plays_on_unchanged() {
    let (mut handle, mut renderer) = start_song(&two_sections());
    let mut heard = listen(&mut renderer, 0.3);
    handle.add_bank("one", &load(&level_bank())).unwrap();
    heard.append(listen(&mut renderer, 0.3));
    handle.remove_bank("one").unwrap();
    heard.append(listen(&mut renderer, 0.4));

    assert!(heard.samples() == play_song(&two_sections(), 1.0).samples());
    assert_eq!(handle.play_song("level"), Err(Error::NoSuchSong("level".into())));
    assert_eq!(handle.remove_bank("one"), Err(Error::NoSuchBank("one".into())));
}

#[test]
fn an_added_bank_wins_a_name_and_its_song_stops_with_it() {
    let (mut handle, mut renderer) = open(&sounds_bank([hum("Hum", 220.0)]));
    handle.add_bank("one", &load(&level_bank())).unwrap();
    handle.play_sound("Hum").unwrap();
    assert_near(listen(&mut renderer, 0.3).part(0.1, 0.3).hz(), 300.0, 0.1);

    handle.stop_all_sounds().unwrap();
    handle.play_song("level").unwrap();
    assert_near(listen(&mut renderer, 0.3).part(0.1, 0.3).key(), E5.into(), 0.01);

    handle.remove_bank("one").unwrap();
    handle.play_sound("hum").unwrap();
    assert_near(listen(&mut renderer, 0.3).part(0.1, 0.3).hz(), 220.0, 0.1);
    assert!(!handle.is_song_playing());
}

#[test]
fn too_many_groups_are_refused_and_those_of_a_removed_bank_are_free_again() {
    let bank_of = |prefix: &str| {
        let sound =
            |number| Sound { group: format!("{prefix}{number}"), ..beep(&format!("{prefix}{number}"), 440.0, 1.0) };
        load(&sounds_bank(Vec::from_iter((0..200).map(sound))))
    };
    let (mut handle, mut renderer) = open(&two_sections());
    handle.add_bank("a", &bank_of("a")).unwrap();
    handle.pause_group("a0").unwrap();
    assert!(matches!(handle.add_bank("b", &bank_of("b")), Err(Error::BadBank(_))));

    handle.add_bank("a", &bank_of("b")).unwrap();
    handle.play_sound("b56").unwrap();
    assert_near(listen(&mut renderer, 0.2).at(0.1).level(), 1.0, 0.01);
}

#[test]
fn every_kind_of_name_is_taken_in_any_case_and_with_an_underscore_for_a_hyphen() {
    let mut bank = two_sections();
    bank.sounds.push(Sound { group: "Menü".to_owned(), ..beep("Éclair-οδός", 440.0, 1.0) });
    assert_eq!(load(&bank).section_names("MAIN").count(), 2);

    let (mut handle, mut renderer) = open(&bank);
    handle.set_layer("Tune", 0.0, 0.0).unwrap();
    handle.play_song("MAIN").unwrap();
    handle.set_layer("TUNE", 0.5, 0.0).unwrap();
    handle.enter_section("High", Boundary::Beat).unwrap();
    handle.set_group_volume("MENÜ", 0.0, 0.0).unwrap();
    handle.play_sound("éCLAIR_ΟΔΌΣ").unwrap();

    let heard = listen(&mut renderer, 0.3).part(0.1, 0.3);
    assert_near(heard.hz(), 880.0, 0.1);
    assert_near(heard.level(), 0.5, 0.01);
}

#[test]
fn the_sounds_of_a_removed_bank_stay_unheard_if_their_group_was_paused_or_turned_off() {
    let level = load(&sounds_bank([Sound { group: "level".to_owned(), ..beep("long", 440.0, 3.0) }]));
    for is_paused in [true, false] {
        let (mut handle, mut renderer) = open(&two_sections());
        handle.add_bank("one", &level).unwrap();
        handle.play_sound("long").unwrap();
        if is_paused { handle.pause_group("level") } else { handle.set_group_volume("level", 0.0, 0.0) }.unwrap();
        listen(&mut renderer, 0.1);

        handle.remove_bank("one").unwrap();
        assert_eq!(listen(&mut renderer, 3.5).level(), 0.0);
        assert!(handle.is_silent());
    }
}

#[test]
fn two_layers_whose_names_differ_only_by_case_are_set_apart() {
    let mut bank = two_sections();
    bank.songs[0].layers.push("Tune".to_owned());
    for (name, level) in [("Tune", 1.0), ("tune", 0.0)] {
        let (mut handle, mut renderer) = open(&bank);
        handle.set_layer(name, 0.0, 0.0).unwrap();
        handle.play_song("main").unwrap();
        assert_near(listen(&mut renderer, 0.3).part(0.1, 0.3).level(), level, 0.01);
    }
}
