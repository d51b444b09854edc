//! Estimates the beat of a song file, which has only times.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use keyon_bank::vgs::RATE_HZ;
use keyon_project::Song;

use crate::format::score::tempo_map::{TempoChange, TempoMap};

/// Songs come from MML, whose tempos are whole numbers.
const CANDIDATE_BPMS: RangeInclusive<u32> = 60..=240;
const TYPICAL_BPM: f64 = 125.0;
/// The share of its likelihood that a tempo loses for each doubling away from the typical one.
const PENALTY_PER_DOUBLING: f64 = 0.12;
/// What an interval counts for if it fits only triplets or 32nd notes. One that fits 16th notes counts for 1.
const FINE_INTERVAL_WEIGHT: f64 = 0.6;

const BEATS_PER_POSITION: f64 = 8.0;
const ROWS_PER_BEAT: f64 = 4.0;
/// The last position before the loop or the end may be this much longer, so that no tiny one is left.
const LAST_POSITION_STRETCH: f64 = 1.25;
/// The grid is bent to follow the notes once they have drifted this far from their rows.
const DRIFT_TOLERANCE_SECONDS: f64 = 0.0005;

/// Makes a tempo map on which the loop's start and the song's end fall on rows, and as many notes as can.
///
/// Its tempos are whole thousandths, as a song's are, so no error builds up.
pub fn estimate(onsets_by_channel: &[Vec<f64>], loop_start_seconds: Option<f64>, end_seconds: f64) -> TempoMap {
    let mut onsets = onsets_by_channel.concat();
    onsets.sort_by(f64::total_cmp);
    let mut tracker = BeatTracker {
        onsets,
        nominal_bpm: likeliest_bpm(onsets_by_channel),
        loops: loop_start_seconds.is_some(),
        seconds: 0.0,
        beat: 0.0,
        changes: Vec::new(),
    };

    if let Some(start) = loop_start_seconds
        && start > 0.0
    {
        tracker.advance_to(start);
    }
    tracker.advance_to(end_seconds);
    TempoMap { changes: tracker.changes }
}

/// Finds the tempo that explains the most intervals from one note to the next.
fn likeliest_bpm(onsets_by_channel: &[Vec<f64>]) -> f64 {
    let mut counts_by_samples = BTreeMap::new();
    for pair in onsets_by_channel.iter().flat_map(|onsets| onsets.windows(2)) {
        let samples = ((pair[1] - pair[0]) * f64::from(RATE_HZ)).round() as u64;
        *counts_by_samples.entry(samples).or_insert(0.0) += 1.0;
    }

    let mut best_bpm = TYPICAL_BPM;
    let mut best_likelihood = 0.0;
    for bpm in CANDIDATE_BPMS.map(f64::from) {
        let likelihood = likelihood(bpm, &counts_by_samples);
        if likelihood >= best_likelihood {
            best_bpm = bpm;
            best_likelihood = likelihood;
        }
    }
    best_bpm
}

/// Rates a tempo by the intervals that it explains, given how often each length in samples occurs.
fn likelihood(bpm: f64, counts_by_samples: &BTreeMap<u64, f64>) -> f64 {
    let mut explained = 0.0;
    for (&samples, count) in counts_by_samples {
        let fits = |parts_per_beat| is_whole_number_of_parts(samples as f64, bpm, parts_per_beat);
        if fits(4.0) {
            explained += count;
        } else if fits(6.0) || fits(8.0) {
            explained += count * FINE_INTERVAL_WEIGHT;
        }
    }
    // Twice a tempo explains all that it does, so the more typical one is favoured, even where none explains anything.
    let preference = 1.0 - PENALTY_PER_DOUBLING * (bpm / TYPICAL_BPM).log2().abs();
    (explained + 0.5) * preference
}

fn is_whole_number_of_parts(samples: f64, bpm: f64, parts_per_beat: f64) -> bool {
    let part_samples = 60.0 * f64::from(RATE_HZ) / bpm / parts_per_beat;
    let parts = (samples / part_samples).round();
    // Each note or rest in the interval has lost up to two samples to rounding.
    let tolerance_samples = 2.0 + 1.25 * parts;
    parts > 0.0 && (samples - parts * part_samples).abs() <= tolerance_samples
}

/// Walks through a song a position at a time, and bends each one's tempo to stay with the notes.
struct BeatTracker {
    /// The starts of all notes, in order.
    onsets: Vec<f64>,
    nominal_bpm: f64,
    loops: bool,
    /// The start of the next position, as a time and as a beat.
    seconds: f64,
    beat: f64,
    changes: Vec<TempoChange>,
}

impl BeatTracker {
    /// Adds positions up to `stop_seconds`. In a song that loops, the last ends exactly there.
    fn advance_to(&mut self, stop_seconds: f64) {
        while self.rows_until(stop_seconds) > LAST_POSITION_STRETCH * BEATS_PER_POSITION * ROWS_PER_BEAT {
            let nominal_end = self.nominal_end_seconds(BEATS_PER_POSITION);
            let end_seconds = nominal_end + self.drift_seconds(nominal_end);
            self.add_position(BEATS_PER_POSITION, end_seconds, DRIFT_TOLERANCE_SECONDS);
        }

        let beats = self.rows_until(stop_seconds) / ROWS_PER_BEAT;
        let end_seconds = if self.loops { stop_seconds } else { self.nominal_end_seconds(beats) };
        self.add_position(beats, end_seconds, DRIFT_TOLERANCE_SECONDS / 10.0);
    }

    fn rows_until(&self, stop_seconds: f64) -> f64 {
        ((stop_seconds - self.seconds) * self.nominal_bpm / 60.0 * ROWS_PER_BEAT).round().max(1.0)
    }

    fn nominal_end_seconds(&self, beats: f64) -> f64 {
        self.seconds + beats * 60.0 / self.nominal_bpm
    }

    /// Adds a position that ends at `end_seconds`. It keeps the nominal tempo if that is near enough.
    fn add_position(&mut self, beats: f64, end_seconds: f64, tolerance_seconds: f64) {
        let mut bpm = self.nominal_bpm;
        if (end_seconds - self.nominal_end_seconds(beats)).abs() >= tolerance_seconds {
            let milli_bpm = (60e3 * beats / (end_seconds - self.seconds)).round();
            bpm = (milli_bpm / 1e3).clamp(Song::BPM.min.into(), Song::BPM.max.into());
        }

        if self.changes.last().is_none_or(|last| last.bpm != bpm) {
            self.changes.push(TempoChange { seconds: self.seconds, beat: self.beat, bpm });
        }
        self.seconds += beats * 60.0 / bpm;
        self.beat += beats;
    }

    /// The median distance from their rows of the notes that are near one, in a position from `start_seconds` on.
    fn drift_seconds(&self, start_seconds: f64) -> f64 {
        let row_seconds = 60.0 / self.nominal_bpm / ROWS_PER_BEAT;
        let near_seconds = row_seconds / 8.0;
        let end_seconds = start_seconds + BEATS_PER_POSITION * 60.0 / self.nominal_bpm;
        let first = self.onsets.partition_point(|&onset| onset < start_seconds - near_seconds);
        let end = self.onsets.partition_point(|&onset| onset < end_seconds);

        let mut offsets = Vec::new();
        for onset in &self.onsets[first..end] {
            let offset = (onset - start_seconds + row_seconds / 2.0).rem_euclid(row_seconds) - row_seconds / 2.0;
            if offset.abs() < near_seconds {
                offsets.push(offset);
            }
        }
        offsets.sort_by(f64::total_cmp);
        offsets.get(offsets.len() / 2).copied().unwrap_or(0.0)
    }
}
