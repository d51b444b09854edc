//! Chooses a score's rows and positions, and gives them their tempos.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::{Mark, Score, ScoreError, TempoMap};
use keyon_project::{Pattern, PositionSettings, Song};

/// A time this near to a row is on it.
pub const SNAP_SECONDS: f64 = 0.0006;

pub struct Layout {
    pub rows_per_beat: usize,
    /// In the song's rows.
    pub positions: Vec<Range<usize>>,
    /// `Fxx`, by row.
    pub tempo_effects: BTreeMap<usize, u8>,
    /// The score's, with every change on a row.
    pub tempos: TempoMap,
    pub loops: bool,
}

fn is_on_a_row(tempos: &TempoMap, seconds: f64, rows_per_beat: usize) -> bool {
    let row = (tempos.beat_at(seconds) * rows_per_beat as f64).round();
    (tempos.seconds_at(row / rows_per_beat as f64) - seconds).abs() <= SNAP_SECONDS
}

/// The loop must lie on rows. Most notes should; a pattern can have other rows for the rest.
fn rows_per_beat(score: &Score) -> usize {
    let onsets: Vec<_> = score.lanes.iter().flat_map(|lane| &lane.notes).map(|note| note.seconds).collect();
    let holds_loop = |rows: &usize| {
        score
            .loop_seconds
            .is_none_or(|start| [start, score.end_seconds].into_iter().all(|it| is_on_a_row(&score.tempos, it, *rows)))
    };
    let holds_notes = |rows: &usize| {
        4 * onsets.iter().filter(|&&it| is_on_a_row(&score.tempos, it, *rows)).count() >= 3 * onsets.len()
    };
    let best = [4, 6, 8, 12].into_iter().filter(holds_loop).find(holds_notes);
    best.or([4, 8, 12, 16, 24, 32, 48].into_iter().find(holds_loop)).unwrap_or(4)
}

/// Each stretch between the cuts gets its mean tempo, so the cuts keep their times.
fn evened(tempos: &TempoMap, rows_per_beat: usize, grain_rows: usize, end_row: usize) -> BTreeMap<usize, f64> {
    let mut cuts = BTreeSet::from([0, end_row]);
    for mark in &tempos.marks {
        let grains = mark.beat * rows_per_beat as f64 / grain_rows as f64;
        cuts.extend(
            [(grains + 1e-4).floor(), (grains - 1e-4).ceil()].map(|it| (it as usize * grain_rows).min(end_row)),
        );
    }
    let seconds = |row: usize| tempos.seconds_at(row as f64 / rows_per_beat as f64);
    let (cuts, mut bpms) = (Vec::from_iter(cuts), BTreeMap::new());
    for pair in cuts.windows(2) {
        let bpm = 60.0 * (pair[1] - pair[0]) as f64 / rows_per_beat as f64 / (seconds(pair[1]) - seconds(pair[0]));
        let bpm = (1e3 * bpm).round() / 1e3;
        if bpms.last_key_value().is_none_or(|(_, last)| *last != bpm) {
            bpms.insert(pair[0], bpm);
        }
    }
    bpms
}

/// Two bars to a position. Bars start anew at the loop and with each meter.
fn position_starts(score: &Score, rows_per_beat: usize, loop_row: Option<usize>, end_row: usize) -> BTreeSet<usize> {
    let row = |beat: f64| (beat * rows_per_beat as f64).round() as usize;
    let mut bar_rows: BTreeMap<_, _> =
        [(0.0, 4.0)].iter().chain(&score.meters).map(|&(beat, bar)| (row(beat), row(bar).max(1))).collect();
    bar_rows.extend(loop_row.and_then(|start| Some((start, *bar_rows.range(..=start).next_back()?.1))));
    let (mut starts, mut start) = (BTreeSet::new(), 0);
    while let Some((_, bar)) =
        bar_rows.range(..=start).next_back().filter(|_| start < end_row && starts.len() <= Song::MOST_POSITIONS)
    {
        starts.insert(start);
        // Even at the most rows a beat, a pattern must have room for its position.
        let longest = Pattern::MOST_ROWS / Song::ROWS_PER_BEAT.max as usize * rows_per_beat;
        start =
            (start + (2 * bar).min(longest)).min(bar_rows.range(start + 1..).next().map_or(usize::MAX, |next| *next.0));
    }
    starts
}

impl Layout {
    /// Gives `song` its tempo, positions and loop.
    pub fn new(score: &Score, song: &mut Song) -> Result<Self, ScoreError> {
        let rows_per_beat = rows_per_beat(score);
        let row_at = |seconds: f64| score.tempos.beat_at(seconds) * rows_per_beat as f64;
        let last_onset =
            score.lanes.iter().filter_map(|lane| lane.notes.last()).map(|note| note.seconds).fold(0.0, f64::max);
        let end_row = match score.loop_seconds {
            Some(_) => row_at(score.end_seconds).round(),
            None => row_at(score.end_seconds - SNAP_SECONDS).ceil(),
        };
        let end_row = (end_row as usize).max(row_at(last_onset + SNAP_SECONDS) as usize + 1);
        let loop_row = score.loop_seconds.map(|start| (row_at(start).round() as usize).min(end_row - 1));
        let bars = position_starts(score, rows_per_beat, loop_row, end_row);

        // A tempo that `Fxx` cannot give starts a position. If those are too many, tempos are evened out more.
        let attempts = [1, rows_per_beat, 8 * rows_per_beat].into_iter().map(|grain_rows| {
            let bpms = evened(&score.tempos, rows_per_beat, grain_rows, end_row);
            let needs_position =
                bpms.iter().filter(|(_, bpm)| bpm.fract() != 0.0 || **bpm > 255.0).map(|(row, _)| *row);
            (Vec::from_iter(&bars | &needs_position.collect()), bpms)
        });
        let (starts, bpms) = { attempts }
            .find(|(starts, _)| starts.len() <= Song::MOST_POSITIONS)
            .ok_or(ScoreError::TooManyPositions)?;
        if let Some((row, bpm)) = bpms.iter().find(|(_, bpm)| Song::BPM.check(**bpm as f32).is_err()) {
            return Err(ScoreError::TempoOutOfRange { beat: row / rows_per_beat, bpm: *bpm });
        }
        let ends = starts[1..].iter().chain([&end_row]);
        let positions: Vec<_> = starts.iter().zip(ends).map(|(&start, &end)| start..end).collect();

        let mut lengths: Vec<_> = positions.iter().map(Range::len).collect();
        lengths.sort_unstable();
        (song.rows, song.rows_per_beat, song.bpm) = (lengths[lengths.len() / 2], rows_per_beat, bpms[&0] as f32);
        song.beats_per_bar =
            Song::BEATS_PER_BAR.clamp(score.meters.first().map_or(4.0, |meter| meter.1.ceil() as f32)) as usize;
        song.loop_position = loop_row.map(|row| starts.partition_point(|&start| start < row));
        let position = |rows: &Range<usize>| PositionSettings {
            rows: Some(rows.len()).filter(|&count| count != song.rows),
            bpm: bpms.get(&rows.start).filter(|_| rows.start > 0).map(|&bpm| bpm as f32),
            ..PositionSettings::default()
        };
        song.positions = positions.iter().map(position).collect();

        let mark = |(&row, &bpm): (&usize, &f64)| {
            let beat = row as f64 / rows_per_beat as f64;
            Mark { seconds: score.tempos.seconds_at(beat), beat, bpm }
        };
        let effects = bpms.iter().filter(|(row, _)| starts.binary_search(row).is_err());
        Ok(Self {
            tempo_effects: effects.map(|(&row, &bpm)| (row, bpm as u8)).collect(),
            tempos: TempoMap { marks: bpms.iter().map(mark).collect() },
            loops: loop_row.is_some(),
            rows_per_beat,
            positions,
        })
    }
}
