//! Turns the MIDI notes of each channel into a part of a score, with its name and its place in the mix.

use keyon_bank::{GAIN, Strip, limits};
use keyon_project::{Key, MidiPatch, rounded};

use super::general_midi;
use super::instruments::PresetInstruments;
use super::note::PlayedNote;
use crate::format::midi::protocol::{DEFAULT_VOLUME, FULL_SCALE};
use crate::format::score::remarks::RemarkCounts;
use crate::format::score::{ScorePart, TimedNote};

/// The drum presets are tuned to be played at C-4.
const DRUM_KEY: u8 = 60;
/// A silent channel counts as this loud, so that it can be divided by.
const LOWEST_CHANNEL_VOLUME: f32 = 0.01;

/// Makes a part of one channel's notes, of which there is at least one.
///
/// The mixer strip gets the highest MIDI volume and the first pan. Lower volumes go into the notes.
pub fn part(
    played_notes: &[PlayedNote],
    track_names: &[String],
    instruments: &mut PresetInstruments,
    remarks: &mut RemarkCounts,
) -> ScorePart {
    let first = &played_notes[0];
    let highest_volume = played_notes.iter().map(|note| note.channel_volume).fold(LOWEST_CHANNEL_VOLUME, f32::max);

    let mut notes = Vec::new();
    for note in played_notes {
        let key = playable_key(note, remarks);
        if note.pan != first.pan {
            remarks.count("notes lost a change of pan");
        }
        let Some(key) = key else { continue };
        notes.push(TimedNote {
            start_seconds: note.start_seconds,
            release_seconds: Some(note.end_seconds),
            key,
            instrument: instruments.get_or_add(note.patch),
            volume: (f32::from(note.velocity) * note.channel_volume / highest_volume).round() as u8,
            gate_percent: 100.0,
        });
    }

    let strip = Strip { gain_db: strip_gain_db(highest_volume), pan: rounded(first.pan.into(), 2), ..Strip::default() };
    ScorePart { name: part_name(first, track_names).to_owned(), strip, notes, changes: Vec::new() }
}

/// The key to write for a note, moved by an octave if it is out of range.
fn playable_key(note: &PlayedNote, remarks: &mut RemarkCounts) -> Option<Key> {
    let key = match note.patch {
        MidiPatch::Drum(_) => DRUM_KEY,
        MidiPatch::Program(_) => note.key,
    };
    if !limits::KEYS.contains(&key) {
        remarks.count("notes were moved by an octave, into C-0 to B-8");
    }
    [0, 12, -12].into_iter().find_map(|semitones| Key::from_midi(i32::from(key) + semitones))
}

/// Names a part after its drums, its track or its first preset.
fn part_name<'a>(first: &PlayedNote, track_names: &'a [String]) -> &'a str {
    if let Some(group) = general_midi::drum_group(first.patch) {
        return group;
    }
    // The name of a file's only track is the song's title.
    let track_name = &track_names[first.track];
    if track_names.len() > 1 && !track_name.is_empty() {
        return track_name;
    }
    general_midi::preset(first.patch)
}

/// General MIDI's level goes by the square of the volume. Its default volume becomes 0 dB.
fn strip_gain_db(channel_volume: f32) -> f32 {
    let ratio = channel_volume * FULL_SCALE / f32::from(DEFAULT_VOLUME);
    let whole_db = (40.0 * ratio.log10()).round();
    // Adding 0 turns -0 into 0.
    GAIN.clamp(whole_db + 0.0)
}

/// The song's gain, in whole dB and at most 0, that leaves room for its loudest chord.
pub fn song_gain_db(parts: &[ScorePart]) -> f32 {
    /// The level that the mix has room for, in notes at full volume.
    const HEADROOM: f32 = 3.5;
    /// The peaks of several notes seldom coincide, so a chord is quieter than the sum of its notes.
    const SUMMING_EXPONENT: f32 = 0.85;

    let ratio = HEADROOM / peak_level(parts).powf(SUMMING_EXPONENT);
    GAIN.clamp((20.0 * ratio.log10()).floor().min(0.0))
}

/// The highest sum of the levels of notes that sound at once, where 1 is a centred note at full volume.
fn peak_level(parts: &[ScorePart]) -> f32 {
    struct LevelStep {
        seconds: f64,
        change: f32,
    }

    let mut steps = Vec::new();
    for part in parts {
        let gain = 10f32.powf(part.strip.gain_db / 20.0);
        for note in &part.notes {
            let level = f32::from(note.volume) / FULL_SCALE * gain * (1.0 + part.strip.pan.abs());
            steps.push(LevelStep { seconds: note.start_seconds, change: level });
            steps.push(LevelStep { seconds: note.release_seconds.unwrap_or(note.start_seconds), change: -level });
        }
    }
    // At one time, the notes that end come before those that start.
    steps.sort_by(|a, b| a.seconds.total_cmp(&b.seconds).then(a.change.total_cmp(&b.change)));

    let mut level = 0.0;
    let mut peak = 0.0_f32;
    for step in steps {
        level += step.change;
        peak = peak.max(level);
    }
    peak
}
