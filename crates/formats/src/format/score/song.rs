//! Gathers a score's patterns into channels, and adds the song to a project.

use std::sync::Arc;

use indexmap::IndexMap;
use keyon_project::{Channel, Entry, Name, Pattern, Project, Song};

use super::error::ScoreError;
use super::layout::GridLayout;
use super::patterns::patterns_of_part;
use super::{ScorePart, TimedScore, check_length};
use crate::format::remark::{RemarkCounts, RemarkPlace};

const LETTERS: usize = 26;

impl TimedScore {
    /// Fills the grid of `song`, and adds it to `project`, which must have the notes' instruments already.
    pub fn add_to_project(
        &self,
        project: &mut Project,
        name: &str,
        mut song: Song,
        remarks: &mut RemarkCounts,
    ) -> Result<(), ScoreError> {
        check_length(self.end_seconds)?;
        let layout = GridLayout::new(self)?;
        layout.apply_to(&mut song);
        if layout.moves_loop_of(self) {
            remarks.count("loops were moved to the nearest rows");
        }

        for (index, part) in self.parts.iter().enumerate() {
            let carries_tempo = index == 0;
            let patterns = patterns_of_part(part, &layout, carries_tempo, remarks);
            let taken_names = song.channels.iter().map(|channel| &channel.name);
            let channel_name = Name::from_any(&part.name).made_unique(taken_names);
            song.channels.push(Arc::new(channel(channel_name, part, patterns)));
        }
        remarks.place_times(|seconds| {
            let (position, row) = layout.place_at(seconds);
            RemarkPlace { song: Name::from_any(name), channel: None, position, row }
        });
        project.songs.insert(Name::from_any(name), Arc::new(song));

        // The user has no text to look at, so the first cause is enough and its place would not help.
        project.validate().map_err(|mut problems| ScoreError::InvalidProject(problems.remove(0).cause))
    }
}

/// Makes a channel in which equal positions share one pattern, and empty ones have none.
fn channel(name: Name, part: &ScorePart, pattern_of_each_position: Vec<Pattern>) -> Channel {
    let mut patterns = IndexMap::new();
    let mut order = Vec::new();
    for pattern in pattern_of_each_position {
        if pattern.cells.is_empty() {
            order.push(None);
        } else {
            let pattern = find_or_add(&mut patterns, pattern);
            order.push(Some(Entry { pattern, transpose_semitones: 0 }));
        }
    }
    Channel { order, patterns, strip: part.strip, ..Channel::empty(name, 0) }
}

fn find_or_add(patterns: &mut IndexMap<Name, Pattern>, pattern: Pattern) -> Name {
    if let Some((name, _)) = patterns.iter().find(|(_, known)| **known == pattern) {
        return name.clone();
    }
    let name = Name::from_any(&pattern_name(patterns.len()));
    patterns.insert(name.clone(), pattern);
    name
}

/// Names patterns from `a` to `z`, and then from `aa` on.
fn pattern_name(index: usize) -> String {
    let letter = char::from(b'a' + (index % LETTERS) as u8);
    if index < LETTERS {
        return letter.into();
    }
    format!("{}{letter}", pattern_name(index / LETTERS - 1))
}
