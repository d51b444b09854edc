//! Hard sync, ring modulation and unison.

use std::f64::consts::{PI, TAU};

use keyon_bank::units::key_hz;
use keyon_bank::{HardSync, Ring, Table, Unison, Voice};
use keyon_tools::testing::{Signal, assert_near, db};

use crate::builder::{held_note, play_song, song_bank, voice_of};
use crate::keys::C4;
use crate::purity::NotePowers;

/// Every fourth key from C-2 to C-7.
const KEYS: [u8; 16] = [36, 40, 44, 48, 52, 56, 60, 64, 68, 72, 76, 80, 84, 88, 92, 96];

fn steady_second(voice: &Voice, key: u8) -> Signal {
    play_song(&song_bank(voice.clone(), held_note(key)), 1.3).part(0.3, 1.3)
}

fn synced(table: Table, interval_semitones: f32) -> Voice {
    Voice { sync: HardSync { interval_semitones, ..HardSync::default() }, ..voice_of(table) }
}

fn ringed(table: Table, ratio: f32) -> Voice {
    Voice { ring: Ring { mix: 1.0, interval_semitones: 12.0 * ratio.log2() }, ..voice_of(table) }
}

/// The worst aliasing of a voice whose partials are all harmonics of `share` of the note.
fn worst_aliasing_db(voice: &Voice, share: f64) -> f64 {
    let aliasing_db = |key: u8| NotePowers::of(&steady_second(voice, key), share * key_hz(key.into())).aliasing_db();
    KEYS.into_iter().map(aliasing_db).fold(f64::MIN, f64::max)
}

#[test]
fn sync_does_not_alias() {
    let mut worst_db = f64::MIN;
    for table in [Table::Saw, Table::Square, Table::Triangle] {
        for semitones in [4.3, 17.0, 29.5] {
            worst_db = worst_db.max(worst_aliasing_db(&synced(table.clone(), semitones), 1.0));
        }
    }
    println!("Sync: aliasing {worst_db:.1} dB");
    assert!(worst_db < -75.0);
}

#[test]
fn ring_modulation_does_not_alias_even_with_sync() {
    let both = Voice { sync: synced(Table::Saw, 17.0).sync, ..ringed(Table::Saw, 1.5) };
    let voices = [ringed(Table::Saw, 1.5), ringed(Table::Square, 2.5), ringed(Table::Triangle, 0.5), both];
    let worst_db = voices.iter().map(|voice| worst_aliasing_db(voice, 0.5)).fold(f64::MIN, f64::max);
    println!("Ring modulation: aliasing {worst_db:.1} dB");
    assert!(worst_db < -70.0);
}

#[test]
fn a_synced_saw_has_the_harmonics_of_one_that_restarts() {
    const POINTS: usize = 20_000;
    let ratio = (17.0_f64 / 12.0).exp2();
    let ideal_amplitude = |number: usize| {
        let turns = (0..POINTS).map(|point| (point as f64 + 0.5) / POINTS as f64);
        let saw = |turns: f64| 2.0 * (turns * ratio + 0.5).fract() - 1.0;
        let sum = |wave: fn(f64) -> f64| turns.clone().map(|at| saw(at) * wave(TAU * number as f64 * at)).sum::<f64>();
        sum(f64::cos).hypot(sum(f64::sin))
    };

    let heard = NotePowers::of(&steady_second(&synced(Table::Saw, 17.0), C4), key_hz(C4.into())).harmonics;
    for number in 1..=12 {
        assert_near(db((heard[number] / heard[3]).sqrt()), db(ideal_amplitude(number) / ideal_amplitude(3)), 0.5);
    }
}

#[test]
fn a_sweep_ends_on_the_interval() {
    let mut swept = synced(Table::Sine, 12.0);
    swept.sync.sweep_semitones = 12.0;
    let heard = play_song(&song_bank(swept, held_note(C4)), 1.0);
    assert_near(heard.part(0.0, 0.02).key(), 84.0, 0.5);
    assert_near(heard.part(0.4, 1.0).key(), 72.0, 0.01);
}

#[test]
fn ring_modulation_leaves_sums_and_differences() {
    let powers = |voice: &Voice| NotePowers::of(&steady_second(voice, C4), key_hz(C4.into())).harmonics;
    let full_power = powers(&voice_of(Table::Sine))[1];
    let heard = powers(&ringed(Table::Sine, 4.0));
    for (number, amplitude) in [(1, 0.0), (3, 2.0 / PI), (4, 0.0), (5, 2.0 / PI), (11, 2.0 / (3.0 * PI))] {
        assert_near((heard[number] / full_power).sqrt(), amplitude, 0.002);
    }
}

#[test]
fn unison_beats_about_the_note() {
    let voice = Voice { unison: Unison { mix: 1.0, detune_cents: 20.0 }, ..voice_of(Table::Sine) };
    let heard = play_song(&song_bank(voice, held_note(C4)), 1.0);
    let beat_seconds = 1.0 / (key_hz(60.1) - key_hz(59.9));

    assert_near(heard.part(0.0, 0.4 * beat_seconds).key(), 60.0, 0.01);
    assert!(heard.part(0.49 * beat_seconds, 0.51 * beat_seconds).level() < 0.04);
    assert_near(heard.at(beat_seconds).level(), 1.0, 0.01);
}
