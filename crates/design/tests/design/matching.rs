//! A match is like its recording, and can be edited by hand.

use keyon_bank::CurveTarget;
use keyon_design::{Clip, match_clip};
use keyon_formats::Job;
use keyon_project::{Curves, Sound};
use keyon_tools::testing::{RATE, Signal, assert_near, frame_at, white_noise};

use crate::{brightness, play, sound};

const LASER: &str = "wave = 'square'; duty = 25; length = 0.1; pitch = [[0, 1400], [0.3, 350]]; envelope.release = 0.2";

fn matches(samples: &[f32]) -> Vec<Sound> {
    match_clip(Clip::new(samples, RATE, 10.0).unwrap().into()).finish()
}

/// Compares the level at some times, each against the whole sound's.
fn assert_same_envelope(matched: &Signal, original: &Signal, times: &[f64], tolerance_db: f64) {
    let level_db = |signal: &Signal, at: f64| {
        20.0 * (signal.part(at - 0.02, at + 0.02).rms() / signal.part(0.0, original.end()).rms()).log10()
    };
    for &at in times {
        assert_near(level_db(matched, at), level_db(original, at), tolerance_db);
    }
}

#[test]
fn a_laser_in_a_noisy_room_gets_its_pitch_envelope_and_tone_in_few_points() {
    let original = play(&sound(&[LASER]));
    let padded = [vec![0.0; frame_at(0.5)], original.0.clone(), vec![0.0; frame_at(0.5)]].concat();
    let recorded: Vec<f32> = padded.iter().zip(white_noise(0.002)).map(|(sample, noise)| sample + noise).collect();

    let sounds = matches(&recorded);
    let matched = play(&sounds[0]);
    for at in [0.03, 0.1, 0.2] {
        assert_near(matched.at(at).key(), original.at(at).key(), 0.2);
    }
    assert_same_envelope(&matched, &original, &[0.03, 0.1, 0.2, 0.25], 1.0);
    assert_near(brightness(&matched) / brightness(&original), 1.0, 0.15);

    assert!(sounds.len() >= 3);
    for layer in sounds.iter().flat_map(|sound| &sound.layers) {
        assert!(CurveTarget::ALL.iter().all(|&target| layer.curve(target).points.len() <= 10));
    }
    assert_eq!(sounds[0].layers.len(), 1);
}

#[test]
fn an_explosion_becomes_noise_that_darkens_and_fades() {
    let original = play(&sound(&[
        "wave = 'noise'; length = 0.05; pitch = 900; envelope.release = 0.35; filter.cutoff = [[0, 6000], [0.4, 500]]",
    ]));
    let nearest = matches(&original.0).swap_remove(0);
    assert_eq!(nearest.layers[0].generators[0].as_str(), "noise");

    let matched = play(&nearest);
    assert_same_envelope(&matched, &original, &[0.04, 0.15, 0.28], 2.5);
    for (from, to) in [(0.0, 0.1), (0.2, 0.3)] {
        assert_near(brightness(&matched.part(from, to)) / brightness(&original.part(from, to)), 1.0, 0.3);
    }
}

#[test]
fn a_tone_with_a_burst_of_noise_gets_a_layer_for_each() {
    let original = play(&sound(&[
        "wave = 'sine'; length = 0.1; pitch = [[0, 300], [0.3, 150]]; envelope.release = 0.2",
        "wave = 'noise'; length = 0.01; pitch = 2000; envelope.release = 0.1",
    ]));
    let nearest = matches(&original.0).swap_remove(0);
    let noises = nearest.layers.iter().filter(|layer| layer.generators[0].as_str() == "noise").count();
    assert!(noises >= 1 && noises < nearest.layers.len() && nearest.layers.len() <= 3, "{nearest:?}");
    assert_near(play(&nearest).part(0.18, 0.24).key(), original.part(0.18, 0.24).key(), 0.3);
}

#[test]
fn an_arpeggio_becomes_jumps() {
    let original = play(&sound(&[
        "wave = 'square'; length = 0.4; pitch = 523; jumps = [{ at = 0.1, by = 4 }, { at = 0.2, by = 3 }, { at = 0.3, by = 5 }]",
    ]));
    let nearest = matches(&original.0).swap_remove(0);
    assert_eq!(nearest.layers[0].jumps.len(), 3);
    for at in [0.02, 0.085, 0.115, 0.25, 0.35] {
        assert_near(play(&nearest).at(at).key(), original.at(at).key(), 0.2);
    }
}

#[test]
fn a_bell_becomes_fm_with_its_carrier_and_its_ratio() {
    let original = play(&sound(&[
        "wave = 'fm'; length = 0.3; pitch = 700; curves.brightness = [[0, 0], [0.3, -12]]; operators = [{ ratio = 2.76, level = -22 }, {}]",
    ]));
    let nearest = matches(&original.0).swap_remove(0).layers.swap_remove(0);
    assert_eq!(nearest.generators[0].as_str(), "fm");
    assert_near(nearest.curve(CurveTarget::Pitch).points[0].value, 700.0, 7.0);
    assert_near(nearest.fm.operators[0].ratio, 2.76, 0.04);
}

#[test]
fn a_match_advances_in_small_steps_and_always_ends_alike() {
    let samples = play(&sound(&["wave = 'saw'; length = 0.08; pitch = 660"])).0;
    let mut job = match_clip(Clip::new(&samples, RATE, 10.0).unwrap().into());
    let mut progress = 0.0;
    let sounds = loop {
        if let Some(sounds) = job.step().break_value() {
            break sounds;
        }
        assert!((progress..progress + 0.05).contains(&job.progress()));
        progress = job.progress();
    };
    assert!(progress > 0.9);
    assert_eq!(sounds, matches(&samples));
}

#[test]
fn a_recording_of_a_few_frames_is_matched_with_a_valid_sound() {
    for samples in [vec![0.0, 0.5, -0.5, 0.0], white_noise(0.2).take(100).collect()] {
        assert!(play(&matches(&samples)[0]).peak() > 0.0);
    }
}
