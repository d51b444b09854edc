use keyon_engine::authoring::IntoBank;
use keyon_formats::export::Stream;
use keyon_tools::testing::*;

/// Starts on its first frame, and is over within 10 ms.
const CLICK: &str = "wave = 'noise'\nenvelope = { decay = 0.005, sustain = 0 }";

#[track_caller]
fn assert_onsets(text: &str, seconds: f64, expected: &[f64]) {
    let onsets = play(text, seconds).onsets();
    assert_eq!(onsets.len(), expected.len(), "{onsets:?}");
    onsets.iter().zip(expected).for_each(|(&onset, &expected)| assert_near(onset, expected, 2.0 / f64::from(RATE)));
}

#[test]
fn ten_minutes_in_a_note_is_within_a_frame_of_its_time() {
    let order = format!("order = [{}]", ["'a'"; 334].join(", "));
    let mut stream =
        Stream::new(&bank(&project(&tune(CLICK, "bpm = 133", &order, "0 C-4 i, 7 C-4"))), RATE, 0).unwrap();
    let ideal_frame = (333.0 * 16.0 + 7.0) / 4.0 * 60.0 / 133.0 * f64::from(RATE);
    assert!(ideal_frame > 600.0 * f64::from(RATE));
    let skipped = ideal_frame as u64 - 2000;
    stream.skip(skipped);
    let error = (skipped as usize + stream.next_block(4000).iter().position(|frame| frame[0] != 0.0).unwrap()) as f64
        - ideal_frame;
    println!("{error:.2} frames");
    assert_near(error, 0.0, 1.0);
}

#[test]
fn the_intro_plays_once_and_the_loop_repeats() {
    let channel = "order = ['a', 'b']\npatterns.b = '2 C-4'";
    assert_onsets(&tune(CLICK, "rows = 4\nloop = 1", channel, "0 C-4 i"), 2.0, &[0.0, 0.75, 1.25, 1.75]);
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
    assert_onsets(&tune(CLICK, song, "order = ['a', 'a', 'a']", "0 C-4 i"), 2.0, &[0.0, 0.25, 1.21]);
}

#[test]
fn f_sets_the_tempo() {
    assert_onsets(&tune(CLICK, "", "", "0 C-4 i, 2 C-4 . . F3C, 4 C-4"), 1.0, &[0.0, 0.25, 0.75]);
}

#[test]
fn g_delays_the_row() {
    assert_onsets(&tune(CLICK, "", "", "0 C-4 i . G40, 2 C-4 . . GC0"), 1.0, &[0.125 / 4.0, 0.25 + 0.125 * 0.75]);
}

#[test]
fn t_retriggers_within_the_row() {
    assert_onsets(&tune(CLICK, "", "", "0 C-4 i . T05"), 1.0, &[0.0, 0.025, 0.05, 0.075, 0.1]);
}

#[test]
fn b_jumps_to_a_position() {
    let channel = "order = ['a', '.', 'b']\npatterns.b = '0 C-4'";
    assert_onsets(&tune(CLICK, "", channel, "0 C-4 i, 3 . . . B02"), 5.0, &[0.0, 0.5]);
}

#[test]
fn d_enters_the_next_position_at_a_row_and_in_its_tempo() {
    let channel = "order = ['a', 'b']\npatterns.b = \"0 C-4\\n5 C-4\"";
    assert_onsets(&tune(CLICK, "positions.1 = { bpm = 60 }", channel, "0 C-4 i, 1 . . . D04"), 3.0, &[0.0, 0.5]);
}

#[test]
fn an_order_entry_transposes_its_pattern() {
    let sound = play(&tune(SINE, "rows = 4", "order = ['a', 'a +5', 'a -12']", "0 C-5 i"), 1.5);
    assert_eq!([0.25, 0.75, 1.25].map(|seconds| sound.at(seconds).key().round()), [72.0, 77.0, 60.0]);
}

const FOLLOWER: &str =
    "[[songs.main.channels]]\nname = 'echo'\nfollow = { channel = 'one', delay = 3, volume = 0.5, detune = 20 }";

#[test]
fn a_follower_is_later_quieter_and_detuned_also_across_the_loop() {
    let sound = play(&tune(SINE, "rows = 8\nloop = 0", FOLLOWER, "6 A-5 i, 7 cut"), 2.0);
    assert_near(sound.onsets()[1], 0.75 + 0.375, 1e-4);
    assert_near(sound.part(1.14, 1.24).level(), 0.5, 0.01);
    assert_near(sound.part(1.14, 1.24).key(), 81.2, 0.01);
}

#[test]
fn a_follower_that_is_flooded_still_ends() {
    let rows: Vec<_> = (0..32).map(|row| format!("{row} C-4 i . TFF")).collect();
    let sound = play(&tune(SINE, "rows = 32", &FOLLOWER.replace("delay = 3", "delay = 32"), &rows.join(", ")), 9.0);
    assert!(sound.at(5.0).level() > 0.0);
    assert_eq!(sound.part(8.5, 9.0).level(), 0.0);
}

#[test]
fn cells_that_make_no_records_count_toward_the_limit() {
    let rows: String = (0..1024).map(|row| format!("{row} . . . G01\n")).collect();
    let project = project(&tune(SINE, "rows = 1024", &format!("order = {:?}", ["a"; 4096]), &rows));
    let faults = keyon_project::compile::compile(&project, [0]).err().unwrap();
    assert!(faults[0].cause.contains("limit of 4000000 records"));
}

#[test]
fn jumps_are_limited_in_the_whole_bank_as_each_costs_a_seek_point() {
    let rows: String = (0..1024).map(|row| format!("{row} . . . B00\n")).collect();
    let project = project(&tune(SINE, "rows = 1024", &format!("order = {:?}", ["a"; 15]), &rows));
    let error = keyon_project::compile::compile(&project, [0; 5]).ok().unwrap().bank.into_bank().unwrap_err();
    assert!(error.to_string().contains("labels and jumps; the limit is 65536"), "{error}");
}
