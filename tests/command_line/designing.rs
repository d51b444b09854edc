//! `keyon import --match`, `keyon generate`, and the sounds of jfxr and Bfxr.

use hound::{SampleFormat, WavSpec, WavWriter};
use keyon_tools::testing::{Signal, assert_near, project, sound_text};

use crate::{FROG, Folder};

/// A folder with a recording of one layer, `in.wav`.
fn folder_with_recording(layer: &str, options: &str) -> Folder {
    let folder = Folder::with(FROG);
    folder.write("in.keyon", sound_text("", &[layer]));
    folder.export("in.keyon", "in.wav", options);
    folder
}

#[test]
fn a_match_is_one_sound_with_no_sample_and_is_the_same_each_time() {
    let folder = folder_with_recording("wave = 'triangle'; pitch = 523; start = 0.3", "--rate 22050");
    folder.succeed("import in.wav --match -o first.keyon");
    folder.succeed("import in.wav --match -o second.keyon");
    assert_eq!(folder.text("first.keyon"), folder.text("second.keyon"));

    let matched = project(&folder.text("first.keyon"));
    assert!(matched.samples.is_empty() && matched.songs.is_empty() && matched.sounds.len() == 1);
    folder.export("first.keyon", "out.wav", "--mono --bits 32");
    assert_near(Signal(folder.floats("out.wav")).part(0.01, 0.09).hz(), 523.0, 2.0);
}

#[test]
fn what_cannot_be_matched_gets_its_cause_and_no_file() {
    let long = folder_with_recording("wave = 'sine'; length = 11", "--rate 8000");
    assert!(
        long.fail("import in.wav --match -o out.keyon")
            .contains("in.wav: cannot be matched: the recording sounds for 11.0 s")
    );
    assert!(long.fail("import in.keyon --match -o out.keyon").contains("only a recording"));
    assert!(!long.path("out.keyon").exists());

    let spec = WavSpec { channels: 1, sample_rate: 8000, bits_per_sample: 16, sample_format: SampleFormat::Int };
    let mut silence = WavWriter::create(long.path("silence.wav"), spec).unwrap();
    for _ in 0..800 {
        silence.write_sample(0_i16).unwrap();
    }
    silence.finalize().unwrap();
    assert!(long.fail("import silence.wav --match -o out.keyon").contains("is silent"));
}

#[test]
fn generated_sounds_depend_only_on_their_kind_number_and_seed() {
    let folder = Folder::with(FROG);
    let generate = |arguments: &str| {
        folder.succeed(&format!("generate {arguments} -o out.keyon"));
        project(&folder.text("out.keyon")).sounds
    };
    let some = generate("coin Laser --count 2");
    let all = generate("--count 3");
    assert_eq!(some.keys().map(ToString::to_string).collect::<Vec<_>>(), ["coin-1", "coin-2", "laser-1", "laser-2"]);
    assert_eq!(all.len(), 30);
    assert!(some.iter().all(|(name, sound)| all[name] == *sound));
    assert_ne!(some[0], some[1]);
    assert_ne!(some[0], generate("coin --seed 1")[0]);

    folder.succeed("generate hit --count 2 -o sfx.wav");
    assert_ne!(folder.bytes("sfx-hit-1.wav"), folder.bytes("sfx-hit-2.wav"));
    folder.assert_bad_usage("generate kazoo -o out.keyon");
    folder.assert_bad_usage("generate coin -o out.mid");
    assert!(folder.fail("generate --count 200 -o out.keyon").contains("2000 sounds"));
}

#[test]
fn jfxr_and_bfxr_files_are_imported_and_checked() {
    let folder = Folder::with(FROG);
    for (name, text) in [
        ("zap.jfxr", include_str!("../data/zap.jfxr")),
        ("jfxr.json", include_str!("../data/zap.jfxr")),
        ("zap.bfxr", include_str!("../data/zap.bfxr")),
        ("zap.bfxrsound", include_str!("../data/zap.bfxrsound")),
    ] {
        folder.write(name, text);
        folder.succeed(&format!("import {name} -o {name}.keyon"));
        folder.succeed(&format!("check {name}.keyon"));
        assert_eq!(folder.export(name, "direct.wav", ""), folder.export(&format!("{name}.keyon"), "imported.wav", ""));
    }
}
