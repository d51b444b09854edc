//! Turns the MIDI notes of each channel into a part of a score, with its name and its place in the mix.

use std::collections::HashMap;

use keyon_bank::{GAIN, Strip, limits, units};
use keyon_project::{Key, MidiPatch, rounded};

use super::allocation::ChannelNotes;
use super::controls::{ControlHistory, ControlPoint};
use super::general_midi;
use super::instruments::{KIT_NAME, PresetInstruments};
use super::note::{ChannelAddress, PlayedNote};
use crate::format::midi::protocol::{DEFAULT_VOLUME, gain_of};
use crate::format::remark::RemarkCounts;
use crate::format::score::expression::{Expression, ExpressionChange};
use crate::format::score::{ScoreColumn, ScorePart, TimedNote};

/// A silent channel counts as this loud, so that it can be divided by.
const LOWEST_GAIN: f32 = 1e-4;
/// Each note of a chord gets its own copy of a change, and a song has room for only so many records.
const MOST_CHANGES: usize = 400_000;

/// Makes the parts of one file.
pub struct PartMaker<'a> {
    controls: &'a HashMap<ChannelAddress, ControlHistory>,
    track_names: &'a [String],
    instruments: PresetInstruments<'a>,
    changes_left: usize,
}

/// A note with its channel's controls.
struct ControlledNote<'a> {
    note: &'a PlayedNote,
    at_start: ControlPoint,
    while_held: &'a [ControlPoint],
}

/// What a part's mixer strip takes over from its controls.
#[derive(Clone, Copy)]
struct SharedControls {
    /// The highest gain. Lower ones go into the volume column.
    gain: f32,
    /// The pan, if it never moves. Otherwise this is 0, and the pan goes into effects.
    pan: f32,
}

impl<'a> PartMaker<'a> {
    pub fn new(
        controls: &'a HashMap<ChannelAddress, ControlHistory>,
        track_names: &'a [String],
        instruments: PresetInstruments<'a>,
    ) -> Self {
        Self { controls, track_names, instruments, changes_left: MOST_CHANGES }
    }

    /// Makes a part of one channel's notes, of which there is at least one. The song ends at `end_seconds`.
    pub fn part(&mut self, played: &ChannelNotes, end_seconds: f64, remarks: &mut RemarkCounts) -> ScorePart {
        let columns: Vec<_> = played.iter().map(|notes| self.with_controls(notes, end_seconds, remarks)).collect();
        let shared = SharedControls::of(&columns);

        let name = part_name(&played[0][0], self.track_names).to_owned();
        let mut part = ScorePart { name, strip: shared.strip(), ..ScorePart::default() };
        for notes in &columns {
            let mut column = ScoreColumn::default();
            for note in notes {
                self.add_note(&mut column, note, shared, remarks);
            }
            part.columns.push(column);
        }
        part
    }

    fn with_controls<'n>(
        &mut self,
        played: &'n [PlayedNote],
        end_seconds: f64,
        remarks: &mut RemarkCounts,
    ) -> Vec<ControlledNote<'n>>
    where
        'a: 'n,
    {
        let mut notes = Vec::new();
        for (index, note) in played.iter().enumerate() {
            let history = &self.controls[&note.channel];
            let next_start = played.get(index + 1).map_or(end_seconds, |next| next.start_seconds);
            let mut while_held = history.between(note.start_seconds, note.end_seconds.min(next_start));
            if while_held.len() > self.changes_left {
                remarks.count_at_time(
                    "notes lost their changes of volume, pan and pitch, as the song has too many",
                    note.start_seconds,
                );
                while_held = &[];
            }
            self.changes_left -= while_held.len();
            notes.push(ControlledNote { note, at_start: history.at(note.start_seconds), while_held });
        }
        notes
    }

    fn add_note(
        &mut self,
        column: &mut ScoreColumn,
        held: &ControlledNote,
        shared: SharedControls,
        remarks: &mut RemarkCounts,
    ) {
        let note = held.note;
        let mut last = held.change_at(held.at_start, shared);
        let key = held.playable_key(remarks);
        column.notes.push(TimedNote {
            start_seconds: note.start_seconds,
            release_seconds: Some(note.end_seconds),
            key,
            instrument: self.instruments.get_or_add(note.patch, key),
            volume: last.volume,
            expression: last.expression,
            gate_percent: 100.0,
        });
        for &point in held.while_held {
            let change = held.change_at(point, shared);
            if change.volume != last.volume || change.expression != last.expression {
                column.expression_changes.push(change);
                last = change;
            }
        }
    }
}

impl ControlledNote<'_> {
    /// The note's volume and expression at a point.
    fn change_at(&self, point: ControlPoint, shared: SharedControls) -> ExpressionChange {
        let mut volume = (f32::from(self.note.velocity) * point.gain / shared.gain).round() as u8;
        // A note that is very quiet is not lost.
        if point.gain > 0.0 {
            volume = volume.max(1);
        }
        let retuned_semitones = self.transposition(point) - self.transposition(self.at_start);
        let panned = Expression { pan: units::bipolar_value(point.pan - shared.pan), ..Expression::default() };
        let mut expression = panned.bent_to(point.bend_semitones);
        expression.bend_semitones += retuned_semitones as i16;
        ExpressionChange { seconds: point.seconds, volume, expression }
    }

    /// A drum's key chooses the drum, so the coarse tuning leaves it alone.
    fn transposition(&self, point: ControlPoint) -> i32 {
        match self.note.patch {
            MidiPatch::Drum(_) => 0,
            MidiPatch::Program(_) => point.transpose_semitones,
        }
    }

    /// The key to write for the note, moved by octaves if it is out of range.
    fn playable_key(&self, remarks: &mut RemarkCounts) -> Key {
        let wanted = i32::from(self.note.key) + self.transposition(self.at_start);
        Key::from_midi(wanted).unwrap_or_else(|| {
            remarks.count_at_time("notes were moved by an octave, into C-0 to B-8", self.note.start_seconds);
            let octave = if wanted < i32::from(*limits::KEYS.start()) { 12 } else { -12 };
            (1..).find_map(|count| Key::from_midi(wanted + count * octave)).expect("some octave is in range")
        })
    }
}

impl SharedControls {
    fn of(columns: &[Vec<ControlledNote>]) -> Self {
        let points = || columns.iter().flatten().flat_map(|note| note.while_held.iter().chain([&note.at_start]));
        let first_pan = columns[0][0].at_start.pan;
        Self {
            gain: points().map(|point| point.gain).fold(LOWEST_GAIN, f32::max),
            pan: if points().all(|point| point.pan == first_pan) { first_pan } else { 0.0 },
        }
    }

    /// General MIDI's default volume becomes 0 dB.
    fn strip(self) -> Strip {
        let decibels = 20.0 * (self.gain / gain_of(DEFAULT_VOLUME)).log10();
        // Adding 0 turns -0 into 0.
        let gain_db = GAIN.clamp((10.0 * decibels).round() / 10.0 + 0.0);
        Strip { gain_db, pan: rounded(self.pan.into(), 2), ..Strip::default() }
    }
}

/// Names a part after its track, or else its first instrument.
fn part_name<'a>(first: &PlayedNote, track_names: &'a [String]) -> &'a str {
    // The name of a file's only track is the song's title.
    let track_name = &track_names[first.track];
    if track_names.len() > 1 && !track_name.is_empty() {
        return track_name;
    }
    match first.patch {
        MidiPatch::Drum(_) => KIT_NAME,
        MidiPatch::Program(_) => general_midi::preset(first.patch),
    }
}
