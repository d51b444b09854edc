//! The effects that shape a note. Those that move it in time are in `timing`.

use keyon_tools::testing::*;

fn sine(rows: &str) -> Sound {
    play(&tune(SINE, "", "", rows), 2.0)
}

#[track_caller]
fn assert_keys(sound: &Sound, expected: &[(f64, f64)]) {
    expected.iter().for_each(|&(seconds, key)| assert_near(sound.at(seconds).key(), key, 0.05));
}

#[test]
fn arpeggio_steps_60_times_a_second_until_000() {
    let step = |number: f64| (number + 0.5) / 60.0;
    let expected =
        [(step(0.0), 84.0), (step(1.0), 88.0), (step(2.0), 91.0), (step(25.0), 88.0), (0.6, 84.0), (0.62, 84.0)];
    assert_keys(&sine("0 C-6 i . 047, 4 . . . 000"), &expected);
}

#[test]
fn slides_go_in_semitones_a_second_and_stay_where_they_stop() {
    assert_keys(&sine("0 C-6 i . 10C, 4 . . . 100"), &[(0.25, 87.0), (1.0, 90.0)]);
    assert_keys(&sine("0 C-6 i . 208"), &[(0.5, 80.0), (1.0, 76.0)]);
}

#[test]
fn glide_reaches_the_note_with_no_new_attack() {
    let sound = play(&tune("wave = 'sine'\nenvelope = { attack = 0.2 }", "", "", "0 C-6 i, 4 E-6 . . 308"), 2.0);
    assert_keys(&sound, &[(0.75, 86.0), (1.2, 88.0)]);
    assert_near(sound.at(0.52).level(), 1.0, 0.01);
}

#[test]
fn vibrato_has_its_speed_and_depth() {
    let (quarter, depth) = (0.25 / 2.1, 7.0 / 15.0);
    assert_keys(
        &sine("0 C-6 i . 437"),
        &[(quarter, 84.0 + depth), (3.0 * quarter, 84.0 - depth), (13.0 * quarter, 84.0 + depth)],
    );
}

#[test]
fn tremolo_has_its_speed_and_depth() {
    let (sound, half) = (sine("0 C-6 i . 739"), 0.5 / 2.1);
    [(half, 0.4), (2.0 * half, 1.0), (7.0 * half, 0.4)]
        .into_iter()
        .for_each(|(seconds, level)| assert_near(sound.at(seconds).level(), level, 0.02));
}

#[test]
fn pan_is_linear() {
    let frames = render_project(&project(&tune(SINE, "", "", "0 C-6 i . 800, 4 . . . 840, 8 . . . 8FF")), RATE, 1.5);
    for (start, expected) in [(12_000, [0.25, 0.0]), (36_000, [0.1875, 0.0625]), (60_000, [0.0, 0.25])] {
        for side in 0..2 {
            assert_near(
                peak(&frames[start..start + 999].iter().map(|frame| frame[side]).collect::<Vec<_>>()),
                expected[side],
                0.001,
            );
        }
    }
}

#[test]
fn volume_is_linear_and_slides() {
    let sound = sine("0 C-6 i 40, 4 . . 7F A04, 8 . . . A20");
    [(0.25, 64.0), (0.75, 95.0), (1.5, 95.0)]
        .into_iter()
        .for_each(|(seconds, volume)| assert_near(sound.at(seconds).level(), volume / 127.0, 0.015));
}

#[test]
fn l_releases_and_s_cuts_within_the_row() {
    let ending = |effect| {
        play(&tune("wave = 'sine'\nenvelope = { release = 0.2 }", "", "", &format!("0 C-6 i . {effect}")), 0.5)
    };
    assert_near(ending("L80").at(0.0625 + 0.105).level(), 0.5, 0.02);
    assert_near(ending("S80").part(0.05, 0.06).level(), 1.0, 0.01);
    assert_eq!(ending("S80").part(0.066, 0.5).level(), 0.0);
}

#[test]
fn fine_pitch_spans_a_semitone_each_way() {
    assert_keys(&sine("0 C-6 i . P00, 4 . . . PC0, 8 . . . P80"), &[(0.25, 83.0), (0.75, 84.5), (1.25, 84.0)]);
}

#[test]
fn q_and_r_bend_by_semitones() {
    assert_keys(&sine("0 C-6 i . Q14, 8 . . . R0C"), &[(0.25, 86.0), (0.75, 88.0), (1.02, 76.0)]);
}

#[test]
fn v_sets_the_duty_or_picks_the_wave() {
    assert_near(play(&tune("wave = 'square'", "", "", "0 A-2 i . V40"), 1.0).duty(), 0.25, 0.01);
    let sound = play(&tune("wave = 'sine'\nmore_waves = ['square']", "", "", "0 A-2 i, 8 . . . V01"), 2.0);
    assert_near(sound.part(1.1, 1.9).rms() / sound.part(0.1, 0.9).rms(), 2f64.sqrt(), 0.02);
}

#[test]
fn k_sets_the_cutoff_and_n_the_resonance() {
    // K90 is 989 Hz, and B-5 is 988.
    let sound = sine("0 B-5 i . K90, 8 . . . N80");
    assert_near(db(sound.at(0.5).level()), -3.0, 0.2);
    let resonant = play(&tune("wave = 'sine'\nfilter = { cutoff = 989, resonance = 0.502 }", "", "", "0 B-5 i"), 1.0);
    assert!(resonant.at(0.5).level() > 2.0);
    assert_near(sound.at(1.5).level(), resonant.at(0.5).level(), 0.05);
}

#[test]
fn e_and_w_send_to_echo_and_reverb() {
    let tail = |effect| sine(&format!("0 C-6 i . {effect}, 1 cut")).part(0.4, 0.48).level();
    assert_eq!(tail("E00"), 0.0);
    assert_near(tail("E80") / tail("EFF"), 128.0 / 255.0, 0.01);
    assert_near(tail("W40") / tail("WFF"), 64.0 / 255.0, 0.01);
}
