//! Tests of MIDI import and export.

mod real_files;

use keyon_bank::Pass;
use keyon_project::compile::compile_songs;
use keyon_project::file::ProjectText;
use keyon_project::presets::{PRESETS, built_in};
use keyon_project::{MidiPatch, Name, Project};
use keyon_tools::testing::{assert_near, peak, render_project};

use super::import::note::PlayedNote;
use super::import::{general_midi, parse, playback};
use super::protocol::{DRUM_CHANNEL, controller};
use super::{export, import};
use crate::format::remark::{RemarkCounts, texts};

const TICKS_PER_BEAT: u8 = 96;

// The status bytes of messages for the first channel.
const NOTE_OFF: u8 = 0x80;
const NOTE_ON: u8 = 0x90;
const CONTROLLER: u8 = 0xB0;
const PROGRAM_CHANGE: u8 = 0xC0;
const PITCH_BEND: u8 = 0xE0;

// The status byte of a meta event, and the types that follow it.
const META: u8 = 0xFF;
const END_OF_TRACK: u8 = 0x2F;
const TEMPO: u8 = 0x51;
const TIME_SIGNATURE: u8 = 0x58;

/// Joins events into a track. Each starts with its delay in ticks, and may leave out a status that stays the same.
fn track(events: &[&[u8]]) -> Vec<u8> {
    events.concat()
}

fn midi_file(tracks: &[Vec<u8>]) -> Vec<u8> {
    let format = u8::from(tracks.len() > 1);
    let mut file = b"MThd\0\0\0\x06".to_vec();
    file.extend([0, format, 0, tracks.len() as u8, 0, TICKS_PER_BEAT]);
    for events in tracks {
        let body = [events.as_slice(), &[0, META, END_OF_TRACK, 0]].concat();
        file.extend(b"MTrk");
        file.extend((body.len() as u32).to_be_bytes());
        file.extend(body);
    }
    file
}

fn imported_text(file: &[u8]) -> String {
    let project = import("song", file).unwrap().project;
    ProjectText::write(&project, None).unwrap().text().to_owned()
}

fn exported(project: &Project) -> Vec<u8> {
    let compiled = compile_songs(project, [0]).unwrap();
    export(&compiled.bank.songs[0], &compiled).unwrap()
}

/// A file's notes, in an order that does not depend on their tracks.
fn sorted_notes(file: &[u8]) -> Vec<PlayedNote> {
    let sequence = parse::parse(file, &mut RemarkCounts::default()).unwrap();
    let mut notes = playback::play(&sequence, &mut RemarkCounts::default()).notes;
    notes.sort_by_key(|note| {
        let start_milliseconds = (1e3 * note.start_seconds) as u64;
        (note.key, note.velocity, format!("{:?}", note.patch), start_milliseconds)
    });
    notes
}

/// Imports and exports a file, checks that it keeps every note, and returns the worst error in seconds.
fn round_trip_error_seconds(original: &[u8]) -> f64 {
    let imported = import("song", original).unwrap();
    assert!(imported.remarks.is_empty(), "{:?}", imported.remarks);
    let notes_before = sorted_notes(original);
    let notes_after = sorted_notes(&exported(&imported.project));
    assert_eq!(notes_before.len(), notes_after.len());

    let mut worst = 0.0_f64;
    for (before, after) in notes_before.iter().zip(&notes_after) {
        assert_eq!(before.key, after.key);
        assert_eq!(before.velocity, after.velocity);
        assert_eq!(before.patch, after.patch);
        worst = worst.max((before.start_seconds - after.start_seconds).abs());
        worst = worst.max((before.end_seconds - after.end_seconds).abs());
    }
    worst
}

#[track_caller]
fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "{part} is not in {text}");
}

#[test]
fn a_chord_takes_columns_with_running_status_and_velocity_0() {
    let chord = track(&[&[0, PROGRAM_CHANGE, 73], &[0, NOTE_ON, 60, 100], &[0, 67, 80], &[48, 60, 0], &[12, 67, 0]]);
    let text = imported_text(&midi_file(&[chord]));
    assert_eq!(text.matches("[[songs.song.channels]]").count(), 1);
    assert_contains(&text, "0 G-4 lead-flute 50\n0:2 C-4 lead-flute 64\n2 off . . G80\n2:2 off\n");
    assert_contains(&text, "midi_program = 74");
}

#[test]
fn a_part_s_columns_are_written_back_as_one_track() {
    let chord = track(&[&[0, NOTE_ON, 60, 100], &[0, 64, 90], &[0, 67, 80], &[48, 60, 0], &[0, 64, 0], &[48, 67, 0]]);
    let original = midi_file(&[chord]);
    assert!(round_trip_error_seconds(&original) < 1e-3);

    let written = exported(&import("song", &original).unwrap().project);
    let tracks = written.windows(4).filter(|bytes| bytes == b"MTrk").count();
    assert_eq!(tracks, 2, "one for the tempo, and one for the part");
}

#[test]
fn the_pedal_holds_notes_until_it_lifts_or_their_key_is_struck_again() {
    let events = track(&[
        &[0, CONTROLLER, controller::SUSTAIN_PEDAL, 127],
        &[0, NOTE_ON, 60, 9],
        &[0, 64, 9],
        &[24, 60, 0],
        &[0, 64, 0],
        &[24, 60, 8],
        &[24, 60, 0],
        &[24, CONTROLLER, controller::SUSTAIN_PEDAL, 0],
    ]);
    let notes = sorted_notes(&midi_file(&[events]));
    let spans: Vec<_> = notes.iter().map(|note| (note.key, note.start_seconds..note.end_seconds)).collect();
    assert_eq!(spans, [(60, 0.25..0.5), (60, 0.0..0.25), (64, 0.0..0.5)]);
}

#[test]
fn triplets_get_their_own_rows_and_drums_a_kit() {
    let triplets =
        track(&[&[0, NOTE_ON, 60, 99], &[32, 60, 0], &[0, 62, 99], &[32, 62, 0], &[0, 64, 99], &[32, 64, 0]]);
    let kicks = track(&[&[0, NOTE_ON + DRUM_CHANNEL, 36, 99], &[24, 36, 0]]).repeat(8);
    let text = imported_text(&midi_file(&[triplets, kicks]));

    assert_contains(&text, "styles.a = { rows_per_beat = 3 }");
    assert_contains(&text, "0 C-4 keys-piano 63\n1 D-4 keys-piano\n2 E-4");
    assert_contains(&text, "{ keys = \"C-2\", instrument = \"drum-kick\", note = \"C-4\" }");
    assert_contains(&text, "7 C-2 drums\n");
    assert_contains(&text, "midi_drum = 36");
}

fn random_tempos(rng: &mut fastrand::Rng, count: usize) -> Vec<u8> {
    let mut events = Vec::new();
    for _ in 0..count {
        events.extend([rng.u8(..128), META, TEMPO, 3, rng.u8(4..14), rng.u8(..), rng.u8(..)]);
    }
    events
}

/// Makes a track of chords of two notes, whose rests are multiples of `grid_ticks`.
fn random_chords(rng: &mut fastrand::Rng, channel: u8, grid_ticks: u8) -> Vec<u8> {
    let mut events = Vec::new();
    for _ in 0..40 {
        let low_key = rng.u8(36..50);
        let high_key = low_key + 20;
        let rest_ticks = grid_ticks * rng.u8(..TICKS_PER_BEAT / grid_ticks);
        let length_ticks = grid_ticks * rng.u8(1..120 / grid_ticks) + 2;
        events.extend([rest_ticks, NOTE_ON + channel, low_key, rng.u8(1..128)]);
        events.extend([0, high_key, 77]);
        events.extend([length_ticks, low_key, 0]);
        events.extend([0, high_key, 0]);
    }
    events
}

#[test]
fn a_round_trip_keeps_every_note_and_its_time_under_any_tempo_map() {
    let mut rng = fastrand::Rng::with_seed(6);
    for round in 0..24 {
        let tempo_count = [0, 1, 5, 90][round % 4];
        let grid_ticks = [1, 8, 24][round % 3];
        let mut tracks = vec![random_tempos(&mut rng, tempo_count)];
        for channel in [0, 1, DRUM_CHANNEL] {
            tracks.push(random_chords(&mut rng, channel, grid_ticks));
        }

        let error_seconds = round_trip_error_seconds(&midi_file(&tracks));
        assert!(error_seconds < 0.001, "{error_seconds} s in round {round}");
    }
}

#[test]
fn the_demo_keeps_its_notes_tempo_and_loop_and_plays_again_unclipped() {
    let demo = built_in(include_str!("../../../../../../songs/first-light.keyon"));
    let file = exported(&demo);
    assert!(round_trip_error_seconds(&file) < 0.001);

    let again = import("song", &file).unwrap().project;
    assert_eq!(again.songs[0].bpm, demo.songs[0].bpm);
    assert_eq!(again.title, demo.title);

    let duration = |project: &Project| {
        let song = compile_songs(project, [0]).unwrap().bank.songs.remove(0);
        Pass::new(&song).duration(&song)
    };
    assert_near(duration(&again).length, duration(&demo).length, 1e-4);
    assert_near(duration(&again).loop_length.unwrap(), duration(&demo).loop_length.unwrap(), 1e-4);

    let frames = render_project(&again, 22_050, 56.0);
    assert!((0.2..1.0).contains(&peak(frames.as_flattened())));
}

#[test]
fn the_report_counts_what_is_dropped_or_moved() {
    const MODULATION_WHEEL: u8 = 1;
    let mut events = Vec::new();
    for key in (94..=127).rev() {
        events.extend([0, NOTE_ON, key, 99]);
    }
    for key in 20..116 {
        events.extend([0, NOTE_ON + 1, key, 99]);
    }
    events.extend([24, NOTE_ON, 50, 99]);
    events.extend([0, CONTROLLER, MODULATION_WHEEL, 9]);
    events.extend([24, NOTE_OFF, 50, 0]);

    let mut remarks = texts(&import("song", &midi_file(&[events])).unwrap().remarks);
    remarks.sort();
    assert_eq!(
        remarks,
        [
            "notes were cut short, as a song has only 128 note columns: 1",
            "notes were dropped, as a song has only 128 note columns: 2",
            "notes were moved by an octave, into C-0 to B-8: 8",
            "other controller changes were dropped: 1",
        ]
    );
}

#[test]
fn every_program_and_drum_has_a_preset() {
    let programs = (1..=128).map(MidiPatch::Program);
    let drums = (0..128).map(MidiPatch::Drum);
    for patch in programs.chain(drums) {
        let name = Name::from_any(general_midi::preset(patch));
        assert!(PRESETS.instruments.contains_key(&name), "{patch:?}");
    }
}

/// A file with a tempo, a meter of 7/8, two notes and a loop.
fn small_file() -> Vec<u8> {
    let conductor = track(&[&[0, META, TEMPO, 3, 7, 0, 0], &[0, META, TIME_SIGNATURE, 4, 7, 3, 24, 8]]);
    let notes = track(&[
        &[0, NOTE_ON, 60, 99],
        &[96, 60, 0],
        &[0, CONTROLLER, controller::LOOP_START, 0],
        &[9, NOTE_ON, 62, 9],
        &[50, 62, 0],
    ]);
    midi_file(&[conductor, notes])
}

#[test]
fn padding_after_the_last_track_is_ignored() {
    let mut padded = small_file();
    padded.extend([0x1A; 9]);
    assert_eq!(imported_text(&padded), imported_text(&small_file()));
}

#[test]
fn a_file_that_is_cut_short_names_the_track() {
    let file = small_file();
    let error = import("song", &file[..file.len() - 6]).unwrap_err();
    assert_contains(&error.to_string(), "cut short in track 2");
}

#[test]
fn a_damaged_file_gives_an_error_or_a_song_that_compiles() {
    let whole = small_file();
    let mut imports = 0;
    for index in 0..whole.len() {
        for value in [0, 1, 0x7F, 0x80, 0xFF] {
            let mut damaged = whole.clone();
            damaged[index] = value;
            if let Ok(imported) = import("song", &damaged) {
                assert!(compile_songs(&imported.project, [0]).is_ok(), "byte {index} as {value}");
                imports += 1;
            }
        }
    }
    assert!(imports > 50);
}
