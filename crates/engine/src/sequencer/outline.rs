//! The few records that give a song its shape, from which its runs and its tempos follow without a look at its notes.

use std::ops::Range;

use keyon_bank::{Action, KeptRecords, Record, Setting, Song, Tempo, Tick};

/// A record that matters beyond its own moment: a label, a jump, an end, a tempo, or a send to the echo.
#[derive(Clone, Copy, Debug)]
pub struct Waypoint {
    pub index: usize,
    pub tick: Tick,
}

/// Records that are entered only at the first, and left only after the last.
#[derive(Clone, Debug)]
pub struct Run {
    pub records: Range<usize>,
    pub ticks: Range<Tick>,
}

#[derive(Debug, Default)]
pub struct Outline {
    pub waypoints: Vec<Waypoint>,
    pub runs: Vec<Run>,
}

impl Outline {
    /// The outline of `records`. Those that are `kept` from an `earlier` version are not looked at.
    pub fn new(records: &[Record], earlier: &Self, kept: &[KeptRecords]) -> Self {
        let mut waypoints = Vec::new();
        let mut tick = Tick::ZERO;
        for (changed, kept) in changed_before_each(kept, records.len()) {
            for (index, &record) in changed.clone().zip(&records[changed]) {
                tick += record.waited_ticks();
                if record.is_branch() || matches!(record, Record::Clock { .. }) || sets_echo_send(record) {
                    waypoints.push(Waypoint { index, tick });
                }
            }

            let Some(kept) = kept else { break };
            let first = earlier.waypoints.partition_point(|waypoint| waypoint.index < kept.old_start);
            for waypoint in earlier.waypoints[first..].iter().take_while(|waypoint| waypoint.index < kept.old().end) {
                waypoints.push(Waypoint { index: kept.new_index(waypoint.index), ..*waypoint });
            }
            tick = kept.end_tick;
        }
        Self { runs: runs(records, &waypoints), waypoints }
    }

    /// Each tempo that the song sets, after its tick, in the order of the records.
    pub fn tempos(&self, song: &Song) -> impl Iterator<Item = (Tick, Tempo)> {
        self.waypoints.iter().filter_map(|waypoint| Some((waypoint.tick, tempo_of(song.records[waypoint.index])?)))
    }

    pub fn sets_echo_send(&self, song: &Song) -> bool {
        self.waypoints.iter().any(|waypoint| sets_echo_send(song.records[waypoint.index]))
    }

    #[cfg(feature = "authoring")]
    pub fn branch_count(&self, song: &Song) -> usize {
        self.waypoints.iter().filter(|waypoint| song.records[waypoint.index].is_branch()).count()
    }

    /// The number of the run that starts with a label.
    pub fn run_at(&self, label: u32) -> usize {
        self.runs.partition_point(|run| run.records.start < label as usize)
    }

    /// The number of the run that a valid song plays after one, unless it ends.
    pub fn run_after(&self, song: &Song, run: usize) -> Option<usize> {
        match song.records[self.runs[run].records.end - 1] {
            Record::Jump { target } => Some(self.run_at(target)),
            Record::End => None,
            _ => Some(run + 1),
        }
    }
}

/// The records before each stretch that is `kept`, with that stretch, and then the rest of `record_count`.
pub fn changed_before_each(
    kept: &[KeptRecords],
    record_count: usize,
) -> impl Iterator<Item = (Range<usize>, Option<&KeptRecords>)> {
    let mut start = 0;
    kept.iter().map(Some).chain([None]).map(move |kept| {
        let next = kept.map_or(record_count..record_count, |kept| kept.new.clone());
        let changed = start..next.start;
        start = next.end;
        (changed, kept)
    })
}

/// Cuts the records before each label, and after each jump or end.
fn runs(records: &[Record], waypoints: &[Waypoint]) -> Vec<Run> {
    let mut runs = Vec::new();
    let mut start = Waypoint { index: 0, tick: Tick::ZERO };
    for &waypoint in waypoints {
        let end = match records[waypoint.index] {
            Record::Label if waypoint.index > start.index => waypoint,
            Record::Jump { .. } | Record::End => Waypoint { index: waypoint.index + 1, ..waypoint },
            _ => continue,
        };
        runs.push(Run { records: start.index..end.index, ticks: start.tick..end.tick });
        start = end;
    }
    runs
}

fn tempo_of(record: Record) -> Option<Tempo> {
    let Record::Clock { milli_bpm } = record else { return None };
    Some(Tempo::from_milli_bpm(milli_bpm))
}

fn sets_echo_send(record: Record) -> bool {
    matches!(record, Record::Channel { action: Action::Set { setting: Setting::EchoSend, .. }, .. })
}
