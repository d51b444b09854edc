//! Chooses a score's rows and positions, and gives them their tempos.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use keyon_project::{Meter, Pattern, Position, PositionSettings, Row, Song};

use super::error::ScoreError;
use super::tempo_map::{TempoChange, TempoMap};
use super::{ScorePart, TimedScore};

/// A time this near to a row is on it.
pub const SNAP_SECONDS: f64 = 0.0006;

/// The rows to a beat that are tried first, for the sake of the notes.
const USUAL_ROWS_PER_BEAT: [usize; 4] = [4, 6, 8, 12];
/// The rows to a beat that are tried next, for the sake of the loop alone.
const FALLBACK_ROWS_PER_BEAT: [usize; 7] = [4, 8, 12, 16, 24, 32, 48];
/// How far a loop that no rows hold may be moved to get fewer rows.
const LOOP_LEEWAY_SECONDS: f64 = 0.01;
const BARS_PER_POSITION: usize = 2;
/// The highest tempo that the effect `Fxx` can set.
const HIGHEST_EFFECT_BPM: f64 = 255.0;

/// The rows, positions and tempos of a song. Rows count from the song's start.
pub struct GridLayout {
    pub rows_per_beat: usize,
    /// The rows of each position.
    pub positions: Vec<Range<usize>>,
    /// The value of each `Fxx`, by row. These are the changes of tempo inside positions.
    pub tempo_effects: BTreeMap<usize, u8>,
    /// The score's tempos, with every change moved to a row.
    pub tempos: TempoMap,
    pub loop_position: Option<Position>,
    bpm_by_row: BTreeMap<usize, f64>,
    meters_by_row: BTreeMap<usize, Meter>,
    loop_row: Option<usize>,
}

impl GridLayout {
    pub fn new(score: &TimedScore) -> Result<Self, ScoreError> {
        let grid = SongGrid::new(score);
        let (starts, bpm_by_row) = grid.position_starts_and_tempos()?;
        let rows_per_beat = grid.rows_per_beat;

        let mut changes = Vec::new();
        let mut tempo_effects = BTreeMap::new();
        for (&row, &bpm) in &bpm_by_row {
            if Song::BPM.check(bpm as f32).is_err() {
                return Err(ScoreError::TempoOutOfRange { beat: row / rows_per_beat, bpm });
            }
            let beat = row as f64 / rows_per_beat as f64;
            changes.push(TempoChange { seconds: score.tempos.seconds_at(beat), beat, bpm });
            if !starts.contains(&row) {
                tempo_effects.insert(row, bpm as u8);
            }
        }

        let ends = starts.iter().skip(1).chain([&grid.end_row]);
        Ok(Self {
            rows_per_beat,
            positions: starts.iter().zip(ends).map(|(&start, &end)| start..end).collect(),
            tempo_effects,
            tempos: TempoMap { changes },
            loop_position: grid.loop_row.map(|row| Position(starts.range(..row).count())),
            bpm_by_row,
            meters_by_row: grid.meters_by_row(),
            loop_row: grid.loop_row,
        })
    }

    /// Gives `song` its tempo, meter, positions and loop.
    pub fn apply_to(&self, song: &mut Song) {
        song.rows = self.median_position_rows();
        song.rows_per_beat = self.rows_per_beat;
        song.bpm = self.bpm_by_row[&0] as f32;
        song.meter = self.meters_by_row[&0];
        song.loop_position = self.loop_position;
        song.positions = self.positions.iter().map(|rows| self.position_settings(rows, song.rows)).collect();
    }

    /// Whether the loop starts or ends at another time than the score's does.
    pub fn moves_loop_of(&self, score: &TimedScore) -> bool {
        let (Some(row), Some(start_seconds)) = (self.loop_row, score.loop_start_seconds) else { return false };
        let is_moved = |beat: f64, seconds: f64| (self.tempos.seconds_at(beat) - seconds).abs() > SNAP_SECONDS;
        is_moved(self.beat_of_row(row), start_seconds) || is_moved(self.end_beat(), score.end_seconds)
    }

    /// The row that plays at a time, or else the last.
    pub fn place_at(&self, seconds: f64) -> (Position, Row) {
        let row = (self.tempos.beat_at(seconds + SNAP_SECONDS) * self.rows_per_beat as f64) as usize;
        let position = self.positions.partition_point(|rows| rows.start <= row).saturating_sub(1);
        let rows = &self.positions[position];
        (Position(position), Row(row.min(rows.end - 1) - rows.start))
    }

    pub fn beat_of_row(&self, row: usize) -> f64 {
        row as f64 / self.rows_per_beat as f64
    }

    pub fn end_beat(&self) -> f64 {
        self.beat_of_row(self.positions.last().map_or(0, |rows| rows.end))
    }

    fn median_position_rows(&self) -> usize {
        let mut lengths: Vec<_> = self.positions.iter().map(Range::len).collect();
        lengths.sort_unstable();
        lengths[lengths.len() / 2]
    }

    /// The settings in which a position differs from the song.
    fn position_settings(&self, rows: &Range<usize>, usual_rows: usize) -> PositionSettings {
        let mut settings = PositionSettings::default();
        if rows.len() != usual_rows {
            settings.rows = Some(rows.len());
        }
        if rows.start > 0 {
            settings.bpm = self.bpm_by_row.get(&rows.start).map(|&bpm| bpm as f32);
            settings.meter = self.meters_by_row.get(&rows.start).copied();
        }
        settings
    }
}

/// A score's rows, before they are divided into positions.
struct SongGrid<'a> {
    score: &'a TimedScore,
    rows_per_beat: usize,
    loop_row: Option<usize>,
    end_row: usize,
}

impl<'a> SongGrid<'a> {
    fn new(score: &'a TimedScore) -> Self {
        let rows_per_beat = choose_rows_per_beat(score);
        let row_at = |seconds: f64| score.tempos.beat_at(seconds) * rows_per_beat as f64;

        let notes = || score.parts.iter().flat_map(ScorePart::notes);
        let last_onset_seconds = notes().map(|note| note.start_seconds).fold(0.0, f64::max);
        let last_onset_row = row_at(last_onset_seconds + SNAP_SECONDS) as usize;

        let Some(loop_seconds) = score.loop_start_seconds else {
            let end_row = row_at(score.end_seconds - SNAP_SECONDS).ceil() as usize;
            return Self { score, rows_per_beat, loop_row: None, end_row: end_row.max(last_onset_row + 1) };
        };

        // A loop that lies between rows keeps its first note, and as nearly as it can its length.
        let onsets = notes().map(|note| note.start_seconds + SNAP_SECONDS);
        let first_onset_row =
            onsets.filter(|&seconds| seconds >= loop_seconds).map(|seconds| row_at(seconds) as usize).min();
        let loop_row = (row_at(loop_seconds).round() as usize).min(first_onset_row.unwrap_or(usize::MAX));
        let loop_rows = (row_at(score.end_seconds) - row_at(loop_seconds)).round() as usize;
        let end_row = (loop_row + loop_rows.max(1)).max(last_onset_row + 1);
        let loop_row = Some(loop_row);
        Self { score, rows_per_beat, loop_row, end_row }
    }

    /// The row at which each position starts, and the tempo that starts on each row that has one.
    ///
    /// A tempo that `Fxx` cannot set starts a position. If those are too many, tempos are averaged over longer spans.
    fn position_starts_and_tempos(&self) -> Result<(BTreeSet<usize>, BTreeMap<usize, f64>), ScoreError> {
        let starts_by_bars = self.position_starts_by_bars();
        for step_rows in [1, self.rows_per_beat, 8 * self.rows_per_beat] {
            let bpm_by_row = self.quantized_tempos(step_rows);
            let mut starts = starts_by_bars.clone();
            for (&row, &bpm) in &bpm_by_row {
                if bpm.fract() != 0.0 || bpm > HIGHEST_EFFECT_BPM {
                    starts.insert(row);
                }
            }
            if starts.len() <= Song::MOST_POSITIONS {
                return Ok((starts, bpm_by_row));
            }
        }
        Err(ScoreError::TooManyPositions)
    }

    /// Starts a position every two bars. It gives up one position past a song's limit.
    fn position_starts_by_bars(&self) -> BTreeSet<usize> {
        let bar_lengths = self.bar_lengths_by_row();
        // Even at the most rows to a beat, a pattern must have room for its position.
        let longest_rows = Pattern::MOST_ROWS / Song::ROWS_PER_BEAT.max as usize * self.rows_per_beat;

        let mut starts = BTreeSet::new();
        let mut start = 0;
        while start < self.end_row && starts.len() <= Song::MOST_POSITIONS {
            starts.insert(start);
            let rows = (BARS_PER_POSITION * bar_length_at(&bar_lengths, start)).min(longest_rows);
            let next_restart = bar_lengths.range(start + 1..).next().map_or(usize::MAX, |(&row, _)| row);
            start = (start + rows).min(next_restart);
        }
        starts
    }

    /// The rows of a bar, from each row at which bars start anew: row 0, each meter and the loop.
    fn bar_lengths_by_row(&self) -> BTreeMap<usize, usize> {
        let meters = self.meters_by_row().into_iter();
        let mut lengths: BTreeMap<_, _> =
            meters.map(|(row, meter)| (row, self.rows_in(meter.bar_beats()).max(1))).collect();
        if let Some(row) = self.loop_row {
            lengths.insert(row, bar_length_at(&lengths, row));
        }
        lengths
    }

    /// The meter that starts on row 0, and on each later row that has one.
    fn meters_by_row(&self) -> BTreeMap<usize, Meter> {
        let mut meters = BTreeMap::from([(0, Meter::default())]);
        meters.extend(self.score.meters.iter().map(|change| (self.rows_in(change.beat), change.meter)));
        meters
    }

    fn rows_in(&self, beats: f64) -> usize {
        (beats * self.rows_per_beat as f64).round() as usize
    }

    /// Moves the changes of tempo to multiples of `step_rows`.
    ///
    /// Each span between two such rows gets its mean tempo, so those rows keep their times.
    fn quantized_tempos(&self, step_rows: usize) -> BTreeMap<usize, f64> {
        const TOLERANCE_STEPS: f64 = 1e-4;
        let tempos = &self.score.tempos;
        let rows_per_beat = self.rows_per_beat as f64;

        let mut boundaries = BTreeSet::from([0, self.end_row]);
        for change in &tempos.changes {
            let steps = change.beat * rows_per_beat / step_rows as f64;
            let step_before = (steps + TOLERANCE_STEPS).floor() as usize;
            let step_after = (steps - TOLERANCE_STEPS).ceil() as usize;
            boundaries.insert((step_before * step_rows).min(self.end_row));
            boundaries.insert((step_after * step_rows).min(self.end_row));
        }

        let seconds_at = |row: usize| tempos.seconds_at(row as f64 / rows_per_beat);
        let mut bpm_by_row = BTreeMap::new();
        for (&start, &end) in boundaries.iter().zip(boundaries.iter().skip(1)) {
            let mean_bpm = 60.0 * (end - start) as f64 / rows_per_beat / (seconds_at(end) - seconds_at(start));
            // A song stores whole thousandths.
            let bpm = (1e3 * mean_bpm).round() / 1e3;
            if bpm_by_row.last_key_value().is_none_or(|(_, &last)| last != bpm) {
                bpm_by_row.insert(start, bpm);
            }
        }
        bpm_by_row
    }
}

fn bar_length_at(lengths_by_row: &BTreeMap<usize, usize>, row: usize) -> usize {
    let (_, &length) = lengths_by_row.range(..=row).next_back().expect("bars start at row 0");
    length
}

/// The loop must lie on rows. Three notes in four should; a pattern can have other rows for the rest.
fn choose_rows_per_beat(score: &TimedScore) -> usize {
    let seconds_off_a_row = |seconds: f64, rows_per_beat: usize| {
        let row = (score.tempos.beat_at(seconds) * rows_per_beat as f64).round();
        (score.tempos.seconds_at(row / rows_per_beat as f64) - seconds).abs()
    };
    let is_on_a_row = |seconds: f64, rows_per_beat: usize| seconds_off_a_row(seconds, rows_per_beat) <= SNAP_SECONDS;
    let loop_error = |rows_per_beat: usize| match score.loop_start_seconds {
        Some(start) => seconds_off_a_row(start, rows_per_beat).max(seconds_off_a_row(score.end_seconds, rows_per_beat)),
        None => 0.0,
    };
    let holds_loop = |rows_per_beat: usize| loop_error(rows_per_beat) <= SNAP_SECONDS;
    let notes = || score.parts.iter().flat_map(ScorePart::notes);
    let holds_most_notes = |rows_per_beat: usize| {
        let notes_on_rows = notes().filter(|note| is_on_a_row(note.start_seconds, rows_per_beat)).count();
        4 * notes_on_rows >= 3 * notes().count()
    };

    USUAL_ROWS_PER_BEAT
        .into_iter()
        .find(|&rows| holds_loop(rows) && holds_most_notes(rows))
        .or_else(|| FALLBACK_ROWS_PER_BEAT.into_iter().find(|&rows| holds_loop(rows)))
        .or_else(|| FALLBACK_ROWS_PER_BEAT.into_iter().find(|&rows| loop_error(rows) <= LOOP_LEEWAY_SECONDS))
        .unwrap_or(FALLBACK_ROWS_PER_BEAT[FALLBACK_ROWS_PER_BEAT.len() - 1])
}
