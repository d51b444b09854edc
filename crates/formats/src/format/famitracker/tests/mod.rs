//! FamiTracker songs that are built here, as text and as bytes.

mod files;
mod sound;

use keyon_project::Position;

use crate::format::tracker::testing::{cells, import, order, report};
use files::{EVERY_CHIP, every_chip_as_bytes, song};

#[test]
fn the_binary_file_and_its_text_give_the_same_project() {
    let from_text = import("a.txt", EVERY_CHIP).unwrap();
    for sequence_version in [4, 5, 6] {
        let from_bytes = import("a.ftm", every_chip_as_bytes(sequence_version)).unwrap();
        assert_eq!(from_bytes.project, from_text.project);
    }

    let project = &from_text.project;
    assert_eq!((project.title.as_str(), project.artist.as_str()), ("A \"Test\"", "Keyon"));
    assert_eq!(project.songs.keys().map(ToString::to_string).collect::<Vec<_>>(), ["first-level", "a"]);
    let channels: Vec<_> = project.songs[0].channels.iter().map(|channel| channel.name.as_str()).collect();
    assert_eq!(
        channels,
        ["pulse1", "pulse2", "triangle", "noise", "dpcm", "saw", "mmc5-pulse1", "namco1", "fds", "vrc7-fm1"]
    );
    assert_eq!(
        report(&from_text),
        [
            "notes of the VRC7's channels were left out: 1, first in `first-level`, channel `vrc7-fm1`, position 0, row 0"
        ]
    );
}

#[test]
fn a_text_as_editors_save_it_gives_the_same_project() {
    let clean = import("a.txt", EVERY_CHIP).unwrap().project;
    let utf_16: Vec<u8> = format!("\u{FEFF}{EVERY_CHIP}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let without_heading = EVERY_CHIP.split_once('\n').unwrap().1;
    for bytes in [
        format!("\u{FEFF}{EVERY_CHIP}").into(),
        EVERY_CHIP.replace('\n', " \r\n").into(),
        EVERY_CHIP.replace('\n', "\r").into(),
        without_heading.into(),
        utf_16,
    ] {
        assert_eq!(import("a.txt", bytes).unwrap().project, clean);
    }
}

#[test]
fn a_bad_line_is_shown_and_a_file_that_is_cut_is_refused() {
    let error = import("a.txt", song("", "ROW 00 : H-3 00 . ...")).unwrap_err();
    assert!(error.starts_with("a.txt:8: `H-3` is not a note"), "{error}");

    let bytes = every_chip_as_bytes(6);
    for length in (18..bytes.len()).step_by(13) {
        assert!(import("a.ftm", &bytes[..length]).unwrap_err().contains("runs past the end"));
    }
}

#[test]
fn frames_share_their_patterns_and_jump_skip_or_stop() {
    let with_last_row = |effect: &str| {
        let rows =
            format!("ROW 00 : C-3 00 . ...\nPATTERN 1A\nROW 03 : E-3 00 . {effect}\nORDER 01 : 1A\nORDER 02 : 00");
        import("a.txt", song("", &rows)).unwrap().project.songs[0].clone()
    };
    let plain = with_last_row("...");
    assert_eq!(
        (order(&plain.channels[0]), plain.bpm, plain.loop_position),
        ("00 1A 00".into(), 150.0, Some(Position(0)))
    );
    assert_eq!(cells(&plain.channels[0], 1), "3 E-4 lead-00 7F");

    assert_eq!(with_last_row("B01").loop_position, Some(Position(1)));
    assert_eq!(with_last_row("D0A").rows_in(Position(2)), 6);
    let stopped = with_last_row("C00");
    assert_eq!((stopped.positions.len(), stopped.rows_in(Position(1)), stopped.loop_position), (2, 4, None));
}

#[test]
fn a_groove_stays_a_groove() {
    let text = song("GROOVE 6 2 : 4 2\nUSEGROOVE : 1", "ROW 00 : C-3 00 . ...");
    let song = &import("a.txt", text).unwrap().project.songs[0];
    assert_eq!((song.groove.as_slice(), song.bpm), ([4, 2].as_slice(), 150.0));
}
