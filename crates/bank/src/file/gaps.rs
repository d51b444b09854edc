//! Finds a stream for each time at which one WAIT meets the next.
//!
//! VGS songs are full of them: they are where some channel's note or rest ended. In one stream they are noise.
//! Back in the channels that they came from, they repeat with the music.

use std::collections::{BTreeMap, BTreeSet};

/// A mark that repeats costs far less than one that does not.
const PLACES_WORTH_A_GAP: usize = 8;

/// The wait before a stream's entry, and the one after it.
type Rhythm = [u64; 2];

/// `streams` has the rising times of each stream's entries. `boundaries` has every time at which a WAIT ends.
///
/// Returns the times to mark in each stream. They include all `gaps`, and may include other boundaries.
pub fn assign(streams: &[Vec<u64>], boundaries: &[u64], mut gaps: BTreeSet<u64>) -> Vec<BTreeSet<u64>> {
    let mut marks = vec![BTreeSet::new(); streams.len()];
    let Some(&end) = boundaries.last().filter(|_| !gaps.is_empty()) else { return marks };
    let mut uses: BTreeMap<Rhythm, Vec<(usize, u64)>> = BTreeMap::new();
    for (stream, times) in streams.iter().enumerate() {
        for (index, &time) in times.iter().enumerate() {
            let (before, after) = (times[index.saturating_sub(1)], times.get(index + 1).copied().unwrap_or(end));
            uses.entry([time - before, after - time]).or_default().push((stream, time));
        }
    }
    // A rhythm can take an offset that is a boundary wherever the rhythm occurs.
    let mut offers = Vec::new();
    for ([_, length], places) in &uses {
        let start = places[0].1;
        let inside =
            boundaries[boundaries.partition_point(|&it| it <= start)..].iter().take_while(|&&it| it < start + length);
        for offset in inside.map(|boundary| boundary - start) {
            if places.iter().all(|(_, time)| boundaries.binary_search(&(time + offset)).is_ok()) {
                let covered = places.iter().filter(|(_, time)| gaps.contains(&(time + offset))).count();
                offers.extend((covered > 0).then_some((covered, offset, places)));
            }
        }
    }
    offers.sort_by_key(|&(covered, offset, _)| (std::cmp::Reverse(covered), offset));
    for (_, offset, places) in offers {
        let newly_covered = places.iter().filter(|(_, time)| gaps.contains(&(time + offset))).count();
        if newly_covered * PLACES_WORTH_A_GAP >= places.len() {
            for &(stream, time) in places {
                gaps.remove(&(time + offset));
                marks[stream].insert(time + offset);
            }
        }
    }
    marks[0].extend(gaps);
    marks
}
