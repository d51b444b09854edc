//! Errors, warnings and exit codes.

use super::{FROG, Folder};

#[test]
fn a_bad_file_gets_its_name_line_and_cause_and_leaves_nothing_behind() {
    for (mistake, expected) in [("4 H-5", "in.keyon:23: `H-5` is not a note"), ("4 D-5 . . F00", "in.keyon:23: F00")] {
        let folder = Folder::with(&FROG.replacen("4 D-5", mistake, 1));
        for command in ["check in.keyon", "dump in.keyon", "export in.keyon -o out.wav"] {
            let message = folder.fail(command);
            assert!(message.starts_with(expected), "{message}");
        }
        assert_eq!(folder.0.path().read_dir().unwrap().count(), 1);
    }
}

#[test]
fn rows_that_are_never_played_get_a_warning() {
    let folder = Folder::with(&FROG.replace("rows = 32", "rows = 30"));
    let message = folder.succeed("check in.keyon").stderr;
    assert!(message.contains("warning: row 30 is never played"), "{message}");
}

#[test]
fn bad_usage_exits_with_2_and_a_failed_write_with_1() {
    let folder = Folder::with(FROG);
    for arguments in [
        "x.mp3",
        "x.kob --mono",
        "x.wav --rate 7",
        "x.wav --at 1,2",
        "x.wav --at 1,nan,0",
        "x.wav --at 1,0,0 --orbit 1",
        "x.pcm --orbit 1",
        "x.wav --seconds 0",
    ] {
        folder.assert_bad_usage(&format!("export in.keyon -o {arguments}"));
    }
    folder.fail("export in.keyon -o no/x.wav");
    folder.fail("export in.keyon -o x.wav --song boss");
}

#[test]
fn bad_usage_names_the_formats_that_would_do() {
    let folder = Folder::with(FROG);
    for (arguments, expected) in [
        ("x.mp3", "x.mp3 must end in .kob, .wav, .flac, .ogg, .mid, .bgm"),
        ("x.midi --sound a", "--sound applies to .kob, .wav, .flac, .ogg, .pcm"),
        ("x.midi --sound a", ", not to .midi"),
        ("x.ogg --bits 24", "--bits applies to .wav, .flac, not to .ogg"),
    ] {
        let message = folder.run(&format!("export in.keyon -o {arguments}")).stderr;
        assert!(message.contains(expected), "{message}");
    }
}
