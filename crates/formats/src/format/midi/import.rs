//! Spreads a MIDI file's notes over channels, and gives them presets.

use std::collections::HashMap;

use keyon_bank::{GAIN, Strip, limits};

use super::error::MidiError;
use super::general;
use super::read::{Played, PlayedNote, read};
use crate::format::Imported;
use crate::import::score::{Lane, Note, Score, Tally};
use keyon_project::presets::PRESETS;
use keyon_project::{Instrument, Key, MidiPatch, Name, Project, Song, rounded};

/// A note with no length would never sound.
const SHORTEST_NOTE_SECONDS: f64 = 0.002;
/// Drums ring on after their key-offs, which often come at once.
const SHORTEST_DRUM_RELEASE_SECONDS: f32 = 0.25;
const DRUM_KEY: u8 = 60;

/// The notes that belong on neighbouring channels: a track, a MIDI channel and, for drums, their kind.
type Part = (usize, u8, Option<&'static str>);

fn part_of(note: &PlayedNote) -> Part {
    (note.track, note.channel, if let MidiPatch::Drum(key) = note.voice { Some(general::drum_lane(key)) } else { None })
}

/// Each note goes on the first free lane of its part, from the top of a chord down.
fn spread(mut notes: Vec<PlayedNote>, tally: &mut Tally) -> Vec<Vec<PlayedNote>> {
    notes.sort_by(|a, b| a.seconds.total_cmp(&b.seconds).then(b.key.cmp(&a.key)));
    let mut lanes: Vec<Vec<PlayedNote>> = Vec::new();
    for mut note in notes {
        note.end_seconds = note.end_seconds.max(note.seconds + SHORTEST_NOTE_SECONDS);
        let last = |lane: &[PlayedNote]| lane.last().map_or((0.0, 0.0), |last| (last.seconds, last.end_seconds));
        let is_free = |lane: &Vec<PlayedNote>| last(lane).1 <= note.seconds + 1e-9;
        let own = lanes.iter().position(|lane| part_of(&lane[0]) == part_of(&note) && is_free(lane));
        if own.is_none() && lanes.len() < limits::CHANNELS {
            lanes.push(vec![note]);
            continue;
        }
        let oldest = || (0..lanes.len()).min_by(|&a, &b| last(&lanes[a]).0.total_cmp(&last(&lanes[b]).0));
        let lane = own.or_else(|| lanes.iter().position(is_free)).or_else(oldest).unwrap_or(0);
        let is_crowded_out = last(&lanes[lane]).0 + SHORTEST_NOTE_SECONDS > note.seconds + 1e-9;
        tally.count_if(is_crowded_out, "notes were dropped, as more than 32 began at once");
        tally.count_if(
            !is_crowded_out && !is_free(&lanes[lane]),
            "notes were cut short, as more than 32 sounded at once",
        );
        lanes[lane].extend((!is_crowded_out).then_some(note));
    }
    lanes.sort_by_key(|lane| part_of(&lane[0]));
    lanes
}

fn add_instrument(project: &mut Project, voice: MidiPatch) -> Name {
    let wish = Name::from_any(general::preset(voice));
    let mut instrument = Instrument { midi: Some(voice), ..Instrument::clone(&PRESETS.instruments[&wish]) };
    if let MidiPatch::Drum(_) = voice {
        let envelope = &mut instrument.voice.envelope;
        let ring_seconds = if envelope.sustain == 0.0 { envelope.decay_seconds } else { SHORTEST_DRUM_RELEASE_SECONDS };
        envelope.release_seconds = envelope.release_seconds.max(ring_seconds);
    }
    project.waves.extend(
        PRESETS
            .waves
            .iter()
            .filter(|(name, _)| instrument.voice.generators.contains(name))
            .map(|(name, steps)| (name.clone(), steps.clone())),
    );
    let name = wish.made_unique(project.instruments.keys());
    project.instruments.insert(name.clone(), instrument.into());
    name
}

/// Leaves room for the loudest chord.
fn gain_db(lanes: &[Lane]) -> f32 {
    let mut steps = Vec::new();
    for (lane, note) in lanes.iter().flat_map(|lane| lane.notes.iter().map(move |note| (lane, note))) {
        let level =
            f32::from(note.volume) / 127.0 * 10f32.powf(lane.strip.gain_db / 20.0) * (1.0 + lane.strip.pan.abs());
        steps.extend([(note.seconds, level), (note.release_seconds.unwrap_or(note.seconds), -level)]);
    }
    steps.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let loudest = steps.iter().fold((0.0_f32, 0.0_f32), |(now, most), step| (now + step.1, most.max(now + step.1))).1;
    GAIN.clamp((20.0 * (3.5 / loudest.powf(0.85)).log10()).floor().min(0.0))
}

fn lane(
    notes: &[PlayedNote],
    track_names: &[String],
    mut instrument: impl FnMut(MidiPatch) -> Name,
    tally: &mut Tally,
) -> Lane {
    let (first, volume) = (&notes[0], notes.iter().map(|note| note.volume).fold(0.01, f32::max));
    let placed = notes.iter().map(|note| {
        let key = if let MidiPatch::Drum(_) = note.voice { DRUM_KEY } else { note.key };
        let in_range = [0, 12, -12].into_iter().find_map(|octave| Key::from_midi(i32::from(key) + octave));
        tally.count_if(!limits::KEYS.contains(&key), "notes were moved by an octave, into C-0 to B-8");
        tally.count_if(note.pan != first.pan, "notes lost a change of pan");
        Some(Note {
            seconds: note.seconds,
            release_seconds: Some(note.end_seconds),
            key: in_range?,
            instrument: instrument(note.voice),
            volume: (f32::from(note.velocity) * note.volume / volume).round() as u8,
            gate_percent: 100.0,
        })
    });
    let track_name = Some(track_names[first.track].as_str()).filter(|name| !name.is_empty() && track_names.len() > 1);
    // General MIDI's volume goes by its square, and 100 is the usual.
    let gain_db = GAIN.clamp((40.0 * (volume * 127.0 / 100.0).log10()).round() + 0.0);
    Lane {
        name: part_of(first).2.or(track_name).unwrap_or(general::preset(first.voice)).to_owned(),
        strip: Strip { gain_db, pan: rounded(first.pan.into(), 2), ..Strip::default() },
        notes: placed.flatten().collect(),
        changes: Vec::new(),
    }
}

pub fn import(name: &str, file: &[u8]) -> Result<Imported, MidiError> {
    let mut tally = Tally::default();
    let Played { mut notes, track_names, tempos, meters, loop_start_seconds, loop_end_seconds, end_seconds } =
        read(file, &mut tally)?;
    let last_end =
        notes.iter().map(|note| note.end_seconds.max(note.seconds + SHORTEST_NOTE_SECONDS)).fold(0.0, f64::max);
    let loop_end = loop_end_seconds.filter(|&end| end > loop_start_seconds.unwrap_or(0.0));
    let loop_seconds = loop_start_seconds.or(loop_end.map(|_| 0.0)).filter(|&start| start < end_seconds);
    // Some files end minutes after their last note.
    let end_seconds = loop_end.unwrap_or(if loop_seconds.is_some() {
        end_seconds
    } else {
        end_seconds.clamp(last_end, last_end + 8.0)
    });
    Score::check_length(end_seconds)?;
    notes.retain(|note| {
        tally.count_if(note.seconds >= end_seconds, "notes were dropped, as they come after the loop's end");
        note.seconds < end_seconds
    });
    if notes.is_empty() {
        return Err(MidiError::NoNotes);
    }

    let title = track_names.first().cloned().unwrap_or_default();
    let (mut project, mut names) = (Project { title, ..Project::default() }, HashMap::new());
    let mut instrument = |voice| names.entry(voice).or_insert_with(|| add_instrument(&mut project, voice)).clone();
    let lanes: Vec<_> =
        spread(notes, &mut tally).iter().map(|notes| lane(notes, &track_names, &mut instrument, &mut tally)).collect();
    let song = Song { gain_db: gain_db(&lanes), ..Song::default() };
    Ok(Score { tempos, meters, lanes, loop_seconds, end_seconds }.import(name, song, project, tally)?)
}
