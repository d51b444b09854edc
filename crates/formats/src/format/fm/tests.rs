//! Patch files that are built here, byte by byte.

use std::path::Path;

use keyon_bank::{Fm, LfoShape, Operator, Repeat};
use keyon_tools::testing::render_project;

use crate::format::Imported;
use crate::import::SourceFile;

/// Four operators in a TFI's layout and order, each with a multiple that is its own number.
const TFI_OPERATORS: [[u8; 10]; 4] = [
    [1, 6, 20, 0, 31, 10, 2, 7, 4, 0],
    [3, 3, 30, 1, 20, 0, 5, 0, 3, 0],
    [2, 0, 10, 2, 31, 12, 0, 15, 15, 14],
    [4, 7, 0, 3, 31, 0, 6, 8, 0, 3],
];
const OPM: &str = "// a bank\n@:0 Slap Bass\nLFO: 0 0 0 0 0\nCH: 64 5 4 0 0 120 0\n\
    M1: 31 10 2 7 4 20 0 1 3 0 0\nC1: 31 12 0 15 15 10 2 2 7 0 0\n\
    M2: 20 0 5 0 3 30 1 3 0 0 0\nC2: 31 0 6 8 0 0 3 4 4 0 0\n";
const UNUSED_VOICE: &str = "@:1 no Name\nLFO: 0 0 0 0 0\nCH: 64 0 0 0 0 64 0\n\
    M1: 31 0 0 4 0 0 0 1 0 0 0\nC1: 31 0 0 4 0 0 0 1 0 0 0\nM2: 31 0 0 4 0 0 0 1 0 0 0\nC2: 31 0 0 4 0 0 0 1 0 0 0\n";

fn tfi() -> Vec<u8> {
    [&[4, 5], TFI_OPERATORS.as_flattened()].concat()
}

fn dmp(head: &[u8]) -> Vec<u8> {
    let records =
        TFI_OPERATORS.map(|[mul, dt, tl, ks, ar, dr, sr, rr, sl, ssg]| [mul, tl, ar, dr, sl, rr, 0, ks, dt, sr, ssg]);
    [head, &[0, 5, 4, 0], records.as_flattened()].concat()
}

fn import(name: &str, bytes: impl Into<Vec<u8>>) -> Result<Imported, String> {
    let source = SourceFile::from_bytes(Path::new(name), bytes.into()).map_err(|error| error.to_string())?;
    let imported = source.import().unwrap();
    assert_eq!(imported.project.validate(), Ok(()));
    Ok(imported)
}

fn patch(name: &str, bytes: impl Into<Vec<u8>>) -> Fm {
    import(name, bytes).unwrap().project.instruments[0].voice.fm
}

#[test]
fn registers_become_musical_units() {
    let Fm { algorithm, feedback, operators: [first, second, third, last], .. } = patch("a.tfi", tfi());
    assert_eq!((algorithm.number(), feedback), (4, 0.7143));
    assert_eq!([first, second, third, last].map(|operator| operator.ratio), [1.0, 2.0, 3.0, 4.0]);
    assert_eq!([first, second, third, last].map(|operator| operator.detune_cents), [2.69, -2.69, 0.0, 0.0]);

    // A rate of 22 loses 19.6 dB a second, and each 4 more doubles that.
    assert_eq!((first.level_db, first.attack_seconds), (-15.05, 0.0));
    assert_eq!((first.sustain_db, first.decay_seconds), (-12.04, 0.6152));
    assert_eq!((first.fade_db_per_second, first.key_scaling), (1.223, 0.125));

    assert_eq!((second.repeat, second.is_inverted, second.sustain_db), (Some(Repeat::Bounce), true, -93.32));
    assert_eq!((third.sustain_db, third.fade_db_per_second), (0.0, 0.0), "a decay rate of 0 stands still");
    assert_eq!((last.repeat, last.sustain_db, last.fade_db_per_second), (None, 0.0, 52.2));
}

#[test]
fn every_layout_gives_the_same_patch() {
    let expected = patch("a.tfi", tfi());
    assert_eq!(patch("a.VGI", [&[4, 5, 0], TFI_OPERATORS.as_flattened()].concat()), expected);
    for head in [&[11, 2, 1][..], &[11, 9, 1], &[10, 1], &[9, 1, 0], &[0]] {
        assert_eq!(patch("a.dmp", dmp(head)), expected, "{head:?}");
    }
    assert_eq!(patch("stray.dmp", [dmp(&[11, 2, 1]), vec![0]].concat()), expected);
    assert_eq!(patch("a.opm", OPM), patch("a.dmp", dmp(&[11, 8, 1])));
}

#[test]
fn values_out_of_range_keep_their_low_bits() {
    let mut bytes = tfi();
    for (index, extra) in [(0, 8), (1, 16), (2, 112), (4, 128), (5, 4), (6, 32), (9, 16)] {
        bytes[index] += extra;
    }
    assert_eq!(patch("a.tfi", bytes), patch("a.tfi", tfi()));
}

#[test]
fn the_song_holds_middle_c_for_a_second() {
    let mut bytes = vec![7, 0];
    bytes.extend([1, 3, 0, 0, 31, 0, 0, 15, 0, 0]);
    bytes.extend([0; 30]);
    let frames = render_project(&import("sine.tfi", bytes).unwrap().project, 48_000, 1.5);

    let rises = frames[..48_000].windows(2).filter(|pair| pair[0][0] < 0.0 && pair[1][0] >= 0.0).count();
    assert_eq!(rises, 261);
    assert!(frames[47_800..48_000].iter().any(|frame| frame[0] > 0.12));
    assert!(frames[48_500..].iter().all(|frame| frame[0].abs() < 0.005));
}

#[test]
fn a_bank_reads_the_same_however_it_was_saved() {
    let expected = import("a.opm", OPM).unwrap().project;
    let utf_16: Vec<u8> = format!("\u{FEFF}{OPM}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let untidy = OPM.replace("M1:", "\t m1 :").replace(" 120 0", "\t120 0 // all on");
    let texts = [OPM.replace('\n', "\r\n"), OPM.replace('\n', "\r"), format!("\u{FEFF}{OPM}\u{1A}"), untidy];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf_16]) {
        assert_eq!(import("a.opm", bytes).unwrap().project, expected);
    }
}

#[test]
fn a_bank_keeps_its_names_and_drops_its_padding() {
    let japanese = OPM.replace("Slap Bass", "ベース");
    let text = [OPM, UNUSED_VOICE, OPM, &japanese, &OPM.replace("0 Slap Bass", "9")].concat();
    for bytes in [text.as_bytes(), &encoding_rs::SHIFT_JIS.encode(&text).0] {
        let project = import("a.opm", bytes).unwrap().project;
        let names: Vec<_> = project.instruments.keys().map(|name| name.as_str()).collect();
        assert_eq!(names, ["Slap-Bass", "Slap-Bass-2", "ベース", "voice-9"]);
    }
}

#[test]
fn a_bank_has_slots_a_coarse_detuning_and_an_lfo() {
    let text =
        OPM.replace("LFO: 0 0 0 0", "LFO: 200 0 127 2").replace("0 0 120", "0 3 112").replace("4 4 0 0", "4 4 1 0");
    let voice = &import("a.opm", text).unwrap().project.instruments[0].voice.clone();
    assert_eq!(voice.fm.operators[0], Operator::off());
    assert_eq!(voice.fm.operators[3].ratio, 5.6569);
    assert_eq!((voice.lfo.shape, voice.lfo.rate_hz, voice.lfo.pitch_cents), (LfoShape::Triangle, 5.121, 20.0));
}

#[test]
fn what_is_left_out_is_told() {
    assert!(import("a.tfi", tfi()).unwrap().remarks.is_empty());
    let with_vibrato = import("a.vgi", [&[4, 5, 3], TFI_OPERATORS.as_flattened()].concat()).unwrap();
    assert!(with_vibrato.remarks[0].text.starts_with("`a`: its vibrato or tremolo was left out"));
    assert!(import("a.opm", OPM.replace("120 0", "120 128")).unwrap().remarks[0].text.contains("noise"));
}

#[test]
fn a_wrong_file_is_refused_with_its_cause() {
    for (name, bytes, cause) in [
        ("a.tfi", tfi()[..41].to_vec(), "a TFI has 42 bytes and a VGI 43, but it has 41"),
        ("a.dmp", vec![], "cut short: it has 0 of 51 bytes"),
        ("a.dmp", dmp(&[11, 2, 1])[..30].to_vec(), "cut short: it has 30 of 51 bytes"),
        ("a.dmp", dmp(&[11, 2, 0]), "an instrument of macros"),
        ("a.dmp", dmp(&[11, 3, 1]), "for system 3"),
        ("a.dmp", dmp(&[5, 1]), "it starts with 5"),
        ("a.opm", UNUSED_VOICE.into(), "no voice that sounds"),
        ("a.opm", OPM.replace("M2: 20", "M2: x").into(), "a.opm:7: `x` is not a whole number"),
        ("a.opm", OPM.replace("C2: 31 0", "C2:").into(), "a.opm:8: `C2:` needs 11 numbers, but has 9"),
        ("a.opm", OPM.replace("C1:", "//").into(), "a.opm:2: this voice has no `C1:` line"),
        ("a.opm", OPM.replace("C1:", "M1:").into(), "a.opm:6: this voice already has its `M1:`"),
    ] {
        let message = import(name, bytes).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}
