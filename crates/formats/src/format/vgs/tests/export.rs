//! Songs from the grid reach the console unchanged, or are refused with a reason.

use keyon_project::compile::{ConsoleLimits, compile_console_song};
use keyon_project::file::ProjectText;
use keyon_tools::testing::{project, tune};

use super::{assert_contains, console_samples, first_song, key_records, open};
use crate::format::vgs::{Container, export};

const SAW: &str = "wave = 'saw'";
const ONE_NOTE: &str = "0 C-4 i";

#[test]
fn a_song_from_the_grid_and_its_exported_file_play_the_same_samples() {
    const FRAMES: usize = 400_000;
    let with_jumps = tune(
        "wave = 'saw'\ngate = 60\nenvelope = { release = 0.3 }",
        "module = 'vgs'\nbpm = 171.3\nswing = 60",
        "",
        "0 C-4 i 40, 3 E-4 . . G55 M03, 5 off, 6 off, 7 G-4 . . T03 F70, 9 cut, 11 A-4 . . D02 B00",
    );
    for text in [&with_jumps, include_str!("../../../../../../templates/vgs.keyon")] {
        let song = first_song(&project(text));
        let samples = console_samples(&song, FRAMES);
        let still_plays_at_the_end = samples[FRAMES - 10_000..].iter().any(|sample| sample.abs() > 4000.0);
        assert!(still_plays_at_the_end);

        for container in [Container::Classic, Container::V] {
            let file = open(export(&song, container).unwrap());
            assert!(console_samples(&file.song, FRAMES) == samples, "{container:?}");
        }
    }
}

#[test]
fn a_second_off_does_not_start_the_release_again() {
    let text = tune("wave = 'saw'\ngate = 50", "module = 'vgs'", "", "0 C-4 i, 4 off, 8 off");
    let records = key_records(&first_song(&project(&text)));
    let samples: Vec<_> = records.iter().map(|record| record.sample).collect();
    assert_eq!(samples, [0, 5512]);
}

#[track_caller]
fn assert_refused(project_text: &str, line: usize, cause: &str) {
    let text = ProjectText::read(project_text).unwrap();
    let error = compile_console_song(&text.project, 0, ConsoleLimits::V).err().unwrap().remove(0);
    let problem = text.locate(&[error.problem(&text.project)]).remove(0);
    assert_eq!(problem.line, line, "{problem}");
    assert_contains(&problem.to_string(), cause);
}

#[test]
fn what_the_console_cannot_hold_is_named_with_its_line() {
    assert_refused(&tune("wave = 'sine'\ngain = 3", "", "", ONE_NOTE), 11, "lacks: the wave `sine`, a gain");
    assert_refused(&tune(SAW, "", "", "0 C-4 i, 1 C-8"), 11, "C-8 is outside");
    assert_refused(&tune(SAW, "", "", "0 C-4 i, 1 . . . 437"), 11, "VGS has no effect `4`");
    assert_refused(&tune(SAW, "gain = 1", "", ONE_NOTE), 5, "no gain");
    assert_refused(&tune(SAW, "", "mix = { pan = 1 }", ONE_NOTE), 12, "no gain, pan or sends");
    assert_refused(&tune(SAW, "master = 256", "", ONE_NOTE), 5, "V holds");
    assert_refused(&tune("wave = 'saw'\nenvelope = { release = 3 }", "", "", ONE_NOTE), 11, "longer release");
}

#[test]
fn what_a_container_cannot_hold_is_named_with_its_time() {
    let long_release = open(r"Ch2 r1 \e70000 c").song;
    let message = export(&long_release, Container::V).unwrap_err().to_string();
    assert!(message.starts_with("at 2.000 s, channel 2: the release is 70000"), "{message}");

    let many_notes = open(format!("Ch0 l64 {}", "c".repeat(17_000))).song;
    let message = export(&many_notes, Container::Classic).unwrap_err().to_string();
    assert_contains(&message, "65535 records");
}
