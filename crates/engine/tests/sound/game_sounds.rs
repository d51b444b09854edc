//! What a game does with sounds, on rendered frames.

use keyon_bank::{BankData, Sound, Table, Variation};
use keyon_engine::{Error, Handle, PlayOptions, Renderer, SoundMode};
use keyon_tools::testing::{Signal, assert_near, frames, listen};

use crate::builder::{SOUND, layer_of, open, sine_layer, sound_bank, sound_of};

/// Opens a bank with the sounds `s0` and on, each a C-4 for a second.
fn open_with_sounds(count: usize) -> (Handle, Renderer) {
    let sound = |index| Sound { name: format!("s{index}"), ..sound_of(vec![sine_layer(1.0)]) };
    open(&BankData { sounds: (0..count).map(sound).collect(), ..BankData::default() })
}

fn options() -> PlayOptions {
    PlayOptions::default()
}

#[test]
fn each_play_has_its_volume_pan_and_pitch() {
    let (mut handle, mut renderer) = open_with_sounds(300);
    handle.play_sound("s0").unwrap();
    let plain = listen(&mut renderer, 1.5).part(0.2, 0.8);

    handle.set_sound_volume(0.5).unwrap();
    let id = handle.play_sound_with("s299", options().volume(0.5).pitch(7.0)).unwrap();
    let changed = listen(&mut renderer, 0.4).part(0.2, 0.4);
    assert_near(changed.level() / plain.level(), 0.25, 0.005);
    assert_near(changed.key() - plain.key(), 7.0, 0.01);

    handle.adjust_sound(id, options().pan(-1.0)).unwrap();
    listen(&mut renderer, 0.1);
    let panned = frames(&mut renderer, 0.1);
    assert!(panned.iter().all(|[_, right]| right.abs() < 1e-6));
    assert!(panned.iter().any(|&[left, _]| left > 0.01));

    listen(&mut renderer, 1.0);
    assert_eq!(handle.stop_sound(id), Err(Error::StalePlay));
}

/// The level of several plays of one sound, all started at once.
fn level_of_plays(plays: &[PlayOptions]) -> f64 {
    let (mut handle, mut renderer) = open_with_sounds(1);
    for &play in plays {
        handle.play_sound_with("s0", play).unwrap();
    }
    listen(&mut renderer, 0.5).at(0.4).level()
}

#[test]
fn plays_overlap_unless_one_restarts() {
    let single = level_of_plays(&[options()]);
    assert_near(level_of_plays(&[options(), options()]) / single, 2.0, 0.01);
    assert_near(level_of_plays(&[options(), options().restart(true)]) / single, 1.0, 0.01);
}

/// Checks that the first offset is none, and that the others come close to `range` each way but stay within it.
#[track_caller]
fn assert_spread(offsets: &[f64], range: f64) {
    let highest = offsets.iter().copied().fold(0.0, f64::max);
    let lowest = offsets.iter().copied().fold(0.0, f64::min);
    assert_near(offsets[0] / range, 0.0, 0.01);
    assert_near(highest / range, 0.9, 0.101);
    assert_near(lowest / range, -0.9, 0.101);
}

#[test]
fn plays_vary_within_the_stated_range_and_the_first_does_not() {
    let mut sound = sound_of(vec![layer_of(Table::Sine, 1760.0, 0.1)]);
    sound.variation = Variation { pitch_cents: 200.0, volume_db: 3.0 };
    let (mut handle, mut renderer) = open(&sound_bank(sound));

    let mut offsets_cents = Vec::new();
    let mut offsets_db = Vec::new();
    for _ in 0..60 {
        handle.play_sound(SOUND).unwrap();
        let heard = listen(&mut renderer, 0.15).part(0.01, 0.09);
        offsets_cents.push(1200.0 * (heard.hz() / 1760.0).log2());
        offsets_db.push(heard.level_db());
    }
    assert_spread(&offsets_cents, 200.0);
    assert_spread(&offsets_db, 3.0);
}

#[test]
fn in_priority_mode_the_lowest_slot_cancels_the_others() {
    let (mut handle, mut renderer) = open_with_sounds(3);
    handle.set_sound_mode(SoundMode::Priority).unwrap();

    for (name, pitch, heard_key) in [("s1", 0.0, 60.0), ("s2", 5.0, 60.0), ("s0", 12.0, 72.0)] {
        handle.play_sound_with(name, options().pitch(pitch)).unwrap();
        assert_near(listen(&mut renderer, 0.2).part(0.05, 0.2).key(), heard_key, 0.01);
    }

    handle.play_sound("s2").unwrap();
    assert!(listen(&mut renderer, 1.5).end() < 0.95, "a cancelled sound does not come back");
}

#[test]
fn the_voice_limit_drops_the_least_audible_without_a_click() {
    let (mut handle, mut renderer) = open_with_sounds(1);
    handle.set_voice_limit(2).unwrap();
    let loud = handle.play_sound("s0").unwrap();
    let quiet = handle.play_sound_with("s0", options().volume(0.5)).unwrap();
    let mut heard = listen(&mut renderer, 0.301);

    let late_options = options().volume(0.6).pitch(-24.0);
    let late = handle.play_sound_with("s0", late_options).unwrap();
    heard.append(listen(&mut renderer, 0.2));
    assert!(handle.is_sound_playing(loud));
    assert!(!handle.is_sound_playing(quiet));
    assert!(handle.is_sound_playing(late));

    let steady_step = heard.part(0.1, 0.3).steepest_step();
    assert!(heard.part(0.29, 0.5).steepest_step() < 1.5 * steady_step);

    let survivors = play_one_then_another(0.301, late_options);
    assert!(survivors.part(0.1, 0.2).samples() == heard.part(0.401, 0.501).samples());
}

/// Plays a sound, and after `delay_seconds` again with `later`. Gives the 0.2 s from the second play on.
fn play_one_then_another(delay_seconds: f64, later: PlayOptions) -> Signal {
    let (mut handle, mut renderer) = open_with_sounds(1);
    handle.play_sound("s0").unwrap();
    listen(&mut renderer, delay_seconds);
    handle.play_sound_with("s0", later).unwrap();
    listen(&mut renderer, 0.2)
}

#[test]
fn a_full_queue_is_an_error_until_the_next_render_call() {
    let (mut handle, mut renderer) = open_with_sounds(1);
    let first_error = (0..2000).find_map(|_| handle.play_sound("s0").err());
    assert_eq!(first_error, Some(Error::QueueFull));

    assert!(listen(&mut renderer, 0.1).level() > 1.0);
    handle.play_sound("s0").unwrap();
}
