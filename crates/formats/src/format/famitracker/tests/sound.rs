//! The pitches and levels that the songs play with.

use keyon_tools::testing::{Signal, assert_near, db};

use super::files::song;
use crate::format::tracker::testing::{heard, import};

const CLOCK_HZ: f64 = 1_789_773.0;
/// A pulse's period at A-3, plus 1.
const A3_PERIOD: f64 = CLOCK_HZ / 16.0 / 440.0;

/// Plays `cells`, each after its row's number in hex, on the channel of this index.
fn play_on(channel: usize, settings: &str, cells: &[&str]) -> Signal {
    let row = |cell: &&str| format!("ROW {} : {}{}", &cell[..2], "... : ".repeat(channel), &cell[3..]);
    let text = song(settings, &cells.iter().map(row).collect::<Vec<_>>().join("\n"));
    let columns = format!("COLUMNS :{}", " 1".repeat(channel + 1));
    heard(&import("a.txt", text.replace("COLUMNS : 1", &columns)).unwrap().project, 1.6)
}

fn in_ticks(signal: &Signal, first: u32, end: u32) -> Signal {
    signal.part(f64::from(first) / 60.0 + 0.002, f64::from(end) / 60.0 - 0.001)
}

fn pulse_hz(period: f64) -> f64 {
    CLOCK_HZ / 16.0 / period
}

#[test]
fn each_chip_plays_its_own_octave() {
    let n163 = |size: usize| {
        format!(
            "EXPANSION 16\nINSTN163 0 -1 -1 -1 -1 -1 {size} 0 1 \"\"\nN163WAVE 0 0 :{}{}",
            " 0".repeat(size / 2),
            " 15".repeat(size / 2)
        )
    };
    let fds = format!("EXPANSION 4\nINSTFDS 0 0 0 0 0 \"\"\nFDSWAVE 0 :{}{}", " 0".repeat(32), " 63".repeat(32));
    for (channel, settings, hz) in [
        (0, "".into(), 440.0),
        (0, "TUNING 12 0".into(), 880.0),
        (2, "".into(), 220.0),
        (5, "EXPANSION 1".into(), 440.0),
        (5, "EXPANSION 8".into(), 440.0),
        (5, n163(32), 220.0),
        (5, n163(16), 440.0),
        (5, fds, 110.0),
    ] {
        assert_near(play_on(channel, &settings, &["00 A-3 00 . V02"]).part(0.1, 1.0).hz(), hz, 0.3);
    }
}

#[test]
fn the_channels_have_the_levels_of_the_consoles_mixer() {
    let rms = |channel, cell| play_on(channel, "", &["00 C-3 00 . V02", cell]).part(0.3, 1.2).rms();
    let pulse = rms(0, "01 A-3 00 . V02");
    assert_near(db(rms(0, "01 A-3 00 5 V02") / pulse), db(5.0 / 15.0), 0.1);
    assert_near(db(rms(2, "01 A-3 00 1 ...") / pulse), db(0.00851 / 0.00752 * 4.61 / 7.5), 0.2);
    assert_near(db(rms(3, "01 4-# 00 . ...") / pulse), db(0.00494 / 0.00752), 0.3);
}

#[test]
fn sequences_step_each_tick_and_wait_for_the_release() {
    let heard =
        play_on(0, "MACRO 0 0 -1 1 0 : 15 10 5 0\nMACRO 4 0 -1 -1 0 : 2", &["00 A-5 00 . ...", "02 === .. . ..."]);
    let full = in_ticks(&heard, 0, 1).rms();
    for (first, end, level) in [(1, 13, 10.0), (13, 14, 5.0), (14, 30, 0.0)] {
        assert_near(15.0 * in_ticks(&heard, first, end).rms() / full, level, 0.3);
    }

    let unreleased = play_on(0, "", &["00 A-3 00 . ...", "02 === .. . ..."]);
    assert_near(unreleased.part(1.0, 1.5).rms() / unreleased.part(0.0, 0.2).rms(), 1.0, 0.02);
}

#[test]
fn a_pitch_sequence_adds_up_in_periods_at_every_note() {
    let heard = play_on(0, "MACRO 2 0 -1 -1 0 : 10 10 10", &["00 A-3 00 . V02", "04 A-5 00 . ..."]);
    assert_near(heard.part(0.1, 0.35).hz(), pulse_hz(A3_PERIOD + 30.0), 0.5);
    assert_near(heard.part(0.5, 0.75).hz(), pulse_hz(A3_PERIOD / 4.0 + 30.0), 2.0);

    let drifting = play_on(0, "MACRO 2 0 0 -1 0 : 1", &["00 A-3 00 . V02"]);
    assert_near(in_ticks(&drifting, 59, 60).hz(), pulse_hz(A3_PERIOD + 60.0), 2.0);
}

#[test]
fn arpeggios_are_relative_fixed_or_taken_from_the_effect() {
    let keys = |settings: &str, effect: &str| {
        let heard = play_on(0, &format!("{settings}\nMACRO 4 0 -1 -1 0 : 2"), &[&format!("00 A-5 00 . {effect}")]);
        [0, 1, 2, 3].map(|tick| in_ticks(&heard, tick, tick + 1).key().round() as i32 - 93)
    };
    assert_eq!(keys("MACRO 1 0 0 -1 0 : 0 4 -5", "..."), [0, 4, -5, 0]);
    assert_eq!(keys("MACRO 1 0 -1 -1 1 : 57 81", "..."), [-12, 12, 0, 0]);
    assert_eq!(keys("MACRO 1 0 -1 -1 2 : 1 1 1", "..."), [1, 2, 3, 3]);
    assert_eq!(keys("MACRO 1 0 0 -1 3 : 0 64 -128", "037"), [0, 3, 7, 0]);
    assert_eq!(keys("", "047"), [0, 4, 7, 0]);
    assert_eq!(keys("", "0C0"), [0, 12, 0, 12]);
}

#[test]
fn slides_bends_and_the_fine_pitch_count_periods() {
    let hz_after = |cells: &[&str]| play_on(0, "MACRO 4 0 -1 -1 0 : 2", cells).part(1.0, 1.5).hz();
    assert_near(hz_after(&["00 A-3 00 . 102", "05 ... .. . 100"]), pulse_hz(A3_PERIOD - 60.0), 2.0);
    assert_near(hz_after(&["00 A-3 00 . P84"]), pulse_hz(A3_PERIOD - 4.0), 0.6);
    assert_near(hz_after(&["00 A-3 00 . R2C"]), 220.0, 0.8);
    assert_near(hz_after(&["00 A-3 00 . 308", "01 A-4 00 . ..."]), 880.0, 0.5);
}

#[test]
fn delays_and_cuts_count_ticks_also_past_their_row() {
    let heard = play_on(0, "", &["01 A-3 00 . G03 S09"]);
    assert_near(heard.onsets()[0], 0.15, 0.002);
    assert_near(heard.part(0.0, 1.0).end(), 0.3, 0.003);
}

#[test]
fn a_dpcm_sample_plays_at_its_keys_rate() {
    let settings = "DPCMDEF 0 4 \"\"\nDPCM : FF FF 00 00\nKEYDPCM 0 3 0 0 15 1 0 -1\nKEYDPCM 0 3 2 0 8 1 0 -1";
    let heard = play_on(4, settings, &["00 C-3 00 . ...", "08 D-3 00 . ..."]);
    let strongest_hz = |part: Signal| {
        part.bins().into_iter().filter(|bin| bin.hz > 50.0).max_by(|a, b| a.power.total_cmp(&b.power)).unwrap().hz
    };
    assert_near(strongest_hz(heard.part(0.1, 0.7)), CLOCK_HZ / 54.0 / 32.0, 2.0);
    assert_near(strongest_hz(heard.part(0.9, 1.5)), CLOCK_HZ / 190.0 / 32.0, 2.0);
}

#[test]
fn the_triangle_goes_from_note_to_note_and_ends_without_a_click() {
    let heard = play_on(2, "", &["00 A-2 00 . ...", "01 C#3 00 . ...", "02 E-3 00 . ...", "03 --- .. . ..."]);
    assert!(heard.steepest_step() <= 1.5 * heard.part(0.22, 0.28).steepest_step());
}
