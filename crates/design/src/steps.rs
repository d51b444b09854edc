//! Cuts a line of pitches into the notes that it stays on.

use std::ops::Range;

/// Notes are looked for at so many pitches in each semitone, as a singer may be out of tune.
const STEPS_PER_SEMITONE: f32 = 4.0;
/// A new note must explain this much, in squared semitones summed over points. Half a cycle of vibrato does not.
const NEW_NOTE_PENALTY: f32 = 4.0;
const WORST_MISS: f32 = 1.5;

/// The best way to one pitch at one point: what it has missed, and where its last note began.
#[derive(Clone, Copy)]
struct Way {
    miss: f32,
    note_start: usize,
}

/// Cuts keys into the stretches of one pitch each that miss them least, by the Viterbi algorithm.
pub fn steady_stretches(keys: &[f32]) -> Vec<Range<usize>> {
    let lowest = keys.iter().copied().fold(f32::MAX, f32::min);
    let highest = keys.iter().copied().fold(f32::MIN, f32::max);
    let pitch_count = ((highest - lowest) * STEPS_PER_SEMITONE) as usize + 2;

    let mut ways = vec![Way { miss: 0.0, note_start: 0 }; pitch_count];
    let mut best_ways: Vec<Way> = Vec::with_capacity(keys.len());
    for (index, key) in keys.iter().enumerate() {
        let anew = Way { miss: best_ways.last().map_or(0.0, |best| best.miss) + NEW_NOTE_PENALTY, note_start: index };
        let mut best = Way { miss: f32::MAX, note_start: 0 };
        for (step, way) in ways.iter_mut().enumerate() {
            if anew.miss < way.miss {
                *way = anew;
            }
            way.miss += (key - lowest - step as f32 / STEPS_PER_SEMITONE).powi(2).min(WORST_MISS);
            if way.miss < best.miss {
                best = *way;
            }
        }
        best_ways.push(best);
    }

    let mut stretches = Vec::new();
    let mut end = keys.len();
    while end > 0 {
        stretches.push(best_ways[end - 1].note_start..end);
        end = best_ways[end - 1].note_start;
    }
    stretches.reverse();
    stretches
}
