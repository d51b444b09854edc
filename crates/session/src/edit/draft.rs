//! The copy of the project that one change works on.

use std::sync::Arc;

use indexmap::IndexMap;
use keyon_project::CellAddress;
use keyon_project::Position;
use keyon_project::{Cell, Channel, Entry, Name, Pattern, Project, Song, Sound};

use super::blank;
use super::cursor::Cursor;
use super::error::EditError;

/// The project and cursor during one change. If the change is refused, both are thrown away.
///
/// The project shares its parts with the undo history, and the accessors copy only the part that they return.
pub struct Draft {
    pub project: Project,
    pub cursor: Cursor,
}

impl Draft {
    /// Returns the cursor's song.
    pub fn song(&mut self) -> &mut Song {
        Arc::make_mut(&mut self.project.songs[self.cursor.song])
    }

    /// Returns a channel of the cursor's song.
    pub fn channel(&mut self, channel: usize) -> &mut Channel {
        Arc::make_mut(&mut self.song().channels[channel])
    }

    /// Returns the pattern that `channel` plays at `position`. An empty entry of the order gets a new pattern.
    pub fn pattern(&mut self, channel: usize, position: Position) -> Result<&mut Pattern, EditError> {
        let channel = self.channel(channel);
        if let Some(follow) = &channel.follow {
            return Err(EditError::ChannelFollows { channel: channel.name.clone(), leader: follow.leader.clone() });
        }

        let name = match &channel.order[position] {
            Some(entry) => entry.pattern.clone(),
            None => blank::pattern_name(channel),
        };
        channel.order[position].get_or_insert_with(|| Entry { pattern: name.clone(), transpose_semitones: 0 });
        Ok(channel.patterns.entry(name).or_default())
    }

    /// Returns the cursor's sound.
    pub fn sound(&mut self) -> Result<&mut Sound, EditError> {
        let (_, sound) = self.project.sounds.get_index_mut(self.cursor.sound).ok_or(EditError::NoSound)?;
        Ok(Arc::make_mut(sound))
    }

    /// Changes one cell of the cursor's song. If the cell stays as it is, no pattern is made for it.
    pub(super) fn change_cell(
        &mut self,
        address: CellAddress,
        change: impl FnOnce(&mut Cell),
    ) -> Result<(), EditError> {
        self.try_change_cell(address, |cell| {
            change(cell);
            Ok(())
        })
    }

    /// Does the same as [`Self::change_cell`], with a change that may be refused.
    pub(super) fn try_change_cell(
        &mut self,
        address: CellAddress,
        change: impl FnOnce(&mut Cell) -> Result<(), EditError>,
    ) -> Result<(), EditError> {
        let song = &self.project.songs[self.cursor.song];
        let before = cell_at(song, address).cloned().unwrap_or_default();
        let mut cell = before.clone();
        change(&mut cell)?;
        if cell == before {
            return Ok(());
        }

        let pattern = self.pattern(address.channel, address.position)?;
        Arc::make_mut(&mut pattern.cells).set(address.slot(), cell);
        Ok(())
    }
}

/// Returns the cell of `song` at `address`, unless it is empty.
pub(super) fn cell_at(song: &Song, address: CellAddress) -> Option<&Cell> {
    let pattern = song.channels[address.channel].pattern_at(address.position)?;
    pattern.cells.get(address.slot())
}

/// Changes the cells that `is_affected` picks, in every pattern of `song`. The other patterns stay shared.
pub(super) fn change_cells_where(
    song: &mut Song,
    is_affected: impl Fn(&Cell) -> bool,
    mut change: impl FnMut(&mut Cell),
) {
    let has_affected_cells = |pattern: &Pattern| pattern.cells.values().any(&is_affected);

    for channel in &mut song.channels {
        if !channel.patterns.values().any(has_affected_cells) {
            continue;
        }
        for pattern in Arc::make_mut(channel).patterns.values_mut() {
            if !has_affected_cells(pattern) {
                continue;
            }
            Arc::make_mut(&mut pattern.cells).change_each(|cell| {
                if is_affected(cell) {
                    change(cell);
                }
            });
        }
    }
}

/// Renames the item at `index` without moving it, and returns its old name.
pub(super) fn rename_item<T>(items: &mut IndexMap<Name, T>, index: usize, name: &Name) -> Result<Name, EditError> {
    items.replace_index(index, name.clone()).map_err(|_| EditError::NameTaken(name.clone()))
}
