//! FM against its mathematics, and its envelopes against their numbers.

use std::f64::consts::{PI, TAU};

use keyon_bank::units::key_hz;
use keyon_bank::{Algorithm, CurveTarget, Fm, Generator, Macro, MacroTarget, Operator, Repeat, Setting, Voice};
use keyon_tools::testing::{Signal, assert_near, db, listen};

use crate::builder::{SongBuilder, held_note, play_song, set_curve, song_bank, start_song};
use crate::keys::{C4, C6};
use crate::purity::NotePowers;

fn voice(algorithm: u8, listed: &[Operator]) -> Voice {
    let operators = std::array::from_fn(|index| listed.get(index).copied().unwrap_or_else(Operator::off));
    let fm = Fm { algorithm: Algorithm::new(algorithm).unwrap(), operators, ..Fm::default() };
    Voice { fm, ..Voice::new(Generator::Fm) }
}

fn operator(ratio: f32, level_db: f32) -> Operator {
    Operator { ratio, level_db, ..Operator::default() }
}

fn hold(voice: Voice, key: u8) -> Signal {
    play_song(&song_bank(voice, held_note(key)), 1.2)
}

/// The amplitude of each harmonic of a held C-4, where 1 is that of a carrier at 0 dB.
fn harmonics(voice: Voice) -> Vec<f64> {
    let powers = |voice| NotePowers::of(&hold(voice, C4).part(0.2, 1.2), key_hz(C4.into())).harmonics;
    let full_power = powers(self::voice(7, &[operator(1.0, 0.0)]))[1];
    powers(voice).into_iter().map(|power| (power / full_power).sqrt()).collect()
}

/// A Bessel function of the first kind, by its integral.
fn bessel(order: i32, x: f64) -> f64 {
    const STEPS: i32 = 400;
    let at = |step: i32| PI * (f64::from(step) + 0.5) / f64::from(STEPS);
    (0..STEPS).map(|step| (f64::from(order) * at(step) - x * at(step).sin()).cos()).sum::<f64>() / f64::from(STEPS)
}

/// The modulation index, in radians, that a carrier on the 20th harmonic shows by its first sideband.
fn small_index(voice: Voice) -> f64 {
    let harmonics = harmonics(voice);
    2.0 * harmonics[21] / harmonics[20]
}

#[test]
fn the_sidebands_of_two_operators_have_the_bessel_values() {
    let mut worst_db = 0.0_f64;
    for level_db in [-34.0, -28.0, -22.0, -16.0, -10.0] {
        let index = 4.0 * TAU * 10_f64.powf(f64::from(level_db) / 20.0);
        let heard = harmonics(voice(4, &[operator(1.0, level_db), operator(20.0, 0.0)]));
        for order in (-14..=14).filter(|&order| bessel(order, index).abs() > 1e-3) {
            worst_db = worst_db.max(db(heard[(20 + order) as usize] / bessel(order, index).abs()).abs());
        }
    }
    println!("FM: sidebands within {worst_db:.3} dB of the Bessel values");
    assert!(worst_db < 0.1);
}

#[test]
fn each_algorithm_has_its_wires() {
    // For each algorithm, the carriers that each operator reaches. A carrier reaches itself.
    let reached = ["4 4 4 4", "4 4 4 4", "4 4 4 4", "4 4 4 4", "2 2 4 4", "234 2 3 4", "2 2 3 4", "1 2 3 4"];
    // The operators that it modulates without another between them.
    let direct = ["2 3 4 -", "3 3 4 -", "4 3 4 -", "2 4 4 -", "2 - 4 -", "234 - - -", "2 - - -", "- - - -"];
    for number in 0..8 {
        for (source, (reached, direct)) in reached[number].split(' ').zip(direct[number].split(' ')).enumerate() {
            for carrier in reached.bytes().map(|digit| usize::from(digit - b'1')).filter(|&carrier| carrier != source) {
                let mut operators = [Operator::off(); 4];
                operators[source] = operator(1.0, -40.0);
                operators[carrier] = operator(20.0, 0.0);
                let is_direct = direct.contains(&(carrier + 1).to_string());
                assert_near(small_index(voice(number as u8, &operators)), if is_direct { 0.253 } else { 0.0 }, 0.003);
            }
        }
    }
}

#[test]
fn feedback_leans_a_sine_towards_a_saw() {
    let mut voice = voice(7, &[operator(1.0, 0.0)]);
    voice.fm.feedback = 2.0 / 7.0;
    // With a depth of β radians, harmonic n has 2·Jₙ(nβ) / nβ.
    let depth = PI / 8.0;
    let heard = harmonics(voice);
    for number in 1..=4 {
        let swing = f64::from(number) * depth;
        assert_near(db(heard[number as usize]), db(2.0 * bessel(number, swing) / swing), 0.2);
    }
}

#[test]
fn brightness_volume_macros_and_curves_reach_the_modulator() {
    let plain = voice(4, &[operator(1.0, -40.0), operator(20.0, 0.0)]);
    let index_db = |change: fn(&mut Voice)| {
        let mut voice = plain.clone();
        change(&mut voice);
        db(small_index(voice) / small_index(plain.clone()))
    };
    assert_near(index_db(|voice| voice.fm.brightness_db = -6.0), -6.0, 0.1);
    assert_near(
        index_db(|voice| voice.macros[MacroTarget::Operator1 as usize] = Some(Macro::new(vec![-9.0]))),
        -9.0,
        0.1,
    );
    assert_near(index_db(|voice| set_curve(voice, CurveTarget::Brightness, &[[0.0, 9.0], [0.1, -4.0]])), -4.0, 0.1);

    let mut sensitive = plain.clone();
    sensitive.fm.velocity_db = 20.0;
    let song = SongBuilder::new().set(Setting::Volume, 64).key_on(C4).wait_beats(8.0).build();
    let powers = NotePowers::of(&play_song(&song_bank(sensitive, song), 1.2).part(0.2, 1.2), key_hz(C4.into()));
    assert_near(db(2.0 * (powers.harmonics[21] / powers.harmonics[20]).sqrt() / small_index(plain)), -9.9, 0.1);
}

#[test]
fn an_operator_has_a_ratio_or_a_fixed_frequency_and_a_detuning() {
    let heard_hz = |operator: Operator, key| hold(voice(7, &[operator]), key).part(0.2, 1.2).hz();
    assert_near(heard_hz(operator(1.37, 0.0), C4), 1.37 * key_hz(C4.into()), 0.01);
    assert_near(heard_hz(Operator { fixed_hz: 700.0, ..Operator::default() }, C6), 700.0, 0.01);

    let detuned = Operator { detune_cents: 20.0, ..Operator::default() };
    assert_near(heard_hz(detuned, C4), key_hz(60.2), 0.01);
    assert_near(heard_hz(detuned, C6), key_hz(84.1), 0.01);
}

#[test]
fn an_envelope_falls_in_straight_lines_of_db_and_ends_the_note() {
    let shaped = Operator {
        fixed_hz: 2_000.0,
        attack_seconds: 0.1,
        decay_seconds: 0.2,
        sustain_db: -12.0,
        fade_db_per_second: 10.0,
        release_seconds: 0.6,
        ..Operator::default()
    };
    let song = SongBuilder::at_bpm(60).key_on(C4).wait_beats(1.0).key_off().wait_beats(2.0).build();
    let heard = play_song(&song_bank(voice(7, &[shaped]), song), 2.0);

    for (seconds, level_db) in [(0.05, -7.7), (0.1, 0.0), (0.2, -6.0), (0.8, -17.0), (1.2, -39.0)] {
        assert_near(heard.part(seconds - 0.0003, seconds + 0.0003).level_db(), level_db, 0.4);
    }
    assert_eq!(heard.part(1.7, 2.0).peak(), 0.0);
}

#[test]
fn high_keys_are_quicker_and_quieter_as_asked() {
    let scaled =
        Operator { sustain_db: -60.0, decay_seconds: 4.0, key_scaling: 0.5, key_level_db: -3.0, ..Operator::default() };
    assert_near(hold(voice(7, &[scaled]), C6).part(0.5, 0.501).level_db(), -6.0 - 15.0, 0.2);
}

#[test]
fn an_envelope_repeats_in_each_of_its_ways() {
    let levels_db = |repeat, is_inverted| {
        let falling = Operator { fixed_hz: 2_000.0, fade_db_per_second: 240.8, ..Operator::default() };
        let heard = hold(voice(7, &[Operator { repeat: Some(repeat), is_inverted, ..falling }]), C4);
        [0.05, 0.25, 0.45].map(|seconds| heard.part(seconds, seconds + 0.0005).level_db().max(-99.0).round())
    };
    assert_eq!(levels_db(Repeat::Restart, false), [-12.0, -12.0, -12.0]);
    assert_eq!(levels_db(Repeat::Bounce, false), [-12.0, -36.0, -12.0]);
    assert_eq!(levels_db(Repeat::Stop, false), [-12.0, -99.0, -99.0]);
    assert_eq!(levels_db(Repeat::Hold, true), [-36.0, 0.0, 0.0]);
}

#[test]
fn the_sum_is_clipped_only_if_asked() {
    let mut loud = voice(7, &[operator(1.0, 0.0); 2]);
    assert_near(hold(loud.clone(), C4).part(0.5, 1.0).level(), 2.0, 0.01);
    loud.fm.clips = true;
    assert_near(hold(loud, C4).part(0.5, 1.0).level(), 1.0, 0.04);
}

#[test]
fn a_seek_does_not_strike_a_note_that_has_died_away() {
    let struck = Operator { sustain_db: -96.0, ..Operator::default() };
    for (carrier, is_heard) in [(struck, false), (Operator::default(), true)] {
        let (mut handle, mut renderer) = start_song(&song_bank(voice(7, &[carrier]), held_note(C4)));
        handle.seek_song(1.0).unwrap();
        assert_eq!(listen(&mut renderer, 0.1).peak() > 0.0, is_heard);
    }
}
