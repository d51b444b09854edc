//! What was stored with a release opens in every later one, and plays the same notes.

use std::fmt::Write;

use keyon_bank::{Action, BankData, Pass, Record, decode};
use keyon_engine::authoring::IntoBank;

use keyon_project::compile::compile_all;
use keyon_tools::testing::*;

const PROJECT: &str = include_str!("../../../../tests/frozen/format-1.keyon");
const BANK: &[u8] = include_bytes!("../../../../tests/frozen/format-1.kob");
/// A bank with no `vgs` song is packed in another way.
const DEFLATED_BANK: &[u8] = include_bytes!("../../../../tests/frozen/format-1-deflated.kob");
const NOTES: &str = include_str!("../../../../tests/frozen/format-1.notes.txt");
/// From a key-on: past most attacks, and before the next note.
const HEARD_SECONDS: [f64; 2] = [0.03, 0.11];
/// For the seconds, the key, the strongest partial as a key, and the decibels on each side.
const TOLERANCES: [f64; 5] = [1e-5, 0.0, 0.02, 0.1, 0.1];

fn strongest_key(sound: &Sound) -> f64 {
    let bins = sound.spectrum();
    let peak = bins.iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0;
    let near = || bins.iter().filter(|bin| (bin.0 - peak).abs() < 80.0);
    69.0 + 12.0 * (near().map(|bin| bin.0 * bin.1).sum::<f64>() / near().map(|bin| bin.1).sum::<f64>() / 440.0).log2()
}

/// A line for each key-on of each song's and sound's first pass.
fn notes(data: BankData) -> String {
    let (mut text, bank) = (String::new(), data.clone().into_bank().unwrap());
    for song in data.songs.iter().cloned().chain(data.sounds.iter().map(|sound| sound.song())) {
        let (mut handle, mut renderer) = keyon_engine::open(&bank, RATE).unwrap();
        handle.play_song(&song.name).or_else(|_| handle.play_sound(&song.name).map(drop)).unwrap();
        let pass = Pass::new(&song);
        let frames = frames(&mut renderer, pass.seconds(&song).0 + 1.0);
        for (index, seconds) in pass.steps.into_iter().filter(|step| song.records[step.0].is_key_on()) {
            let key = match song.records[index] {
                Record::Channel { action: Action::KeyOn { key }, .. } => key,
                Record::Vgs { value, .. } => value as u8,
                _ => continue,
            };
            let [from, to] = HEARD_SECONDS.map(|after| ((seconds + after) * f64::from(RATE)).round() as usize);
            let heard = &frames[from..to];
            let [left, right] = [0, 1].map(|side| db(Sound(heard.iter().map(|frame| frame[side]).collect()).rms()));
            let pitch = strongest_key(&Sound::of(heard));
            writeln!(text, "{} {seconds:.6} {key} {pitch:.3} {left:.2} {right:.2}", song.name).unwrap();
        }
    }
    text
}

fn assert_has_the_notes(data: BankData) {
    let (notes, expected) = (notes(data), NOTES.lines().filter(|line| !line.starts_with('#')));
    println!("{notes}");
    assert_eq!(notes.lines().count(), expected.clone().count());
    for (line, expected) in notes.lines().zip(expected) {
        let [(name, numbers), (expected_name, expected_numbers)] =
            [line, expected].map(|it| it.split_once(' ').unwrap());
        let pairs = numbers.split(' ').zip(expected_numbers.split(' '));
        let mut misses =
            pairs.map(|(a, b)| (a.parse::<f64>().unwrap() - b.parse::<f64>().unwrap()).abs()).zip(TOLERANCES);
        assert!(name == expected_name && misses.all(|(miss, most)| miss <= most), "{line} is not {expected}");
    }
}

#[test]
fn the_project_of_format_1_plays_its_notes() {
    assert_has_the_notes(compile_all(&project(PROJECT)).unwrap().bank);
}

#[test]
fn the_bank_of_format_1_plays_its_notes_and_has_its_names() {
    assert_has_the_notes(decode(BANK).unwrap());
    let bank = keyon_engine::Bank::from_bytes(BANK).unwrap();
    assert!(bank.section_names("notes").chain(bank.layer_names("notes")).eq(["body", "boss", "top"]));
}

#[test]
fn the_deflated_bank_of_format_1_has_the_same_song() {
    assert_eq!(decode(DEFLATED_BANK).unwrap().songs, decode(BANK).unwrap().songs[..1]);
}
