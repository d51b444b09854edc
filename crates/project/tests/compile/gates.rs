//! When notes are released: by a gate across a jump, and by an early key-off.

use keyon_bank::{Action, Record, Tick};
use keyon_project::compile::compile_songs;
use keyon_tools::testing::{SINE, project, tune};

/// The written beat of each key-off, in a song of positions of four beats.
fn key_off_beats(gate: u32, song: &str, channel: &str, rows: &str) -> Vec<f64> {
    let project = project(&tune(&format!("{SINE}\ngate = {gate}"), song, channel, rows));
    let mut now = Tick::ZERO;
    let mut beats = Vec::new();
    for &record in &compile_songs(&project, [0]).unwrap().bank.songs[0].records {
        now += record.waited_ticks();
        if let Record::Channel { action: Action::KeyOff, .. } = record {
            beats.push((1e3 * now.beats()).round() / 1e3);
        }
    }
    beats
}

#[test]
fn a_note_lasts_across_the_loop_until_the_next_one() {
    assert_eq!(key_off_beats(25, "loop = 0", "", "4 C-4 i, 12 E-4"), [1.5, 3.5]);
    assert_eq!(key_off_beats(75, "loop = 0", "", "4 C-4 i, 12 E-4"), [0.5, 2.5]);
    assert_eq!(key_off_beats(50, "loop = 0", "", "4 C-4 i"), [3.0]);
}

#[test]
fn a_note_lasts_across_a_jump_forward() {
    let channel = "order = ['a', '.', 'b']\npatterns.b = '8 E-4'";
    assert_eq!(key_off_beats(75, "", channel, "12 C-4 i . B02"), [9.438, 11.5]);
}

#[test]
fn a_key_off_after_the_jump_does_not_cut_the_intros_note() {
    let channel = "order = ['b', 'a']\npatterns.b = '15 E-4 i'";
    assert_eq!(key_off_beats(75, "loop = 1", channel, "8 C-4 i, 15 D-4"), [5.438, 5.438, 7.313]);

    let channel = "order = ['b', 'a']\npatterns.b = '15 E-4 held'\n[instruments.held]\nwave = 'saw'";
    assert_eq!(key_off_beats(75, "loop = 1", channel, "8 C-4 i, 15 D-4"), [7.313, 8.0]);
}

#[test]
fn a_note_that_nothing_follows_is_still_released() {
    assert_eq!(key_off_beats(50, "loop = 1", "order = ['a', '.']", "0 C-4 i"), [4.0]);
}

#[test]
fn an_early_key_off_ends_the_note_before_and_not_its_own() {
    assert_eq!(key_off_beats(100, "", "", "0 C-4 i, 4 E-4 . . G80 U40"), [1.063]);
}
