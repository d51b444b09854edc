use super::read::read;
use super::*;
use crate::import::score::Tally;
use keyon_project::compile::compile;
use keyon_project::file::ProjectText;
use keyon_project::presets::{PRESETS, built_in};
use keyon_project::{MidiPatch, Project};
use keyon_tools::testing::{assert_near, peak, render_project};

/// At 96 ticks a beat. Each track is its events as bytes.
fn file(tracks: &[&[u8]]) -> Vec<u8> {
    let mut file =
        [b"MThd\0\0\0\x06\0".as_slice(), &[u8::from(tracks.len() > 1), 0, tracks.len() as u8, 0, 96]].concat();
    for track in tracks {
        file.extend([b"MTrk".as_slice(), &(track.len() as u32 + 4).to_be_bytes(), track, b"\0\xFF\x2F\0"].concat());
    }
    file
}

fn text_of(file: &[u8]) -> String {
    ProjectText::write(&import("song", file).unwrap().project, None).unwrap().text().to_owned()
}

fn exported(project: &Project) -> Vec<u8> {
    let compiled = compile(project, [0]).unwrap();
    write(&compiled.bank.songs[0], &compiled.midi_voices, &compiled.track_names).unwrap()
}

/// Key, velocity, voice, start and end.
type Note = (u8, u8, MidiPatch, f64, f64);

/// In a fixed order.
fn notes(file: &[u8]) -> Vec<Note> {
    let notes = read(file, &mut Tally::default()).unwrap().notes;
    let mut notes: Vec<_> =
        notes.iter().map(|it| (it.key, it.velocity, it.voice, it.seconds, it.end_seconds)).collect();
    notes.sort_by_key(|note| (note.0, note.1, format!("{:?}", note.2), (1e3 * note.3) as u64));
    notes
}

/// Returns the worst error in time.
fn round_trip(original: &[u8]) -> f64 {
    let imported = import("song", original).unwrap();
    let (before, after) = (notes(original), notes(&exported(&imported.project)));
    assert_eq!((before.len(), imported.remarks), (after.len(), Vec::new()));
    let error = |(a, b): (&Note, &Note)| {
        assert_eq!((a.0, a.1, a.2), (b.0, b.1, b.2));
        (a.3 - b.3).abs().max((a.4 - b.4).abs())
    };
    before.iter().zip(&after).map(error).fold(0.0, f64::max)
}

#[test]
fn a_chord_spreads_over_channels_with_running_status_and_velocity_0() {
    let text = text_of(&file(&[&[0, 0xC0, 73, 0, 0x90, 60, 100, 0, 67, 80, 48, 60, 0, 12, 67, 0]]));
    assert!(
        text.contains("0 G-4 lead-flute 50\n2 off . . G80\n") && text.contains("0 C-4 lead-flute 64\n2 off\n"),
        "{text}"
    );
    assert!(text.contains("midi_program = 74"));
}

#[test]
fn the_pedal_holds_notes_until_it_lifts_or_their_key_is_struck_again() {
    let track =
        [0, 0xB0, 64, 127, 0, 0x90, 60, 9, 0, 64, 9, 24, 60, 0, 0, 64, 0, 24, 60, 8, 24, 60, 0, 24, 0xB0, 64, 0];
    let lengths: Vec<_> = notes(&file(&[&track])).iter().map(|note| (note.0, note.3, note.4)).collect();
    assert_eq!(lengths, [(60, 0.25, 0.5), (60, 0.0, 0.25), (64, 0.0, 0.5)]);
}

#[test]
fn triplets_get_their_own_rows_and_drums_their_presets() {
    let triplets = [0, 0x90, 60, 99, 32, 60, 0, 0, 62, 99, 32, 62, 0, 0, 64, 99, 32, 64, 0];
    let kicks = [[0, 0x99, 36, 99, 24, 36, 0]; 8].concat();
    let text = text_of(&file(&[&triplets, &kicks]));
    for part in [
        "styles.a = { rows_per_beat = 3 }",
        "0 C-4 keys-piano 63\n1 D-4 keys-piano\n2 E-4",
        "name = \"kick\"",
        "7 C-4 drum-kick\n",
        "midi_drum = 36",
    ] {
        assert!(text.contains(part), "{part} is not in {text}");
    }
}

#[test]
fn a_round_trip_keeps_every_note_and_its_time_under_any_tempo_map() {
    let (mut dice, mut worst) = (fastrand::Rng::with_seed(6), 0.0_f64);
    for round in 0..24 {
        let tempo = |_| [dice.u8(..128), 0xFF, 0x51, 3, dice.u8(4..14), dice.u8(..), dice.u8(..)];
        let mut tracks = vec![(0..[0, 1, 5, 90][round % 4]).flat_map(tempo).collect::<Vec<_>>()];
        for channel in [0, 1, 9] {
            let grid = [1, 8, 24][round % 3];
            let chord = |_| {
                let (key, rest, length) =
                    (dice.u8(36..50), grid * dice.u8(..96 / grid), grid * dice.u8(1..120 / grid) + 2);
                [rest, 0x90 + channel, key, dice.u8(1..128), 0, key + 20, 77, length, key, 0, 0, key + 20, 0]
            };
            tracks.push((0..40).flat_map(chord).collect());
        }
        worst = worst.max(round_trip(&file(&Vec::from_iter(tracks.iter().map(Vec::as_slice)))));
    }
    println!("{:.2} ms", 1e3 * worst);
    assert!(worst < 0.001);
}

#[test]
fn the_demo_keeps_its_notes_tempo_and_loop_and_plays_again_unclipped() {
    let demo = built_in(include_str!("../../../../../songs/first-light.keyon"));
    let file = exported(&demo);
    assert!(round_trip(&file) < 0.001);
    let again = import("song", &file).unwrap().project;
    let lengths = |project: &Project| {
        let song = compile(project, [0]).unwrap().bank.songs.remove(0);
        keyon_bank::Pass::new(&song).seconds(&song)
    };
    assert_near(lengths(&again).0, lengths(&demo).0, 1e-4);
    assert_near(lengths(&again).1.unwrap(), lengths(&demo).1.unwrap(), 1e-4);
    assert_eq!((again.songs[0].bpm, &again.title), (demo.songs[0].bpm, &demo.title));
    assert!((0.2..1.0).contains(&peak(render_project(&again, 22_050, 56.0).as_flattened())));
}

#[test]
fn the_report_counts_what_is_dropped_or_moved() {
    let cluster: Vec<_> = (0..34).flat_map(|index| [0, 0x90, 127 - index, 99]).collect();
    let track = [&cluster[..], &[24, 0x90, 50, 99, 0, 0xE0, 0, 0, 0, 0xB0, 1, 9, 24, 0x80, 50, 0]].concat();
    let mut remarks = import("song", &file(&[&track])).unwrap().remarks;
    remarks.sort();
    assert_eq!(
        remarks,
        [
            "notes were cut short, as more than 32 sounded at once: 1",
            "notes were dropped, as more than 32 began at once: 2",
            "notes were moved by an octave, into C-0 to B-8: 8",
            "other controller changes were dropped: 1",
            "pitch bends were dropped: 1",
        ]
    );
}

#[test]
fn every_program_and_drum_has_a_preset() {
    for voice in (1..=128).map(MidiPatch::Program).chain((0..128).map(MidiPatch::Drum)) {
        assert!(PRESETS.instruments.contains_key(&keyon_project::Name::from_any(general::preset(voice))), "{voice:?}");
    }
}

#[test]
fn padding_is_ignored_and_damage_never_panics() {
    let whole = file(&[
        &[0, 0xFF, 0x51, 3, 7, 0, 0, 0, 0xFF, 0x58, 4, 7, 3, 24, 8],
        &[0, 0x90, 60, 99, 96, 60, 0, 0, 0xB0, 111, 0, 9, 0x90, 62, 9, 50, 62, 0],
    ]);
    assert_eq!(text_of(&[&whole[..], &[0x1A; 9]].concat()), text_of(&whole));
    assert!(import("song", &whole[..whole.len() - 6]).unwrap_err().to_string().contains("cut short in track 2"));
    let mut imports = 0;
    for (index, value) in (0..whole.len()).flat_map(|index| [0, 1, 0x7F, 0x80, 0xFF].map(|value| (index, value))) {
        let mut damaged = whole.clone();
        damaged[index] = value;
        if let Ok(imported) = import("song", &damaged) {
            assert!(compile(&imported.project, [0]).is_ok(), "byte {index} as {value}");
            imports += 1;
        }
    }
    assert!(imports > 50);
}
