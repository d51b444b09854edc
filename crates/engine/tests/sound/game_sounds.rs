//! What a game does with sounds, on rendered frames.

use keyon_engine::{Error, Handle, PlayOptions, Renderer, SoundMode};

use keyon_tools::testing::*;

/// Sounds `s0` and on, each a C-4 for a second.
fn with_sounds(count: usize) -> (Handle, Renderer) {
    let sound = |slot| format!("[[sounds.s{slot}.layers]]\n{SINE}\nlength = 1\n");
    open_sounds(&project(&format!("format = 1\n{}", (0..count).map(sound).collect::<String>())))
}

fn usual() -> PlayOptions {
    PlayOptions::default()
}

#[test]
fn each_play_has_its_volume_pan_and_pitch() {
    let (mut handle, mut renderer) = with_sounds(300);
    handle.play_sound("s0").unwrap();
    let plain = listen(&mut renderer, 1.5).part(0.2, 0.8);
    handle.set_sound_volume(0.5).unwrap();
    let id = handle.play_sound_with("s299", usual().volume(0.5).pitch(7.0)).unwrap();
    let changed = listen(&mut renderer, 0.4).part(0.2, 0.4);
    assert_near(changed.level() / plain.level(), 0.25, 0.005);
    assert_near(changed.key() - plain.key(), 7.0, 0.01);
    handle.adjust_sound(id, usual().pan(-1.0)).unwrap();
    let mut frames = [[0.0; 2]; 9600];
    renderer.render(frames.as_flattened_mut());
    assert!(frames[4800..].iter().all(|[_, right]| right.abs() < 1e-6) && frames[4800..].iter().any(|it| it[0] > 0.01));
    listen(&mut renderer, 1.0);
    assert_eq!(handle.stop_sound(id), Err(Error::StalePlay));
}

#[test]
fn plays_overlap_unless_one_restarts() {
    let level = |plays: &[PlayOptions]| {
        let (mut handle, mut renderer) = with_sounds(1);
        plays.iter().for_each(|&options| _ = handle.play_sound_with("s0", options).unwrap());
        listen(&mut renderer, 0.5).at(0.4).level()
    };
    assert_near(level(&[usual(); 2]) / level(&[usual()]), 2.0, 0.01);
    assert_near(level(&[usual(), usual().restart(true)]) / level(&[usual()]), 1.0, 0.01);
}

#[test]
fn in_priority_mode_the_lowest_slot_cancels_the_others() {
    let (mut handle, mut renderer) = with_sounds(3);
    handle.set_sound_mode(SoundMode::Priority).unwrap();
    for (name, pitch, heard_key) in [("s1", 0.0, 60.0), ("s2", 5.0, 60.0), ("s0", 12.0, 72.0)] {
        handle.play_sound_with(name, usual().pitch(pitch)).unwrap();
        assert_near(listen(&mut renderer, 0.2).part(0.05, 0.2).key(), heard_key, 0.01);
    }
    handle.play_sound("s2").unwrap();
    assert!(listen(&mut renderer, 1.5).end() < 0.95, "a cancelled sound does not come back");
}

#[test]
fn the_voice_limit_drops_the_least_audible_without_a_click() {
    let (mut handle, mut renderer) = with_sounds(1);
    handle.set_voice_limit(2).unwrap();
    let ids = [1.0, 0.5].map(|volume| handle.play_sound_with("s0", usual().volume(volume)).unwrap());
    let mut heard = listen(&mut renderer, 0.301);
    let steady_step = heard.part(0.1, 0.3).steepest_step();
    let newest = handle.play_sound_with("s0", usual().volume(0.6).pitch(-24.0)).unwrap();
    heard.0.extend(listen(&mut renderer, 0.2).0);
    assert_eq!([ids[0], ids[1], newest].map(|id| handle.is_sound_playing(id)), [true, false, true]);
    assert!(heard.part(0.29, 0.5).steepest_step() < 1.5 * steady_step);

    let (mut alone, mut survivors) = with_sounds(1);
    alone.play_sound("s0").unwrap();
    listen(&mut survivors, 0.301);
    alone.play_sound_with("s0", usual().volume(0.6).pitch(-24.0)).unwrap();
    assert!(listen(&mut survivors, 0.2).part(0.1, 0.2).0 == heard.part(0.401, 0.501).0);
}

#[test]
fn a_full_queue_is_an_error_until_the_next_render_call() {
    let (mut handle, mut renderer) = with_sounds(1);
    assert_eq!((0..2000).find_map(|_| handle.play_sound("s0").err()), Some(Error::QueueFull));
    assert!(listen(&mut renderer, 0.1).level() > 1.0);
    handle.play_sound("s0").unwrap();
}
