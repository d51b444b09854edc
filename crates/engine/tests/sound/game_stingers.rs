//! Songs and sounds that start in time with the music.

use keyon_bank::{BankData, Rules, Song, Sound};
use keyon_engine::{Boundary, Handle, PlayOptions, Renderer, SoundMode};
use keyon_tools::testing::{Signal, assert_near, frames, listen};

use crate::builder::{SongBuilder, beep, hum, open, start_song};
use crate::game_music::{LAYER, two_sections};
use crate::keys::E5;

const BOUNDARY_FRAMES: [(Boundary, usize); 3] =
    [(Boundary::Beat, 48_000), (Boundary::Bar, 96_000), (Boundary::SectionEnd, 192_000)];

/// The music, the looping song `fanfare` of one second, and the sound `ding`.
fn bank() -> BankData {
    let mut bank = two_sections();
    let fanfare = SongBuilder::new().section("all").key_on(E5).wait_beats(2.0).repeat().build();
    bank.songs.push(Song { name: "fanfare".to_owned(), ..fanfare });
    bank.sounds.push(beep("ding", 1000.0, 0.3));
    bank
}

/// Plays the music, unheard, for 0.7 s.
fn start_silent_music() -> (Handle, Renderer, Signal) {
    let (mut handle, mut renderer) = start_song(&bank());
    handle.set_layer(LAYER, 0.0, 0.0).unwrap();
    let heard = listen(&mut renderer, 0.7);
    (handle, renderer, heard)
}

/// Checks that a stinger sounds from each boundary's frame just as it does with no music.
fn assert_starts_on_each_boundary(play: impl Fn(&mut Handle, Boundary)) {
    for (boundary, frame) in BOUNDARY_FRAMES {
        let (mut handle, mut renderer) = open(&bank());
        play(&mut handle, boundary);
        assert!(!handle.is_silent());
        let alone = listen(&mut renderer, 1.5);
        assert!(alone.level() > 0.9 && alone.end() < 1.1 && handle.is_silent());

        let (mut handle, mut renderer, mut heard) = start_silent_music();
        play(&mut handle, boundary);
        heard.append(listen(&mut renderer, 5.0));
        let (before, after) = heard.samples().split_at(frame);
        assert!(before.iter().all(|&sample| sample == 0.0), "{boundary:?}");
        assert!(after.starts_with(alone.samples()), "{boundary:?}");
    }
}

#[test]
fn a_sound_starts_on_the_very_frame_of_its_boundary() {
    assert_starts_on_each_boundary(|handle, boundary| {
        handle.play_sound_with("ding", PlayOptions::default().on_next(boundary)).unwrap();
    });
}

#[test]
fn a_song_plays_once_from_the_very_frame_of_its_boundary() {
    assert_starts_on_each_boundary(|handle, boundary| handle.play_stinger("fanfare", boundary).unwrap());
}

#[test]
fn a_stinger_is_paused_and_stopped_with_the_music() {
    let (mut handle, mut renderer, _) = start_silent_music();
    handle.play_stinger("fanfare", Boundary::Beat).unwrap();
    listen(&mut renderer, 0.8);
    handle.pause_song().unwrap();
    assert!(listen(&mut renderer, 1.0).end() < 0.01);
    handle.resume_song().unwrap();
    assert_near(listen(&mut renderer, 1.0).end(), 0.5, 0.03);

    handle.play_stinger("fanfare", Boundary::Bar).unwrap();
    handle.stop_song().unwrap();
    assert_eq!(listen(&mut renderer, 3.0).level(), 0.0);
}

#[test]
fn stingers_ducking_stolen_loops_and_the_limiter_do_not_depend_on_the_size_of_the_buffers() {
    let mut bank = bank();
    bank.sounds.push(Sound { rules: Rules { duck_db: 9.0, ..Rules::default() }, ..beep("voice", 700.0, 0.1) });
    bank.sounds.push(hum("hum", 150.0));
    bank.game.has_limiter = true;
    let start = || {
        let (mut handle, renderer) = start_song(&bank);
        let loud = PlayOptions::default().volume(4.0);
        handle.set_sound_volume(4.0).unwrap();
        handle.set_voice_limit(2).unwrap();
        handle.set_music_low_pass(300.0, 1.0).unwrap();
        handle.set_group_volume("default", 0.7, 1.5).unwrap();
        handle.play_sound("hum").unwrap();
        handle.play_sound_with("voice", loud).unwrap();
        handle.play_sound_with("ding", loud.on_next(Boundary::Beat)).unwrap();
        handle.play_stinger("fanfare", Boundary::Beat).unwrap();
        renderer
    };

    let in_one_buffer = frames(&mut start(), 2.0);
    for buffer_frames in [1, 100, 4099] {
        let mut renderer = start();
        let mut in_many_buffers = vec![[f32::NAN; 2]; in_one_buffer.len()];
        for buffer in in_many_buffers.chunks_mut(buffer_frames) {
            renderer.render(buffer.as_flattened_mut());
        }
        assert!(in_many_buffers == in_one_buffer, "{buffer_frames}");
    }
}

#[test]
fn the_start_of_the_first_section_is_no_section_s_end() {
    let (mut handle, mut renderer) = start_song(&bank());
    handle.set_layer(LAYER, 0.0, 0.0).unwrap();
    handle.play_stinger("fanfare", Boundary::SectionEnd).unwrap();
    assert_near(listen(&mut renderer, 4.5).onsets()[0], 4.0, 0.0001);
}

#[test]
fn a_sound_that_has_ended_within_the_buffer_does_not_cancel_a_stinger() {
    let mut bank = bank();
    bank.sounds.insert(0, beep("first", 500.0, 0.02));
    let (mut handle, mut renderer) = start_song(&bank);
    handle.set_layer(LAYER, 0.0, 0.0).unwrap();
    handle.set_sound_mode(SoundMode::Priority).unwrap();
    listen(&mut renderer, 0.1);

    handle.play_sound("first").unwrap();
    handle.play_sound_with("ding", PlayOptions::default().on_next(Boundary::Beat)).unwrap();
    assert_near(listen(&mut renderer, 0.7).at(0.5).level(), 1.0, 0.01);
}
