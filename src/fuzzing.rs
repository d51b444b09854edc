//! What must hold for any input. The fuzzers call these functions, which panic where it does not.

use keyon_bank::{BankData, decode, encode};
use keyon_engine::authoring::IntoBank;
use keyon_formats::export::Stream;
use keyon_formats::import::{Choice, SourceFile};
use keyon_project::Project;
use keyon_project::Row;
use keyon_project::compile::compile_songs;
use keyon_project::file::ProjectText;
use keyon_project::presets::built_in;
use keyon_session::edit::{Editor, PasteMode};

/// A low rate lets a fuzzer try more inputs.
const RATE_HZ: u32 = 8_000;
const BLOCK_FRAMES: u64 = 2_000;
/// The text of the project that is pasted into.
const PASTED_INTO: &str = include_str!("../tests/data/frog.keyon");

/// Opens any bytes as a file. They must be refused, or else give what can be saved, stored and played.
///
/// The extension of `name` is the hint at the file's format.
pub fn open_file(name: &str, bytes: &[u8]) {
    let Ok(source) = SourceFile::from_bytes(name.as_ref(), bytes.to_vec()) else { return };

    let imported = source.import();
    if let Ok(imported) = &imported {
        assert_saves(&imported.project);
    }

    // Packing a console's song is slow, and the bank's own fuzzer does it.
    let checks_bank_file = imported.is_err() || name.ends_with(".keyon");
    for choice in [Choice::First, Choice::FirstSound] {
        let Ok(compiled) = source.compile(choice) else { continue };
        if checks_bank_file {
            assert_stores(&compiled.bank);
        }
        assert_plays(compiled.bank);
    }
}

/// Pastes any text into a project. If that changes it, the result must save and play, and undo must take it back.
pub fn paste(text: &str) {
    let original = built_in(PASTED_INTO);
    let mut editor = Editor::new(original.clone());

    // The text's length stands in for a random choice of row and mode.
    let mode = if text.len().is_multiple_of(3) { PasteMode::Mix } else { PasteMode::Replace };
    editor.go_to_row(Row(text.len() % 32));
    editor.paste(text, mode);

    let project = editor.project();
    if *project == original {
        return;
    }
    assert_saves(project);

    // A pasted sound is played in place of the song.
    let song = if project.sounds.is_empty() { Some(0) } else { None };
    if let Ok(compiled) = compile_songs(project, song) {
        assert_plays(compiled.with_sounds(project, 0..project.sounds.len()).bank);
    }

    editor.undo();
    assert_eq!(*editor.project(), original);
}

/// Checks that a second of the first song, or else of the first sound, stays within full scale.
fn assert_plays(data: BankData) {
    let bank = data.into_bank().expect("what compiles is a bank");
    let mut stream = Stream::new(&bank, RATE_HZ, 1).expect("it has a song or a sound");
    while stream.frames_rendered < RATE_HZ.into() {
        let block = stream.next_block(BLOCK_FRAMES);
        assert!(block.as_flattened().iter().all(|sample| (-1.0..=1.0).contains(sample)));
    }
}

fn assert_stores(bank: &BankData) {
    let bytes = encode(bank).expect("what plays can be stored");
    assert_eq!(decode(&bytes).as_ref(), Ok(bank));
}

fn assert_saves(project: &Project) {
    // Writing reads the text back, and compares it with the project.
    ProjectText::write(project, None).expect("what can be edited can be saved");
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    const TRIES_PER_INPUT: usize = 40;
    const COPIED_ROWS: &str = "Keyon rows from field 0\nC-4 lead 40 437 | off . . B01\n. . . | E-2 bass\n";

    /// A copy of `whole` in which one byte has been overwritten with another of its bytes.
    fn damaged(whole: &[u8], random: &mut Rng) -> Vec<u8> {
        let from = random.usize(..whole.len());
        let to = random.usize(..whole.len());
        let mut bytes = whole.to_vec();
        bytes[to] = whole[from];
        bytes
    }

    #[test]
    fn a_damaged_file_of_any_kind_gives_an_error_or_finite_samples() {
        let mut random = Rng::with_seed(1);
        let files: [(&str, &[u8]); 10] = [
            ("a.keyon", include_bytes!("../tests/frozen/format-1.keyon")),
            ("a.mml", include_bytes!("../tests/data/vgs/07-macros.mml")),
            ("a.json", include_bytes!("../tests/data/zap.json")),
            ("a.flac", include_bytes!("../tests/data/tone.flac")),
            ("a.opm", include_bytes!("../tests/data/bell.opm")),
            ("a.tfi", include_bytes!("../tests/data/bell.tfi")),
            ("a.xm", include_bytes!("../tests/data/trackers/tune.xm")),
            ("a.it", include_bytes!("../tests/data/trackers/tune.it")),
            ("a.ftm", include_bytes!("../tests/data/trackers/every-chip.ftm")),
            ("a.txt", include_bytes!("../tests/data/trackers/every-chip.txt")),
        ];
        for (name, whole) in files {
            for _ in 0..TRIES_PER_INPUT {
                open_file(name, &damaged(whole, &mut random));
            }
        }

        for _ in 0..TRIES_PER_INPUT {
            let bytes = damaged(COPIED_ROWS.as_bytes(), &mut random);
            paste(&String::from_utf8_lossy(&bytes));
        }
    }
}
