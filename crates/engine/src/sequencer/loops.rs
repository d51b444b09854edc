//! Refuses loops that would keep the audio thread running records for longer than they last.

use std::fmt;

use keyon_bank::{Song, Tempo, Tick};

use super::outline::Outline;

const SHORTEST_LOOP_SECONDS: f64 = 0.001;
const MOST_LOOP_RECORDS_PER_SECOND: f64 = 200_000.0;

/// A loop that is too short, or has too many records for its length.
#[derive(Clone, Copy, Debug)]
pub struct LoopTooShort {
    records: usize,
    seconds: f64,
}

impl fmt::Display for LoopTooShort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let microseconds = (1e6 * self.seconds) as u64;
        write!(f, "its loop of {} records lasts only {microseconds} µs", self.records)
    }
}

impl std::error::Error for LoopTooShort {}

pub fn check_loop(records: usize, seconds: f64) -> Result<(), LoopTooShort> {
    let least_seconds = SHORTEST_LOOP_SECONDS.max(records as f64 / MOST_LOOP_RECORDS_PER_SECOND);
    if seconds < least_seconds { Err(LoopTooShort { records, seconds }) } else { Ok(()) }
}

/// How far the walk from one section had come when it reached a run.
#[derive(Clone, Copy)]
struct WalkProgress {
    section: usize,
    records: usize,
    ticks: Tick,
}

/// Checks the loops that sections lead into, which the first pass may never meet, at the song's fastest tempo.
pub fn check_section_loops(song: &Song, outline: &Outline) -> Result<(), LoopTooShort> {
    let fastest = outline.tempos(song).fold(Tempo::default(), |fastest, (_, tempo)| fastest.faster(tempo));
    let mut visits: Vec<Option<WalkProgress>> = vec![None; outline.runs.len()];

    for (number, section) in song.sections.iter().enumerate() {
        let mut walk = WalkProgress { section: number, records: 0, ticks: Tick::ZERO };
        let mut next = Some(outline.run_at(section.label));
        while let Some(index) = next.filter(|&index| visits[index].is_none()) {
            let run = &outline.runs[index];
            visits[index] = Some(walk);
            walk.records += run.records.len();
            walk.ticks += run.ticks.end - run.ticks.start;
            next = outline.run_after(song, index);
        }

        if let Some(first_visit) = next.and_then(|index| visits[index])
            && first_visit.section == number
        {
            check_loop(walk.records - first_visit.records, fastest.seconds(walk.ticks - first_visit.ticks))?;
        }
    }
    Ok(())
}
