//! Bfxr's sounds play by its formulas. The expected figures are worked out from those.

use keyon_tools::testing::{Signal, assert_near};

use super::{play_text, refusal};

// The places of some sliders in a list.
const WAVE: usize = 0;
const COMPRESSION: usize = 6;
const OVERTONES: usize = 13;
const FALLOFF: usize = 14;
const JUMP_REPEAT: usize = 15;
const JUMP: usize = 16;
const JUMP_SPEED: usize = 17;
const REPEAT: usize = 22;

/// A list for a sine of 321 Hz and 0.816 s at half volume, with these sliders besides.
fn list(sliders: &[(usize, f64)]) -> String {
    let mut items = vec![String::new(); 32];
    for (place, value) in [(WAVE, 2.0), (1, 0.5), (3, 0.6), (7, 0.3), (25, 1.0)].iter().chain(sliders) {
        items[*place] = value.to_string();
    }
    items.join(",") + ",masterVolume"
}

fn play(sliders: &[(usize, f64)]) -> Signal {
    play_text(&list(sliders)).0
}

#[test]
fn a_list_has_its_pitch_length_and_level() {
    let plain = play(&[]);
    assert_near(plain.at(0.4).hz(), 321.3, 0.2);
    assert_near(plain.end(), 0.816, 0.002);
    assert_near(plain.peak(), 0.25, 0.003);

    assert_near(play(&[(WAVE, 4.0)]).peak(), 0.125, 0.005);
    assert_near(play(&[(WAVE, 0.0), (COMPRESSION, 0.25)]).part(0.1, 0.7).rms(), 0.125_f64.sqrt(), 0.01);
    assert_near(play(&[(OVERTONES, 0.1), (FALLOFF, 0.5)]).rms() / plain.rms(), 1.25_f64.sqrt(), 0.01);
    assert_eq!(play_text(&format!("\u{FEFF}{}\r\n", list(&[]).replace(',', ", "))).0.0, plain.0);
}

#[test]
fn jumps_come_again_by_their_own_repeat_and_by_the_sound_s() {
    // The figure lasts 0.1037 s, and jumps after 0.0506 s.
    let figure = [(JUMP_REPEAT, 0.85), (JUMP, 0.5), (JUMP_SPEED, 0.3)];
    for sound in [play(&figure), play(&[&figure[..], &[(REPEAT, 0.1)]].concat())] {
        for (seconds, hz) in [(0.025, 321.3), (0.075, 414.6), (0.13, 321.3), (0.18, 414.6)] {
            assert_near(sound.part(seconds - 0.012, seconds + 0.012).hz(), hz, 1.0);
        }
    }
}

#[test]
fn json_has_its_own_times_for_jumps_and_names_a_wave_that_it_lacks() {
    let json =
        |keys: &str| format!(r#"{{"synth_type": "Bfxr", "params": {{"sustainTime": 0.6, "decayTime": 0, {keys}}}}}"#);
    let (sound, _) = play_text(&json(r#""waveType": 2, "pitch_jump_amount": 0.5, "pitch_jump_onset_percent": 0.25"#));
    assert_near(sound.at(0.19).hz(), 321.3, 1.0);
    assert_near(sound.at(0.22).hz(), 414.6, 1.0);
    assert!(play_text(&json(r#""waveType": 11"#)).1.contains("a triangle stands in"));
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    assert!(refusal("bfxrsound", "2,0.5,,0.3").contains("4 of 32 values"));
    assert!(refusal("bfxrsound", &list(&[(4, f64::NAN)])).contains("slider 5"));
    assert!(refusal("bfxrsound", &list(&[(WAVE, 12.0)])).contains("number 12"));
    assert!(refusal("bfxr", r#"{"synth_type": "Footsteppr", "params": {}}"#).contains("Footsteppr"));
}

#[test]
fn any_sliders_give_a_valid_sound() {
    let mut random = fastrand::Rng::with_seed(9);
    for round in 0..240 {
        let mut sliders = vec![(WAVE, f64::from(round % 12))];
        for place in 1..32 {
            sliders.push((place, [0.0, 0.0, 1.0, -1.0, 0.6 * random.f64(), random.f64()][random.usize(..6)]));
        }
        assert!(play(&sliders).0.iter().all(|sample| sample.is_finite()));
    }
}
