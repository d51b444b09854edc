//! Converted sounds play as in the programs. The expected figures are measurements of jsfxr 1.4.1.

use std::collections::HashMap;

use keyon_bank::CurveTarget;
use keyon_project::Curves;
use keyon_tools::testing::{self, assert_near, db, peak, play_first_sound};

use super::project_of;
use super::read_text;
use crate::format::sfxr::convert;
use crate::format::sfxr::sliders::{SLIDER_COUNT, SfxrProgram, Sliders};

/// Plays a sine of 0.816 s at volume 0.25, with these sliders besides.
fn play(sliders: &[(&str, f64)]) -> testing::Signal {
    let mut values =
        HashMap::from([("wave_type", 2.0), ("p_env_sustain", 0.6), ("p_env_decay", 0.0), ("sound_vol", 0.25)]);
    values.extend(sliders.iter().copied());
    let json = serde_json::to_string(&values).unwrap();
    let sound = read_text(&json).unwrap().unwrap();
    play_first_sound(&project_of(sound), 2.0)
}

fn hz_at(sound: &testing::Signal, seconds: f64) -> f64 {
    sound.part(seconds - 0.01, seconds + 0.01).hz()
}

#[test]
fn pitch_level_and_length_match_jsfxr() {
    let sound = play(&[("p_env_attack", 0.2), ("p_env_decay", 0.4)]);
    assert_near(hz_at(&sound, 0.5), 321.31, 0.05);
    assert_near(peak(&sound.0), 0.568, 0.003);
    assert_near(sound.end(), 2.2676 * (0.04 + 0.36 + 0.16), 1e-3);

    let high = play(&[("p_base_freq", 0.95)]);
    assert_near(hz_at(&high, 0.5), 3207.3, 0.5);

    let plain = play(&[("sound_vol", 0.1)]);
    let punched = play(&[("p_env_punch", 0.5), ("sound_vol", 0.1)]);
    assert_near(punched.at(0.006).level() / plain.level(), 2.0, 0.02);
}

#[test]
fn slides_jumps_and_vibrato_match_jsfxr() {
    let octaves_risen = |sliders: &[(&str, f64)]| (hz_at(&play(sliders), 0.5) / 321.05).log2();
    assert_near(octaves_risen(&[("p_freq_ramp", 0.15)]), 0.5 * 2.147, 0.01);
    assert_near(octaves_risen(&[("p_freq_dramp", 0.12)]), 0.125 * 4.839, 0.01);

    for (amount, ratio) in [(0.5, 1.29), (-0.3, 0.526)] {
        let sound = play(&[("p_arp_mod", amount), ("p_arp_speed", 0.3)]);
        assert_near(hz_at(&sound, 0.235) / hz_at(&sound, 0.21), ratio, 0.002);
    }

    let vibrato = play(&[("p_base_freq", 0.7), ("p_vib_strength", 0.4), ("p_vib_speed", 0.3)]);
    let ratio_at_phase = |phase: f64| vibrato.at(phase / 6.32).hz() / 1732.2;
    assert_near(ratio_at_phase(0.25), 0.833, 0.012);
    assert_near(ratio_at_phase(0.75), 1.25, 0.02);
}

#[test]
fn a_limit_ends_a_falling_sound() {
    let sound = play(&[
        ("p_base_freq", 0.6),
        ("p_freq_limit", 0.3),
        ("p_freq_ramp", -0.2),
        ("p_env_sustain", 0.2),
        ("p_env_decay", 0.5),
    ]);
    let octaves_to_fall = (0.361_f64 / 0.091).log2();
    let octaves_per_second = 636.2 * 0.008;
    assert_near(sound.end(), octaves_to_fall / octaves_per_second, 0.002);

    let decayed_share = (0.3 - 0.0907) / 0.5669;
    assert_near(sound.at(0.305).level() / sound.at(0.05).level(), 1.0 - decayed_share, 0.04);
}

#[test]
fn duty_filters_and_flanger_match_jsfxr() {
    let square = play(&[("wave_type", 0.0), ("p_duty", 0.2), ("p_duty_ramp", 0.1)]);
    assert_near(square.part(0.45, 0.55).duty(), 0.293, 0.012);

    let gain_db = |hz: f64, effect: &[(&str, f64)]| {
        let tone = [("p_base_freq", (hz / 3528.0 - 0.001).sqrt()), ("sound_vol", 0.02)];
        let dry = play(&tone);
        let wet = play(&[&tone, effect].concat());
        db(wet.part(0.3, 0.7).rms() / dry.part(0.3, 0.7).rms())
    };
    assert_near(gain_db(2914.0, &[("p_lpf_freq", 0.3), ("p_lpf_resonance", 0.8)]), db(11.19), 0.3);
    assert_near(gain_db(904.5, &[("p_hpf_freq", 0.4)]), -3.0, 0.1);
    assert!(gain_db(500.0 / 0.726, &[("p_pha_offset", 0.5)]) < -30.0);
    assert!(play(&[("p_pha_ramp", 0.15)]).at(0.554).level() < 0.1);
}

#[test]
fn a_swept_low_pass_moves_as_fast_as_in_jsfxr() {
    let sliders = Sliders { p_lpf_freq: 0.2, p_lpf_resonance: 0.8, p_lpf_ramp: 0.1, ..Sliders::jsfxr_defaults() };
    let cutoff = convert::sound(sliders).unwrap().layers[0].curve(CurveTarget::Cutoff);
    let hz_at = |seconds| f64::from(cutoff.value(CurveTarget::Cutoff, seconds));
    assert_near((hz_at(0.4) / hz_at(0.0)).log2(), 0.4 * 2.545, 0.05);
}

#[test]
fn a_repeat_restarts_the_jump_in_sfxr_but_not_in_jsfxr() {
    for (program, hz) in [(SfxrProgram::Jsfxr, 414.6), (SfxrProgram::Sfxr, 321.3)] {
        let sliders = Sliders {
            program,
            wave_type: 2.0,
            p_env_sustain: 0.6,
            p_arp_mod: 0.5,
            p_arp_speed: 0.6,
            p_repeat_speed: 0.3,
            sound_vol: 0.25,
            ..Sliders::jsfxr_defaults()
        };
        let project = project_of(convert::sound(sliders).unwrap());
        assert_near(hz_at(&play_first_sound(&project, 1.0), 0.25), hz, 0.5);
    }
}

/// Makes a share string whose envelope is short, and whose other sliders may go as far as `reach` either way.
fn random_share_string(rng: &mut fastrand::Rng, wave_type: u8, reach: f32) -> String {
    const ENVELOPE_SLIDERS: usize = 4;
    let mut bytes = vec![wave_type];
    for index in 0..SLIDER_COUNT {
        let value = if index < ENVELOPE_SLIDERS {
            rng.f32() - 0.5
        } else {
            let choices = [0.0, 1.0, reach * (2.0 * rng.f32() - 1.0).powi(3), rng.f32()];
            choices[rng.usize(..choices.len())]
        };
        bytes.extend(value.to_le_bytes());
    }
    bs58::encode(&bytes).into_string()
}

#[test]
fn unclamped_sliders_give_a_valid_sound() {
    let mut rng = fastrand::Rng::with_seed(4);
    for round in 0..300 {
        let reach = if round % 10 == 0 { 1e30 } else { 1.5 };
        let share_string = random_share_string(&mut rng, (round % 4) as u8, reach);
        let project = project_of(read_text(&share_string).unwrap().unwrap());
        assert_eq!(project.validate(), Ok(()), "round {round}");

        if round % 5 == 0 {
            let sound = play_first_sound(&project, 0.1);
            assert!(sound.0.iter().all(|sample| sample.is_finite()), "round {round}");
        }
    }
}
