use std::f64::consts::TAU;

use keyon_bank::units::key_hz;

use keyon_project::Key;
use keyon_tools::testing::*;

/// A second of each from C-1 to B-7.
fn every_key(instrument: &str) -> impl Iterator<Item = (f64, Sound)> {
    (24..=107).map(move |midi| {
        let rows = format!("0 {} i", Key::from_midi(midi).unwrap());
        (f64::from(midi), play(&tune(instrument, "", "", &rows), 1.1).part(0.1, 1.1))
    })
}

#[test]
fn every_key_is_within_a_tenth_of_a_cent() {
    let errors = ["wave = 'sine'", "wave = 'triangle'"]
        .into_iter()
        .flat_map(every_key)
        .map(|(key, sound)| 100.0 * (sound.key() - key).abs());
    let worst = errors.fold(0.0, f64::max);
    println!("Tuning: {worst:.5} cents");
    assert!(worst < 0.1);
}

/// `amplitude` gives that of each harmonic of the ideal wave.
fn assert_pure(name: &str, instrument: &str, amplitude: impl Fn(usize) -> f64) {
    let (mut worst_db, mut off_db) = (f64::MIN, 0.0_f64);
    for (key, sound) in every_key(instrument) {
        let (hz, mut harmonics, mut rest) = (key_hz(key), vec![0.0; 1000], 0.0);
        for (bin_hz, power) in sound.spectrum().into_iter().filter(|bin| bin.0 <= 20_000.0) {
            let number = (bin_hz / hz).round();
            *(if (bin_hz - number * hz).abs() <= 8.0 { &mut harmonics[number as usize] } else { &mut rest }) += power;
        }
        worst_db = worst_db.max(10.0 * (rest / harmonics[1]).log10());
        let share = |number: usize| amplitude(number) / amplitude(1);
        off_db = (1..=(16_000.0 / hz) as usize)
            .filter(|&number| share(number) > 1e-6)
            .map(|number| db((harmonics[number] / harmonics[1]).sqrt() / share(number)).abs())
            .fold(off_db, f64::max);
    }
    println!("{name}: aliasing {worst_db:.1} dB, harmonics to 16 kHz within {off_db:.3} dB");
    assert!(worst_db < -95.0 && off_db < 0.1);
}

#[test]
fn a_saw_has_all_its_harmonics_and_nothing_else() {
    assert_pure("Saw", "wave = 'saw'", |number| 1.0 / number as f64);
}

#[test]
fn a_square_has_all_its_harmonics_and_nothing_else() {
    assert_pure("Square", "wave = 'square'", |number| (number % 2) as f64 / number as f64);
}

#[test]
fn a_wave_of_32_steps_has_all_its_harmonics_and_nothing_else() {
    let steps: Vec<i32> = (0..32).map(|step| if step < 12 { 120 - 9 * step } else { step * step % 61 - 100 }).collect();
    assert_pure("32 steps", &format!("wave = 'w'\n[waves.w]\nsteps = {steps:?}"), |number| {
        let sum = |part: fn(f64) -> f64| -> f64 {
            let edge = |step: usize| f64::from(steps[step] - steps[(step + 31) % 32]);
            (0..32).map(|step| edge(step) * part(TAU * (number * step) as f64 / 32.0)).sum()
        };
        sum(f64::cos).hypot(sum(f64::sin)) / number as f64
    });
}

/// Here tables have few harmonics, so each that goes is a large part of the whole.
#[test]
fn a_slide_through_four_tables_has_no_step_and_no_click() {
    let sound = play(&tune("wave = 'saw'", "rows = 128", "", "0 C-6 i . 103"), 8.0);
    let (mut levels_db, mut click_db) = (Vec::new(), f64::MIN);
    for start in (5..395).map(|step| 0.02 * f64::from(step)) {
        let (hz, mut harmonics) = (key_hz(84.0 + 3.0 * (start + 0.02)), [0.0; 30]);
        for (bin_hz, power) in sound.part(start, start + 0.04).spectrum() {
            harmonics[(bin_hz / hz).round() as usize] += power;
        }
        levels_db.extend((1..=(16_000.0 / hz) as usize).map(|number| db(number as f64 * harmonics[number].sqrt())));
        click_db = click_db.max(10.0 * (harmonics[0] / harmonics[1]).log10());
    }
    let off_db = levels_db.iter().map(|level| (level - levels_db[0]).abs()).fold(0.0, f64::max);
    println!("A slide: harmonics to 16 kHz within {off_db:.3} dB, and {click_db:.1} dB below the fundamental");
    assert!(off_db < 0.1 && click_db < -80.0);
}
