//! The timing, curves and shaping of a sound's layers.

use std::collections::BTreeSet;
use std::f64::consts::FRAC_1_SQRT_2;

use keyon_bank::{CurveTarget, Filter, Flanger, Jump, LowCut, Punch, Table};
use keyon_tools::testing::{Signal, assert_near};

use crate::builder::{layer_of, play_layer, play_sound, set_curve, sine_layer, sound_bank, sound_of};

/// The 40 ms around a time, which hold enough cycles of a low tone.
fn around(signal: &Signal, seconds: f64) -> Signal {
    signal.part(seconds - 0.02, seconds + 0.02)
}

#[test]
fn layers_start_and_release_at_their_own_times() {
    let first = layer_of(Table::Sine, 2000.0, 0.1);
    let mut second = layer_of(Table::Sine, 1760.0, 0.2);
    second.timing.start_seconds = 0.3;
    second.envelope.release_seconds = 0.2;
    let mut sound = sound_of(vec![first, second]);
    sound.instrument.playback.gain_db = -6.02;

    let heard = play_sound(&sound_bank(sound), 1.0);
    assert_eq!(heard.onsets().len(), 2);
    assert_near(heard.onsets()[1], 0.3, 1e-4);
    assert_near(heard.part(0.0, 0.29).end(), 0.11, 1e-4);
    assert_near(heard.at(0.605).level(), 0.25, 0.01);
    assert_near(heard.end(), 0.7, 1e-4);
    assert_near(around(&heard, 0.4).hz(), 1760.0, 0.1);
}

#[test]
fn pitch_moves_evenly_in_octaves_and_volume_in_decibels() {
    let mut layer = sine_layer(1.4);
    set_curve(&mut layer, CurveTarget::Pitch, &[[0.2, 4000.0], [1.0, 1000.0]]);
    set_curve(&mut layer, CurveTarget::Volume, &[[0.0, 0.0], [1.0, -20.0]]);

    let heard = play_layer(layer);
    for (seconds, hz, level_db) in [(0.1, 4000.0, -2.0), (0.6, 2000.0, -12.0), (1.2, 1000.0, -20.0)] {
        assert_near(heard.at(seconds).hz(), hz, 2.0);
        assert_near(heard.at(seconds).level_db(), level_db, 0.2);
    }
}

#[test]
fn the_cutoff_follows_its_curve() {
    let mut layer = layer_of(Table::Sine, 2000.0, 1.0);
    layer.filter = Some(Filter { cutoff_hz: 8000.0, ..Filter::default() });
    set_curve(&mut layer, CurveTarget::Cutoff, &[[0.0, 8000.0], [1.0, 500.0]]);

    assert_near(play_layer(layer).at(0.5).level_db(), -3.0, 0.2);
}

#[test]
fn the_duty_follows_its_curve() {
    let mut layer = layer_of(Table::Square, 200.0, 1.0);
    set_curve(&mut layer, CurveTarget::Duty, &[[0.0, 50.0], [1.0, 10.0]]);

    assert_near(around(&play_layer(layer), 0.5).duty(), 0.3, 0.01);
}

#[test]
fn a_triangle_rises_for_its_duty() {
    let mut layer = layer_of(Table::Triangle, 100.0, 1.0);
    layer.tone.duty_percent = 20.0;

    let heard = play_layer(layer).part(0.1, 0.9);
    let rising_count = heard.steps().filter(|&step| step > 0.0).count();
    assert_near(rising_count as f64 / heard.samples().len() as f64, 0.2, 0.01);
    assert_near(heard.level(), 1.0, 0.02);
}

#[test]
fn a_repeat_restarts_the_jumps_and_curves_that_end_within_it() {
    let mut layer = layer_of(Table::Sine, 2000.0, 1.0);
    layer.timing.repeat_seconds = 0.2;
    layer.jumps.push(Jump { seconds: 0.1, semitones: 12.0, once: false });
    layer.jumps.push(Jump { seconds: 0.05, semitones: -24.0, once: true });
    set_curve(&mut layer, CurveTarget::Volume, &[[0.0, 0.0], [1.0, -20.0]]);

    let heard = play_layer(layer);
    for (seconds, hz) in [(0.025, 2000.0), (0.075, 500.0), (0.15, 1000.0), (0.225, 500.0), (0.95, 1000.0)] {
        assert_near(around(&heard, seconds).hz(), hz, 1.0);
    }
    assert_near(heard.at(0.5).level_db(), -10.0, 0.2);
}

#[test]
fn punch_falls_away_after_the_attack() {
    let mut layer = layer_of(Table::Sine, 3000.0, 1.0);
    layer.envelope.attack_seconds = 0.1;
    layer.punch = Punch { gain_db: 6.02, seconds: 0.4 };

    let heard = play_layer(layer);
    for (seconds, level) in [(0.045, 0.5), (0.11, 2.0), (0.305, 1.5), (0.6, 1.0)] {
        assert_near(heard.at(seconds).level(), level, 0.03);
    }
}

#[test]
fn the_flanger_cancels_a_tone_when_its_delay_is_half_a_cycle() {
    let mut layer = layer_of(Table::Sine, 1000.0, 1.4);
    layer.flanger = Flanger { mix: 1.0, from_milliseconds: 0.0, to_milliseconds: -1.0, seconds: 1.0 };

    let heard = play_layer(layer);
    assert!(heard.at(0.5).level() < 0.03);
    assert_near(heard.at(0.25).level(), FRAC_1_SQRT_2, 0.03);
    assert_near(heard.at(1.2).level(), 1.0, 0.01);
}

#[test]
fn crushing_the_bits_leaves_few_levels() {
    let mut layer = sine_layer(0.1);
    layer.crush.bits = 2.0;

    let levels: BTreeSet<_> = play_layer(layer).samples().iter().map(|sample| (sample * 16.0) as i32).collect();
    assert_eq!(levels, BTreeSet::from([-2, -1, 0, 1, 2]));
}

#[test]
fn crushing_the_rate_holds_each_value() {
    let mut layer = sine_layer(1.4);
    layer.crush.rate_hz = 3000.0;

    let one_second = play_layer(layer).part(0.1, 1.1);
    let change_count = one_second.steps().filter(|&step| step != 0.0).count();
    assert_near(change_count as f64, 3000.0, 2.0);
}

#[test]
fn the_low_cut_is_3_db_down_where_its_sweep_meets_the_tone() {
    let mut layer = layer_of(Table::Sine, 2000.0, 1.4);
    layer.low_cut = LowCut { cutoff_hz: 500.0, octaves_per_second: 2.0 };

    assert_near(play_layer(layer).at(1.0).level_db(), -3.0, 0.1);
}

#[test]
fn the_echo_send_reaches_the_bus_of_the_sounds() {
    let mut layer = sine_layer(0.1);
    layer.placement.echo_send = 0.5;
    let mut bank = sound_bank(sound_of(vec![layer]));
    bank.sound_bus.delay_seconds = 0.3;
    bank.sound_bus.feedback = 0.0;

    let heard = play_sound(&bank, 1.0);
    assert_near(heard.onsets()[1], 0.3, 1e-4);
    assert_near(heard.at(0.35).level(), 0.5, 0.02);
}

#[test]
fn the_reverb_send_reaches_the_bus_of_the_sounds() {
    let mut layer = sine_layer(0.1);
    layer.placement.reverb_send = 0.5;

    assert!(play_layer(layer).end() > 0.8);
}
