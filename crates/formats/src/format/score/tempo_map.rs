//! Converts between seconds and beats under a changing tempo.

const DEFAULT_BPM: f64 = 120.0;

/// The start of a tempo.
#[derive(Clone, Copy, Debug)]
pub struct TempoChange {
    pub seconds: f64,
    pub beat: f64,
    pub bpm: f64,
}

/// Every tempo of a piece. The default is 120 BPM throughout.
pub struct TempoMap {
    /// The changes in order of time. The first is at 0.
    pub changes: Vec<TempoChange>,
}

impl Default for TempoMap {
    fn default() -> Self {
        Self { changes: vec![TempoChange { seconds: 0.0, beat: 0.0, bpm: DEFAULT_BPM }] }
    }
}

impl TempoMap {
    /// Adds a change at the end. It replaces the last one unless it comes after it.
    pub fn push(&mut self, change: TempoChange) {
        self.changes.pop_if(|last| last.beat >= change.beat);
        if self.changes.last().is_none_or(|last| last.bpm != change.bpm) {
            self.changes.push(change);
        }
    }

    /// Adds a change at the end, for a caller that knows only its time.
    pub fn push_at_seconds(&mut self, seconds: f64, bpm: f64) {
        self.push(TempoChange { seconds, beat: self.beat_at(seconds), bpm });
    }

    pub fn beat_at(&self, seconds: f64) -> f64 {
        let tempo = self.last_where(|change| change.seconds <= seconds);
        tempo.beat + (seconds - tempo.seconds) * tempo.bpm / 60.0
    }

    pub fn seconds_at(&self, beat: f64) -> f64 {
        let tempo = self.last_where(|change| change.beat <= beat);
        tempo.seconds + (beat - tempo.beat) * 60.0 / tempo.bpm
    }

    /// The last change that has begun, or the first if none has.
    fn last_where(&self, has_begun: impl Fn(&TempoChange) -> bool) -> TempoChange {
        let begun = self.changes.partition_point(has_begun);
        self.changes[begun.saturating_sub(1)]
    }
}
