//! Compiling only what an edit changed gives what a full compile does.

use std::sync::Arc;

use fastrand::Rng;
use keyon_bank::Tick;
use keyon_engine::Bank;
use keyon_engine::authoring::{IntoBank, Score, Studio, revise_bank};
use keyon_project::compile::{SongParts, compile_songs, revise_song};
use keyon_project::{Cell, Position, Project, Row, Slot};
use keyon_tools::testing::{frames, project};

const ROWS: usize = 16;
const POSITIONS: usize = 8;
const PATTERNS: usize = 5;
const CHANNELS: usize = 3;
const RATE_HZ: u32 = 8_000;

const INSTRUMENTS: &str = "format = 1
[instruments.plain]
wave = 'sine'
[instruments.short]
wave = 'sine'
gate = 30
[instruments.long]
wave = 'noise'
gate = 90
[instruments.rare]
wave = 'sine'
gate = 50
[instruments.kit]
zones = [{ keys = 'C-4', instrument = 'short' }, { keys = 'E-4', instrument = 'rare', note = 'C-2' }]
";

/// The text of a cell, in which all that carries over to later cells can occur.
fn random_cell(random: &mut Rng) -> String {
    let mut pick = |choices: &[&'static str]| choices[random.usize(..choices.len())];
    let note = pick(&["C-4", "C-4", "E-4", "G-4", "off", "cut", ".", "."]);
    let instrument = pick(&["plain", "short", "long", "kit", ".", ".", ".", "."]);
    let volume = pick(&["40", "7F", ".", "."]);
    let usual = pick(&["320", "300", "A04", "A00", "G40", "T03", "TF0", "C20", "540", "O40", "E20", "U20", "", "", ""]);
    let rare = pick(&["B01", "B05", "D04", "F90", "Z21"]);
    format!("{note} {instrument} {volume} {}", if random.u8(..30) == 0 { rare } else { usual })
}

fn random_song(random: &mut Rng) -> String {
    let looped = ["", "loop = 0", "loop = 3"][random.usize(..3)];
    let mut text = format!("{INSTRUMENTS}[songs.main]\nrows = {ROWS}\n{looped}\n");
    if random.bool() {
        text += "[songs.main.positions.2]\nsection = 'calm'\nbpm = 150\n[songs.main.positions.6]\nsection = 'end'\n";
    }
    for channel in 0..CHANNELS {
        let mut order = vec!["start".to_owned()];
        order.extend((1..POSITIONS).map(|_| format!("p{}", random.usize(..PATTERNS))));
        text += &format!("[[songs.main.channels]]\nname = 'c{channel}'\norder = {order:?}\n");
        text += "patterns.start = '0 C-4 long'\n";
        for pattern in 0..PATTERNS {
            let rarity = random.usize(2..20);
            let rows: Vec<usize> = (0..ROWS).filter(|_| random.usize(..rarity) == 0).collect();
            let mut line = |row| format!("{row}:{} {}\n", 1 + random.u8(..5) / 4, random_cell(random));
            text += &format!("patterns.p{pattern} = '''\n{}'''\n", rows.into_iter().map(&mut line).collect::<String>());
        }
    }
    text
}

fn edit(project: &mut Project, random: &mut Rng) {
    let song = Arc::make_mut(&mut project.songs[0]);
    let channel = Arc::make_mut(&mut song.channels[random.usize(..CHANNELS)]);
    let slot = Slot { row: Row(random.usize(..ROWS)), column: random.usize(..5) / 4 };
    let pattern = &mut channel.patterns[random.usize(..=PATTERNS)];

    match random.u8(..40) {
        0 => Arc::make_mut(&mut project.instruments[random.usize(..4)]).gate_percent = random.u8(1..=100).into(),
        1 => song.bpm = random.u8(60..).into(),
        2 => pattern.rows_per_beat = Some(random.usize(1..7)),
        3 => channel.order.swap(random.usize(1..POSITIONS), random.usize(1..POSITIONS)),
        4 => channel.order[Position(random.usize(1..POSITIONS))] = None,
        5..12 => Arc::make_mut(&mut pattern.cells).set(slot, Cell::default()),
        _ => Arc::make_mut(&mut pattern.cells).set(slot, random_cell(random).parse().unwrap()),
    }
}

/// The bank's length, and its sound from a tick on, which comes from the seek points.
fn heard_from(bank: &Bank, tick: Tick) -> (f64, Option<f64>, Vec<[f32; 2]>) {
    let (mut studio, mut renderer) = Studio::open(bank, RATE_HZ).unwrap();
    studio.play_from(tick, None).unwrap();
    let score = Score::of(bank, 0);
    (score.seconds, score.loop_seconds, frames(&mut renderer, 0.02))
}

#[test]
fn a_revised_song_equals_one_that_is_compiled_anew() {
    let mut kept_records = 0;
    let mut all_records = 0;
    for seed in 0..30 {
        let mut random = Rng::with_seed(seed);
        let mut project = project(&random_song(&mut random));
        let mut parts = SongParts::default();
        let mut bank = Bank::default();

        for step in 0..25 {
            edit(&mut project, &mut random);
            let (revision, anew) = match (revise_song(&project, 0, &parts), compile_songs(&project, [0])) {
                (Ok(revision), Ok(anew)) => (revision, anew),
                (revision, anew) => {
                    assert_eq!(revision.err(), anew.err(), "seed {seed}, step {step}");
                    continue;
                }
            };
            assert!(revision.compiled.bank == anew.bank, "seed {seed}, step {step}");
            assert_eq!(revision.compiled.warnings, anew.warnings);
            kept_records += revision.kept.iter().map(|kept| kept.new.len()).sum::<usize>();
            all_records += anew.bank.songs[0].records.len();

            bank = revise_bank(&bank, revision.compiled.bank, &revision.kept).unwrap();
            parts = revision.parts;
            let tick = Tick(random.i64(..).rem_euclid(Score::of(&bank, 0).end_tick().0));
            let expected = heard_from(&anew.bank.into_bank().unwrap(), tick);
            assert!(heard_from(&bank, tick) == expected, "seed {seed}, step {step}");
        }
    }
    assert!(kept_records > all_records / 4, "only {kept_records} of {all_records} records were taken over");
}
