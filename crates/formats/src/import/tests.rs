//! How files are recognised.

use std::path::Path;

use keyon_bank::limits::FILE_BYTES;

use super::SourceFile;
use crate::error::Error;
use crate::format::content::{Content, ContentKind};
use crate::format::{FORMATS, export_formats, extensions_of, format_of, recording};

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
    assert_eq!(message("a", b"format = 1\n\xFF"), "a:2: this is not UTF-8 text; save the file as UTF-8");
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

#[test]
fn each_extension_leads_to_its_own_format() {
    let name_for = |extension: &str| format_of(&Path::new("a").with_extension(extension)).map(|format| format.name);
    for format in FORMATS {
        for extension in format.extensions {
            assert_eq!(name_for(extension), Some(format.name));
        }
    }
    for format in export_formats() {
        assert_eq!(name_for(format.extension()), Some(format.name));
    }
    assert_eq!(extensions_of(&[ContentKind::Recording]), ["wav", "flac", "ogg", "oga", "pcm"]);
}
