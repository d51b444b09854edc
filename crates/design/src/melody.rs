//! Finds the notes of a hummed or whistled line.

use std::f32::consts::TAU;
use std::ops::Range;

use crate::clip::Clip;
use crate::fitting::median;
use crate::pitch::{self, PitchPoint};
use crate::steps::steady_stretches;

/// The longest clip that is listened to.
pub const LONGEST_MELODY_SECONDS: f32 = 60.0;

const HOP_SECONDS: f32 = 0.01;
const WINDOW_SECONDS: f32 = 0.02;
/// What is quieter than this is a breath or an echo.
const QUIETEST_DB: f32 = -30.0;

// Lengths, in points of the track.
const SHORTEST_NOTE: usize = 6;
/// A shorter stretch whose pitch keeps moving is only the way into a note.
const LONGEST_SCOOP: usize = 15;
/// A dip in the level is looked for between peaks that are this near.
const DIP_REACH: usize = 8;
const DROP_POINTS: usize = 2;

const SCOOP_SEMITONES: f32 = 0.5;
/// A dip this deep starts a note anew, even at the same pitch.
const DIP_DB: f32 = 5.0;
/// No vibrato falls this far within [`DROP_POINTS`].
const DROP_SEMITONES: f32 = 1.0;

/// A note that was sung.
#[derive(Clone, Debug)]
pub struct HeardNote {
    /// Its times in the clip.
    pub seconds: Range<f32>,
    /// Its MIDI number with a fraction, after the whole line has been put in tune.
    pub key: f32,
}

pub fn hear_melody(clip: &Clip) -> Vec<HeardNote> {
    let track = pitch::track(clip, HOP_SECONDS, WINDOW_SECONDS);
    let is_sung = |point: &PitchPoint| point.is_pitched() && point.level_db > QUIETEST_DB;

    let mut notes = Vec::new();
    for phrase in track.split(|point| !is_sung(point)) {
        for breath in split_at_onsets(phrase).filter(|breath| breath.len() >= SHORTEST_NOTE) {
            notes
                .extend(join_scoops(breath, steady_stretches(&breath.iter().map(PitchPoint::key).collect::<Vec<_>>())));
        }
    }

    let sharpness = sharpness(&notes);
    for note in &mut notes {
        note.key -= sharpness;
    }
    notes
}

/// Whether the level is at the bottom of a dip.
fn is_dip(phrase: &[PitchPoint], index: usize) -> bool {
    let level_db = phrase[index].level_db;
    let before = &phrase[index.saturating_sub(DIP_REACH)..index];
    let after = &phrase[index + 1..phrase.len().min(index + 1 + DIP_REACH)];
    let rises = |side: &[PitchPoint]| side.iter().any(|point| point.level_db > level_db + DIP_DB);
    let is_lowest = before.iter().chain(after).all(|point| point.level_db >= level_db);
    is_lowest && rises(before) && rises(after)
}

/// Whether the pitch has just dropped, to scoop up to the same note again.
fn is_drop(phrase: &[PitchPoint], index: usize) -> bool {
    let fall_to = |index: usize| Some(phrase.get(index.checked_sub(DROP_POINTS)?)?.key() - phrase.get(index)?.key());
    let fall = fall_to(index);
    fall > Some(DROP_SEMITONES) && fall >= fall_to(index - 1) && fall > fall_to(index + 1)
}

/// Cuts a phrase where a note starts anew, whatever its pitch.
fn split_at_onsets(phrase: &[PitchPoint]) -> impl Iterator<Item = &[PitchPoint]> {
    let mut start = 0;
    let ends =
        (1..phrase.len()).filter(move |&index| is_dip(phrase, index) || is_drop(phrase, index)).chain([phrase.len()]);
    ends.map(move |end| &phrase[std::mem::replace(&mut start, end)..end])
}

/// Makes notes of the stretches. A scoop belongs to the note that it leads to, or else to the one that it falls from.
fn join_scoops(points: &[PitchPoint], stretches: Vec<Range<usize>>) -> Vec<HeardNote> {
    let seconds_at = |index: usize| points[0].seconds + index as f32 * HOP_SECONDS;
    let mut notes: Vec<HeardNote> = Vec::new();
    let mut start = 0;
    for stretch in stretches {
        if !is_scoop(&points[stretch.clone()]) {
            notes.push(HeardNote {
                seconds: seconds_at(start)..seconds_at(stretch.end),
                key: settled_key(&points[stretch.clone()]),
            });
            start = stretch.end;
        }
    }

    match notes.last_mut() {
        Some(last) => last.seconds.end = seconds_at(points.len()),
        None => notes.push(HeardNote { seconds: seconds_at(0)..seconds_at(points.len()), key: settled_key(points) }),
    }
    notes
}

fn is_scoop(points: &[PitchPoint]) -> bool {
    if points.len() < SHORTEST_NOTE || points.len() > LONGEST_SCOOP {
        return points.len() < SHORTEST_NOTE;
    }
    // The first and the last point may be blurred with the neighbours'.
    let inner = &points[1..points.len() - 1];
    let (early, late) = inner.split_at(inner.len() / 2);
    (median(late.iter().map(PitchPoint::key)) - median(early.iter().map(PitchPoint::key))).abs() > SCOOP_SEMITONES
}

/// The pitch of a note, without its start.
fn settled_key(points: &[PitchPoint]) -> f32 {
    median(points[points.len() / 4..].iter().map(PitchPoint::key))
}

/// How far the notes lie above the nearest keys, from -0.5 to 0.5: their mean on a circle of one semitone.
fn sharpness(notes: &[HeardNote]) -> f32 {
    let sum_of = |wave: fn(f32) -> f32| -> f32 {
        notes.iter().map(|note| (note.seconds.end - note.seconds.start) * wave(TAU * note.key.fract())).sum()
    };
    sum_of(f32::sin).atan2(sum_of(f32::cos)) / TAU
}
