//! Chooses, adds, copies, renames and removes the patterns that entries of the order name.

use std::sync::Arc;

use keyon_project::{Channel, Entry, Name, Pattern, Position};

use super::entries::remove_unused_patterns_of;
use crate::edit::blank;
use crate::edit::cursor::wrapped_index;
use crate::edit::draft::rename_item;
use crate::edit::editor::Editor;
use crate::edit::error::EditError;

impl Editor {
    /// Makes the selected entries play the pattern called `name`, in the channels that have one. `None` empties them.
    pub fn choose_pattern(&mut self, name: Option<&Name>) {
        self.change_entries("choose pattern", |channel, position| {
            let entry = &mut channel.order[position];
            match name {
                None => *entry = None,
                Some(name) if channel.patterns.contains_key(name) => {
                    let transpose_semitones = entry.as_ref().map_or(0, |entry| entry.transpose_semitones);
                    *entry = Some(Entry { pattern: name.clone(), transpose_semitones });
                }
                Some(_) => {}
            }
            Ok(())
        });
    }

    /// Makes the selected entries play what the entry before them does.
    pub fn repeat_pattern_before(&mut self) {
        self.change_entries("repeat pattern", |channel, position| {
            let before = position.index().checked_sub(1).ok_or(EditError::NothingBefore)?;
            channel.order[position] = channel.order[before].clone();
            Ok(())
        });
    }

    /// Whether an entry is empty, and follows one that could be repeated in it.
    pub fn invites_repeat(&self, position: Position, channel: usize) -> bool {
        let Channel { order, follow, .. } = &*self.song().channels[channel];
        follow.is_none() && position > Position::FIRST && order[position].is_none() && order[position - 1].is_some()
    }

    /// Steps through the channel's patterns, with an empty entry between the last and the first.
    pub fn cycle_pattern(&mut self, offset: isize) {
        let patterns = &self.channel().patterns;
        let current = self.cursor_pattern_index().unwrap_or(patterns.len());
        let next = wrapped_index(current, offset, patterns.len() + 1);

        let name = patterns.get_index(next).map(|(name, _)| name.clone());
        self.choose_pattern(name.as_ref());
    }

    /// Returns the index of the cursor's pattern among those of its channel.
    fn cursor_pattern_index(&self) -> Option<usize> {
        self.channel().patterns.get_index_of(&self.entry()?.pattern)
    }

    /// Gives each selected entry a new, empty pattern.
    pub fn new_pattern(&mut self) {
        self.change_entries("add pattern", |channel, position| {
            let name = blank::pattern_name(channel);
            channel.patterns.insert(name.clone(), Pattern::default());
            channel.order[position] = Some(Entry { pattern: name, transpose_semitones: 0 });
            Ok(())
        });
    }

    /// Gives each selected entry its own copy of a pattern that is also used elsewhere.
    pub fn make_unique(&mut self) {
        self.change_entries("make unique", |channel, position| {
            let Some(entry) = channel.order[position].clone() else { return Ok(()) };
            if channel.uses_of(&entry.pattern) > 1 {
                let name = entry.pattern.made_unique(channel.patterns.keys());
                let copy = channel.patterns[&entry.pattern].clone();
                channel.patterns.insert(name.clone(), copy);
                channel.order[position] = Some(Entry { pattern: name, ..entry });
            }
            Ok(())
        });
    }

    /// Removes the patterns of the current song that no entry names.
    pub fn remove_unused_patterns(&mut self) {
        let mut removed = 0;
        self.edit("remove unused patterns", |draft| {
            for channel in &mut draft.song().channels {
                removed += remove_unused_patterns_of(Arc::make_mut(channel));
            }
            Ok(())
        });
        self.notify(format!("Removed {removed} unused patterns"));
    }

    /// Renames the cursor's pattern. Returns whether that was accepted.
    pub fn rename_pattern(&mut self, name: Name) -> bool {
        let index = self.cursor_pattern_index();
        self.edit("rename pattern", |draft| {
            let index = index.ok_or(EditError::NoPattern)?;
            let channel = draft.channel(draft.cursor.channel);
            let old_name = rename_item(&mut channel.patterns, index, &name)?;
            for entry in channel.order.iter_mut().flatten() {
                if entry.pattern == old_name {
                    entry.pattern = name.clone();
                }
            }
            Ok(())
        })
    }
}
