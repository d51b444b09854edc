//! When the rows of the grid are heard: tempo, swing, positions, and the effects that move a note in time.

use keyon_tools::testing::{RATE, assert_near, frames, open_sounds, play, project, tune};

/// An instrument that starts on its first frame, and is over within 10 ms.
const CLICK: &str = "wave = 'noise'\nenvelope = { decay = 0.005, sustain = 0 }";
const ROW_SECONDS: f64 = 0.125;

/// Checks that in the first `seconds` of a song notes start at just these times, each to within two frames.
#[track_caller]
fn assert_onsets(text: &str, seconds: f64, expected: &[f64]) {
    let onsets = play(text, seconds).onsets();
    assert_eq!(onsets.len(), expected.len(), "{onsets:?}");
    for (&onset, &expected) in onsets.iter().zip(expected) {
        assert_near(onset, expected, 2.0 / f64::from(RATE));
    }
}

#[test]
fn ten_minutes_in_a_note_is_within_a_frame_of_its_time() {
    let order = format!("order = {:?}", ["a"; 334]);
    let (mut handle, mut renderer) = open_sounds(&project(&tune(CLICK, "bpm = 133", &order, "0 C-4 i, 7 C-4")));
    handle.play_song("main").unwrap();

    let last_note_beats = (333.0 * 16.0 + 7.0) / 4.0;
    let ideal_frame = last_note_beats * 60.0 / 133.0 * f64::from(RATE);
    assert!(ideal_frame > 600.0 * f64::from(RATE));

    // Stop in the silence before the note.
    let mut rendered_frames = 0;
    while (rendered_frames as f64) < ideal_frame - 4000.0 {
        rendered_frames += frames(&mut renderer, 0.04).len();
    }
    let frames_to_onset = frames(&mut renderer, 0.1).iter().position(|&[left, _]| left != 0.0).unwrap();

    let error_frames = (rendered_frames + frames_to_onset) as f64 - ideal_frame;
    println!("{error_frames:.2} frames");
    assert_near(error_frames, 0.0, 1.0);
}

#[test]
fn the_intro_plays_once_and_the_loop_repeats() {
    let text = tune(CLICK, "rows = 4\nloop = 1", "order = ['a', 'b']\npatterns.b = '2 C-4'", "0 C-4 i");
    assert_onsets(&text, 2.0, &[0.0, 0.75, 1.25, 1.75]);
}

#[test]
fn swing_and_grooves_move_rows_within_the_beat() {
    let rows = "0 C-4 i, 1 C-4, 2 C-4, 3 C-4, 4 C-4";
    assert_onsets(&tune(CLICK, "swing = 60", "", rows), 1.0, &[0.0, 0.15, 0.25, 0.4, 0.5]);
    assert_onsets(&tune(CLICK, "groove = [4, 3, 2, 1]", "", rows), 1.0, &[0.0, 0.2, 0.35, 0.45, 0.5]);
}

#[test]
fn a_pattern_can_run_in_triplets() {
    let text = tune(CLICK, "", "styles.a = { rows_per_beat = 3 }", "0 C-4 i, 1 C-4, 2 C-4, 3 C-4");
    assert_onsets(&text, 1.0, &[0.0, 0.5 / 3.0, 1.0 / 3.0, 0.5]);
}

#[test]
fn a_position_has_its_own_length_and_a_fractional_tempo() {
    let song = "rows = 4\npositions.0 = { rows = 2 }\npositions.1 = { bpm = 62.5 }";
    let text = tune(CLICK, song, "order = ['a', 'a', 'a']", "0 C-4 i");
    assert_onsets(&text, 2.0, &[0.0, 0.25, 1.21]);
}

#[test]
fn f_sets_the_tempo() {
    let text = tune(CLICK, "", "", "0 C-4 i, 2 C-4 . . F3C, 4 C-4");
    assert_onsets(&text, 1.0, &[0.0, 0.25, 0.75]);
}

#[test]
fn g_delays_the_row() {
    let text = tune(CLICK, "", "", "0 C-4 i . G40, 2 C-4 . . GC0");
    assert_onsets(&text, 1.0, &[0.25 * ROW_SECONDS, 2.75 * ROW_SECONDS]);
}

#[test]
fn t_retriggers_within_the_row() {
    let text = tune(CLICK, "", "", "0 C-4 i . T05");
    assert_onsets(&text, 1.0, &[0.0, 0.025, 0.05, 0.075, 0.1]);
}

#[test]
fn b_jumps_to_a_position() {
    let text = tune(CLICK, "", "order = ['a', '.', 'b']\npatterns.b = '0 C-4'", "0 C-4 i, 3 . . . B02");
    assert_onsets(&text, 5.0, &[0.0, 0.5]);
}

#[test]
fn d_enters_the_next_position_at_a_row_and_in_its_tempo() {
    let channel = "order = ['a', 'b']\npatterns.b = \"0 C-4\\n5 C-4\"";
    let text = tune(CLICK, "positions.1 = { bpm = 60 }", channel, "0 C-4 i, 1 . . . D04");
    assert_onsets(&text, 3.0, &[0.0, 0.5]);
}
