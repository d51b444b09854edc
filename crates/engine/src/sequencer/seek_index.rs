//! Goes once through a song, in playing order, and leaves seek points on the way.
//!
//! After an edit it leaps over kept records, from the first of the earlier points that still holds.

use keyon_bank::{KeptRecords, Record, Song};

use super::outline::Outline;
use super::seek_point::{SeekPoint, StoredPoint};

/// About how many records a seek has to run at most.
const RECORDS_BETWEEN_SEEK_POINTS: usize = 1024;

pub struct SeekIndex {
    /// The points in the order of the records. There is one at the start of each run.
    pub points: Vec<StoredPoint>,
    /// The length of the first pass.
    pub seconds: f64,
    /// The loop that the first pass leads into, if it does not end.
    pub looped: Option<Loop>,
}

pub struct Loop {
    /// The index of the label that every pass returns to.
    pub label: usize,
    pub record_count: usize,
    pub seconds: f64,
}

/// A seek point of the earlier version that lies among kept records.
struct EarlierPoint<'a> {
    /// The index that its record has now.
    record: usize,
    /// The end of the kept records that it is among.
    kept_end: usize,
    point: &'a StoredPoint,
}

/// How far the first pass had come at the start of a run.
#[derive(Clone, Copy)]
struct Arrival {
    record_count: usize,
    seconds: f64,
}

impl SeekIndex {
    /// Runs the first pass of a valid song, and then whatever that never reaches.
    pub fn new(song: &Song, outline: &Outline, earlier_points: &[StoredPoint], kept: &[KeptRecords]) -> Self {
        let mut walk = Walk {
            song,
            outline,
            earlier: among_kept(earlier_points, kept),
            point: SeekPoint::start(),
            points_by_run: vec![Vec::new(); outline.runs.len()],
        };

        let mut arrivals: Vec<Option<Arrival>> = vec![None; outline.runs.len()];
        let mut record_count = 0;
        let mut next = Some(0);
        while let Some(run) = next.filter(|&run| arrivals[run].is_none()) {
            arrivals[run] = Some(Arrival { record_count, seconds: walk.point.seconds });
            walk.go_through(run);
            record_count += outline.runs[run].records.len();
            next = outline.run_after(song, run);
        }
        let seconds = walk.point.seconds;
        let looped = next.and_then(|run| {
            let arrival = arrivals[run]?;
            let label = outline.runs[run].records.start;
            Some(Loop { label, record_count: record_count - arrival.record_count, seconds: seconds - arrival.seconds })
        });

        for run in (0..arrivals.len()).filter(|&run| arrivals[run].is_none()) {
            if matches!(song.records[outline.runs[run].records.start - 1], Record::Jump { .. } | Record::End) {
                walk.point.release_notes();
            }
            walk.go_through(run);
        }
        Self { points: walk.points_by_run.into_iter().flatten().collect(), seconds, looped }
    }
}

fn among_kept<'a>(points: &'a [StoredPoint], kept: &[KeptRecords]) -> Vec<EarlierPoint<'a>> {
    let mut earlier = Vec::new();
    for kept in kept {
        let first = points.partition_point(|point| point.record < kept.old_start);
        for point in points[first..].iter().take_while(|point| point.record < kept.old().end) {
            earlier.push(EarlierPoint { record: kept.new_index(point.record), kept_end: kept.new.end, point });
        }
    }
    earlier
}

struct Walk<'a> {
    song: &'a Song,
    outline: &'a Outline,
    earlier: Vec<EarlierPoint<'a>>,
    point: SeekPoint,
    points_by_run: Vec<Vec<StoredPoint>>,
}

impl Walk<'_> {
    fn go_through(&mut self, number: usize) {
        let run = &self.outline.runs[number];
        self.point.move_to(run.records.start, run.ticks.start);

        while self.point.record < run.records.end {
            let here = self.point.with_synth(self.point.synth.trimmed(self.song.channels.len()));
            self.points_by_run[number].push(here);
            self.leap(number);

            let passed = self.earlier.partition_point(|earlier| earlier.record <= self.point.record);
            let next_earlier = self.earlier.get(passed).map_or(usize::MAX, |earlier| earlier.record);
            self.step_to_next_point(next_earlier.min(run.records.end));
        }
    }

    /// If the run's newest point is as it was, takes over those that follow it in the same kept records.
    fn leap(&mut self, run: usize) {
        let points = &mut self.points_by_run[run];
        let first = self.earlier.partition_point(|earlier| earlier.record < self.point.record);
        let Some((same_place, later)) = self.earlier[first..].split_first() else { return };
        if points.last() != Some(&same_place.renumbered()) {
            return;
        }

        let end = same_place.kept_end.min(self.outline.runs[run].records.end);
        points.extend(later.iter().take_while(|earlier| earlier.record < end).map(EarlierPoint::renumbered));
        if let Some(last) = points.last() {
            self.point = last.with_synth(last.synth.expanded());
        }
    }

    fn step_to_next_point(&mut self, latest_record: usize) {
        let due_record = self.point.record + RECORDS_BETWEEN_SEEK_POINTS;
        for &record in &self.song.records[self.point.record..latest_record] {
            self.point.step(record);
            // Only after a WAIT, so that a seek never lands among the records of one tick.
            if self.point.record >= due_record && matches!(record, Record::Wait { .. }) {
                break;
            }
        }
    }
}

impl EarlierPoint<'_> {
    fn renumbered(&self) -> StoredPoint {
        let mut point = self.point.clone();
        point.record = self.record;
        point
    }
}
