//! Clears, transposes, copies and moves the selected entries of the order lanes.

use std::sync::Arc;

use keyon_project::{Channel, Entry, GridRange, Name, Pattern, Position, PositionSettings, Song};

use crate::edit::editor::Editor;
use crate::edit::error::EditError;
use crate::edit::selection::OrderBlock;

impl Editor {
    /// Calls `change` with the channel and position of each selected entry, as one undo step.
    pub(super) fn change_entries(
        &mut self,
        step_name: &str,
        mut change: impl FnMut(&mut Channel, Position) -> Result<(), EditError>,
    ) {
        let block = self.order_block();
        self.edit(step_name, |draft| {
            for channel in block.channels {
                for position in block.positions.iter() {
                    change(draft.channel(channel), position)?;
                }
            }
            Ok(())
        });
    }

    pub(super) fn clear_entries(&mut self, step_name: &str) {
        let block = self.order_block();
        self.edit(step_name, |draft| {
            clear_entries_in(draft.song(), &block);
            Ok(())
        });
    }

    /// Transposes the selected entries. Their patterns stay as they are.
    pub fn transpose_entries(&mut self, semitones: i32) {
        let drums = self.drums_to_leave(self.order_block().channels);
        let drums: Vec<Name> = drums.into_iter().map(|channel| self.song().channels[channel].name.clone()).collect();
        self.change_entries("transpose entries", |channel, position| {
            if drums.contains(&channel.name) {
                return Ok(());
            }
            let Some(entry) = &mut channel.order[position] else { return Ok(()) };
            entry.transpose_semitones += semitones;
            if entry.transpose_semitones.abs() > Entry::MOST_TRANSPOSE {
                return Err(EditError::TransposedTooFar);
            }
            Ok(())
        });
    }

    /// Returns a song that has only the selected entries and their patterns.
    pub(super) fn selected_entries_as_song(&self) -> Song {
        let block = self.order_block();
        let mut song = Song { rows: self.song().rows, ..Song::default() };
        song.positions = if self.has_positions_selected() {
            self.song().positions[block.positions.indices()].to_vec()
        } else {
            vec![PositionSettings::default(); block.positions.length()]
        };
        for channel in &self.song().channels[block.channels] {
            let mut copy = Channel::clone(channel);
            copy.order = channel.order[block.positions.indices()].to_vec();
            copy.follow = None;
            remove_unused_patterns_of(&mut copy);
            song.channels.push(Arc::new(copy));
        }
        song
    }

    /// Pastes the whole order of `source` at the first selected entry.
    pub(super) fn paste_entries(&mut self, source: &Song) {
        let block = self.order_block();
        self.edit("paste entries", |draft| {
            place_entries(draft.song(), source, block.positions.start, block.channels.start);
            Ok(())
        });
        if block.channels.start + source.channels.len() > self.song().channels.len() {
            self.notify("Pasted what fits; the rest lay past the last channel");
        }
    }

    /// Moves or copies the selected entries so that the first lands at `position` of `channel`, and selects them there.
    pub fn drop_entries(&mut self, position: Position, channel: usize, keeps_originals: bool) {
        let block = self.order_block();
        let dragged = self.selected_entries_as_song();
        let channel = channel.min(self.song().channels.len() - block.channels.len());

        let step_name = if keeps_originals { "copy entries" } else { "move entries" };
        let is_done = self.edit(step_name, |draft| {
            if !keeps_originals {
                clear_entries_in(draft.song(), &block);
            }
            place_entries(draft.song(), &dragged, position, channel);
            Ok(())
        });
        if is_done {
            let last_position = position + block.positions.length() - 1;
            let last_channel = channel + block.channels.len() - 1;
            self.select_entry(last_position, last_channel, false);
            self.select_entry(position, channel, true);
        }
    }
}

fn clear_entries_in(song: &mut Song, block: &OrderBlock) {
    for channel in &mut song.channels[block.channels.clone()] {
        Arc::make_mut(channel).order[block.positions.indices()].fill(None);
    }
}

/// Removes the patterns that the order of `channel` does not name, and returns how many there were.
pub(super) fn remove_unused_patterns_of(channel: &mut Channel) -> usize {
    let count_before = channel.patterns.len();
    let order = &channel.order;
    channel.patterns.retain(|name, _| order.iter().flatten().any(|entry| entry.pattern == *name));
    count_before - channel.patterns.len()
}

/// Lays the whole order of `source` into `song` from the given entry on, and makes the song longer if need be.
pub(super) fn place_entries(song: &mut Song, source: &Song, first_position: Position, first_channel: usize) {
    let length = song.positions.len().max(first_position.index() + source.positions.len());
    song.positions.resize(length, PositionSettings::default());
    for channel in &mut song.channels {
        Arc::make_mut(channel).order.resize(length, None);
    }

    for (channel, source_channel) in song.channels[first_channel..].iter_mut().zip(&source.channels) {
        let channel = Arc::make_mut(channel);
        for (offset, entry) in source_channel.order.iter().enumerate() {
            let entry = entry.as_ref().map(|entry| adopt_entry(channel, source_channel, entry));
            channel.order[first_position + offset] = entry;
        }
    }
}

/// Returns `entry` of `source` as an entry of `channel`, after copying its pattern over unless that is already there.
fn adopt_entry(channel: &mut Channel, source: &Channel, entry: &Entry) -> Entry {
    let pattern = &source.patterns[&entry.pattern];
    let name = match name_of_same_pattern(channel, &entry.pattern, pattern) {
        Some(name) => name.clone(),
        None => {
            let name = entry.pattern.made_unique(channel.patterns.keys());
            channel.patterns.insert(name.clone(), pattern.clone());
            name
        }
    };
    Entry { pattern: name, ..*entry }
}

/// Looks in `channel` for `pattern` under its own name, or for an unchanged copy of it under any name.
fn name_of_same_pattern<'a>(channel: &'a Channel, name: &'a Name, pattern: &Pattern) -> Option<&'a Name> {
    if channel.patterns.get(name) == Some(pattern) {
        return Some(name);
    }
    let is_copy = |own: &Pattern| Arc::ptr_eq(&own.cells, &pattern.cells) && own == pattern;
    channel.patterns.iter().find(|(_, own)| is_copy(own)).map(|(own_name, _)| own_name)
}
