//! How files are recognised.

use std::path::Path;

use keyon_bank::limits::FILE_BYTES;

use super::SourceFile;
use crate::error::Error;
use crate::format::content::Content;
use crate::format::recording;

const PROJECT: &[u8] = include_bytes!("../../../../tests/data/frog.keyon");
const FLAC: &[u8] = include_bytes!("../../../../tests/data/tone.flac");
const MML: &[u8] = include_bytes!("../../../../tests/data/vgs/06-loop-intro.mml");
const SFXR: &[u8] = include_bytes!("../../../../tests/data/zap.json");

fn read(name: &str, bytes: &[u8]) -> Result<SourceFile, Error> {
    SourceFile::from_bytes(Path::new(name), bytes.to_vec())
}

#[track_caller]
fn content(name: &str, bytes: &[u8]) -> Content {
    read(name, bytes).unwrap().content
}

#[track_caller]
fn message(name: &str, bytes: &[u8]) -> String {
    read(name, bytes).err().expect("the file is refused").to_string()
}

#[test]
fn a_signature_or_a_structure_counts_for_more_than_an_extension() {
    assert!(matches!(content("a.mml", FLAC), Content::Recording(_)));
    assert!(matches!(content("a.kob", MML), Content::Vgs(_)));
}

#[test]
fn an_extension_counts_for_more_than_a_trial() {
    assert_eq!(message("a.kob", SFXR), "a.kob: it is not a Keyon bank");
    assert_eq!(message("a.MID", SFXR), "a.MID: it is not a MIDI file");
    assert!(matches!(content("a.keyon", SFXR), Content::Imported(_)));
}

#[test]
fn text_that_no_format_takes_is_a_project() {
    assert!(matches!(content("a.txt", PROJECT), Content::Project(_)));
    assert!(message("a", b"format = 1\n\xFF").starts_with("a:2: this is not UTF-8 text; save the file as UTF-8"));
}

#[test]
fn a_file_of_an_unknown_kind_is_told_which_kinds_are_read() {
    for bytes in [b"Dear diary".as_slice(), b"\x89PNG\0\xFF", b""] {
        let message = message("a.xyz", bytes);
        assert!(message.starts_with("a.xyz: this is not a kind of file that Keyon reads"), "{message}");
        assert!(message.contains("MIDI (.mid)"), "{message}");
    }
}

#[test]
fn an_error_in_text_shows_its_line_with_a_mark() {
    let marked = |name: &str, text: &str| {
        let message = message(name, text.as_bytes());
        let lines: Vec<Vec<char>> = message.lines().map(|line| line.chars().collect()).collect();
        let index = lines.iter().position(|line| line.contains(&'^')).expect(&message);
        let pairs = lines[index - 1].iter().zip(&lines[index]);
        pairs.filter(|(_, mark)| **mark == '^').map(|(character, _)| character).collect::<String>()
    };
    let song = "format = 1\r\n[[songs.s.channels]]\r\nname = 'é'\r\norder = ['a']\r\n";
    assert_eq!(marked("a.keyon", &format!("{song}patterns.a = \'\'\'\n0 H-5\n\'\'\'")), "H-5");
    assert_eq!(marked("a.keyon", &format!("{song}patterns.a = ''\nmix = {{ pan = 12 }}")), "12");
    for line in ["bpm = 120,5", "mix = { gain = -3, pan = 0,2 }", "mix = { pan = -0,2, gain = 1 }"] {
        assert_eq!(marked("a.keyon", &format!("format = 1\n{line}")), ",", "{line}");
    }
    assert_eq!(marked("a.keyon", "format = 1\ntitel = 'é'"), "titel");
    assert_eq!(marked("a.json", "{\n  \"p_duty\": x\n}"), "\"p_duty\": x");
}

#[test]
fn more_than_64_mib_are_refused() {
    let expected = "a.wav: the file is larger than the limit of 64 MiB";
    let bytes = vec![0; FILE_BYTES + 1];
    assert_eq!(message("a.wav", &bytes), expected);
    assert_eq!(recording::from_bytes(Path::new("a.wav"), bytes).unwrap_err().to_string(), expected);
}

#[test]
fn an_import_that_holds_a_sample_is_not_a_recording() {
    let audio = read("tone.flac", FLAC).unwrap();
    assert!(audio.recording().is_some());

    let with_sample = audio.import().unwrap();
    assert_eq!(with_sample.project.samples.len(), 1);
    let song = SourceFile { path: "song".into(), content: Content::Imported(Box::new(with_sample)) };
    assert!(song.recording().is_none());
}
