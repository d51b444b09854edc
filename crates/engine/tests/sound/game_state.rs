//! Seeking, saving the music's state, and going on at another rate.

use keyon_engine::{Boundary, Error, EventKind, Handle, MusicState, PlayOptions, Renderer, Source};
use keyon_tools::testing::{Signal, assert_near, frames, listen};

use crate::builder::{SONG, beep, hum, load, open, start_song};
use crate::game_music::{LAYER, take_events, two_sections};

/// A state as the first version that had them wrote it: paused in `high`, with all that can be set.
const STORED_STATE: &str =
    "keyon-music 1;tempo 1073741824;low-pass 1167867904;layer 1056964608 tune;song 552960 main;at-bar low;paused";

/// Plays until 0.7 s into the section `high`, which only the game enters.
fn in_high_section() -> (Handle, Renderer) {
    let (mut handle, mut renderer) = start_song(&two_sections());
    listen(&mut renderer, 0.3);
    handle.enter_section("high", Boundary::Beat).unwrap();
    listen(&mut renderer, 0.9);
    (handle, renderer)
}

#[test]
fn a_seek_to_a_position_lands_there_in_any_section() {
    let (mut handle, mut renderer) = in_high_section();
    let position = handle.song_position().unwrap();
    handle.enter_section("low", Boundary::Beat).unwrap();
    listen(&mut renderer, 1.0);

    handle.seek_song(position.seconds).unwrap();
    assert_near(handle.song_position().unwrap().beat, position.beat, 0.0001);
    assert_near(listen(&mut renderer, 0.3).part(0.1, 0.3).hz(), 880.0, 0.1);
    assert_near(handle.song_position().unwrap().beat, position.beat + 0.6, 0.0001);
}

#[test]
fn until_a_section_is_entered_a_seek_follows_the_loop() {
    let (mut handle, _) = start_song(&two_sections());
    let mut renderer = handle.set_sample_rate(48_000).unwrap();
    handle.seek_song(4.5).unwrap();
    assert_near(listen(&mut renderer, 0.25).part(0.1, 0.25).hz(), 440.0, 0.1);
    assert_near(handle.song_position().unwrap().beat, 1.5, 0.0001);
}

#[test]
fn a_saved_state_goes_on_in_another_engine_as_it_does_in_its_own() {
    let (mut handle, mut renderer) = in_high_section();
    handle.set_layer(LAYER, 0.5, 0.0).unwrap();
    handle.set_tempo_scale(1.25).unwrap();
    handle.set_music_low_pass(880.0, 0.0).unwrap();
    handle.enter_section("low", Boundary::Bar).unwrap();
    listen(&mut renderer, 0.1);

    let (mut other, mut other_renderer) = open(&two_sections());
    other.restore_music(&handle.save_music().to_string().parse().unwrap(), 0.0).unwrap();
    assert_eq!(other.save_music(), handle.save_music());

    let saved_frame = handle.frames_rendered();
    let (own, restored) = (listen(&mut renderer, 2.0), listen(&mut other_renderer, 2.0));
    for (from, hz) in [(0.2, 880.0), (1.5, 440.0)] {
        let (own, restored) = (own.part(from, from + 0.4), restored.part(from, from + 0.4));
        assert_near(restored.hz(), hz, 0.1);
        assert_near(restored.level(), own.level(), 0.001);
    }
    let own_change = take_events(&mut handle, EventKind::Section).pop().unwrap();
    assert_eq!(take_events(&mut other, EventKind::Section)[0].frame, own_change.frame - saved_frame);
    assert_eq!(other.save_music(), handle.save_music());
}

#[test]
fn a_state_that_is_saved_on_the_last_frame_of_a_section_stays_in_it() {
    for frames_early in 0..3 {
        let (handle, mut renderer) = start_song(&two_sections());
        renderer.render(&mut vec![0.0; 2 * (192_000 - frames_early)]);

        let (mut other, mut other_renderer) = open(&two_sections());
        other.restore_music(&handle.save_music(), 0.0).unwrap();
        assert_near(listen(&mut other_renderer, 0.3).part(0.1, 0.3).hz(), 440.0, 0.1);
    }
}

#[test]
fn a_stored_state_is_read_whole_and_written_the_same() {
    let (mut handle, mut renderer) = open(&two_sections());
    handle.restore_music(&format!("\u{feff}{STORED_STATE}\r\n").parse().unwrap(), 0.0).unwrap();
    assert_eq!(listen(&mut renderer, 0.5).level(), 0.0);
    assert_eq!(handle.save_music().to_string(), STORED_STATE);

    handle.resume_song().unwrap();
    let heard = listen(&mut renderer, 1.0);
    assert_near(heard.part(0.1, 0.7).hz(), 880.0, 0.1);
    assert_near(heard.part(0.8, 1.0).hz(), 440.0, 0.1);
    assert_near(heard.at(0.9).level(), 0.5, 0.01);
}

#[test]
fn a_bad_state_is_refused_and_changes_nothing() {
    for text in ["", "keyon-music 2", "keyon-music 1;song main", "keyon-music 1;tempo -1", "keyon-music 1;what"] {
        assert_eq!(text.parse::<MusicState>(), Err(Error::BadMusicState), "{text}");
    }

    let (mut handle, _renderer) = in_high_section();
    let before = handle.save_music();
    for (old, new) in [("main", "gone"), ("tempo 1073741824", "tempo 2143289344"), ("1056964608", "4294967295")] {
        assert!(handle.restore_music(&STORED_STATE.replace(old, new).parse().unwrap(), 0.0).is_err());
        assert_eq!(handle.save_music(), before);
    }
}

#[test]
fn a_song_that_is_fading_out_is_saved_as_silence() {
    let (mut handle, mut renderer) = start_song(&two_sections());
    handle.fade_out_song(5.0).unwrap();
    let state = handle.save_music();

    handle.play_song(SONG).unwrap();
    handle.restore_music(&state, 0.0).unwrap();
    assert_eq!(listen(&mut renderer, 0.2).at(0.1).level(), 0.0);
}

#[test]
fn at_a_new_rate_the_music_the_loops_and_the_settings_go_on() {
    let mut bank = two_sections();
    bank.sounds = vec![hum("hum", 1000.0), beep("beep", 3000.0, 5.0)];
    let (mut handle, mut renderer) = keyon_engine::open(&load(&bank), 24_000).unwrap();
    handle.play_song(SONG).unwrap();
    handle.enter_section("high", Boundary::Beat).unwrap();
    handle.set_music_volume(0.5).unwrap();
    handle.set_group_volume("default", 0.25, 60.0).unwrap();
    let at_left = Source::new([0.0; 3]).blend(0.0).pan(-1.0);
    let looping = handle.play_sound_at("hum", at_left, PlayOptions::default()).unwrap();
    let once = handle.play_sound("beep").unwrap();
    renderer.render(&mut [0.0; 2 * 12_000]);

    assert_eq!(handle.set_sample_rate(1).err(), Some(Error::SampleRate(1)));
    let mut renderer = handle.set_sample_rate(48_000).unwrap();
    let heard = frames(&mut renderer, 0.5);
    assert_near(Signal::right_of(&heard).part(0.1, 0.5).hz(), 880.0, 0.1);
    assert_near(Signal::right_of(&heard).at(0.3).level(), 0.5, 0.01);
    assert_near(handle.song_position().unwrap().beat, 10.0, 0.001);
    assert_eq!(handle.frames_rendered(), 36_000);
    assert_eq!(take_events(&mut handle, EventKind::Section)[0].name, "high");
    assert!(handle.is_sound_playing(looping) && !handle.is_sound_playing(once));

    handle.stop_song().unwrap();
    let hum_alone = Signal::left_of(&frames(&mut renderer, 0.5)).part(0.1, 0.5);
    assert_near(hum_alone.hz(), 1000.0, 0.1);
    assert_near(hum_alone.level(), 0.25, 0.02);
}
