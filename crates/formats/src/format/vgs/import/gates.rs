//! Infers the gates of a song file, which has only key-offs, so that its patterns need few of those.

use std::collections::HashMap;

use keyon_bank::vgs::RATE_HZ;

use super::performance::{GateShare, VgsEvent, VgsPatch, VgsPerformance};
use crate::format::score::LEGATO_SECONDS;
use crate::format::score::tempo_map::TempoMap;

const SAMPLE_SECONDS: f64 = 1.0 / RATE_HZ as f64;
/// An `off` that is nearer than this to the next note would want the same row.
const SHORTEST_REST_SECONDS: f64 = 0.016;

/// Gives each note that has a key-off a gate, if possible the one that explains the most key-offs of its patch.
pub fn infer_gates(performance: &mut VgsPerformance, tempos: &TempoMap) {
    let mut released_notes = Vec::new();
    let mut votes = GateVotes::default();
    for channel in &mut performance.channels {
        let mut next_seconds = performance.end_seconds;
        for note in channel.events.iter_mut().rev().filter(|event| event.is_note()) {
            let span = NoteSpan::of(note, next_seconds, tempos);
            next_seconds = note.seconds;
            if let Some(span) = span {
                votes.add(note.patch, &span);
                released_notes.push((note, span));
            }
        }
    }

    for (note, span) in released_notes {
        note.gate = span.best_gate(votes.winner(note.patch));
    }
}

/// The time from a note to the next, and how much of it the note is held for.
struct NoteSpan {
    seconds: f64,
    held_seconds: f64,
    /// The held share of the span's beats. It differs from that of its seconds where the tempo changes under the note.
    held_share: f64,
}

impl NoteSpan {
    /// Gives `None` for a note with no key-off.
    fn of(note: &VgsEvent, next_seconds: f64, tempos: &TempoMap) -> Option<Self> {
        let release_seconds = note.release_seconds?;
        let start_beat = tempos.beat_at(note.seconds);
        let held_beats = tempos.beat_at(release_seconds) - start_beat;
        let beats = tempos.beat_at(next_seconds) - start_beat;
        Some(Self {
            seconds: next_seconds - note.seconds,
            held_seconds: release_seconds - note.seconds,
            held_share: held_beats / beats,
        })
    }

    /// The whole percentage below 100 that gives the key-off to within a sample, if there is one.
    fn exact_gate_percent(&self) -> Option<usize> {
        let percent = (100.0 * self.held_seconds / self.seconds).round();
        let is_exact = (self.seconds * percent / 100.0 - self.held_seconds).abs() <= SAMPLE_SECONDS;
        ((1.0..100.0).contains(&percent) && is_exact).then_some(percent as usize)
    }

    /// The first gate that fits of the patch's usual one, a full one, and the note's own in ever finer steps.
    fn best_gate(&self, usual: Option<GateShare>) -> GateShare {
        const TENTH_PERCENT: GateShare = GateShare(10);
        const HUNDREDTH_PERCENT: GateShare = GateShare(1);

        if let Some(gate) = usual
            && self.fits(gate)
        {
            return gate;
        }
        let others = [GateShare::FULL, self.own_gate(GateShare::ONE_PERCENT), self.own_gate(TENTH_PERCENT)];
        others.into_iter().find(|&gate| self.fits(gate)).unwrap_or_else(|| self.own_gate(HUNDREDTH_PERCENT))
    }

    /// The held share, rounded to a multiple of `step`.
    fn own_gate(&self, step: GateShare) -> GateShare {
        let steps = (self.held_share * f64::from(GateShare::FULL.0 / step.0)).round() as u32;
        GateShare((steps * step.0).clamp(GateShare::ONE_PERCENT.0, GateShare::FULL.0))
    }

    /// Whether the note with this gate needs no `off`, or has room for one before the next note.
    fn fits(&self, gate: GateShare) -> bool {
        let full = f64::from(GateShare::FULL.0);
        let gate = f64::from(gate.0);
        let rest_seconds = self.seconds * (1.0 - self.held_share * full / gate);
        let needs_no_off = (rest_seconds * gate / full).abs() <= LEGATO_SECONDS - SAMPLE_SECONDS;
        needs_no_off || rest_seconds >= SHORTEST_REST_SECONDS
    }
}

/// How many of each patch's key-offs each whole percentage explains.
#[derive(Default)]
struct GateVotes {
    by_patch: HashMap<VgsPatch, [u32; 100]>,
}

impl GateVotes {
    fn add(&mut self, patch: VgsPatch, span: &NoteSpan) {
        if let Some(percent) = span.exact_gate_percent() {
            self.by_patch.entry(patch).or_insert([0; 100])[percent] += 1;
        }
    }

    fn winner(&self, patch: VgsPatch) -> Option<GateShare> {
        let votes = self.by_patch.get(&patch)?;
        (1..100).max_by_key(|&percent| votes[percent as usize]).map(GateShare::from_percent)
    }
}
