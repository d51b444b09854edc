use base64::prelude::{BASE64_STANDARD, Engine as _};

use keyon_tools::testing::*;

fn held(instrument: &str, rows: &str) -> Sound {
    play(&tune(&format!("{SINE}\n{instrument}"), "", "", rows), 2.0)
}

#[test]
fn the_envelope_is_made_of_straight_segments() {
    let sound = held("envelope = { attack = 0.2, decay = 0.2, sustain = 0.5, release = 0.4 }", "0 C-7 i, 8 off");
    for (seconds, level) in [(0.095, 0.5), (0.305, 0.75), (0.7, 0.5), (1.205, 0.25), (1.41, 0.0)] {
        assert_near(sound.at(seconds).level(), level, 0.01);
    }
}

#[test]
fn a_macro_keeps_its_rate_and_its_loop_and_release_points() {
    let sound = held("envelope = { release = 60 }\nmacros.volume = '15 12 | 9 6 / 3 0 @10'", "0 C-7 i, 8 off");
    let steps: Vec<_> = (0..12).map(|step| (15.0 * sound.at(0.1 * f64::from(step) + 0.05).level()).round()).collect();
    assert_eq!(steps, [15.0, 12.0, 9.0, 6.0, 9.0, 6.0, 9.0, 6.0, 9.0, 6.0, 3.0, 0.0]);
}

#[test]
fn a_macro_steps_at_60_hz_by_default_to_within_2_ms() {
    let onsets = held("macros.volume = '| 15 0'", "0 C-7 i").part(0.0, 1.9).onsets();
    assert_eq!(onsets.len(), 57);
    let worst = (0..).zip(onsets).map(|(cycle, onset)| (onset - f64::from(cycle) / 30.0).abs()).fold(0.0, f64::max);
    println!("{:.2} ms", 1e3 * worst);
    assert!(worst < 0.002);
}

#[test]
fn arpeggio_and_pitch_macros_move_the_note() {
    let keys = |text: &str| [0.05, 0.15].map(|seconds| (10.0 * held(text, "0 C-6 i").at(seconds).key()).round() / 10.0);
    assert_eq!(keys("macros.arpeggio = '0 7 @10'"), [84.0, 91.0]);
    assert_eq!(keys("macros.arpeggio = 'A-5 D-7 @10'"), [81.0, 98.0]);
    assert_eq!(keys("macros.pitch = '-50 120 @10'"), [83.5, 85.2]);
}

#[test]
fn duty_wave_and_cutoff_macros_change_the_tone() {
    let pulse = play(&tune("wave = 'square'\nmacros.duty = '12.5 50 @1'", "", "", "0 A-2 i"), 2.0);
    assert_near(pulse.part(0.0, 1.0).duty(), 0.125, 0.01);
    assert_near(pulse.part(1.0, 2.0).duty(), 0.5, 0.01);
    let waves = held("more_waves = ['square']\nmacros.wave = '0 1 @1'", "0 A-2 i");
    assert_near(waves.part(1.1, 1.9).rms() / waves.part(0.1, 0.9).rms(), 2f64.sqrt(), 0.02);
    let swept = held("filter = { cutoff = 440 }\nmacros.cutoff = '0 12 @1'", "0 A-5 i");
    assert_near(db(swept.at(0.5).level()), -12.3, 0.2);
    assert_near(db(swept.at(1.5).level()), -3.0, 0.2);
}

#[test]
fn the_filter_envelope_opens_the_cutoff() {
    let sound = held("filter = { cutoff = 440 }\nfilter_envelope = { depth = 24, decay = 1 }", "0 A-5 i");
    assert_near(db(sound.at(0.5).level()), -3.0, 0.3);
    assert_near(db(sound.at(1.5).level()), -12.3, 0.2);
}

#[test]
fn vibrato_waits_for_its_delay() {
    let sound = held("vibrato = { depth = 50, rate = 2, delay = 0.5 }", "0 C-6 i");
    [(0.125, 84.0), (1.125, 84.5), (1.375, 83.5)]
        .into_iter()
        .for_each(|(seconds, key)| assert_near(sound.at(seconds).key(), key, 0.02));
}

#[test]
fn the_gate_releases_each_note_and_retrigger_early() {
    let sound = held("gate = 50", "0 C-6 i, 4 C-6, 8 . . . T01");
    assert_eq!(
        [0.2, 0.3, 0.7, 0.8, 1.4, 1.6].map(|seconds| sound.at(seconds).level().round()),
        [1.0, 0.0, 1.0, 0.0, 1.0, 0.0]
    );
}

#[test]
fn metallic_noise_repeats_and_white_noise_does_not() {
    let tonal_share = |wave: &str| {
        let mut powers: Vec<_> = play(&tune(&format!("wave = '{wave}'"), "", "", "0 C-4 i"), 1.0)
            .spectrum()
            .iter()
            .map(|bin| bin.1)
            .collect();
        powers.sort_by(|a, b| b.total_cmp(a));
        powers[..500].iter().sum::<f64>() / powers.iter().sum::<f64>()
    };
    assert!(tonal_share("metallic") > 0.8 && tonal_share("noise") < 0.5);
}

#[test]
fn a_sample_plays_from_its_root_note_and_loops() {
    let bytes = (0..2205).flat_map(|frame| {
        ((std::f64::consts::TAU * f64::from(frame) / 21.0).sin().mul_add(32767.0, 0.0) as i16).to_le_bytes()
    });
    let data = BASE64_STANDARD.encode(bytes.collect::<Vec<_>>());
    let sampled = |looped: &str| {
        let instrument = format!("wave = 's'\n[samples.s]\nrate = 22050\nroot = 'C-4'\n{looped}\ndata = '{data}'");
        play(&tune(&instrument, "", "", "0 C-5 i"), 1.0)
    };
    assert_near(sampled("loop = [105, 2100]").part(0.5, 0.9).hz(), 2100.0, 0.1);
    assert!(sampled("").at(0.04).level() > 0.9);
    assert_eq!(sampled("").part(0.06, 1.0).level(), 0.0);
}
