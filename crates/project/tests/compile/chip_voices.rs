//! The LFO, the slides, curved envelopes, the steep filter, chip noise and samples, from their keys to their sound.

use std::sync::Arc;

use keyon_bank::{LoopStyle, Sample, encode};
use keyon_engine::{Bank, open};
use keyon_project::Name;
use keyon_project::compile::compile_songs;
use keyon_tools::testing::{
    RATE, SINE, Signal, assert_near, bank, db, frame_at, listen, play, project, render_project, tune,
};

const SQUARE: &str = "wave = 'square'";

fn play_rows(wave: &str, keys: &str, rows: &str) -> Signal {
    play(&tune(&format!("{wave}\n{keys}"), "", "", rows), 2.0)
}

#[test]
fn an_lfo_has_its_shapes() {
    for (shape, keys) in [
        ("sine", [84.59, 84.95, 83.05]),
        ("triangle", [84.4, 84.8, 83.2]),
        ("square", [85.0, 85.0, 83.0]),
        ("saw", [83.2, 83.6, 84.4]),
    ] {
        let heard = play_rows(SINE, &format!("lfo = {{ shape = '{shape}', rate = 1, pitch = 100 }}"), "0 C-6 i");
        for (seconds, key) in [0.1, 0.3, 0.7].into_iter().zip(keys) {
            assert_near(heard.at(seconds).key(), key, 0.02);
        }
    }

    let random = play_rows(SINE, "lfo = { shape = 'random', rate = 2, pitch = 1200 }", "0 C-6 i");
    assert_near(random.at(0.1).key(), random.at(0.4).key(), 0.01);
    assert!((random.at(0.4).key() - random.at(0.6).key()).abs() > 0.5);
}

#[test]
fn an_lfo_restarts_with_a_note_or_runs_on_and_may_count_beats() {
    let key_at = |keys: &str, seconds| {
        play_rows(SINE, &format!("lfo = {{ shape = 'square', pitch = 100, {keys} }}"), "0 C-6 i, 4 C-6")
            .at(seconds)
            .key()
    };
    for speed in ["rate = 1", "beats = 2"] {
        assert_near(key_at(speed, 0.75), 85.0, 0.01);
        assert_near(key_at(speed, 1.25), 83.0, 0.01);
        assert_near(key_at(&format!("{speed}, free = true"), 0.75), 83.0, 0.01);
    }
    assert_near(key_at("rate = 1, fade_in = 0.5", 0.25), 84.5, 0.02);
}

#[test]
fn an_lfo_that_runs_on_is_the_same_in_every_pass_and_after_a_seek() {
    let text = tune(&format!("{SINE}\nlfo = {{ free = true, rate = 0.7, pitch = 300 }}"), "loop = 0", "", "0 C-6 i");
    let heard = play(&text, 4.0);
    assert_near(heard.at(3.3).key(), heard.at(1.3).key(), 0.01);

    let (mut handle, mut renderer) = open(&bank(&project(&text)), RATE).unwrap();
    handle.play_song("main").unwrap();
    handle.seek_song(1.0).unwrap();
    assert_near(listen(&mut renderer, 0.5).at(0.3).key(), heard.at(1.3).key(), 0.01);
}

#[test]
fn an_lfo_moves_the_volume_the_duty_the_cutoff_and_the_pan() {
    let halves = |wave: &str, keys: &str, depth: &str| {
        let text = tune(&format!("{wave}\n{keys}\nlfo = {{ shape = 'square', rate = 1, {depth} }}"), "", "", "0 C-6 i");
        let left = Signal::left_of(&render_project(&project(&text), RATE, 1.0));
        [left.part(0.1, 0.4), left.part(0.6, 0.9)]
    };
    let [top, bottom] = halves(SINE, "", "volume = 0.75");
    assert_near(bottom.level() / top.level(), 0.25, 0.001);
    let [top, bottom] = halves(SQUARE, "", "duty = 20");
    assert_near(top.duty() - bottom.duty(), 0.4, 0.02);
    let [top, bottom] = halves(SINE, "filter = { cutoff = 100 }", "cutoff = 6");
    assert_near(top.level_db() - bottom.level_db(), 12.0, 0.2);
    let [top, bottom] = halves(SINE, "", "pan = 0.5");
    assert_near(bottom.level() / top.level(), 3.0, 0.001);
}

#[test]
fn a_duty_slides_until_h00_and_starts_afresh_at_v() {
    let heard = play_rows(SQUARE, "", "0 C-4 i . H04, 4 . . . H00, 8 . . . V80");
    for (from_seconds, duty) in [(0.2, 0.4), (0.7, 0.3), (1.2, 0.5)] {
        assert_near(heard.part(from_seconds, from_seconds + 0.1).duty(), duty, 0.015);
    }
}

#[test]
fn a_cutoff_slides_smoothly_and_alike_in_every_pass() {
    let instrument = format!("{SINE}\nfilter = {{ cutoff = 200 }}");
    let heard = play(&tune(&instrument, "loop = 0", "", "0 C-6 i . J03, 8 . . . J00"), 4.0);
    assert_near(heard.at(1.5).level_db() - heard.at(0.5).level_db(), -6.0, 0.2);
    assert_near(heard.at(2.5).level_db(), heard.at(0.5).level_db(), 0.05);

    let without_filter = play_rows(SINE, "", "0 C-6 i . J0F");
    assert!(without_filter.at(1.5).level_db() < -30.0);
    assert!(without_filter.part(0.01, 2.0).steepest_step() < 0.018);
}

#[test]
fn an_envelope_holds_and_its_curves_pass_through_their_middles() {
    let keys = "envelope = { attack = 0.2, hold = 0.2, decay = 0.4, sustain = 0.5, release = 0.4, \
        attack_curve = 0.5, decay_curve = -1, release_curve = 1 }";
    let heard = play_rows(SINE, keys, "0 C-8 i, 8 off");
    for (seconds, level) in [(0.1, 0.735), (0.3, 1.0), (0.6, 0.985), (0.9, 0.5), (1.2, 0.015)] {
        assert_near(heard.part(seconds - 0.0005, seconds + 0.0005).level(), level, 0.01);
    }
    assert_near(heard.end(), 1.4, 0.02);
}

#[test]
fn four_poles_fall_by_24_db_an_octave() {
    let level_db = |keys: &str, note: &str| {
        play_rows(SINE, &format!("gain = -24\nfilter = {{ poles = 4, {keys} }}"), &format!("0 {note} i"))
            .at(1.0)
            .level_db()
            + 24.0
    };
    assert_near(level_db("cutoff = 220", "A-3"), -3.0, 0.1);
    assert_near(level_db("cutoff = 220", "A-5"), -48.2, 0.2);
    assert_near(level_db("cutoff = 220, resonance = 1", "A-3"), 24.1, 0.2);
}

#[test]
fn drive_squares_a_sine_off_and_leaves_no_offset() {
    let driven = play_rows(SINE, "filter = { cutoff = 20000, drive = 1 }", "0 A-3 i").part(1.0, 2.0);
    assert_near(driven.level(), 1.0, 0.08);
    assert!(db(driven.rms() / f64::from(driven.peak())) > -1.2);

    let pulse = play_rows(SQUARE, "duty = 20\nfilter = { cutoff = 2000, drive = 1 }", "0 A-3 i").part(1.0, 2.0);
    assert_near(pulse.samples().iter().sum::<f32>() / RATE as f32, 0.0, 1e-4);
}

#[test]
fn chip_noise_has_two_levels_and_repeats_after_32767_values() {
    // At this pitch each value lasts two frames.
    let keys = format!("transpose = {}", 12.0 * (750.0_f64 / 880.0).log2());
    let heard = play_rows("wave = 'chip-noise'", &keys, "0 A-5 i");
    let signs =
        |first: usize| -> Vec<bool> { (0..500).map(|value| heard.samples()[first + 2 * value] > 0.0).collect() };

    let bits = signs(100);
    assert!((15..500).all(|index| bits[index] == bits[index - 15] ^ bits[index - 14]));
    assert_eq!(bits, signs(100 + 2 * 32_767));
    assert_near(heard.part(0.1, 1.0).rms() / f64::from(heard.peak()), 1.0, 0.02);
}

#[test]
fn the_game_boys_short_noise_is_two_octaves_under_its_note() {
    let bins = play_rows("wave = 'gb-metallic'", "", "0 A-5 i").part(0.5, 1.5).bins();
    let is_harmonic = |hz: f64| (hz - 220.0 * (hz / 220.0).round()).abs() < 8.0;
    let power_of = |harmonic: bool| -> f64 {
        bins.iter().filter(|bin| bin.hz < 19_000.0 && is_harmonic(bin.hz) == harmonic).map(|bin| bin.power).sum()
    };
    assert!(power_of(false) < 1e-6 * power_of(true));
}

/// Plays a sample that rises from 0 to full scale in 4,800 frames. Gives the frame that is heard at each time.
fn frames_heard(keys: &str, rows: &str, change: fn(&mut Sample), times: &[f64]) -> Vec<f64> {
    let mut sample = Sample::new((0..4_800).map(|frame| (frame * 32_768 / 4_800) as i16).collect(), RATE, 60);
    change(&mut sample);
    let mut project = project(&tune(&format!("{SINE}\n{keys}"), "", "", rows));
    project.samples.insert(Name::from_any("ramp"), Arc::new(sample));
    Arc::make_mut(&mut project.instruments[0]).voice.generators[0] = Name::from_any("ramp");

    let frames = render_project(&project, RATE, 1.0);
    times
        .iter()
        .map(|&seconds| (f64::from(frames[frame_at(seconds)][0]) * 8.0 * 4_800.0 / 10.0).round() * 10.0)
        .collect()
}

#[test]
fn a_sample_starts_at_its_offset_and_9xx_lasts_for_one_note() {
    let heard = frames_heard("offset = 0.01", "0 C-4 i . 905, 2 C-4", |_| {}, &[0.01, 0.26]);
    assert_eq!(heard, [2_240.0, 960.0]);
}

#[test]
fn a_loop_goes_back_and_forth() {
    let turn = |sample: &mut Sample| {
        sample.loop_frames = Some(960..4_800);
        sample.loop_style = LoopStyle::BackAndForth;
    };
    assert_eq!(frames_heard("", "0 C-4 i", turn, &[0.05, 0.15, 0.2]), [2_400.0, 2_400.0, 1_920.0]);
}

#[test]
fn these_voices_give_the_same_bits_at_any_buffer_size_and_through_a_bank_file() {
    let project = project(include_str!("../../../../tests/data/chip-voices.keyon"));
    let expected = render_project(&project, RATE, 3.0);
    let file = encode(&compile_songs(&project, [0]).unwrap().bank).unwrap();

    for buffer_frames in [1, 7, 16, 129, 4_096] {
        let (mut handle, mut renderer) = open(&Bank::from_bytes(&file).unwrap(), RATE).unwrap();
        handle.play_song("main").unwrap();
        let mut samples = vec![0.0; 2 * expected.len()];
        for buffer in samples.chunks_mut(2 * buffer_frames) {
            renderer.render(buffer);
        }
        assert!(samples == expected.as_flattened(), "{buffer_frames}");
    }
}
