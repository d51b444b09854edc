//! Sounds that loop until a game releases them.

use std::ops::Range;

use keyon_bank::{BankData, CurveTarget, Table, Voice};
use keyon_tools::testing::{assert_near, listen};

use crate::builder::{SOUND, layer_of, open, play_sound, set_curve, sine_layer, sound_bank, sound_of};

fn looping(layers: Vec<Voice>, loop_seconds: Range<f32>) -> BankData {
    let mut sound = sound_of(layers);
    sound.instrument.playback.loop_start_seconds = loop_seconds.start;
    sound.instrument.playback.loop_end_seconds = loop_seconds.end;
    sound_bank(sound)
}

#[test]
fn a_layer_that_spans_the_loop_holds_until_the_release_while_its_curves_go_round() {
    let mut held = sine_layer(0.5);
    set_curve(&mut held, CurveTarget::Pitch, &[[0.0, 500.0], [0.1, 1000.0], [0.5, 4000.0]]);
    let (mut handle, mut renderer) = open(&looping(vec![held], 0.1..0.5));

    let id = handle.play_sound(SOUND).unwrap();
    let heard = listen(&mut renderer, 2.0);
    for seconds in [0.3, 0.7, 1.9] {
        assert_near(heard.at(seconds).hz(), 2000.0, 3.0);
    }
    assert!(!handle.is_silent());

    handle.release_sound(id).unwrap();
    assert_near(listen(&mut renderer, 0.5).end(), 0.01, 1e-3);
    assert!(handle.is_silent());
}

#[test]
fn a_layer_inside_the_loop_recurs_and_one_after_it_waits_for_the_release() {
    let mut recurring = sine_layer(0.05);
    recurring.timing.start_seconds = 0.2;
    let mut closing = layer_of(Table::Sine, 3000.0, 0.1);
    closing.timing.start_seconds = 0.6;
    let (mut handle, mut renderer) = open(&looping(vec![recurring, closing], 0.1..0.5));

    let id = handle.play_sound(SOUND).unwrap();
    let onsets = listen(&mut renderer, 1.3).onsets();
    let onset_milliseconds: Vec<_> = onsets.iter().map(|seconds| (1e3 * seconds).round()).collect();
    assert_eq!(onset_milliseconds, [200.0, 600.0, 1000.0]);

    handle.release_sound(id).unwrap();
    let after_release = listen(&mut renderer, 1.0);
    assert_eq!(after_release.onsets().len(), 1);
    assert_near(after_release.part(0.13, 0.17).hz(), 3000.0, 1.0);
}

#[test]
fn a_layer_that_outlasts_its_pass_makes_way_without_a_click() {
    let mut layer = layer_of(Table::Sine, 103.0, 0.1);
    layer.envelope.release_seconds = 5.0;

    let heard = play_sound(&looping(vec![layer], 0.0..0.2), 1.0);
    assert!(heard.steepest_step() < 0.004);
    assert!(heard.at(0.85).level() > 0.99);
}
