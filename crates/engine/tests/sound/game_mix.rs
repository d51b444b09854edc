//! Groups of sounds, ducking, the music's low-pass and the limiter.

use keyon_bank::{BankData, Rules, Sound};
use keyon_engine::{Error, PlayOptions};
use keyon_tools::testing::{Signal, assert_near, db, frames, listen};

use crate::builder::{SONG, beep, hum, open, play_song, sounds_bank, start_song};
use crate::game_music::{SMOOTH_STEP, two_sections};

fn world_and_menu() -> BankData {
    sounds_bank([beep("step", 440.0, 1.0), Sound { group: "menu".to_owned(), ..beep("click", 330.0, 0.3) }])
}

#[test]
fn a_paused_group_holds_its_place_without_a_click_while_another_plays() {
    let (mut handle, mut renderer) = open(&world_and_menu());
    let step = handle.play_sound("step").unwrap();
    let mut heard = listen(&mut renderer, 0.401);
    handle.pause_group("default").unwrap();
    heard.append(listen(&mut renderer, 0.099));

    handle.play_sound("click").unwrap();
    heard.append(listen(&mut renderer, 1.5));
    assert!(handle.is_sound_playing(step));
    handle.resume_group("default").unwrap();
    heard.append(listen(&mut renderer, 1.0));

    assert_near(heard.part(0.55, 0.75).hz(), 330.0, 0.1);
    assert_eq!(heard.part(1.0, 2.0).level(), 0.0);
    assert_near(heard.at(2.5).level(), 1.0, 0.01);
    assert_near(heard.end(), 2.6, 0.03);
    assert!(heard.part(0.1, 0.5).steepest_step() < SMOOTH_STEP);
    assert!(heard.part(1.9, 2.5).steepest_step() < SMOOTH_STEP);
}

#[test]
fn a_play_in_a_paused_group_starts_whole_when_the_pause_ends() {
    let (mut handle, mut renderer) = open(&world_and_menu());
    handle.play_sound("click").unwrap();
    let unpaused = listen(&mut renderer, 0.5);

    handle.pause_group("menu").unwrap();
    handle.play_sound("click").unwrap();
    assert_eq!(listen(&mut renderer, 1.0).level(), 0.0);
    handle.resume_group("menu").unwrap();
    assert!(listen(&mut renderer, 0.5).samples() == unpaused.samples());
}

#[test]
fn a_group_fades_for_its_plays_old_and_new_and_is_stopped_alone() {
    let (mut handle, mut renderer) = open(&world_and_menu());
    handle.set_group_volume("default", 0.0, 0.0).unwrap();
    handle.set_group_volume("default", 1.0, 1.0).unwrap();
    listen(&mut renderer, 0.25);
    let step = handle.play_sound("step").unwrap();

    let mut heard = Signal(Vec::new());
    for _ in 0..45 {
        handle.set_group_volume("default", 1.0, 1.0).unwrap();
        heard.append(listen(&mut renderer, 0.02));
    }
    assert_near(heard.at(0.25).level(), 0.5, 0.02);
    assert_near(heard.at(0.8).level(), 1.0, 0.01);

    let click = handle.play_sound("click").unwrap();
    handle.stop_group("default").unwrap();
    assert_near(listen(&mut renderer, 0.1).part(0.02, 0.1).hz(), 330.0, 0.1);
    assert!(handle.is_sound_playing(click) && !handle.is_sound_playing(step));
    assert_eq!(handle.pause_group("none"), Err(Error::NoSuchGroup("none".into())));
}

#[test]
fn a_sound_ducks_the_music_for_as_long_as_it_plays() {
    let mut bank = two_sections();
    bank.sounds.push(Sound { rules: Rules { duck_db: 12.0, ..Rules::default() }, ..beep("voice", 1000.0, 1.0) });
    bank.game.ducking.release_seconds = 0.5;
    let (mut handle, mut renderer) = start_song(&bank);
    listen(&mut renderer, 0.1);

    handle.play_sound_with("voice", PlayOptions::default().pan(-1.0)).unwrap();
    let music = Signal::right_of(&frames(&mut renderer, 2.0));
    assert_near(music.part(0.06, 1.0).level_db(), -12.0, 0.05);
    assert_near(music.at(1.26).level(), 0.625, 0.03);
    assert_near(music.at(1.6).level_db(), 0.0, 0.05);
    assert!(music.steepest_step() < SMOOTH_STEP);
}

#[test]
fn a_game_ducks_the_music_apart_from_its_volume() {
    let (mut handle, mut renderer) = start_song(&two_sections());
    handle.set_music_volume(0.5).unwrap();
    listen(&mut renderer, 0.1);
    handle.duck_music(20.0, 0.1).unwrap();
    assert_near(listen(&mut renderer, 0.3).at(0.2).level(), 0.05, 0.001);
    handle.duck_music(0.0, 0.1).unwrap();
    assert_near(listen(&mut renderer, 0.3).at(0.2).level(), 0.5, 0.01);
}

#[test]
fn the_low_pass_has_a_butterworth_slope_spares_the_sounds_and_opens_to_the_very_samples() {
    let mut bank = two_sections();
    bank.sounds.push(beep("ping", 4000.0, 0.2));
    let (mut handle, mut renderer) = start_song(&bank);
    let mut heard = listen(&mut renderer, 0.2);
    for (hz, fade_seconds) in [(440.0, 0.0), (110.0, 0.1), (20_000.0, 0.2)] {
        handle.set_music_low_pass(hz, fade_seconds).unwrap();
        heard.append(listen(&mut renderer, 0.4));
    }
    assert_near(heard.at(0.5).level_db(), -3.01, 0.05);
    assert_near(heard.at(0.95).level_db(), -24.1, 0.1);
    assert!(heard.part(0.1, 1.4).steepest_step() < SMOOTH_STEP);
    assert!(heard.part(1.21, 1.4).samples() == play_song(&bank, 1.4).part(1.21, 1.4).samples());

    handle.set_music_low_pass(20.0, 0.0).unwrap();
    handle.play_sound("ping").unwrap();
    assert_near(listen(&mut renderer, 0.2).at(0.15).level(), 1.0, 0.05);
}

/// The share of a tone that is not a sine of this frequency, in dB.
fn distortion_db(signal: &Signal, hz: f64) -> f64 {
    let mut parts = [0.0; 2];
    for (frame, &sample) in signal.samples().iter().enumerate() {
        let (sin, cos) = (std::f64::consts::TAU * hz * frame as f64 / 48_000.0).sin_cos();
        parts = [parts[0] + sin * f64::from(sample), parts[1] + cos * f64::from(sample)];
    }
    let tone_power = 2.0 * (parts[0].hypot(parts[1]) / signal.samples().len() as f64).powi(2);
    db((1.0 - tone_power / signal.rms().powi(2)).abs().sqrt())
}

#[test]
fn the_limiter_keeps_sixteen_sounds_clean_where_they_would_clip() {
    let sixteen_hums = |project_has_limiter, game_choice: Option<bool>| {
        let mut bank = sounds_bank([hum("hum", 200.0)]);
        bank.game.has_limiter = project_has_limiter;
        let (mut handle, mut renderer) = open(&bank);
        if let Some(is_on) = game_choice {
            handle.set_limiter(is_on);
        }
        for _ in 0..16 {
            handle.play_sound("hum").unwrap();
        }
        listen(&mut renderer, 1.0)
    };

    for clipped in [sixteen_hums(false, None), sixteen_hums(true, Some(false))] {
        assert!(distortion_db(&clipped.part(0.5, 1.0), 200.0) > -15.0);
    }
    for limited in [sixteen_hums(true, None), sixteen_hums(false, Some(true))] {
        assert_near(db(limited.peak().into()), -0.3, 0.01);
        assert!(distortion_db(&limited.part(0.5, 1.0), 200.0) < -50.0);
    }
}

#[test]
fn the_limiter_leaves_a_quiet_mix_its_very_samples() {
    let (mut handle, mut renderer) = open(&two_sections());
    handle.set_limiter(true);
    handle.play_song(SONG).unwrap();
    assert!(listen(&mut renderer, 0.5).samples() == play_song(&two_sections(), 0.5).samples());
}

#[test]
fn paused_sounds_leave_their_voices_to_the_menu_and_outlast_it() {
    let (mut handle, mut renderer) = open(&world_and_menu());
    handle.set_voice_limit(1).unwrap();
    handle.play_sound("step").unwrap();
    handle.pause_group("default").unwrap();
    handle.play_sound_with("click", PlayOptions::default().volume(0.5)).unwrap();
    assert_near(listen(&mut renderer, 0.5).at(0.1).level(), 0.5, 0.01);

    handle.resume_group("default").unwrap();
    assert_near(listen(&mut renderer, 0.5).at(0.1).level(), 1.0, 0.01);
}
