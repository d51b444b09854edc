//! Finds a stream for each gap: a time at which one WAIT meets the next.
//!
//! VGS songs are full of gaps: they are where some channel's note or rest ended. In one stream they are noise.
//! Back in the channels that they came from, they repeat with the music.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// The most marks that are worth writing to cover one gap. A mark that repeats costs far less than one that does not.
const MARKS_WORTH_A_GAP: usize = 8;

/// The time before a stream's entry, and the time after it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rhythm {
    before: u64,
    after: u64,
}

/// An entry of a stream at which some [`Rhythm`] occurs.
struct Occurrence {
    stream: usize,
    time: u64,
}

/// A proposal to mark a gap at the same offset after every occurrence of one rhythm.
struct GapPattern<'a> {
    occurrences: &'a [Occurrence],
    offset: u64,
}

impl GapPattern<'_> {
    fn times(&self) -> impl Iterator<Item = u64> {
        self.occurrences.iter().map(|occurrence| occurrence.time + self.offset)
    }

    fn covered_count(&self, gaps: &BTreeSet<u64>) -> usize {
        self.times().filter(|time| gaps.contains(time)).count()
    }
}

/// Gives the times to mark in each stream. They include all `gaps`, and may include other boundaries.
///
/// `streams` has the rising times of each stream's entries. `boundaries` has every time at which a WAIT ends.
pub fn assign(streams: &[Vec<u64>], boundaries: &[u64], mut gaps: BTreeSet<u64>) -> Vec<BTreeSet<u64>> {
    let mut marks = vec![BTreeSet::new(); streams.len()];
    if gaps.is_empty() {
        return marks;
    }

    let end = boundaries.last().copied().unwrap_or(0);
    let rhythms = occurrences_by_rhythm(streams, end);
    let mut patterns = useful_patterns(&rhythms, boundaries, &gaps);
    patterns.sort_by_cached_key(|pattern| (Reverse(pattern.covered_count(&gaps)), pattern.offset));

    for pattern in patterns {
        // The patterns before this one may have taken some of its gaps.
        if pattern.covered_count(&gaps) * MARKS_WORTH_A_GAP < pattern.occurrences.len() {
            continue;
        }
        for (occurrence, time) in pattern.occurrences.iter().zip(pattern.times()) {
            gaps.remove(&time);
            marks[occurrence.stream].insert(time);
        }
    }

    // The gaps that fit no pattern go to the song's own stream.
    marks[0].extend(gaps);
    marks
}

fn occurrences_by_rhythm(streams: &[Vec<u64>], end: u64) -> BTreeMap<Rhythm, Vec<Occurrence>> {
    let mut rhythms: BTreeMap<Rhythm, Vec<Occurrence>> = BTreeMap::new();
    for (stream, times) in streams.iter().enumerate() {
        for (index, &time) in times.iter().enumerate() {
            let previous = times[index.saturating_sub(1)];
            let next = times.get(index + 1).copied().unwrap_or(end);
            let rhythm = Rhythm { before: time - previous, after: next - time };
            rhythms.entry(rhythm).or_default().push(Occurrence { stream, time });
        }
    }
    rhythms
}

/// The patterns that cover a gap and mark only boundaries. A mark anywhere else would split a WAIT in two.
fn useful_patterns<'a>(
    rhythms: &'a BTreeMap<Rhythm, Vec<Occurrence>>,
    boundaries: &[u64],
    gaps: &BTreeSet<u64>,
) -> Vec<GapPattern<'a>> {
    let mut patterns = Vec::new();
    for (rhythm, occurrences) in rhythms {
        let start = occurrences[0].time;
        let later_boundaries = &boundaries[boundaries.partition_point(|&boundary| boundary <= start)..];
        let offsets = later_boundaries.iter().map(|boundary| boundary - start);

        for offset in offsets.take_while(|&offset| offset < rhythm.after) {
            let pattern = GapPattern { occurrences, offset };
            let marks_only_boundaries = pattern.times().all(|time| boundaries.binary_search(&time).is_ok());
            if marks_only_boundaries && pattern.covered_count(gaps) > 0 {
                patterns.push(pattern);
            }
        }
    }
    patterns
}
