//! What must hold for any input. The fuzzers call this.

use keyon_bank::{BankData, decode, encode};
use keyon_engine::authoring::IntoBank;

use keyon_formats::export::Stream;
use keyon_formats::import::{Choice, SourceFile};
use keyon_project::Project;
use keyon_project::compile::compile;
use keyon_project::file::ProjectText;
use keyon_session::edit::{Editor, PasteMode, library};

const RATE_HZ: u32 = 8_000;
const PASTED_INTO: &str = include_str!("../tests/data/frog.keyon");

/// A second of the first song, or else of the first sound.
fn play(data: BankData) {
    let bank = data.into_bank().expect("what compiles is a bank");
    let mut stream = Stream::new(&bank, RATE_HZ, 1).expect("it has a song or a sound");
    while stream.frames_rendered < RATE_HZ.into() {
        assert!(stream.next_block(2_000).as_flattened().iter().all(|sample| (-1.0..=1.0).contains(sample)));
    }
}

fn save(project: &Project) {
    // This reads the text back, and compares.
    ProjectText::write(project, None).expect("what can be edited can be saved");
}

/// `name` has the extension.
pub fn open_file(name: &str, bytes: &[u8]) {
    let Ok(source) = SourceFile::from_bytes(name.as_ref(), bytes.to_vec()) else { return };
    let imported = source.import().map(|imported| save(&imported.project));
    for bank in [Choice::First, Choice::FirstSound].into_iter().filter_map(|it| Some(source.compile(it).ok()?.bank)) {
        // Packing a console's song is slow, and the bank's own fuzzer does it.
        if imported.is_err() || name.ends_with(".keyon") {
            assert_eq!(decode(&encode(&bank).expect("what plays can be stored")).as_ref(), Ok(&bank));
        }
        play(bank);
    }
}

pub fn paste(text: &str) {
    let start = library::built_in(PASTED_INTO);
    let mut editor = Editor::new(start.clone());
    editor.go_to_row(text.len() % 32);
    editor.paste(text, if text.len().is_multiple_of(3) { PasteMode::Mix } else { PasteMode::Replace });
    let project = editor.project();
    if *project == start {
        return;
    }
    save(project);
    let songs = if project.sounds.is_empty() { 0..1 } else { 0..0 };
    if let Ok(compiled) = compile(project, songs) {
        play(compiled.with_sounds(project, 0..project.sounds.len()).bank);
    }
    editor.undo();
    assert_eq!(*editor.project(), start);
}

#[test]
fn a_damaged_file_of_any_kind_gives_an_error_or_finite_samples() {
    let mut dice = fastrand::Rng::with_seed(1);
    for (name, whole) in [
        ("a.keyon", include_bytes!("../tests/frozen/format-1.keyon").as_slice()),
        ("a.mml", include_bytes!("../tests/data/vgs/07-macros.mml")),
        ("a.json", include_bytes!("../tests/data/zap.json")),
        ("a.flac", include_bytes!("../tests/data/tone.flac")),
        (
            "clipboard",
            b"Keyon rows from field 0
C-4 lead 40 437 | off . . B01
. . . | E-2 bass
",
        ),
    ] {
        for _ in 0..40 {
            let mut bytes = whole.to_vec();
            bytes[dice.usize(..whole.len())] = whole[dice.usize(..whole.len())];
            if name == "clipboard" { paste(&String::from_utf8_lossy(&bytes)) } else { open_file(name, &bytes) }
        }
    }
}
