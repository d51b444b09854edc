//! Estimates the beat of a song file, which has only times.

use std::collections::BTreeMap;

use keyon_bank::vgs::RATE_HZ;

use crate::import::score::{Mark, TempoMap};

const BEATS_A_POSITION: f64 = 8.0;
const ROWS_A_BEAT: f64 = 4.0;
/// The grid is bent to follow the notes once they have drifted this far from their rows.
const DRIFT_SECONDS: f64 = 0.0005;

/// Songs come from MML, whose tempos are whole numbers. The best one explains the most steps from note to note.
fn likeliest_bpm(channels: &[Vec<f64>]) -> f64 {
    let mut steps = BTreeMap::new();
    for pair in channels.iter().flat_map(|onsets| onsets.windows(2)) {
        *steps.entry(((pair[1] - pair[0]) * f64::from(RATE_HZ)).round() as u64).or_insert(0.0) += 1.0;
    }
    let score = |bpm: f64| {
        let fits = |samples: f64, parts_of_a_beat: f64| {
            let unit = 60.0 * f64::from(RATE_HZ) / bpm / parts_of_a_beat;
            let count = (samples / unit).round();
            // Each length in it has lost up to two samples to rounding.
            count > 0.0 && (samples - count * unit).abs() <= 2.0 + 1.25 * count
        };
        let worth = |samples| [(4.0, 1.0), (6.0, 0.6), (8.0, 0.6)].into_iter().find(|&(parts, _)| fits(samples, parts));
        let explained: f64 = steps.iter().filter_map(|(&samples, count)| Some(count * worth(samples as f64)?.1)).sum();
        // Twice a tempo explains all that it does, so the one nearer to the usual is favoured.
        (explained + 0.5) * (1.0 - 0.12 * (bpm / 125.0).log2().abs())
    };
    (60..=240)
        .map(f64::from)
        .map(|bpm| (bpm, score(bpm)))
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map_or(120.0, |best| best.0)
}

/// The median distance from the rows of the notes that are near one, if there are any.
fn drift_seconds(onsets: &[f64], from_seconds: f64, bpm: f64) -> Option<f64> {
    let (row, to_seconds) = (60.0 / bpm / ROWS_A_BEAT, from_seconds + BEATS_A_POSITION * 60.0 / bpm);
    let inside = &onsets
        [onsets.partition_point(|&it| it < from_seconds - row / 8.0)..onsets.partition_point(|&it| it < to_seconds)];
    let misses = inside.iter().map(|onset| (onset - from_seconds + row / 2.0).rem_euclid(row) - row / 2.0);
    let mut misses: Vec<_> = misses.filter(|miss| miss.abs() < row / 8.0).collect();
    misses.sort_by(f64::total_cmp);
    misses.get(misses.len() / 2).copied()
}

/// A tempo map on which the loop's start and the song's end fall on rows, and as many notes as can.
///
/// Its tempos are whole thousandths, as a song's are, so no error builds up.
pub fn estimate(channels: &[Vec<f64>], loop_seconds: Option<f64>, end_seconds: f64) -> TempoMap {
    let bpm = likeliest_bpm(channels);
    let mut onsets = channels.concat();
    onsets.sort_by(f64::total_cmp);
    let (mut marks, mut seconds, mut beat): (Vec<Mark>, _, _) = (Vec::new(), 0.0, 0.0);
    for stop_seconds in loop_seconds.into_iter().filter(|&start| start > 0.0).chain([end_seconds]) {
        let mut is_last = false;
        while !is_last {
            let rows_left = ((stop_seconds - seconds) * bpm / 60.0 * ROWS_A_BEAT).round().max(1.0);
            is_last = rows_left <= 1.25 * BEATS_A_POSITION * ROWS_A_BEAT;
            let beats = if is_last { rows_left / ROWS_A_BEAT } else { BEATS_A_POSITION };
            let expected = seconds + beats * 60.0 / bpm;
            let aim = match is_last {
                true if loop_seconds.is_none() => expected,
                true => stop_seconds,
                false => expected + drift_seconds(&onsets, expected, bpm).unwrap_or(0.0),
            };
            let own_bpm = if (aim - expected).abs() < if is_last { DRIFT_SECONDS / 10.0 } else { DRIFT_SECONDS } {
                bpm
            } else {
                (60e3 * beats / (aim - seconds)).round() / 1e3
            };
            let own_bpm = own_bpm.clamp(1.0, 999.0);
            if marks.last().is_none_or(|last| last.bpm != own_bpm) {
                marks.push(Mark { seconds, beat, bpm: own_bpm });
            }
            (seconds, beat) = (seconds + beats * 60.0 / own_bpm, beat + beats);
        }
    }
    TempoMap { marks }
}
