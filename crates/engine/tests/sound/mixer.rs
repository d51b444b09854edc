use keyon_bank::units::key_hz;

use keyon_project::Key;
use keyon_tools::testing::*;

#[test]
fn the_echo_keeps_time_with_the_tempo_and_falls_by_its_feedback() {
    for bpm in [120.0, 93.0] {
        let song = format!("bpm = {bpm}\necho = {{ delay = 0.75, feedback = 0.5 }}");
        let sound = play(&tune(SINE, &song, "mix = { echo = 1 }", "0 C-5 i, 1 cut"), 1.6);
        let (onsets, delay) = (sound.onsets(), 0.75 * 60.0 / bpm);
        (1..4).for_each(|repeat| assert_near(onsets[repeat], repeat as f64 * delay, 1e-4));
        assert_near(sound.at(2.0 * delay + 0.05).level() / sound.at(delay + 0.05).level(), 0.5, 0.02);
    }
}

#[test]
fn the_reverb_falls_by_60_db_in_its_decay_time() {
    for decay in [0.8, 3.0] {
        let song = format!("reverb = {{ decay = {decay}, damping = 0 }}");
        let sound = play(&tune("wave = 'noise'", &song, "mix = { reverb = 1 }", "0 C-5 i, 1 cut"), 2.5);
        let fall_db = db(sound.part(0.3, 0.5).rms() / sound.part(0.3 + decay / 2.0, 0.5 + decay / 2.0).rms());
        println!("{decay} s measures {:.2} s", decay * 30.0 / fall_db);
        assert_near(decay * 30.0 / fall_db, decay, 0.1 * decay);
    }
}

#[test]
fn each_band_of_the_equalizer_has_its_gain_as_drawn() {
    for (band, key, gain_db) in [
        ("bass = 9", 24, 9.0),
        ("middle = -12\nmiddle_hz = 880", 81, -12.0),
        ("treble = 6\ntreble_hz = 1000", 117, 6.0),
    ] {
        let text =
            tune(&format!("{SINE}\n[equalizer]\n{band}"), "", "", &format!("0 {} i", Key::from_midi(key).unwrap()));
        let measured = db(play(&text, 1.0).part(0.5, 1.0).level());
        println!("{gain_db} dB measures {measured:.2} dB");
        assert_near(measured, gain_db, 0.15);
        assert_near(
            keyon_engine::authoring::equalizer_response_db(project(&text).equalizer, key_hz(key.into()) as f32, RATE),
            measured,
            0.05,
        );
    }
}

#[test]
fn the_gains_of_instrument_channel_and_song_add_up_and_the_mix_saturates() {
    let with_gain =
        |gain: &str| play(&tune(&format!("{SINE}\n{gain}"), gain, &format!("mix = {{ {gain} }}"), "0 A-4 i"), 0.5);
    assert_near(db(with_gain("gain = -4").level()), -12.0, 0.01);
    assert_eq!(peak(&with_gain("gain = 18").0), 1.0);
}

#[test]
fn full_resonance_and_feedback_stay_bounded_under_a_sweep_and_end() {
    let instrument = "wave = 'saw'\nfilter = { cutoff = 800, resonance = 1 }\nmacros.cutoff = '| -96 96 0 40 @1000'";
    let song = "echo = { delay = 0.05, feedback = 0.95 }\nreverb = { decay = 1 }";
    let sound = play(&tune(instrument, song, "mix = { echo = 1, reverb = 1 }", "0 C-3 i"), 20.0);
    assert!(sound.0.iter().all(|sample| sample.abs() <= 1.0) && sound.part(1.0, 2.0).level() > 0.1);
    assert_eq!(sound.part(19.0, 20.0).level(), 0.0);
}
