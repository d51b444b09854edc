//! The pitch of a source and a listener that move, and poses from a world in which -z is ahead.

use keyon_engine::{PlayOptions, Pose, Source};
use keyon_tools::testing::{Signal, assert_near, frames, listen};

use crate::builder::{hum, open, sounds_bank};

/// The frequency at which 1,000 Hz is heard from 5 m ahead.
fn heard_hz(source_velocity: [f32; 3], listener_velocity: [f32; 3], scale: f32) -> f64 {
    let (mut handle, mut renderer) = open(&sounds_bank([hum("hum", 1000.0)]));
    let id = handle.play_sound_at("hum", Source::new([0.0, 0.0, 5.0]), PlayOptions::default()).unwrap();
    handle.set_sound_velocity(id, source_velocity).unwrap();
    handle.set_listener_velocity(listener_velocity).unwrap();
    handle.set_doppler_scale(scale).unwrap();
    listen(&mut renderer, 0.1);
    // The shift outlasts a new renderer, and a change of the play's own settings.
    let mut renderer = handle.set_sample_rate(48_000).unwrap();
    handle.adjust_sound(id, PlayOptions::default().volume(0.5)).unwrap();
    listen(&mut renderer, 0.4).part(0.1, 0.4).hz()
}

#[test]
fn the_shift_is_that_of_sound_in_air() {
    let still = [0.0; 3];
    assert_near(heard_hz([0.0, 0.0, -34.3], still, 1.0), 1000.0 / 0.9, 0.1);
    assert_near(heard_hz([0.0, 0.0, 34.3], still, 2.0), 1000.0 / 1.2, 0.1);
    assert_near(heard_hz(still, [0.0, 0.0, 34.3], 1.0), 1100.0, 0.1);
    assert_near(heard_hz([50.0, 0.0, 20.0], [0.0, 9.0, 20.0], 1.0), 1000.0, 0.1);
    assert_near(heard_hz([0.0, 0.0, -1e5], still, 1.0), 2000.0, 0.2);
}

#[test]
fn a_right_handed_listener_that_turns_left_has_what_was_ahead_at_its_right() {
    let heard_with = |listener: Pose, source: Pose| {
        let (mut handle, mut renderer) = open(&sounds_bank([hum("hum", 4000.0)]));
        handle.set_listener(listener).unwrap();
        handle.play_sound_at("hum", Source::new(source), PlayOptions::default()).unwrap();
        let heard = frames(&mut renderer, 0.2);
        [Signal::left_of(&heard).level(), Signal::right_of(&heard).level()]
    };
    let unturned = [0.0, 0.0, 0.0, 1.0];
    let turned_left = [0.0, 1.0, 0.0, 1.0];
    let ahead = Pose::right_handed([0.0, 0.0, -1.0], unturned);

    assert_eq!(heard_with(Pose::default(), ahead), heard_with(Pose::default(), Pose::at([0.0, 0.0, 1.0])));
    let [left, right] = heard_with(Pose::right_handed([0.0; 3], turned_left), ahead);
    assert!(right > 2.0 * left);
}
