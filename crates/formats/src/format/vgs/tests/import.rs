//! MML and song files keep their notes on the way to the grid.

use keyon_bank::vgs::{CHANNELS, RATE_HZ};
use keyon_bank::{Pass, Song};
use keyon_project::file::ProjectText;
use keyon_tools::testing::assert_near;

use super::{KeyRecord, SONG, assert_contains, first_song, key_records, open};
use crate::format::vgs::{Container, VgsSong, export};

fn imported(file: &VgsSong) -> ProjectText {
    ProjectText::write(&file.import().unwrap().project, None).unwrap()
}

/// Checks that two songs have the same key-ons and key-offs, and pairs those up.
fn matching_key_records(before: &Song, after: &Song) -> Vec<(KeyRecord, KeyRecord)> {
    let before = key_records(before);
    let after = key_records(after);
    assert_eq!(before.len(), after.len());

    let pairs: Vec<_> = before.into_iter().zip(after).collect();
    for (before, after) in &pairs {
        assert_eq!(before.record, after.record);
    }
    pairs
}

#[test]
fn mml_is_imported_on_its_written_beats_with_its_macros_as_instruments() {
    let file = open(SONG);
    let imported = imported(&file);
    let text = imported.text();

    let kick = "[instruments.Kick]\nwave = \"triangle\"\ngate = 10\npitch_down = 0.0058\n\
                envelope = { attack = 0.00045, release = 0.0408 }";
    assert_contains(text, kick);
    assert_contains(text, "module = \"vgs\"\nmaster = 10\nbpm = 133\n");
    assert_contains(text, "loop = 1\n");
    assert_contains(text, "0 C-5 Lead 0E\n6 D-5 Lead\n7 off\n8 E-5 Lead\n14 G-5 Lead\n");
    assert_contains(text, "rows_per_beat = 3 }");
    let has_tiny_delays = text.contains(" G0") || text.contains(" GF");
    assert!(!has_tiny_delays, "{text}");

    for (before, after) in matching_key_records(&file.song, &first_song(&imported.project)) {
        assert!(before.sample.abs_diff(after.sample) < 100);
    }
}

/// Makes a looping song of random notes, gates and lengths, whose last two channels have a tempo of their own.
fn random_mml(rng: &mut fastrand::Rng) -> String {
    const SETTINGS: [&str; 5] = ["", "", "%35", "%90", "v9"];
    const NOTES: [&str; 4] = ["c", "e", "g", "r"];
    const LENGTHS: [&str; 13] = ["1", "2", "4", "4.", "8", "8", "16", "16", "12", "24", "32", "64", "7"];

    let mut mml = String::new();
    for channel in 0..CHANNELS {
        let bpm = if channel < 4 { 77 } else { 108 };
        let loop_mark = if channel == 0 { "|" } else { "" };
        mml += &format!("Ch{channel} t{bpm} r1024 {loop_mark} ");
        for _ in 0..120 {
            mml += SETTINGS[rng.usize(..SETTINGS.len())];
            mml += NOTES[rng.usize(..NOTES.len())];
            mml += LENGTHS[rng.usize(..LENGTHS.len())];
        }
        mml += "\n";
    }
    mml
}

fn loop_seconds(song: &Song) -> f64 {
    Pass::new(song).duration(song).loop_length.unwrap()
}

#[test]
fn a_song_file_is_imported_with_every_event_within_a_millisecond() {
    let mut rng = fastrand::Rng::with_seed(5);
    let mut texts: Vec<_> = (0..12).map(|_| random_mml(&mut rng)).collect();
    texts.push(SONG.to_owned());

    for mml in texts {
        let file = open(export(&open(mml).song, Container::Classic).unwrap());
        let song = first_song(&imported(&file).project);
        assert_near(loop_seconds(&song), loop_seconds(&file.song), 1e-3);

        let end_sample = Pass::new(&song).frames(&song, RATE_HZ).length;
        for (before, after) in matching_key_records(&file.song, &song) {
            // The last key-off of each channel may lie in the opening rest's share of the loop's end.
            if before.sample < end_sample {
                let error_samples = before.sample.abs_diff(after.sample);
                assert!(error_samples <= u64::from(RATE_HZ / 1000), "{error_samples} samples");
            }
        }
    }
}

#[test]
fn equal_bars_share_a_pattern() {
    let imported = imported(&open("Ch1 v9 l1 cd ef cd cd"));
    assert_contains(imported.text(), r#"order = ["a", "b", "a", "a"]"#);
}
