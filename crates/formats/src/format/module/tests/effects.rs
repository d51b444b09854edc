//! What the effects of modules become.

use keyon_tools::testing::{RATE, Signal, assert_near, render_project};

use super::files::{ModuleFile, sine};
use super::{BASE_KEY, Kind, ROW_SECONDS, in_row, play, project_of};
use crate::format::tracker::testing::{cells, heard, import, report};

fn written(kind: Kind, pattern: &str) -> String {
    cells(&project_of(&ModuleFile::new(kind, pattern)).songs[0].channels[0], 0)
}

#[test]
fn an_instrument_resets_the_volume_and_a_note_alone_keeps_it() {
    let rows = written(Kind::Xm, "0 0 C-4 1 32, 1 0 D-4, 2 0 E-4 1, 3 0 . . 16, 4 0 . 1, 5 0 off");
    assert_eq!(rows, "0 C-4 sine-01 40, 1 D-4 sine-01, 2 E-4 sine-01 7F, 3 . . 20, 4 . . 7F, 5 off");
}

#[test]
fn a_volume_slide_skips_the_first_tick_and_ends_with_its_row() {
    assert_eq!(
        written(Kind::Xm, "0 0 C-4 1 . A04, 1 0 . . . A00, 3 0 . . . EA8"),
        "0 C-4 sine-01 7F C57, 1 . . . C30, 3 . . 40"
    );
    assert_eq!(
        written(Kind::Mod, "0 0 C-4 1 . A04, 1 0 . . . A00"),
        "0 C-4 sine-01 7F C57",
        "a MOD remembers no slide"
    );
    assert_eq!(
        written(Kind::It, "0 0 C-5 1 . DF8, 1 0 . . . D00, 2 0 . . . M20"),
        "0 C-5 sine-01 6F, 1 . . 5F, 2 . . 30"
    );

    let heard = play(Kind::S3m, "0 0 C-4 1, 1 0 . . . D04");
    assert_near(in_row(&heard, 3).level() / in_row(&heard, 0).level(), 44.0 / 64.0, 0.01);
}

#[test]
fn slides_count_sixteenths_or_periods_and_their_errors_do_not_add_up() {
    let rows: Vec<String> = (1..=10).map(|row| format!("{row} 0 . . . 103")).collect();
    let linear = play(Kind::Xm, &format!("0 0 C-4 1, {}", rows.join(", ")));
    assert_near(in_row(&linear, 12).key(), BASE_KEY + 150.0 / 16.0, 0.02);

    let by_periods = play(Kind::Mod, &format!("0 0 C-4 1, {}", rows.join(", ")));
    assert_near(in_row(&by_periods, 12).hz(), 3_546_895.0 / (428.0 - 150.0) / 32.0, 1.5);
    assert_near(in_row(&play(Kind::Mod, "0 0 C-4 1 . 1FF"), 2).hz(), 3_546_895.0 / 113.0 / 32.0, 4.0);
}

#[test]
fn a_glide_keeps_its_note_and_waits_in_rows_without_the_effect() {
    let pattern = "0 0 C-4 1, 1 0 C-5 . . 310, 4 0 . . . 300, 5 0 . . . 300, 8 0 C-4";
    assert!(written(Kind::Xm, pattern).starts_with("0 C-4 sine-01 7F, 1 C-5 . . 32A, 2 . . . "));
    let heard = play(Kind::Xm, pattern);
    for (row, semitones) in [(3, 5.0), (6, 12.0), (8, 0.0)] {
        assert_near(in_row(&heard, row).key(), BASE_KEY + semitones, 0.07);
    }
}

#[test]
fn an_arpeggio_steps_with_the_ticks_and_a_vibrato_ends_with_its_row() {
    let heard = play(Kind::It, "0 0 C-7 1, 1 0 . . . J47, 2 0 . . . J00");
    for (tick, semitones) in [(6, 0.0), (7, 4.0), (8, 7.0), (16, 4.0), (19, 0.0)] {
        assert_near(
            heard.part((f64::from(tick) + 0.2) * 0.02, (f64::from(tick) + 0.8) * 0.02).key(),
            BASE_KEY + 24.0 + semitones,
            0.1,
        );
    }
    assert_eq!(
        written(Kind::Xm, "0 0 C-4 1 . 484, 1 0 . . . 400, 2 0 . . . 40F"),
        "0 C-4 sine-01 7F 477, 2 . . . Y58, 3 . . . 400"
    );
}

#[test]
fn fast_trackers_arpeggios_go_as_their_authors_heard_them() {
    let mut bytes = ModuleFile::new(Kind::Xm, "0 0 C-4 1 . 047, 1 0 G-7 1 . 037").bytes();
    super::files::put(&mut bytes, 38, b"MilkyTracker");
    let project = import("a.xm", bytes).unwrap().project;
    assert_eq!(cells(&project.songs[0].channels[0], 0), "0 C-4 sine-01 7F 074 I32, 1 G-7 sine-01 . 053, 2 . . . 000");
}

#[test]
fn delays_cuts_and_retriggers_count_ticks() {
    let rows = written(Kind::Mod, "0 0 C-4 1 . ED3, 1 0 C-4 1 . EC2, 4 0 C-4 1 . E92");
    assert_eq!(rows, "0 C-4 sine-01 7F G80, 1 C-4 sine-01 . S55, 4 C-4 sine-01 . T03");

    let gated = play(Kind::Mod, "0 0 C-4 1 . EC3, 2 0 . . 64");
    assert!(
        in_row(&gated, 1).level() < 0.001 && in_row(&gated, 2).level() > 0.5,
        "a cut note comes back with a volume"
    );
}

#[test]
fn a_sample_offset_leaves_frames_out() {
    let frames = [vec![0; 2048], sine(2048, 16)].concat();
    let onset = |pattern| {
        heard(
            &project_of(&ModuleFile { frames: frames.clone(), loops: false, ..ModuleFile::new(Kind::S3m, pattern) }),
            1.0,
        )
        .onsets()[0]
    };
    assert_near(onset("0 0 C-4 1"), 2048.0 / 8363.0, 0.002);
    assert_near(onset("0 0 C-4 1 . O04"), 1024.0 / 8363.0, 0.002);
}

#[test]
fn a_steady_pan_goes_to_the_mixer_and_another_into_the_cells() {
    let amiga = project_of(&ModuleFile::new(Kind::Mod, "0 0 C-4 1, 0 1 C-4 1"));
    assert_eq!([0, 1].map(|channel| amiga.songs[0].channels[channel].strip.pan), [-0.5, 0.5]);

    let moving = project_of(&ModuleFile::new(Kind::Xm, "0 0 C-4 1 . 800, 1 0 . . . PF0"));
    assert_eq!(cells(&moving.songs[0].channels[0], 0), "0 C-4 sine-01 7F 800, 1 . . . X4B");
    let right = Signal::right_of(&render_project(&moving, RATE, 1.0));
    assert!(in_row(&right, 0).level() < 0.001 && in_row(&right, 2).level() > 0.1);
}

#[test]
fn the_global_volume_acts_on_every_channel() {
    let heard = play(Kind::It, "0 0 C-5 1, 2 1 . . . V40");
    assert_near(in_row(&heard, 2).level() / in_row(&heard, 1).level(), 0.5, 0.01);
}

#[test]
fn what_is_lost_is_counted_with_its_first_place() {
    let file = ModuleFile { orders: vec![1, 0], ..ModuleFile::new(Kind::It, "0 0 C-5 1 . I21") };
    let patterns = vec![file.patterns[0].clone(), "7 1 C-5 1 . I21, 8 1 . . . I00".into(), "0 0 C-5 1".into()];
    assert_eq!(
        report(&import("a.it", ModuleFile { patterns, ..file }.bytes()).unwrap()),
        [
            "patterns that are not in the order were left out: 1",
            "rows of tremor were left out: 3, first in `a`, channel `ch2`, position 0, row 7",
        ]
    );
    assert_near(play(Kind::It, "7 1 C-5 1 . I21").onsets()[0], 7.0 * ROW_SECONDS, 0.001);
}
