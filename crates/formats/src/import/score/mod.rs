//! Notes in time, as importers find them, and the grid that holds them.

mod error;
mod layout;
mod placing;

use std::sync::Arc;

use indexmap::IndexMap;
use keyon_bank::Strip;

use super::Imported;
use crate::export::LONGEST_SECONDS;
pub use error::ScoreError;
use keyon_project::{Channel, Entry, Key, Name, Pattern, Project, Song};
use layout::Layout;
pub use placing::LEGATO_SECONDS;

/// Where a tempo begins.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub seconds: f64,
    pub beat: f64,
    pub bpm: f64,
}

/// The first mark is at 0.
pub struct TempoMap {
    pub marks: Vec<Mark>,
}

impl TempoMap {
    /// From times in rising order with the tempos that begin there. Before the first, it is 120.
    pub fn from_seconds(changes: impl IntoIterator<Item = (f64, f64)>) -> Self {
        let mut map = Self { marks: vec![Mark { seconds: 0.0, beat: 0.0, bpm: 120.0 }] };
        changes.into_iter().for_each(|(seconds, bpm)| map.push(Mark { seconds, beat: map.beat_at(seconds), bpm }));
        map
    }

    pub fn push(&mut self, mark: Mark) {
        self.marks.pop_if(|last| last.beat >= mark.beat);
        if self.marks.last().is_none_or(|last| last.bpm != mark.bpm) {
            self.marks.push(mark);
        }
    }

    pub fn beat_at(&self, seconds: f64) -> f64 {
        let mark = self.marks[self.marks.partition_point(|mark| mark.seconds <= seconds).saturating_sub(1)];
        mark.beat + (seconds - mark.seconds) * mark.bpm / 60.0
    }

    pub fn seconds_at(&self, beat: f64) -> f64 {
        let mark = self.marks[self.marks.partition_point(|mark| mark.beat <= beat).saturating_sub(1)];
        mark.seconds + (beat - mark.beat) * 60.0 / mark.bpm
    }
}

pub struct Note {
    pub seconds: f64,
    /// None if it lasts until the next.
    pub release_seconds: Option<f64>,
    pub key: Key,
    pub instrument: Name,
    pub volume: u8,
    /// Its instrument's.
    pub gate_percent: f64,
}

/// A setting between notes. It goes on a row near its time.
#[derive(Default)]
pub struct Change {
    pub seconds: f64,
    pub instrument: Option<Name>,
    pub volume: Option<u8>,
    pub master: Option<u8>,
}

/// One channel to be.
#[derive(Default)]
pub struct Lane {
    pub name: String,
    pub strip: Strip,
    /// In order of time, one at a time.
    pub notes: Vec<Note>,
    pub changes: Vec<Change>,
}

/// Counts what an import has to drop or move.
#[derive(Default)]
pub struct Tally(IndexMap<&'static str, usize>);

impl Tally {
    pub fn count_if(&mut self, has_happened: bool, what: &'static str) {
        if has_happened {
            *self.0.entry(what).or_default() += 1;
        }
    }
}

pub struct Score {
    pub tempos: TempoMap,
    /// The beat at which each meter begins, and the beats of its bar. Before the first, it is 4.
    pub meters: Vec<(f64, f64)>,
    pub lanes: Vec<Lane>,
    pub loop_seconds: Option<f64>,
    pub end_seconds: f64,
}

/// `a` to `z`, then `aa`.
fn pattern_name(index: usize) -> String {
    let letter = char::from(b'a' + (index % 26) as u8);
    if index < 26 { letter.into() } else { format!("{}{letter}", pattern_name(index / 26 - 1)) }
}

impl Score {
    pub fn check_length(seconds: f64) -> Result<(), ScoreError> {
        if seconds > LONGEST_SECONDS { Err(ScoreError::TooLong) } else { Ok(()) }
    }

    /// Fills `song`'s grid, and adds it to `project`, which has its instruments.
    pub fn import(
        self,
        name: &str,
        mut song: Song,
        mut project: Project,
        mut tally: Tally,
    ) -> Result<Imported, ScoreError> {
        Self::check_length(self.end_seconds)?;
        let layout = Layout::new(&self, &mut song)?;
        for (index, lane) in self.lanes.iter().enumerate() {
            let (mut patterns, mut order) = (IndexMap::<Name, Pattern>::new(), Vec::new());
            for pattern in placing::patterns(lane, &layout, index == 0, &mut tally) {
                let known = patterns.iter().find(|(_, known)| **known == pattern).map(|(name, _)| name.clone());
                let name = known.unwrap_or_else(|| Name::from_any(&pattern_name(patterns.len())));
                order
                    .push((!pattern.cells.is_empty()).then(|| Entry { pattern: name.clone(), transpose_semitones: 0 }));
                patterns.extend((!pattern.cells.is_empty()).then_some((name, pattern)));
            }
            let name = Name::from_any(&lane.name).made_unique(song.channels.iter().map(|channel| &channel.name));
            song.channels.push(Arc::new(Channel {
                name,
                order,
                patterns,
                strip: lane.strip,
                layer: None,
                follow: None,
                effect_columns: 1,
            }));
        }
        project.songs.insert(Name::from_any(name), Arc::new(song));
        match project.problems().into_iter().next() {
            Some(problem) => Err(ScoreError::InvalidProject(problem.into())),
            None => Ok(Imported {
                project,
                remarks: tally.0.into_iter().map(|(what, count)| format!("{what}: {count}")).collect(),
            }),
        }
    }
}
