//! Recordings as generators. `scripts/bench` prints the aliasing for `docs/performance.md`.

use std::f64::consts::TAU;
use std::ops::Range;
use std::sync::Arc;

use keyon_bank::{Generator, Sample, Voice};
use keyon_tools::testing::{Signal, assert_near};

use crate::builder::{held_note, play_note, play_song, song_bank};
use crate::keys::{B7, C1, C4, C5};
use crate::purity::NotePowers;

/// Plays a recording of 0.1 s at 1,050 Hz, an octave above its root.
fn play_sample(loop_frames: Option<Range<u32>>) -> Signal {
    let frame_at = |frame| ((TAU * f64::from(frame) / 21.0).sin() * f64::from(i16::MAX)) as i16;
    let sample = Sample { loop_frames, ..Sample::new((0..2205).map(frame_at).collect(), 22_050, C4) };
    play_note(Voice::new(Generator::Sample(Arc::new(sample))), C5)
}

#[test]
fn a_sample_plays_from_its_root_note_and_loops() {
    let heard = play_sample(Some(105..2100));
    assert_near(heard.part(0.5, 0.9).hz(), 2100.0, 0.1);
}

#[test]
fn a_sample_with_no_loop_plays_once() {
    let heard = play_sample(None);
    assert!(heard.at(0.04).level() > 0.9);
    assert_eq!(heard.part(0.06, 1.0).level(), 0.0);
}

/// The rate of the looped tones, which at their root is a quarter of the output's.
const TONE_RATE_HZ: u32 = 12_000;

/// One steady second of a recorded sine that has `cycle_frames` in a cycle, with the pitch that it should have.
fn play_tone(cycle_frames: u32, key: u8) -> (Signal, f64) {
    let frame_at = |frame| ((TAU * f64::from(frame) / f64::from(cycle_frames)).sin() * f64::from(i16::MAX)) as i16;
    let length = 100 * cycle_frames;
    let frames = (0..length).map(frame_at).collect();
    let sample = Sample { loop_frames: Some(0..length), ..Sample::new(frames, TONE_RATE_HZ, C4) };

    let bank = song_bank(Voice::new(Generator::Sample(Arc::new(sample))), held_note(key));
    let speed = ((f64::from(key) - f64::from(C4)) / 12.0).exp2();
    (play_song(&bank, 1.1).part(0.1, 1.1), speed * f64::from(TONE_RATE_HZ) / f64::from(cycle_frames))
}

#[test]
fn a_sample_keeps_its_level_and_does_not_alias_at_any_key() {
    let mut worst_db = f64::MIN;
    for cycle_frames in [4, 16] {
        for key in C1..=B7 {
            let (heard, hz) = play_tone(cycle_frames, key);
            if hz < 12_000.0 {
                worst_db = worst_db.max(NotePowers::of(&heard, hz).aliasing_db());
                assert_near(heard.rms(), play_tone(cycle_frames, C4).0.rms(), 0.002);
            }
        }
    }
    println!("Sampled sines: aliasing {worst_db:.1} dB");
    assert!(worst_db < -72.0);
}

#[test]
fn a_tone_that_is_played_too_high_for_the_output_is_filtered_out() {
    let (heard, hz) = play_tone(4, B7);
    assert!(hz > 40_000.0);
    assert!(heard.level_db() < -70.0);
}
