//! `keyon build`.

use super::{Folder, keyon};

/// Its title, and the names of its sounds, are awkward in source code and as files.
const PROJECT: &str = r#"format = 1
title = '"*/ ../x'
[instruments.i]
wave = 'saw'
[songs.main]
loop = 0
positions.0 = { cues = { 4 = 'go' } }
[[songs.main.channels]]
name = 'a'
order = ['a']
patterns.a = '''
0 C-4 i
2 off'''
[[sounds.con.layers]]
wave = 'saw'
length = 0.1
[[sounds.'音'.layers]]
wave = 'saw'
length = 0.2
"#;

#[test]
fn a_build_is_whole_and_repeatable() {
    let folder = Folder::with(PROJECT);
    folder.succeed("build in.keyon -o a --format wav,ogg");
    folder.succeed("build in.keyon -o b --format wav,ogg");

    for file in ["bank.kob", "manifest.json", "names.h", "songs/main.ogg", "sounds/con~.wav", "sounds/音.ogg"] {
        assert!(folder.bytes(&format!("a/{file}")) == folder.bytes(&format!("b/{file}")), "{file}");
    }
    assert!(folder.bytes("a/songs/main.wav") == folder.export("in.keyon", "x.wav", ""));
    assert!(folder.bytes("a/bank.kob") == folder.export("in.keyon", "x.kob", ""));

    let manifest: serde_json::Value = serde_json::from_str(&folder.text("a/manifest.json")).unwrap();
    assert_eq!(manifest["title"], "\"*/ ../x");
    let song = &manifest["songs"][0];
    assert_eq!(song["bpm"], 120.0);
    assert_eq!(song["loop"]["length_frames"], 96_000);
    assert_eq!(song["cues"][0]["name"], "go");
    assert_eq!(song["cues"][0]["frame"], 24_000);
    assert!(song["loudness"]["lufs"].is_f64());

    assert!(folder.text("a/names.rs").contains(r#"pub const SOUND_U97F3: &str = "\u{97f3}";"#));
    assert!(folder.text("a/names.h").contains(r#"#define SOUND_U97F3 "\351\237\263""#));
}

#[test]
fn names_that_would_be_one_constant_are_refused() {
    let folder = Folder::with(&format!("{PROJECT}[[sounds.u97f3.layers]]\nwave = 'saw'\n"));
    let message = folder.fail("build in.keyon -o out");
    assert!(message.contains("SOUND_U97F3"), "{message}");
    assert!(!folder.path("out").exists());
}

#[test]
fn a_watch_outlives_an_error_and_keeps_the_constants() {
    let folder = Folder::with(PROJECT);
    let _watch = folder.start(keyon().args(["build", "in.keyon", "-o", "out", "--watch"]));
    folder.wait_for("log", "built");
    let old_names = folder.text("out/names.rs");

    folder.write("in.keyon", "format = 1\noops");
    folder.wait_for("log", "in.keyon:2");

    let new_sound_first = "[[sounds.new.layers]]\nwave = 'saw'\nlength = 0.1\n[[sounds.con";
    folder.write("in.keyon", PROJECT.replace("[[sounds.con", new_sound_first));
    folder.wait_for("out/names.rs", "SOUND_NEW");
    let new_names = folder.text("out/names.rs");
    for line in old_names.lines() {
        assert!(new_names.contains(line), "{line}");
    }
}
