//! jfxr's sounds play by the units that it shows.

use keyon_tools::testing::{Signal, assert_near};

use super::{play_text, refusal};

/// Plays half a second of a sine at 500 Hz, with these keys besides.
fn play(keys: &str) -> Signal {
    play_text(&format!(r#"{{"_version": 1, "_locked": [], "sustain": 0.5, {keys}}}"#)).0
}

#[test]
fn times_and_levels_are_kept() {
    let plain = play(r#""attack": 0.1, "decay": 0.2, "normalization": false, "amplification": 50"#);
    assert_near(plain.end(), 0.8, 0.002);
    assert_near(plain.at(0.3).peak(), 0.5, 0.01);
    assert_near(plain.at(0.7).peak(), 0.25, 0.03);

    assert_near(play(r#""waveform": "tangent", "sustainPunch": 80, "amplification": 50"#).peak(), 0.49, 0.01);
    let squared = play(r#""waveform": "square", "decay": 0.2, "compression": 2, "amplification": 50"#);
    assert_near(squared.at(0.6).level() / squared.at(0.3).level(), 0.25, 0.03);
    let tremolo = play(r#""tremoloDepth": 50, "tremoloFrequency": 4"#);
    assert_near(tremolo.at(0.25).level() / tremolo.at(0.125).level(), 0.5, 0.04);
}

#[test]
fn the_pitch_sweeps_in_hz_and_repeats_with_its_jumps() {
    let swept = play(r#""frequencySweep": 1000, "frequencyDeltaSweep": -400"#);
    assert_near(swept.at(0.25).hz(), 900.0, 4.0);

    let repeated = play(r#""repeatFrequency": 5, "frequencyJump1Onset": 50, "frequencyJump1Amount": 50"#);
    for (seconds, hz) in [(0.05, 500.0), (0.15, 750.0), (0.25, 500.0), (0.35, 750.0)] {
        assert_near(repeated.at(seconds).hz(), hz, 1.0);
    }
    let vibrato = play(r#""frequency": 2000, "vibratoDepth": 400, "vibratoFrequency": 2"#);
    assert_near(vibrato.at(0.125).hz(), 2000.0, 5.0);
    assert_near(vibrato.at(0.375).hz(), 1600.0, 5.0);
}

#[test]
fn harmonics_and_filters_have_their_levels() {
    let rms =
        |keys: &str| play(&format!(r#""normalization": false, "amplification": 50, {keys}"#)).part(0.1, 0.4).rms();
    let plain = rms(r#""harmonics": 0"#);
    assert_near(rms(r#""harmonics": 2"#) / plain, (1.0 + 0.25 + 0.0625_f64).sqrt() / 1.75, 0.01);
    // jfxr's filters turn an octave below their setting.
    assert_near(rms(r#""lowPassCutoff": 1000"#) / plain, 0.707, 0.02);
    assert_near(rms(r#""highPassCutoff": 1000"#) / plain, 0.707, 0.03);
}

#[test]
fn what_is_lost_is_told_and_a_bad_file_is_refused() {
    let (_, remarks) = play_text(r#"{"waveform": "sine", "decay": 0.1, "flangerOffset": 30, "wobble": 1}"#);
    assert!(remarks.contains("cut to 10 ms") && remarks.contains("\"wobble\""), "{remarks}");

    assert!(refusal("jfxr", "{}").contains("no length"));
    assert!(refusal("jfxr", r#"{"_version": 2}"#).contains("version 2"));
    assert!(refusal("jfxr", r#"{"waveform": "organ"}"#).contains("`organ`"));
    assert!(refusal("jfxr", r#"{"sustain": "long"}"#).contains("not jfxr's JSON"));
}

#[test]
fn any_values_give_a_valid_sound() {
    const WAVES: &str = "sine triangle sawtooth square tangent whistle breaker whitenoise pinknoise brownnoise";
    const KEYS: &str = "sustainPunch tremoloDepth tremoloFrequency frequency frequencySweep frequencyDeltaSweep \
        repeatFrequency frequencyJump1Onset frequencyJump1Amount harmonics harmonicsFalloff vibratoDepth vibratoFrequency \
        squareDuty squareDutySweep flangerOffset flangerOffsetSweep bitCrush bitCrushSweep lowPassCutoff \
        lowPassCutoffSweep highPassCutoff highPassCutoffSweep compression amplification";
    let mut random = fastrand::Rng::with_seed(8);
    for wave in WAVES.split(' ').cycle().take(200) {
        let mut text = format!(r#"{{"waveform": "{wave}", "decay": {:e}"#, [1e-9, 0.001, 0.2][random.usize(..3)]);
        for key in KEYS.split(' ') {
            if let Some(value) = [0.0, 1e300, -1e300, 1e-300, 0.7, 40.0, -40.0, 3000.0].get(random.usize(..16)) {
                text += &format!(r#", "{key}": {value:e}"#);
            }
        }
        assert!(play_text(&(text + "}")).0.0.iter().all(|sample| sample.is_finite()));
    }
}
