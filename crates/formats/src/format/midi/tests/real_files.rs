//! MIDI as real files have it: controllers under notes, loops, meters and small irregularities.

use keyon_bank::{Action, PassStep, Record};
use keyon_project::Meter;
use keyon_tools::testing::Signal;
use midly::{MetaMessage, MidiMessage, Smf, TrackEventKind};

use super::*;
use crate::format::remark::texts;

/// A program whose preset holds a steady square wave.
const SQUARE_LEAD: &[u8] = &[0, PROGRAM_CHANGE, 80];
const SYSTEM_EXCLUSIVE: u8 = 0xF0;
const BEAT: u8 = TICKS_PER_BEAT;

fn control(delay: u8, number: u8, value: u8) -> [u8; 4] {
    [delay, CONTROLLER, number, value]
}

/// Notes of one beat each.
fn melody(keys: &[u8]) -> Vec<u8> {
    keys.iter().flat_map(|&key| [0, NOTE_ON, key, 100, BEAT, NOTE_OFF, key, 0]).collect()
}

fn registered(parameter: u8, value: u8) -> Vec<u8> {
    [control(0, 101, 0), control(0, 100, parameter), control(0, 6, value)].concat()
}

fn project_of(events: &[&[u8]]) -> Project {
    import("song", &midi_file(&[track(events)])).unwrap().project
}

fn remarks_of(events: &[&[u8]]) -> Vec<String> {
    texts(&import("song", &midi_file(&[track(events)])).unwrap().remarks)
}

/// The left and the right side of the first three seconds.
fn heard(project: &Project) -> [Signal; 2] {
    let frames = render_project(project, 48_000, 3.0);
    [0, 1].map(|side| Signal(frames.iter().map(|frame| frame[side]).collect()))
}

fn decibels(signal: &Signal, reference: &Signal) -> f64 {
    let power = |signal: &Signal| signal.0.iter().map(|&sample| f64::from(sample).powi(2)).sum::<f64>();
    10.0 * (power(signal) / power(reference)).log10()
}

fn cents(signal: &Signal, hz: f64) -> f64 {
    1200.0 * (signal.hz() / hz).log2()
}

/// The milliseconds at which the compiled song has records of a kind.
fn times_of(project: &Project, is_wanted: fn(Record) -> bool) -> Vec<i64> {
    let song = compile_songs(project, [0]).unwrap().bank.songs.remove(0);
    let pass = Pass::new(&song);
    let wanted = pass.steps().filter(|step| is_wanted(song.records[step.index]));
    wanted.map(|PassStep { seconds, .. }| (1e3 * seconds).round() as i64).collect()
}

fn key_offs(project: &Project) -> Vec<i64> {
    times_of(project, |record| matches!(record, Record::Channel { action: Action::KeyOff, .. }))
}

fn loop_points(project: &Project) -> Vec<i64> {
    times_of(project, |record| matches!(record, Record::Label | Record::Jump { .. }))
}

fn spans(events: &[&[u8]]) -> Vec<[f64; 2]> {
    let notes = sorted_notes(&midi_file(&[track(events)]));
    notes.iter().map(|note| [note.start_seconds, note.end_seconds]).collect()
}

#[test]
fn volume_and_expression_go_by_their_squares_under_a_held_note() {
    for number in [controller::VOLUME, controller::EXPRESSION] {
        let project = project_of(&[
            SQUARE_LEAD,
            &control(0, number, 0),
            &[0, NOTE_ON, 69, 127],
            &control(BEAT, number, 127),
            &control(BEAT, number, 64),
            &[BEAT, NOTE_OFF, 69, 0],
        ]);
        let round_trip = import("song", &exported(&project)).unwrap().project;
        for project in [project, round_trip] {
            let [left, _] = heard(&project);
            assert_eq!(left.part(0.1, 0.4).level(), 0.0);
            assert_near(decibels(&left.part(1.1, 1.4), &left.part(0.6, 0.9)), -11.9, 0.3);
        }
    }
}

#[test]
fn the_pan_moves_under_a_held_note() {
    let pan = |delay, value| control(delay, controller::PAN, value);
    let project =
        project_of(&[SQUARE_LEAD, &pan(0, 0), &[0, NOTE_ON, 69, 99], &pan(BEAT, 127), &[BEAT, NOTE_OFF, 69, 0]]);
    let [left, right] = heard(&project);
    assert!(decibels(&left.part(0.1, 0.4), &right.part(0.1, 0.4)) > 60.0);
    assert!(decibels(&right.part(0.6, 0.9), &left.part(0.6, 0.9)) > 60.0);
}

#[test]
fn bends_follow_their_range_and_the_tuning() {
    let mut project = project_of(&[
        SQUARE_LEAD,
        &[0, NOTE_ON, 69, 99, 0, PITCH_BEND, 0, 96],
        &[BEAT, PITCH_BEND, 127, 127],
        &control(BEAT, controller::RESET_CONTROLLERS, 0),
        &registered(0, 24),
        &[0, PITCH_BEND, 0, 0],
        &[BEAT, NOTE_OFF, 69, 0, 0, PITCH_BEND, 0, 64],
        &registered(2, 67),
        &registered(1, 48),
        &melody(&[69]),
    ]);
    std::sync::Arc::make_mut(&mut project.instruments[0]).voice.vibrato.depth_cents = 0.0;
    let [left, _] = heard(&project);
    for (beat, wanted_cents) in [100.0, 200.0, -2400.0, 275.0].into_iter().enumerate() {
        let start = 0.5 * beat as f64;
        assert_near(cents(&left.part(start + 0.1, start + 0.45), 440.0), wanted_cents, 2.0);
    }
}

#[test]
fn a_dense_fade_gets_fine_rows_and_reaches_its_end() {
    let fade: Vec<u8> = (0..127).rev().flat_map(|value| control(1, controller::EXPRESSION, value)).collect();
    let events: &[&[u8]] = &[SQUARE_LEAD, &[0, NOTE_ON, 69, 127], &fade, &[BEAT, NOTE_OFF, 69, 0]];
    let [left, _] = heard(&project_of(events));
    assert!(left.part(0.4, 0.45).level() > 0.0);
    assert_eq!(left.part(0.72, 1.0).level(), 0.0);
    assert_contains(&remarks_of(events)[0], "merge changes");
}

#[test]
fn all_notes_off_heeds_the_pedal_but_a_reset_lifts_it() {
    let on: &[u8] = &[0, NOTE_ON, 60, 99];
    let pedal = control(0, controller::SUSTAIN_PEDAL, 127);
    let later = control(BEAT, 1, 0);
    assert_eq!(spans(&[on, &control(BEAT, 123, 0), &later]), [[0.0, 0.5]]);
    assert_eq!(spans(&[on, &pedal, &control(BEAT, 120, 0), &later]), [[0.0, 0.5]]);
    assert_eq!(spans(&[on, &pedal, &control(BEAT, 123, 0), &control(BEAT, 121, 0), &later]), [[0.0, 1.0]]);
}

#[test]
fn a_key_that_is_struck_twice_ends_with_one_note_off_or_with_two() {
    let twice: &[u8] = &[0, NOTE_ON, 60, 99, BEAT, 60, 99, BEAT, 60, 0];
    assert_eq!(spans(&[twice, &[BEAT, 60, 99, BEAT, 60, 0]]), [[0.0, 0.5], [0.5, 1.0], [1.5, 2.0]]);
    assert_eq!(spans(&[twice, &[BEAT, 60, 0]]), [[0.0, 1.0], [0.5, 1.5]]);
}

#[test]
fn gs_and_xg_choose_which_channels_play_drums() {
    let patch_after = |setup: &[u8], channel: u8| {
        let file = midi_file(&[track(&[setup, &[0, NOTE_ON + channel, 36, 99, BEAT, 36, 0]])]);
        sorted_notes(&file)[0].patch
    };
    let gs = |address: [u8; 2], value| {
        [0, SYSTEM_EXCLUSIVE, 10, 0x41, 0x10, 0x42, 0x12, 0x40, address[0], address[1], value, 0, 0xF7]
    };
    let xg_part = [0, SYSTEM_EXCLUSIVE, 8, 0x43, 0x10, 0x4C, 8, 3, 7, 2, 0xF7];
    let drum_bank = control(0, controller::BANK, 127);

    assert_eq!(patch_after(&gs([0x1A, 0x15], 2), 10), MidiPatch::Drum(36));
    assert_eq!(patch_after(&gs([0x11, 0x15], 1), 0), MidiPatch::Drum(36));
    assert_eq!(patch_after(&gs([0x10, 0x15], 0), DRUM_CHANNEL), MidiPatch::Program(1));
    assert_eq!(patch_after(&xg_part, 3), MidiPatch::Drum(36));
    assert_eq!(patch_after(&drum_bank, 0), MidiPatch::Drum(36));
    assert_eq!(patch_after(&track(&[&gs([0, 0x7F], 0), &drum_bank]), 0), MidiPatch::Program(1));
}

#[test]
fn each_convention_for_loops_gives_the_same_loop() {
    let bar = melody(&[60, 62, 64, 65]);
    for [start, end] in [[110, 111], [116, 117], [118, 119]] {
        let project = project_of(&[&bar, &control(0, start, 0), &bar, &control(0, end, 127), &control(BEAT, 1, 0)]);
        assert_eq!(loop_points(&project), [2000, 4000], "controller {start}");
    }
    let counted: &[&[u8]] = &[&control(0, 116, 3), &bar, &control(0, 117, 127)];
    assert_eq!(loop_points(&project_of(counted)), [0; 0]);
    assert_eq!(remarks_of(counted), ["loops with a number of passes are played once: 1"]);
}

#[test]
fn a_loop_mark_after_every_note_means_once() {
    let project = project_of(&[&melody(&[60, 62]), &control(0, controller::LOOP_START, 0), &control(1, 1, 0)]);
    assert_eq!(project.songs[0].loop_position, None);
}

#[test]
fn a_loop_between_rows_keeps_its_notes_and_is_reported() {
    let bar = melody(&[60, 62, 64, 65]);
    let events: &[&[u8]] = &[&melody(&[60]), &control(BEAT - 1, controller::LOOP_START, 0), &bar];
    let project = project_of(events);
    let [start, end] = loop_points(&project)[..] else { panic!("there is no loop") };
    assert_eq!(end - start, 2000);
    assert_eq!(times_of(&project, Record::is_key_on).iter().filter(|&&time| time >= start).count(), 4);
    assert_eq!(remarks_of(events), ["loops were moved to the nearest rows: 1"]);
}

#[test]
fn a_tempo_beyond_a_songs_is_left_out_before_the_notes_and_keeps_its_time_among_them() {
    let tempo = |delay: u8, microseconds: u32| [&[delay, META, TEMPO, 3], &microseconds.to_be_bytes()[1..]].concat();
    let set_up = project_of(&[&tempo(0, 9000), &tempo(BEAT, 500_000), &melody(&[60, 62])]);
    assert_eq!(times_of(&set_up, Record::is_key_on), [0, 500]);
    assert_eq!(set_up.songs[0].bpm, 120.0);

    let among =
        project_of(&[&melody(&[60]), &tempo(0, 40_000), &melody(&[62, 64]), &tempo(0, 500_000), &melody(&[65])]);
    assert_eq!(times_of(&among, Record::is_key_on), [0, 500, 540, 580]);
}

#[test]
fn a_key_off_just_before_a_late_note_keeps_its_time() {
    let project = project_of(&[&[2, NOTE_ON, 60, 99, BEAT - 1, 60, 0, 1, 62, 99, BEAT - 2, 62, 0], &melody(&[64])]);
    assert_eq!(key_offs(&project)[0], 505);
    assert_eq!(times_of(&project, Record::is_key_on), [10, 510, 1000]);
}

#[test]
fn meters_and_their_changes_come_back_from_an_export() {
    let meter = |count, unit_power| [0, META, TIME_SIGNATURE, 4, count, unit_power, 24, 8];
    let project =
        project_of(&[&meter(9, 3), &melody(&[60; 9]), &meter(3, 2), &melody(&[60; 6]), &meter(2, 1), &melody(&[60])]);
    assert_eq!(project.songs[0].meter, Meter { count: 9, unit: 8 });
    assert_eq!(times_of(&project, |record| matches!(record, Record::Bar { .. })), [0, 2250, 4500, 7500]);
    assert_eq!(ProjectText::write(&project, None).unwrap().project, project);

    let file = exported(&project);
    let sequence = parse::parse(&file, &mut RemarkCounts::default()).unwrap();
    let meters = playback::play(&sequence, &mut RemarkCounts::default()).meters;
    let meters: Vec<_> = meters.iter().map(|change| format!("{} at {}", change.meter, change.beat)).collect();
    assert_eq!(meters, ["9/8 at 0", "3/4 at 9", "2/2 at 15"]);
}

#[test]
fn an_export_has_each_channels_level_and_pan() {
    let quiet = [0, CONTROLLER + 1, 7, 40, 0, 10, 0, 0, NOTE_ON + 1, 48, 100, BEAT, 48, 0];
    let project = import("song", &midi_file(&[melody(&[72]), quiet.to_vec()])).unwrap().project;
    let file = exported(&project);

    let mut sent = Vec::new();
    for event in Smf::parse(&file).unwrap().tracks.concat() {
        match event.kind {
            TrackEventKind::Midi { message: MidiMessage::Controller { controller, value }, .. } => {
                sent.push(format!("{controller}={value}"));
            }
            TrackEventKind::Meta(MetaMessage::EndOfTrack) => sent.push("end".into()),
            _ => {}
        }
    }
    assert_eq!(sent.join(" "), "end 7=100 11=127 10=64 end 7=40 11=127 10=0 end");
}

#[test]
fn a_name_that_is_not_utf_8_gives_way_to_a_plain_one() {
    let events: &[&[u8]] = &[&[0, META, 3, 2, 0x91, 0x90], &melody(&[60])];
    assert_eq!(project_of(events).title, "");
    assert_eq!(remarks_of(events), ["names that are not UTF-8 gave way to plain ones: 1"]);
}

#[test]
fn small_irregularities_give_the_same_song_as_a_clean_file() {
    const TRACK_SIZE: usize = 21;
    let notes: &[u8] = &[0, NOTE_ON, 60, 127, BEAT, 60, 0];
    let clean = midi_file(&[track(&[notes, notes]), melody(&[48])]);
    let with_track = |events: &[&[u8]]| midi_file(&[track(events), melody(&[48])]);
    let with_byte = |index: usize, value: u8| {
        let mut file = clean.clone();
        file[index] = value;
        file
    };

    let files = [
        with_track(&[notes, &[0, META, 1, 1, b'a'], &[0, 60, 127, BEAT, 60, 0]]),
        with_track(&[notes, &[0, SYSTEM_EXCLUSIVE, 1, 0xF7], &[0, 60, 127, BEAT, 60, 0]]),
        with_track(&[notes, &[0, NOTE_ON, 60, 128, BEAT, 60, 0]]),
        with_track(&[notes, &[0, 0xFE, 0, 0xF2, 1, 2, 0, META, 0x59, 2, 99, 99, 0, META, TEMPO, 0], notes]),
        with_byte(TRACK_SIZE, clean[TRACK_SIZE] + 3),
        with_byte(TRACK_SIZE, clean[TRACK_SIZE] - 5),
        with_byte(9, 0),
        with_byte(11, 1),
        with_byte(11, 5),
        clean[..clean.len() - 1].to_vec(),
        clean[..clean.len() - 4].to_vec(),
    ];
    for (index, file) in files.iter().enumerate() {
        assert_eq!(imported_text(file), imported_text(&clean), "file {index}");
    }
}

#[test]
fn a_remark_has_the_place_of_its_first_case() {
    let events: &[&[u8]] = &[
        &[0, 0x90, 60, 100],
        &[0, 0x80, 60, 0],
        &[0, 0x90, 62, 100],
        &[96, 0xD0, 1],
        &[96, 0xD0, 2],
        &[96, 0x80, 62, 0],
    ];
    let remarks = import("song", &midi_file(&[track(events)])).unwrap().remarks;
    assert_eq!(remarks[0].to_string(), "aftertouch messages were dropped: 2, first in `song`, position 0, row 4");
}
