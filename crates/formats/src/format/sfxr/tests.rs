//! The expected figures are measurements of jsfxr 1.4.1.

use super::sliders::{Program, Sliders};
use super::*;
use keyon_project::{Name, Project};
use keyon_tools::testing::{self as measure, assert_near, db};

fn project_of(sound: Sound) -> Project {
    Project { sounds: [(Name::from_any("s"), sound.into())].into(), ..Project::default() }
}

/// A sine of 0.816 s at volume 0.25, with these sliders besides.
fn play(sliders: &[(&str, f64)]) -> measure::Sound {
    let plain = [("wave_type", 2.0), ("p_env_sustain", 0.6), ("p_env_decay", 0.0), ("sound_vol", 0.25)];
    let json: std::collections::HashMap<_, _> = plain.iter().chain(sliders).copied().collect();
    measure::play_first_sound(&project_of(read_text(&serde_json::to_string(&json).unwrap()).unwrap().unwrap()), 2.0)
}

fn hz_at(sound: &measure::Sound, seconds: f64) -> f64 {
    sound.part(seconds - 0.01, seconds + 0.01).hz()
}

#[test]
fn pitch_level_and_length_are_theirs() {
    let sound = play(&[("p_env_attack", 0.2), ("p_env_decay", 0.4)]);
    assert_near(hz_at(&sound, 0.5), 321.31, 0.05);
    assert_near(measure::peak(&sound.0), 0.568, 0.003);
    assert_near(sound.end(), 2.2676 * (0.04 + 0.36 + 0.16), 1e-3);
    assert_near(hz_at(&play(&[("p_base_freq", 0.95)]), 0.5), 3207.3, 0.5);
    assert_near(
        play(&[("p_env_punch", 0.5), ("sound_vol", 0.1)]).at(0.006).level() / play(&[("sound_vol", 0.1)]).level(),
        2.0,
        0.02,
    );
}

#[test]
fn slides_jumps_and_vibrato_are_theirs() {
    let octaves = |sliders: &[(&str, f64)]| (hz_at(&play(sliders), 0.5) / 321.05).log2();
    assert_near(octaves(&[("p_freq_ramp", 0.15)]), 0.5 * 2.147, 0.01);
    assert_near(octaves(&[("p_freq_dramp", 0.12)]), 0.125 * 4.839, 0.01);
    for (amount, ratio) in [(0.5, 1.29), (-0.3, 0.526)] {
        let sound = play(&[("p_arp_mod", amount), ("p_arp_speed", 0.3)]);
        assert_near(hz_at(&sound, 0.235) / hz_at(&sound, 0.21), ratio, 0.002);
    }
    let wobbling = play(&[("p_base_freq", 0.7), ("p_vib_strength", 0.4), ("p_vib_speed", 0.3)]);
    assert_near(wobbling.at(0.25 / 6.32).hz() / 1732.2, 0.833, 0.012);
    assert_near(wobbling.at(0.75 / 6.32).hz() / 1732.2, 1.25, 0.02);
}

#[test]
fn a_limit_ends_a_falling_sound() {
    let sliders = [
        ("p_base_freq", 0.6),
        ("p_freq_limit", 0.3),
        ("p_freq_ramp", -0.2),
        ("p_env_sustain", 0.2),
        ("p_env_decay", 0.5),
    ];
    let (sound, stop_seconds) = (play(&sliders), (0.361_f64 / 0.091).log2() / (636.2 * 0.008));
    assert_near(sound.end(), stop_seconds, 0.002);
    assert_near(sound.at(0.305).level() / sound.at(0.05).level(), 1.0 - (0.3 - 0.0907) / 0.5669, 0.04);
}

#[test]
fn duty_filters_and_flanger_are_theirs() {
    let square = play(&[("wave_type", 0.0), ("p_duty", 0.2), ("p_duty_ramp", 0.1)]);
    assert_near(square.part(0.45, 0.55).duty(), 0.293, 0.012);
    let gain_db = |hz: f64, filter: &[(&str, f64)]| {
        let tone = [("p_base_freq", (hz / 3528.0 - 0.001).sqrt()), ("sound_vol", 0.02)];
        db(play(&[&tone, filter].concat()).part(0.3, 0.7).rms() / play(&tone).part(0.3, 0.7).rms())
    };
    assert_near(gain_db(2914.0, &[("p_lpf_freq", 0.3), ("p_lpf_resonance", 0.8)]), db(11.19), 0.3);
    assert_near(gain_db(904.5, &[("p_hpf_freq", 0.4)]), -3.0, 0.1);
    assert!(gain_db(500.0 / 0.726, &[("p_pha_offset", 0.5)]) < -30.0);
    assert!(play(&[("p_pha_ramp", 0.15)]).at(0.554).level() < 0.1);
}

#[test]
fn a_repeat_restarts_the_jump_in_sfxr_but_not_in_jsfxr() {
    let sliders = Sliders {
        wave_type: 2.0,
        p_env_sustain: 0.6,
        p_arp_mod: 0.5,
        p_arp_speed: 0.6,
        p_repeat_speed: 0.3,
        ..Sliders::default()
    };
    for (program, hz) in [(Program::Jsfxr, 414.6), (Program::Sfxr, 321.3)] {
        let sound = convert::sound(Sliders { program, sound_vol: 0.25, ..sliders.clone() }).unwrap();
        assert_near(hz_at(&measure::play_first_sound(&project_of(sound), 1.0), 0.25), hz, 0.5);
    }
}

/// Slider n of a share string is n / 100.
fn numbered(offsets: &[usize], head: &[u8], size: usize) -> Vec<u8> {
    let mut bytes = [head, &vec![0; size - head.len()]].concat();
    (1_u8..)
        .zip(offsets)
        .filter(|(_, offset)| **offset > 0)
        .for_each(|(n, &at)| bytes[at..at + 4].copy_from_slice(&(f32::from(n) / 100.0).to_le_bytes()));
    bytes
}

#[test]
fn every_container_has_each_slider_in_its_place() {
    let in_turn = |first: usize| (0..22).map(|index| first + 4 * index).collect::<Vec<_>>();
    let share = bs58::encode(numbered(&in_turn(1), &[2], 89)).into_string();
    let expected = Sliders::from_share_string(&share).unwrap();
    let hundredths = [
        expected.p_env_punch,
        expected.p_base_freq,
        expected.p_arp_speed,
        expected.p_lpf_resonance,
        expected.p_hpf_ramp,
    ];
    assert_eq!(hundredths.map(|it| (100.0 * it).round()), [3.0, 5.0, 12.0, 20.0, 22.0]);

    let rfx = numbered(&in_turn(16), b"rFX \xC8\0\x60\0\0\0\0\0\x02", 104);
    assert_eq!(
        Sliders::from_rfx(&rfx).ok(),
        Some(Sliders { program: Program::Rfxgen, sound_vol: 0.0, ..expected.clone() })
    );
    let newest = [48, 52, 60, 56, 12, 16, 20, 24, 36, 40, 101, 97, 28, 32, 93, 85, 89, 69, 73, 65, 77, 81];
    let sfxr = Sliders { program: Program::Sfxr, sound_vol: 0.5, ..expected };
    assert_eq!(
        Sliders::from_sfs(&numbered(&newest, &[102, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0x3F], 105)).ok(),
        Some(sfxr.clone())
    );
    assert_eq!(
        Sliders::from_sfs(&numbered(&newest.map(|it| it - 4), &[101, 0, 0, 0, 2], 101)).ok(),
        Some(sfxr.clone())
    );
    let oldest = [40, 44, 52, 48, 8, 12, 16, 0, 28, 32, 0, 0, 20, 24, 85, 77, 81, 61, 65, 57, 69, 73];
    let without = Sliders { p_freq_dramp: 0.0, p_arp_mod: 0.0, p_arp_speed: 0.0, ..sfxr };
    assert_eq!(Sliders::from_sfs(&numbered(&oldest, &[100, 0, 0, 0, 2], 89)).ok(), Some(without));

    let plain = read_text(&share).unwrap();
    let wrapped = format!("{}\r\n{}\r\n", &share[..70], &share[70..]);
    for text in
        [format!("https://sfxr.me/#{share}\n"), format!("\u{FEFF} <sfxr.me/#{share}>"), format!("#{share}"), wrapped]
    {
        assert!(plain.is_some() && read_text(&text).unwrap() == plain, "{text}");
    }
}

#[test]
fn what_is_damaged_says_why() {
    let share = bs58::encode([1; 89]).into_string();
    for (name, bytes, cause) in [
        ("a.txt", &share.as_bytes()[..90], "copy all of it"),
        ("a.txt", b"https://sfxr.me/#0O", "invalid character"),
        ("a.json", b"{\n\"p_duty\": true}", "line 2"),
        ("a.json", b"{\"name\": 1}", "no sliders"),
        ("a.json", b"{\"wave_type\": 7}", "must be 0, 1, 2 or 3"),
        ("a.json", b"{\"p_env_decay\": 1e200}", "the limit is 30 s"),
        ("a.rfx", b"rFX \xC8\0", "cut short"),
        ("a.rfx", b"rFX \x78\0", "version 120"),
        ("a.sfs", b"", "version 100, 101 or 102"),
        ("a.bin", &[&[102, 0, 0, 0], &[0xFF; 101][..]].concat(), "not a number"),
    ] {
        let message = read_file(Path::new(name), bytes).unwrap_err().0;
        assert!(message.starts_with(name) && message.contains(cause), "{message}");
    }
    assert_eq!(read_text("format = 1 # sfxr").unwrap(), None);
}

#[test]
fn unclamped_sliders_give_a_valid_sound() {
    let mut dice = fastrand::Rng::with_seed(4);
    for round in 0..300 {
        let reach = if round % 10 == 0 { 1e30 } else { 1.5 };
        let mut value = |index| match index {
            0..4 => dice.f32() - 0.5,
            _ => [0.0, 1.0, reach * (2.0 * dice.f32() - 1.0).powi(3), dice.f32()][dice.usize(..4)],
        };
        let bytes: Vec<_> =
            [round as u8 % 4].into_iter().chain((0..22).flat_map(|index| value(index).to_le_bytes())).collect();
        let project = project_of(read_text(&bs58::encode(&bytes).into_string()).unwrap().unwrap());
        assert_eq!(project.problems(), [], "round {round}");
        assert!(round % 5 != 0 || measure::play_first_sound(&project, 0.1).0.iter().all(|it| it.is_finite()));
    }
}
