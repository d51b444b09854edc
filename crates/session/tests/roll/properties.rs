//! Seeded runs of random edits, and what must hold after each.

use std::collections::HashMap;

use fastrand::Rng;
use keyon_bank::{Action, FULL_VOLUME, Record, Setting, Tick};
use keyon_project::Key;
use keyon_project::compile::compile_songs;
use keyon_project::file::ProjectText;
use keyon_session::Session;
use keyon_session::commands::{Command, CommandGroup};
use keyon_session::edit::roll::{NoteChange, RollNote};
use keyon_session::edit::{Editor, PasteMode};
use keyon_session::options::NotesView;

use crate::support::{INSTRUMENTS, ROW, drag, open};

const SEEDS: u64 = 60;
const EDITS: usize = 50;
/// A cell times a note to 1/256 of a row, and the last such step of a position stands for its end.
const TOLERANCE: Tick = Tick(ROW.0 / 128);

/// A song with shared, transposed and missing patterns, effects, chords and a kit. No pattern of `free` is shared.
const SONG: &str = "[songs.main]
    rows = 8
    scale = 'D dorian'
    positions.2 = { rows = 6 }
    [[songs.main.channels]]
    name = 'free'
    order = ['a', '.', 'b -2', 'c']
    patterns.a = '''
    0 C-4 lead 60 437
    0:2 E-4
    2 . . 30
    3 D-4 . . G80
    5:2 off
    6 G-4 bass . L40
    '''
    patterns.b = '''
    1 A-3 lead
    3 C-5 . . 340
    4:3 F-4 . 20 F90
    '''
    patterns.c = '2 cut'
    [[songs.main.channels]]
    name = 'shared'
    order = ['a', 'b', 'a +7', 'a']
    patterns.a = '''
    0 C-3 bass
    2:2 G-3 . 40
    4 off
    7 D-3
    '''
    patterns.b = '3 E-3 lead 20'
    [[songs.main.channels]]
    name = 'drums'
    order = ['a', 'a', '.', 'a']
    patterns.a = '''
    0 C-2 drums
    2:2 E-2 . 50
    4 C-2
    '''
";

/// A note as it is heard.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Heard {
    column: usize,
    start: Tick,
    end: Tick,
    key: u8,
    volume: u8,
    instrument: String,
}

impl Heard {
    fn is_like(&self, other: &Self) -> bool {
        let is_near = |one: Tick, other: Tick| (one - other).0.abs() <= TOLERANCE.0;
        is_near(self.start, other.start)
            && is_near(self.end, other.end)
            && *self == Self { start: self.start, end: self.end, ..other.clone() }
    }
}

/// What the roll shows of a channel, with each drum as the instrument and the note of its zone.
fn shown_notes(editor: &Editor, channel: usize) -> Vec<Heard> {
    let project = editor.project();
    let heard = |note: &RollNote| {
        let played = project.instruments.get_index_of(note.instrument.as_ref().unwrap()).unwrap();
        let (instrument, key) = project.sounding(played, note.key)?;
        Some(Heard {
            column: note.address.column,
            start: note.ticks.start,
            end: note.ticks.end,
            key: key.midi(),
            volume: note.volume,
            instrument: project.instruments.keys()[instrument].to_string(),
        })
    };
    let mut notes: Vec<Heard> = editor.notes_of(channel).notes.iter().filter_map(heard).collect();
    notes.sort();
    notes
}

/// What the compiled records play on each channel.
fn compiled_notes(editor: &Editor) -> Vec<Vec<Heard>> {
    let compiled = compile_songs(editor.project(), [0]).unwrap();
    let song = &compiled.bank.songs[0];
    let mut notes: Vec<Vec<Heard>> = vec![Vec::new(); song.strip_count()];

    for number in 0..song.channels.len() {
        let strip_of = |number: usize| usize::from(song.channels[number].strip_number(number as u8));
        let column = (0..number).filter(|&earlier| strip_of(earlier) == strip_of(number)).count();
        let mut now = Tick::ZERO;
        let mut volume = FULL_VOLUME;
        let mut instrument = 0;
        let mut held: Option<Heard> = None;

        for record in &song.records {
            let action = match *record {
                Record::Wait { ticks } => {
                    now += Tick::from(ticks);
                    continue;
                }
                Record::Channel { channel, action } if usize::from(channel) == number => action,
                Record::End => Action::Cut,
                _ => continue,
            };
            if matches!(action, Action::KeyOn { .. } | Action::KeyOff | Action::Cut) {
                notes[strip_of(number)].extend(held.take().map(|note| Heard { end: now, ..note }));
            }
            match action {
                Action::Set { setting: Setting::Volume, value } => volume = value as u8,
                Action::Set { setting: Setting::Instrument, value } => instrument = value as usize,
                Action::KeyOn { key } => {
                    let instrument = compiled.instrument_names[instrument].to_string();
                    held = Some(Heard { column, start: now, end: now, key, volume, instrument });
                }
                _ => {}
            }
        }
    }
    notes
}

fn random_ticks(random: &mut Rng, most_rows: i64) -> Tick {
    match random.u8(..4) {
        0 => Tick(random.i64(..).rem_euclid(ROW.0 * most_rows)),
        1 => ROW * random.i64(0..3 * most_rows) / 3,
        _ => ROW * random.i64(0..most_rows),
    }
}

fn random_key(random: &mut Rng, editor: &Editor) -> Key {
    editor.allowed_keys().nearest(Key::from_midi(random.i32(36..80)).unwrap())
}

fn random_change(random: &mut Rng) -> NoteChange {
    let ticks = random_ticks(random, 16) - ROW * 8;
    match random.u8(..4) {
        0 => NoteChange::MoveStart(ticks),
        1 => NoteChange::MoveEnd(ticks),
        _ => NoteChange::Move { ticks, steps: random.isize(-3..=3), copies: random.u8(..3) == 0 },
    }
}

fn select_some(random: &mut Rng, editor: &mut Editor) {
    let notes = editor.notes();
    let one_in = random.usize(2..8);
    editor.select_notes(notes.notes.iter().filter(|_| random.usize(..one_in) == 0).map(|note| note.address));
}

fn edit_at_random(random: &mut Rng, session: &mut Session) {
    let editor = &mut session.editor;
    if random.u8(..6) == 0 {
        editor.cursor.channel = random.usize(..editor.song().channels.len());
        editor.instrument = random.usize(..2);
        editor.select_notes([]);
        editor.clamp_cursor();
    }
    if random.bool() {
        select_some(random, editor);
        editor.put_roll_cursor(random_ticks(random, 30), random_key(random, editor));
    }

    match random.u8(..12) {
        0..=2 => {
            let start = random_ticks(random, 36);
            let keys = editor.stamped_keys(random_key(random, editor));
            let mut grab = editor.grab_notes();
            editor.draw_notes(&mut grab, &[start..start + ROW / 4 + random_ticks(random, 10)], &keys);
        }
        3..=5 => _ = drag(editor, random_change(random)),
        6 => {
            let mut grab = editor.grab_notes();
            let volumes: HashMap<_, _> =
                editor.selected_notes().iter().map(|note| (note.address, random.u8(..=FULL_VOLUME))).collect();
            editor.set_note_volumes(&mut grab, &volumes);
        }
        7 => {
            let copied = if random.bool() { editor.cut() } else { editor.copy() };
            editor.put_roll_cursor(random_ticks(random, 30), Key::MIDDLE_C);
            editor.paste(&copied.unwrap_or_default(), PasteMode::Replace);
        }
        8 => {
            let commands = [Command::Clear, Command::SemitoneUp, Command::TransposeOctaveDown, Command::Undo];
            session.run(random.choice(commands).unwrap());
        }
        _ => {
            let commands: Vec<Command> = CommandGroup::Roll.commands().collect();
            session.run(random.choice(commands).unwrap());
        }
    }
}

#[test]
fn any_run_of_edits_leaves_a_valid_project_whose_compiled_notes_are_those_shown() {
    let mut edit_count = 0;
    for seed in 0..SEEDS {
        let mut random = Rng::with_seed(seed);
        let mut session = open(&format!("{INSTRUMENTS}{SONG}"));

        for step in 0..EDITS {
            let version = session.editor.version();
            edit_at_random(&mut random, &mut session);
            let editor = &session.editor;
            edit_count += usize::from(editor.version() != version);
            assert!(editor.project().validate().is_ok(), "seed {seed}, step {step}");

            for (channel, mut compiled) in compiled_notes(editor).into_iter().enumerate() {
                compiled.sort();
                let shown = shown_notes(editor, channel);
                let difference = shown.iter().zip(&compiled).find(|(shown, compiled)| !shown.is_like(compiled));
                assert_eq!(difference, None, "seed {seed}, step {step}, channel {channel}");
                assert_eq!(shown.len(), compiled.len(), "seed {seed}, step {step}, channel {channel}");
            }
        }

        let project = session.editor.project();
        let saved = ProjectText::write(project, None).unwrap();
        assert_eq!(ProjectText::read(saved.text()).unwrap().project, *project, "seed {seed}");
    }
    assert!(2 * edit_count > SEEDS as usize * EDITS, "only {edit_count} steps changed the song");
}

#[test]
fn a_move_changes_the_selected_notes_by_just_that_and_no_others() {
    let mut move_count = 0;
    for seed in 0..SEEDS {
        let mut random = Rng::with_seed(seed);
        let editor = &mut open(&format!("{INSTRUMENTS}{SONG}")).editor;

        for step in 0..EDITS {
            select_some(&mut random, editor);
            let selected = editor.selected_notes();
            let ticks = random_ticks(&mut random, 12) - ROW * 6;
            let semitones = random.i32(-3..=3);
            let copies = editor.notes().notes.len() < 12 && random.bool();
            if selected.iter().any(|note| note.ticks.start + ticks < Tick::ZERO) || ticks == Tick::ZERO {
                continue;
            }

            let heard = |note: &RollNote| Heard {
                column: 0,
                start: note.ticks.start,
                end: note.ticks.end,
                key: note.key.midi(),
                volume: note.volume,
                instrument: note.instrument.as_ref().unwrap().to_string(),
            };
            let mut expected: Vec<Heard> =
                editor.notes().notes.iter().filter(|note| copies || !selected.contains(note)).map(heard).collect();
            expected.extend(selected.iter().map(heard).map(|note| Heard {
                start: note.start + ticks,
                end: note.end + ticks,
                key: note.key.saturating_add_signed(semitones as i8),
                ..note
            }));
            if !drag(editor, NoteChange::Move { ticks, steps: semitones as isize, copies }) {
                continue;
            }

            move_count += 1;
            let song_end = editor.notes().clock.end();
            let notes: Vec<Heard> = editor.notes().notes.iter().map(heard).collect();
            assert_eq!(notes.len(), expected.len(), "seed {seed}, step {step}");
            for mut wanted in expected {
                wanted.end = wanted.end.min(song_end);
                let is_there = notes.iter().any(|note| note.is_like(&wanted));
                assert!(is_there, "seed {seed}, step {step}: {wanted:?} is not among {notes:#?}");
            }
        }
    }
    assert!(4 * move_count > SEEDS as usize * EDITS, "only {move_count} moves were made");
}

#[test]
fn switching_views_changes_nothing() {
    for seed in 0..SEEDS {
        let mut random = Rng::with_seed(seed);
        let mut session = open(&format!("{INSTRUMENTS}{SONG}"));
        for _ in 0..EDITS / 5 {
            edit_at_random(&mut random, &mut session);
        }
        let state = |editor: &Editor| {
            (editor.project().clone(), editor.version(), editor.cursor, editor.selection, editor.undo_name().is_some())
        };
        let before = state(&session.editor);

        for view in [NotesView::Grid, NotesView::Both, NotesView::Grid, NotesView::Roll] {
            session.show_notes_as(view);
            session.run(Command::SwitchView);
            assert!(state(&session.editor) == before, "seed {seed}, {view:?}");
        }
    }
}
