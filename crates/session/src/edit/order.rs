//! Commands on the entries of the order lanes, and on their patterns.

use std::ops::Range;
use std::sync::Arc;

use super::cursor::wrap;
use super::{Draft, Editor, Outcome, Selection, rename_key};
use keyon_project::{Channel, Entry, Name, Pattern, PositionSettings, Project, Song};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OrderBlock {
    pub positions: Range<usize>,
    pub channels: Range<usize>,
}

/// The first of a, b, ... z, a2, b2, ... that is free.
pub fn fresh_pattern_name(channel: &Channel) -> Name {
    let name = |number: usize| {
        let round = if number < 26 { String::new() } else { (number / 26 + 1).to_string() };
        Name::from_any(&format!("{}{round}", char::from(b'a' + (number % 26) as u8)))
    };
    let is_free = |name: &Name| !channel.patterns.contains_key(name) && name.among(channel.patterns.keys()).is_none();
    (0..channel.patterns.len()).map(name).find(is_free).unwrap_or_else(|| name(channel.patterns.len()))
}

/// Puts `entry` of `source` into `channel`, bringing its pattern along unless the very same is there.
fn adopt(channel: &mut Channel, source: &Channel, entry: &Entry) -> Entry {
    let pattern = &source.patterns[&entry.pattern];
    let same = channel.patterns.get_key_value(&entry.pattern).filter(|(_, own)| *own == pattern);
    let same = same.or_else(|| {
        channel.patterns.iter().find(|(_, own)| Arc::ptr_eq(&own.cells, &pattern.cells) && *own == pattern)
    });
    let name = same.map_or_else(|| entry.pattern.made_unique(channel.patterns.keys()), |(name, _)| name.clone());
    channel.patterns.entry(name.clone()).or_insert_with(|| pattern.clone());
    Entry { pattern: name, ..*entry }
}

impl Draft {
    /// Lays the whole order of `source` down from this entry on, making the song longer if need be.
    fn place_entries(&mut self, source: &Song, position: usize, first_channel: usize) {
        let length = self.song().positions.len().max(position + source.positions.len());
        self.song().positions.resize(length, PositionSettings::default());
        for index in 0..self.song().channels.len() {
            let channel = self.channel(index);
            channel.order.resize(length, None);
            let Some(lane) = index.checked_sub(first_channel).and_then(|lane| source.channels.get(lane)) else {
                continue;
            };
            for (position, entry) in (position..).zip(&lane.order) {
                channel.order[position] = entry.as_ref().map(|entry| adopt(channel, lane, entry));
            }
        }
    }

    fn clear_entries(&mut self, block: &OrderBlock) {
        block.channels.clone().for_each(|channel| self.channel(channel).order[block.positions.clone()].fill(None));
    }
}

impl Editor {
    /// The selected entries, or the cursor's.
    pub fn order_block(&self) -> OrderBlock {
        let here = (self.cursor.position, self.cursor.channel);
        let there =
            if let Selection::Order { position, channel } = self.selection { (position, channel) } else { here };
        let span = |a: usize, b: usize| a.min(b)..a.max(b) + 1;
        OrderBlock { positions: span(here.0, there.0), channels: span(here.1, there.1) }
    }

    /// With `extends`, the selection keeps the entry where it began.
    pub fn select_entry(&mut self, position: usize, channel: usize, extends: bool) {
        self.selection = match self.selection {
            Selection::Order { .. } if extends => self.selection,
            _ if extends => Selection::Order { position: self.cursor.position, channel: self.cursor.channel },
            _ => Selection::Order { position, channel },
        };
        (self.cursor.position, self.cursor.channel) = (position, channel);
        self.settle();
    }

    pub fn select_entries_by(&mut self, positions: isize, channels: isize) {
        let position = self.cursor.position.saturating_add_signed(positions);
        self.select_entry(position, self.cursor.channel.saturating_add_signed(channels), true);
    }

    fn change_entries(&mut self, name: &str, mut change: impl FnMut(&mut Channel, usize) -> Outcome) {
        let OrderBlock { positions, mut channels } = self.order_block();
        self.edit(name, |draft| {
            channels.try_for_each(|channel| {
                positions.clone().try_for_each(|position| change(draft.channel(channel), position))
            })
        });
    }

    pub(super) fn clear_entries(&mut self, name: &str) {
        self.change_entries(name, |channel, position| {
            channel.order[position] = None;
            Ok(())
        });
    }

    pub fn transpose_entries(&mut self, semitones: i32) {
        self.change_entries("transpose entries", |channel, position| {
            let Some(entry) = &mut channel.order[position] else { return Ok(()) };
            entry.transpose_semitones += semitones;
            let is_near = entry.transpose_semitones.abs() <= Entry::MOST_TRANSPOSE;
            is_near.then_some(()).ok_or(format!("the most is {} semitones", Entry::MOST_TRANSPOSE))
        });
    }

    /// `None` empties the entries. Channels that have no such pattern stay as they are.
    pub fn choose_pattern(&mut self, name: Option<&Name>) {
        self.change_entries("choose pattern", |channel, position| {
            let transpose_semitones = channel.order[position].as_ref().map_or(0, |entry| entry.transpose_semitones);
            if name.is_none_or(|name| channel.patterns.contains_key(name)) {
                channel.order[position] = name.map(|name| Entry { pattern: name.clone(), transpose_semitones });
            }
            Ok(())
        });
    }

    /// Steps through the channel's patterns, with "none" between the last and the first.
    pub fn cycle_pattern(&mut self, by: isize) {
        let patterns = &self.channel().patterns;
        let entry = self.entry();
        let index = entry.and_then(|entry| patterns.get_index_of(&entry.pattern)).unwrap_or(patterns.len());
        let name = patterns.get_index(wrap(index, by, patterns.len() + 1)).map(|(name, _)| name.clone());
        self.choose_pattern(name.as_ref());
    }

    pub fn new_pattern(&mut self) {
        self.change_entries("add pattern", |channel, position| {
            let name = fresh_pattern_name(channel);
            channel.patterns.insert(name.clone(), Pattern::default());
            channel.order[position] = Some(Entry { pattern: name, transpose_semitones: 0 });
            Ok(())
        });
    }

    /// Gives each selected entry its own copy of a pattern that is also used elsewhere.
    pub fn make_unique(&mut self) {
        self.change_entries("make unique", |channel, position| {
            if let Some(entry) = channel.order[position].clone().filter(|entry| channel.uses_of(&entry.pattern) > 1) {
                let name = entry.pattern.made_unique(channel.patterns.keys());
                channel.patterns.insert(name.clone(), channel.patterns[&entry.pattern].clone());
                channel.order[position] = Some(Entry { pattern: name, ..entry });
            }
            Ok(())
        });
    }

    pub fn remove_unused_patterns(&mut self) {
        let mut removed = 0;
        self.edit("remove unused patterns", |draft| {
            for channel in draft.song().channels.iter_mut().map(Arc::make_mut) {
                let Channel { patterns, order, .. } = channel;
                removed += patterns.len();
                patterns.retain(|name, _| order.iter().flatten().any(|entry| entry.pattern == *name));
                removed -= patterns.len();
            }
            Ok(())
        });
        self.notify(format!("Removed {removed} unused patterns"));
    }

    pub fn rename_pattern(&mut self, name: Name) -> bool {
        let cursor = self.cursor;
        self.edit("rename pattern", |draft| {
            let channel = draft.channel(cursor.channel);
            let entry = channel.order[cursor.position].as_ref();
            let index =
                entry.and_then(|entry| channel.patterns.get_index_of(&entry.pattern)).ok_or("there is none here")?;
            let old = rename_key(&mut channel.patterns, index, &name)?;
            channel
                .order
                .iter_mut()
                .flatten()
                .filter(|entry| entry.pattern == old)
                .for_each(|it| it.pattern = name.clone());
            Ok(())
        })
    }

    pub(super) fn copy_entries(&self) -> Project {
        let OrderBlock { positions, channels } = self.order_block();
        let lanes = self.song().channels[channels].iter().map(|channel| {
            let mut lane =
                Channel { order: channel.order[positions.clone()].to_vec(), follow: None, ..Channel::clone(channel) };
            lane.patterns.retain(|name, _| lane.order.iter().flatten().any(|entry| entry.pattern == *name));
            Arc::new(lane)
        });
        let song = Song {
            channels: lanes.collect(),
            positions: vec![PositionSettings::default(); positions.len()],
            ..Song::default()
        };
        Project { songs: [(Name::from_any("entries"), Arc::new(song))].into(), ..Project::default() }
    }

    pub(super) fn paste_entries(&mut self, source: &Song) {
        let block = self.order_block();
        self.edit("paste entries", |draft| {
            draft.place_entries(source, block.positions.start, block.channels.start);
            Ok(())
        });
        if block.channels.start + source.channels.len() > self.song().channels.len() {
            self.notify("Pasted what fits; the rest lay past the last channel");
        }
    }

    /// Moves or copies the selected entries so that the first lands on this one.
    pub fn drop_entries(&mut self, position: usize, channel: usize, keeps_originals: bool) {
        let (block, copy) = (self.order_block(), self.copy_entries());
        let channel = channel.min(self.song().channels.len() - block.channels.len());
        let is_done = self.edit(if keeps_originals { "copy entries" } else { "move entries" }, |draft| {
            if !keeps_originals {
                draft.clear_entries(&block);
            }
            draft.place_entries(&copy.songs[0], position, channel);
            Ok(())
        });
        if is_done {
            self.select_entry(position + block.positions.len() - 1, channel + block.channels.len() - 1, false);
            self.select_entry(position, channel, true);
        }
    }
}
