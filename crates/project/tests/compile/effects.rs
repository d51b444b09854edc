//! The effects that shape a note, from their cells to their sound. Those that move a note in time are in `timing`.

use std::f64::consts::SQRT_2;

use keyon_tools::testing::{RATE, SINE, Signal, assert_near, frame_at, play, project, render_project, tune};

/// The rate of a vibrato or a tremolo whose speed is 3.
const LFO_HZ: f64 = 2.1;

fn play_rows(instrument: &str, rows: &str) -> Signal {
    play(&tune(instrument, "", "", rows), 2.0)
}

#[track_caller]
fn assert_key(heard: &Signal, seconds: f64, key: f64) {
    assert_near(heard.at(seconds).key(), key, 0.05);
}

#[test]
fn arpeggio_steps_60_times_a_second_until_000() {
    let heard = play_rows(SINE, "0 C-6 i . 047, 4 . . . 000");

    for (step, key) in [(0.0, 84.0), (1.0, 88.0), (2.0, 91.0), (25.0, 88.0)] {
        assert_key(&heard, (step + 0.5) / 60.0, key);
    }
    assert_key(&heard, 0.6, 84.0);
    assert_key(&heard, 0.62, 84.0);
}

#[test]
fn slides_go_in_semitones_a_second_and_stay_where_they_stop() {
    let upwards = play_rows(SINE, "0 C-6 i . 10C, 4 . . . 100");
    assert_key(&upwards, 0.25, 87.0);
    assert_key(&upwards, 1.0, 90.0);

    let downwards = play_rows(SINE, "0 C-6 i . 208");
    assert_key(&downwards, 0.5, 80.0);
    assert_key(&downwards, 1.0, 76.0);
}

#[test]
fn glide_reaches_the_note_with_no_new_attack() {
    let heard = play_rows("wave = 'sine'\nenvelope = { attack = 0.2 }", "0 C-6 i, 4 E-6 . . 308");
    assert_key(&heard, 0.75, 86.0);
    assert_key(&heard, 1.2, 88.0);
    assert_near(heard.at(0.52).level(), 1.0, 0.01);
}

#[test]
fn vibrato_has_its_speed_and_depth() {
    let heard = play_rows(SINE, "0 C-6 i . 437");

    let depth = 7.0 / 15.0;
    for (cycles, key) in [(0.25, 84.0 + depth), (0.75, 84.0 - depth), (3.25, 84.0 + depth)] {
        assert_key(&heard, cycles / LFO_HZ, key);
    }
}

#[test]
fn tremolo_has_its_speed_and_depth() {
    let heard = play_rows(SINE, "0 C-6 i . 739");

    for (cycles, level) in [(0.5, 0.4), (1.0, 1.0), (3.5, 0.4)] {
        assert_near(heard.at(cycles / LFO_HZ).level(), level, 0.02);
    }
}

#[test]
fn pan_is_linear() {
    let text = tune(SINE, "", "", "0 C-6 i . 800, 4 . . . 840, 8 . . . 8FF");
    let frames = render_project(&project(&text), RATE, 1.5);

    for (seconds, left_peak, right_peak) in [(0.25, 0.25, 0.0), (0.75, 0.1875, 0.0625), (1.25, 0.0, 0.25)] {
        let heard = &frames[frame_at(seconds)..][..999];
        assert_near(Signal::left_of(heard).peak(), left_peak, 0.001);
        assert_near(Signal::right_of(heard).peak(), right_peak, 0.001);
    }
}

#[test]
fn volume_is_linear_and_slides() {
    let heard = play_rows(SINE, "0 C-6 i 40, 4 . . 7F A04, 8 . . . A20");

    for (seconds, volume) in [(0.25, 64.0), (0.75, 95.0), (1.5, 95.0)] {
        assert_near(heard.at(seconds).level(), volume / 127.0, 0.015);
    }
}

#[test]
fn l_releases_and_s_cuts_within_the_row() {
    let instrument = "wave = 'sine'\nenvelope = { release = 0.2 }";
    let half_row_seconds = 0.0625;

    let released = play_rows(instrument, "0 C-6 i . L80");
    assert_near(released.at(half_row_seconds + 0.105).level(), 0.5, 0.02);

    let cut = play_rows(instrument, "0 C-6 i . S80");
    assert_near(cut.part(0.05, 0.06).level(), 1.0, 0.01);
    assert_eq!(cut.part(0.066, 0.5).level(), 0.0);
}

#[test]
fn fine_pitch_spans_a_semitone_each_way() {
    let heard = play_rows(SINE, "0 C-6 i . P00, 4 . . . PC0, 8 . . . P80");
    assert_key(&heard, 0.25, 83.0);
    assert_key(&heard, 0.75, 84.5);
    assert_key(&heard, 1.25, 84.0);
}

#[test]
fn q_and_r_bend_by_semitones() {
    let heard = play_rows(SINE, "0 C-6 i . Q14, 8 . . . R0C");
    assert_key(&heard, 0.25, 86.0);
    assert_key(&heard, 0.75, 88.0);
    assert_key(&heard, 1.02, 76.0);
}

#[test]
fn v_sets_the_duty_or_picks_the_wave() {
    let pulse = play_rows("wave = 'square'", "0 A-2 i . V40");
    assert_near(pulse.part(0.0, 1.0).duty(), 0.25, 0.01);

    let two_waves = play_rows("wave = 'sine'\nmore_waves = ['square']", "0 A-2 i, 8 . . . V01");
    let sine_rms = two_waves.part(0.1, 0.9).rms();
    let square_rms = two_waves.part(1.1, 1.9).rms();
    assert_near(square_rms / sine_rms, SQRT_2, 0.02);
}

#[test]
fn k_sets_the_cutoff_and_n_the_resonance() {
    // K90 is 989 Hz, and B-5 is 988.
    let by_effects = play_rows(SINE, "0 B-5 i . K90, 8 . . . N80");
    assert_near(by_effects.at(0.5).level_db(), -3.0, 0.2);

    let by_instrument = play_rows("wave = 'sine'\nfilter = { cutoff = 989, resonance = 0.502 }", "0 B-5 i");
    let resonant_level = by_instrument.at(0.5).level();
    assert!(resonant_level > 2.0);
    assert_near(by_effects.at(1.5).level(), resonant_level, 0.05);
}

/// The level of what is left of a short note with this effect, well after it is cut.
fn tail_level(effect: &str) -> f64 {
    play_rows(SINE, &format!("0 C-6 i . {effect}, 1 cut")).part(0.4, 0.48).level()
}

#[test]
fn e_and_w_send_to_echo_and_reverb() {
    assert_eq!(tail_level("E00"), 0.0);
    assert_near(tail_level("E80") / tail_level("EFF"), 128.0 / 255.0, 0.01);
    assert_near(tail_level("W40") / tail_level("WFF"), 64.0 / 255.0, 0.01);
}

#[test]
fn no_change_of_cutoff_or_resonance_clicks() {
    /// The sharpest bend in the wave, which a click multiplies.
    fn sharpest_bend(heard: &Signal) -> f32 {
        Signal(heard.steps().collect()).steepest_step()
    }

    let amplitude = play_rows(SINE, "0 C#3 i").part(0.1, 0.9).0.into_iter().fold(0.0, f32::max);
    for filter in ["", "filter = { mode = 'high-pass', cutoff = 500 }"] {
        for (from, to) in [("K01", "KFF"), ("KFF", "K01"), ("K00", "K01"), ("K40", "K00"), ("K60", "N80")] {
            let heard = play_rows(&format!("{SINE}\n{filter}"), &format!("0 C#3 i . {from}, 5 . . . {to}"));
            let bend = sharpest_bend(&heard.part(0.6, 0.9));
            assert!(bend < 0.03 * amplitude, "{from} to {to} bends by {}; {filter}", bend / amplitude);
        }
    }
}

#[test]
fn a_row_slide_takes_its_row_at_any_tempo_and_two_add_up() {
    let heard = play_rows(SINE, "0 C-6 i . 520, 2 . . . 6FF 611, 4 . . . F3C 540");
    for (seconds, key) in [(0.0625, 85.0), (0.19, 86.0), (0.44, 69.0), (0.625, 71.0), (1.0, 73.0)] {
        assert_near(heard.at(seconds).key(), key, 0.1);
    }
}

#[test]
fn a_fade_and_a_pan_slide_arrive_at_the_end_of_their_row() {
    let heard = play_rows(SINE, "0 C-6 i, 2 . . . C00, 4 . . . CFF");
    for (seconds, level) in [(0.2, 1.0), (0.3125, 0.5), (0.45, 0.0), (0.7, 1.0)] {
        assert_near(heard.part(seconds - 0.001, seconds + 0.001).level(), level, 0.03);
    }

    let frames = render_project(&project(&tune(SINE, "", "", "0 C-6 i, 2 . . . X00, 6 . . . 880")), RATE, 1.0);
    let right = Signal::right_of(&frames);
    for (seconds, share) in [(0.3125, 0.5), (0.5, 0.0), (0.9, 1.0)] {
        assert_near(right.part(seconds - 0.001, seconds + 0.001).level() / right.at(0.1).level(), share, 0.03);
    }
}

#[test]
fn an_arpeggio_speed_sets_the_rate_and_the_steps_and_lets_the_effect_restart() {
    let heard = play_rows(SINE, "0 C-6 i . 047 I0A, 2 . . . 047, 8 C-6 . . I8A");
    for (seconds, key) in [(0.15, 88.0), (0.23, 91.0), (0.3, 84.0), (0.4, 88.0), (1.15, 88.0), (1.25, 84.0)] {
        assert_key(&heard, seconds, key);
    }
}

#[test]
fn a_wide_vibrato_takes_the_place_of_a_vibrato() {
    let heard = play_rows(SINE, "0 C-6 i . Y1C, 8 . . . 400");
    assert_key(&heard, 0.25, 87.0);
    assert_key(&heard, 0.75, 81.0);
    assert_key(&heard, 1.25, 84.0);
}

#[test]
fn a_row_length_counts_from_the_last_tempo_and_every_pass_is_alike() {
    let rows = "0 C-6 i . S40, 1 C-6 . . S40 Z32, 2 C-6 . . S40 Z21, 3 C-6 . . S40 F3C, 4 C-6 . . S40 Z12 B00";
    let onsets = play(&tune(SINE, "", "", rows), 1.2).onsets();
    for (onset, seconds) in onsets.into_iter().zip([0.0, 0.125, 0.3125, 0.5625, 0.8125, 0.9375, 1.0625]) {
        assert_near(onset, seconds, 0.001);
    }
}

#[test]
fn the_song_volume_acts_on_other_channels_and_comes_back_with_the_loop() {
    let control = "[[songs.main.channels]]\nname = 'song'\norder = ['a']\npatterns.a = '8 . . . O40'";
    let heard = play(&format!("{}\n{control}", tune(SINE, "loop = 0", "", "0 C-6 i")), 3.0);
    for (seconds, level) in [(0.5, 1.0), (1.5, 0.5), (2.5, 1.0)] {
        assert_near(heard.at(seconds).level(), level, 0.01);
    }
}

#[test]
fn a_wave_that_keeps_its_phase_goes_on_through_a_new_note() {
    let with_keys =
        |keys: &str, rows| play_rows(&format!("{SINE}\nenvelope = {{ attack = 0.001 }}\n{keys}"), rows).part(0.1, 0.4);
    let held = with_keys("", "0 C-3 i");
    let difference =
        |other: Signal| held.samples().iter().zip(other.samples()).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max);
    assert!(difference(with_keys("keep_phase = true", "0 C-3 i, 1 C-3")) < 0.005);
    assert!(difference(with_keys("", "0 C-3 i, 1 C-3")) > 0.1);
}
