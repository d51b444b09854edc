//! What was stored with a release opens in every later one, and plays the same notes.

use keyon_bank::{Action, BankData, Pass, Record, Song, decode, vgs};
use keyon_engine::authoring::IntoBank;
use keyon_engine::{Bank, Renderer};
use keyon_project::compile::compile_project;
use keyon_tools::testing::{RATE, Signal, db, frame_at, frames, key_of_hz, project};

const PROJECT: &str = include_str!("../../../../tests/frozen/format-1.keyon");
const BANK: &[u8] = include_bytes!("../../../../tests/frozen/format-1.kob");
const NOTES: &str = include_str!("../../../../tests/frozen/format-1.notes.txt");

// The time after its key-on in which a note is measured: past most attacks, and before the next note.
const MEASURED_FROM_SECONDS: f64 = 0.03;
const MEASURED_TO_SECONDS: f64 = 0.11;
/// How far the window spreads one partial, in the spectrum of that time.
const PARTIAL_SPREAD_HZ: f64 = 80.0;

/// A key-on and how it sounds, as in one line of [`NOTES`].
#[derive(Debug)]
struct HeardNote {
    /// The name of the song or the sound.
    name: String,
    seconds: f64,
    key: u8,
    /// The pitch of the strongest partial, as a key.
    strongest_key: f64,
    left_db: f64,
    right_db: f64,
}

impl HeardNote {
    fn parse(line: &str) -> Self {
        let words: Vec<_> = line.split(' ').collect();
        let [name, seconds, key, strongest_key, left_db, right_db] = words[..] else {
            panic!("`{line}` must have six words");
        };
        Self {
            name: name.to_owned(),
            seconds: seconds.parse().unwrap(),
            key: key.parse().unwrap(),
            strongest_key: strongest_key.parse().unwrap(),
            left_db: left_db.parse().unwrap(),
            right_db: right_db.parse().unwrap(),
        }
    }

    fn line(&self) -> String {
        let Self { name, seconds, key, strongest_key, left_db, right_db } = self;
        format!("{name} {seconds:.6} {key} {strongest_key:.3} {left_db:.2} {right_db:.2}")
    }

    fn matches(&self, expected: &Self) -> bool {
        self.name == expected.name
            && self.key == expected.key
            && (self.seconds - expected.seconds).abs() <= 1e-5
            && (self.strongest_key - expected.strongest_key).abs() <= 0.02
            && (self.left_db - expected.left_db).abs() <= 0.1
            && (self.right_db - expected.right_db).abs() <= 0.1
    }
}

/// The pitch of a signal's strongest partial, from the centre of the power around its highest bin.
fn strongest_key(signal: &Signal) -> f64 {
    let bins = signal.bins();
    let highest = bins.iter().max_by(|a, b| a.power.total_cmp(&b.power)).unwrap();

    let mut weighted_hz = 0.0;
    let mut power = 0.0;
    for bin in bins.iter().filter(|bin| (bin.hz - highest.hz).abs() < PARTIAL_SPREAD_HZ) {
        weighted_hz += bin.hz * bin.power;
        power += bin.power;
    }
    key_of_hz(weighted_hz / power)
}

/// The key that a record starts, if it is a key-on.
fn started_key(record: Record) -> Option<u8> {
    match record {
        Record::Channel { action: Action::KeyOn { key }, .. } => Some(key),
        Record::Vgs { operation: vgs::Operation::KeyOn, value, .. } => Some(vgs::key_of(value)),
        _ => None,
    }
}

/// Measures each key-on in the first pass of a song that `renderer` is about to play.
fn measure_notes(song: &Song, renderer: &mut Renderer) -> Vec<HeardNote> {
    let pass = Pass::new(song);
    let rendered = frames(renderer, pass.duration(song).length + 1.0);

    let mut notes = Vec::new();
    for step in pass.steps() {
        let Some(key) = started_key(song.records[step.index]) else {
            continue;
        };
        let start = frame_at(step.seconds + MEASURED_FROM_SECONDS);
        let end = frame_at(step.seconds + MEASURED_TO_SECONDS);
        let heard = &rendered[start..end];
        notes.push(HeardNote {
            name: song.name.clone(),
            seconds: step.seconds,
            key,
            strongest_key: strongest_key(&Signal::of(heard)),
            left_db: db(Signal::left_of(heard).rms()),
            right_db: db(Signal::right_of(heard).rms()),
        });
    }
    notes
}

/// Measures the notes of each song of a bank, and then of each sound.
fn measure_bank(data: &BankData) -> Vec<HeardNote> {
    let bank = data.clone().into_bank().unwrap();
    let mut notes = Vec::new();

    for song in &data.songs {
        let (mut handle, mut renderer) = keyon_engine::open(&bank, RATE).unwrap();
        handle.play_song(&song.name).unwrap();
        notes.extend(measure_notes(song, &mut renderer));
    }
    for sound in &data.sounds {
        let (mut handle, mut renderer) = keyon_engine::open(&bank, RATE).unwrap();
        handle.play_sound(&sound.name).unwrap();
        notes.extend(measure_notes(&sound.song(), &mut renderer));
    }
    notes
}

fn assert_has_the_notes(data: &BankData) {
    let notes = measure_bank(data);
    // These lines are what a new release's file of notes is made from.
    for note in &notes {
        println!("{}", note.line());
    }

    let expected: Vec<_> = NOTES.lines().filter(|line| !line.starts_with('#')).map(HeardNote::parse).collect();
    assert_eq!(notes.len(), expected.len());
    for (note, expected) in notes.iter().zip(&expected) {
        assert!(note.matches(expected), "{note:?} is not {expected:?}");
    }
}

#[test]
fn the_project_of_format_1_plays_its_notes() {
    assert_has_the_notes(&compile_project(&project(PROJECT)).unwrap().bank);
}

#[test]
fn the_bank_of_format_1_plays_its_notes_and_has_its_names() {
    assert_has_the_notes(&decode(BANK).unwrap());

    let bank = Bank::from_bytes(BANK).unwrap();
    assert!(bank.section_names("notes").eq(["body", "boss"]));
    assert!(bank.layer_names("notes").eq(["top"]));
}
