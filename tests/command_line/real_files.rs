//! Files as other programs and people make them, and files that are in the way of an output.

use std::fs;

use keyon_tools::testing::{Signal, assert_near, play, project};

use super::{FROG, Folder, keyon, loop_points};

const INPUTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/faults");

fn folder_with(input: &str) -> Folder {
    let folder = Folder::with(FROG);
    fs::copy(format!("{INPUTS}/{input}"), folder.path(input)).unwrap();
    folder
}

/// Imports a file, and returns the report and the project's text.
fn import(input: &str) -> (String, String) {
    let folder = folder_with(input);
    let report = folder.succeed(&format!("import {input} -o out.keyon")).stderr;
    (report, folder.text("out.keyon"))
}

#[test]
fn aiff_adpcm_mu_law_and_rf64_are_read_to_the_frame() {
    for input in ["tone.aif", "adpcm-ima.wav", "mu-law.wav", "rf64.wav"] {
        let folder = folder_with(input);
        folder.export(input, "out.wav", "--mono --bits 32 --rate 8000");
        assert_eq!(folder.floats("out.wav").len(), 2020, "{input}");

        folder.export(input, "out.wav", "--mono --bits 32");
        assert_near(Signal(folder.floats("out.wav")).part(0.05, 0.2).hz(), 440.0, 0.5);
    }
}

#[test]
fn a_kind_that_is_not_read_is_named() {
    for (input, kind) in [("rifx.wav", "RIFX"), ("hop.bfxrlibrary", "a library of Bfxr sounds")] {
        let message = folder_with(input).fail(&format!("check {input}"));
        assert!(message.contains(kind) && message.contains("It reads: "), "{message}");
    }
}

#[test]
fn a_recording_keeps_its_loop_end_and_its_tuning_and_tells_of_a_cut() {
    assert_eq!(project(&import("loopend.ogg").1).samples[0].loop_frames, Some(200..1200));
    assert!(import("long.flac").0.contains("it lasts 36.0 s; as a sound it is cut at 30 s"));

    let (_, text) = import("fine-tune.wav");
    let song = "[[songs.a.channels]]\nname = 'a'\norder = ['a']\npatterns.a = '0 A-4 fine-tune'";
    assert_near(play(&format!("{text}\n{song}"), 0.4).part(0.1, 0.4).hz(), 440.0, 0.2);
}

#[test]
fn mml_that_is_taken_for_a_comment_gets_a_warning() {
    for (input, warning) in
        [("sharp.mml", "line 1: `#` starts a comment"), ("mixed-cr.mml", "line 1: the text after a lone CR")]
    {
        let message = folder_with(input).succeed(&format!("check {input}")).stderr;
        assert!(message.contains(warning) && !message.contains("no problems"), "{message}");
    }
}

#[test]
fn a_vgs_loop_is_as_long_at_any_rate_and_has_no_seam() {
    let folder = folder_with("loop.mml");
    folder.export("loop.mml", "native.wav", "--mono --bits 32 --rate 22050");
    let file = folder.export("loop.mml", "out.wav", "--mono --bits 32");
    folder.export("loop.mml", "long.wav", "--mono --bits 32 --seconds 1");
    let samples = folder.floats("out.wav");
    assert_near(samples.len() as f64 / 48_000.0, folder.floats("native.wav").len() as f64 / 22_050.0, 0.1);

    // The last frame is the one that comes before the loop's first.
    let before_start = folder.floats("long.wav")[loop_points(&file).unwrap().start - 1];
    assert_near(f64::from(samples[samples.len() - 1]), f64::from(before_start), 1e-6);
}

#[test]
fn dump_names_a_cue() {
    let folder = Folder::with(&FROG.replace("rows = 32", "rows = 32\npositions.0.cues.4 = 'splash'"));
    assert!(folder.succeed("dump in.keyon").stdout.contains(" CUE splash\n"));
}

#[test]
fn an_import_keeps_each_different_project_that_it_replaces() {
    let folder = folder_with("loop.mml");
    let message = folder.succeed("import loop.mml -o in.keyon").stderr;
    assert!(message.contains("kept as in.old.keyon"), "{message}");
    assert!(!folder.succeed("import loop.mml -o in.keyon").stderr.contains("kept"));

    folder.write("in.keyon", "later work");
    folder.succeed("import loop.mml -o in.keyon");
    assert_eq!(folder.text("in.old.keyon"), FROG);
    assert_eq!(folder.text("in.old-2.keyon"), "later work");
}

#[test]
fn a_build_replaces_neither_its_input_nor_another_programs_file() {
    for name in ["manifest.json", "names.h", "names.rs", "bank.kob"] {
        let folder = Folder::with(FROG);
        folder.write(name, r#"{"name": "My game"}"#);
        assert!(folder.fail("build in.keyon -o .").contains("not written by Keyon"));
        assert_eq!(folder.text(name), r#"{"name": "My game"}"#);
        assert_eq!(folder.0.path().read_dir().unwrap().count(), 2);
    }

    let folder = folder_with("rf64.wav");
    folder.write("manifest.json", r#"{"wave_type": 0}"#);
    assert!(folder.fail("build manifest.json -o .").contains("its own input"));
    fs::create_dir_all(folder.path("out/sounds")).unwrap();
    fs::rename(folder.path("rf64.wav"), folder.path("out/sounds/a.wav")).unwrap();
    assert!(folder.fail("build out/sounds/a.wav -o out").contains("its own input"));
}

#[test]
fn a_watch_tries_again_when_a_file_cannot_be_written() {
    let folder = Folder::with(FROG);
    fs::create_dir_all(folder.path("out/bank.kob")).unwrap();
    let _watch = folder.start(keyon().args(["build", "in.keyon", "-o", "out", "--watch"]));
    folder.wait_for("log", "trying again");
    fs::remove_dir(folder.path("out/bank.kob")).unwrap();
    folder.wait_for("log", "built");
}
