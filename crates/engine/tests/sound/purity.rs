//! Tuning, aliasing and harmonics. `scripts/bench` prints these measurements for `docs/performance.md`.

use std::f64::consts::TAU;

use keyon_bank::units::key_hz;
use keyon_bank::{Setting, Table};
use keyon_tools::testing::{Signal, db};

use crate::builder::{SongBuilder, held_note, play_song, song_bank, voice_of};
use crate::keys::{B7, C1, C6};

const HIGHEST_AUDIBLE_HZ: f64 = 20_000.0;
/// The frequency up to which every harmonic must have its full level.
const HIGHEST_FULL_HZ: f64 = 16_000.0;
/// How far the window spreads a harmonic, in the spectrum of one second.
const HARMONIC_SPREAD_HZ: f64 = 8.0;

/// One second of a note, after its start has passed.
fn steady_second(table: &Table, key: u8) -> Signal {
    play_song(&song_bank(voice_of(table.clone()), held_note(key)), 1.1).part(0.1, 1.1)
}

fn power_db(ratio: f64) -> f64 {
    10.0 * ratio.log10()
}

/// The numbers of the harmonics of `hz` that must have their full level.
fn full_harmonics(hz: f64) -> impl Iterator<Item = usize> {
    1..=(HIGHEST_FULL_HZ / hz) as usize
}

#[test]
fn every_key_is_within_a_tenth_of_a_cent() {
    let mut worst_cents = 0.0_f64;
    for table in [Table::Sine, Table::Triangle] {
        for key in C1..=B7 {
            let error_cents = 100.0 * (steady_second(&table, key).key() - f64::from(key));
            worst_cents = worst_cents.max(error_cents.abs());
        }
    }
    println!("Tuning: {worst_cents:.5} cents");
    assert!(worst_cents < 0.1);
}

/// A steady note's audible power, split into its harmonics and all else.
pub struct NotePowers {
    /// The power of each harmonic, by its number. The fundamental is number 1.
    pub harmonics: Vec<f64>,
    pub aliasing: f64,
}

impl NotePowers {
    pub fn of(note: &Signal, hz: f64) -> Self {
        let mut powers = Self { harmonics: vec![0.0; 2000], aliasing: 0.0 };
        for bin in note.bins().iter().filter(|bin| bin.hz <= HIGHEST_AUDIBLE_HZ) {
            let number = (bin.hz / hz).round();
            if (bin.hz - number * hz).abs() <= HARMONIC_SPREAD_HZ {
                powers.harmonics[number as usize] += bin.power;
            } else {
                powers.aliasing += bin.power;
            }
        }
        powers
    }

    /// The power of all that is no harmonic, against that of the harmonics.
    pub fn aliasing_db(&self) -> f64 {
        power_db(self.aliasing / self.harmonics.iter().sum::<f64>())
    }
}

/// Checks a wave at every key. `ideal_amplitude` gives the amplitude of each harmonic, by its number.
fn assert_pure(name: &str, table: &Table, ideal_amplitude: impl Fn(usize) -> f64) {
    let mut aliasing_db = f64::MIN;
    let mut error_db = 0.0_f64;

    for key in C1..=B7 {
        let hz = key_hz(key.into());
        let powers = NotePowers::of(&steady_second(table, key), hz);
        let fundamental = powers.harmonics[1];
        aliasing_db = aliasing_db.max(power_db(powers.aliasing / fundamental));

        for number in full_harmonics(hz) {
            let ideal_share = ideal_amplitude(number) / ideal_amplitude(1);
            let measured_share = (powers.harmonics[number] / fundamental).sqrt();
            if ideal_share > 1e-6 {
                error_db = error_db.max(db(measured_share / ideal_share).abs());
            }
        }
    }

    println!("{name}: aliasing {aliasing_db:.1} dB, harmonics to 16 kHz within {error_db:.3} dB");
    assert!(aliasing_db < -95.0);
    assert!(error_db < 0.1);
}

#[test]
fn a_saw_has_all_its_harmonics_and_nothing_else() {
    assert_pure("Saw", &Table::Saw, |number| 1.0 / number as f64);
}

#[test]
fn a_square_has_all_its_harmonics_and_nothing_else() {
    assert_pure("Square", &Table::Square, |number| (number % 2) as f64 / number as f64);
}

/// The amplitude of one harmonic of a stepped wave. Each of its edges adds a saw, shifted to that edge's place.
fn stepped_amplitude(steps: &[i8], number: usize) -> f64 {
    let mut real = 0.0;
    let mut imaginary = 0.0;
    let mut previous = steps[steps.len() - 1];

    for (index, &step) in steps.iter().enumerate() {
        let edge = f64::from(step) - f64::from(previous);
        let angle = TAU * (number * index) as f64 / steps.len() as f64;
        real += edge * angle.cos();
        imaginary += edge * angle.sin();
        previous = step;
    }
    real.hypot(imaginary) / number as f64
}

#[test]
fn a_wave_of_32_steps_has_all_its_harmonics_and_nothing_else() {
    let ramp = (0..12).map(|step| 120 - 9 * step);
    let scatter = (12..32).map(|step| step * step % 61 - 100);
    let steps: Vec<_> = ramp.chain(scatter).map(|value: i32| value as i8).collect();

    assert_pure("32 steps", &Table::Drawn(steps.as_slice().into()), |number| stepped_amplitude(&steps, number));
}

/// At these high keys a table has few harmonics, so each that goes is a large part of the whole.
#[test]
fn a_slide_through_four_tables_has_no_step_and_no_click() {
    const SEMITONES_PER_SECOND: i16 = 3;
    const HOP_SECONDS: f64 = 0.02;

    let song = SongBuilder::new().set(Setting::PitchSlide, SEMITONES_PER_SECOND).key_on(C6).wait_beats(32.0).build();
    let heard = play_song(&song_bank(voice_of(Table::Saw), song), 8.0);

    // A saw's harmonic times its number has the same level, whichever harmonic it is.
    let mut levels_db = Vec::new();
    let mut click_db = f64::MIN;
    for hop in 5..395 {
        let start_seconds = HOP_SECONDS * f64::from(hop);
        let middle_seconds = start_seconds + HOP_SECONDS;
        let hz = key_hz(f64::from(C6) + f64::from(SEMITONES_PER_SECOND) * middle_seconds);

        let mut powers = [0.0; 30];
        for bin in heard.part(start_seconds, start_seconds + 2.0 * HOP_SECONDS).bins() {
            powers[(bin.hz / hz).round() as usize] += bin.power;
        }
        levels_db.extend(full_harmonics(hz).map(|number| db(number as f64 * powers[number].sqrt())));
        // Only a click has power below the fundamental.
        click_db = click_db.max(power_db(powers[0] / powers[1]));
    }

    let error_db = levels_db.iter().map(|level| (level - levels_db[0]).abs()).fold(0.0, f64::max);
    println!("A slide: harmonics to 16 kHz within {error_db:.3} dB, and {click_db:.1} dB below the fundamental");
    assert!(error_db < 0.1);
    assert!(click_db < -80.0);
}
