//! Adds, removes, moves and renames channels, and mutes them. Mute and solo are not part of the project.

use std::collections::HashSet;
use std::sync::Arc;

use keyon_bank::Module;
use keyon_project::{Channel, EFFECT_COLUMNS, NOTE_COLUMNS, Name};

use crate::edit::blank;
use crate::edit::cursor::Caret;
use crate::edit::editor::Editor;
use crate::edit::error::EditError;
use crate::edit::field::{CellField, shown_fields};
use crate::edit::selection::Selection;

impl Editor {
    /// Adds an empty channel to the right of the cursor's, and moves the cursor there.
    pub fn add_channel(&mut self) {
        self.selection = Selection::None;
        let index = self.cursor.channel + 1;
        self.edit("add channel", |draft| {
            let song = draft.song();
            if song.module == Module::Vgs && song.channels.len() >= song.module.most_channels() {
                return Err(EditError::TooManyVgsChannels);
            }

            let numbered = Name::from_any(&format!("ch-{}", song.channels.len() + 1));
            let name = numbered.made_unique(song.channels.iter().map(|channel| &channel.name));
            song.channels.insert(index, blank::channel(name, song.positions.len()));

            draft.cursor.channel = index;
            draft.cursor.caret = Caret::start_of(CellField::Note);
            Ok(())
        });
    }

    /// Adds a copy of the cursor's channel to its right, and moves the cursor there.
    pub fn duplicate_channel(&mut self) {
        self.selection = Selection::None;
        let mut copy = self.channel().clone();
        copy.name = copy.name.made_unique(self.song().channels.iter().map(|channel| &channel.name));
        self.edit("duplicate channel", |draft| {
            draft.cursor.channel += 1;
            let index = draft.cursor.channel;
            draft.song().channels.insert(index, Arc::new(copy));
            Ok(())
        });
    }

    /// Deletes the cursor's channel. Channels that followed it stop following.
    pub fn delete_channel(&mut self) {
        self.selection = Selection::None;
        let index = self.cursor.channel;
        self.edit("delete channel", |draft| {
            let channels = &mut draft.song().channels;
            if channels.len() == 1 {
                return Err(EditError::LastChannel);
            }

            let deleted = channels.remove(index);
            for channel in channels {
                Arc::make_mut(channel).follow.take_if(|follow| follow.leader == deleted.name);
            }
            Ok(())
        });
    }

    /// Swaps the cursor's channel with the one `offset` to its right, and takes the cursor along.
    pub fn shift_channel(&mut self, offset: isize) {
        self.selection = Selection::None;
        let from = self.cursor.channel;
        let to = from.saturating_add_signed(offset).min(self.song().channels.len() - 1);
        self.edit("move channel", |draft| {
            draft.song().channels.swap(from, to);
            draft.cursor.channel = to;
            Ok(())
        });
    }

    /// Renames the cursor's channel, which keeps its followers, mute and solo. Returns whether that was accepted.
    pub fn rename_channel(&mut self, name: Name) -> bool {
        let old_name = self.channel().name.clone();
        let is_done = self.edit("rename channel", |draft| {
            draft.channel(draft.cursor.channel).name = name.clone();
            for channel in &mut draft.song().channels {
                if let Some(follow) = &mut Arc::make_mut(channel).follow
                    && follow.leader == old_name
                {
                    follow.leader = name.clone();
                }
            }
            Ok(())
        });

        if is_done {
            // The old name stays in the sets, for the channel gets it back by an undo.
            for names in [&mut self.muted_channels, &mut self.soloed_channels] {
                if names.contains(&old_name) {
                    names.insert(name.clone());
                }
            }
        }
        is_done
    }

    /// Shows `offset` more effect columns in the cursor's channel.
    pub fn change_effect_columns(&mut self, offset: isize) {
        let wanted = shown_effect_columns(self.channel()).saturating_add_signed(offset).clamp(1, EFFECT_COLUMNS);
        self.edit("change effect columns", |draft| {
            let channel = draft.channel(draft.cursor.channel);
            channel.effect_columns = wanted;
            if shown_effect_columns(channel) != wanted {
                return Err(EditError::EffectColumnInUse);
            }
            Ok(())
        });
    }

    /// Shows `offset` more note columns in the cursor's channel.
    pub fn change_note_columns(&mut self, offset: isize) {
        let wanted = shown_fields(self.channel()).len().saturating_add_signed(offset).max(1);
        let is_for_console = self.is_for_console();
        self.edit("change note columns", |draft| {
            let channel = draft.channel(draft.cursor.channel);
            if offset > 0 && is_for_console {
                return Err(EditError::ChordOnConsole);
            }
            if wanted > NOTE_COLUMNS {
                return Err(EditError::NoFreeColumn);
            }
            if wanted < channel.used_columns() {
                return Err(EditError::NoteColumnInUse);
            }
            channel.note_columns = wanted;
            Ok(())
        });
    }

    pub fn toggle_mute(&mut self, channel: usize) {
        let name = self.song().channels[channel].name.clone();
        toggle(&mut self.muted_channels, name);
    }

    pub fn toggle_solo(&mut self, channel: usize) {
        let name = self.song().channels[channel].name.clone();
        toggle(&mut self.soloed_channels, name);
    }

    pub fn is_muted(&self, channel: usize) -> bool {
        self.muted_channels.contains(&self.song().channels[channel].name)
    }

    pub fn is_soloed(&self, channel: usize) -> bool {
        self.soloed_channels.contains(&self.song().channels[channel].name)
    }

    /// Takes mute and solo off every channel.
    pub fn hear_all_channels(&mut self) {
        self.muted_channels.clear();
        self.soloed_channels.clear();
    }

    /// Returns a mask with a bit set for each channel that mute or solo silences. Solo overrides mute.
    pub fn silenced_mask(&self) -> u64 {
        let channel_count = self.song().channels.len();
        let has_solo = (0..channel_count).any(|channel| self.is_soloed(channel));

        let mut mask = 0;
        for channel in 0..channel_count {
            let is_silenced = if has_solo { !self.is_soloed(channel) } else { self.is_muted(channel) };
            if is_silenced {
                mask |= 1 << channel;
            }
        }
        mask
    }
}

/// Counts the effect columns of a channel's first note column.
fn shown_effect_columns(channel: &Channel) -> usize {
    shown_fields(channel)[0] - CellField::FIRST_EFFECT_INDEX
}

fn toggle(names: &mut HashSet<Name>, name: Name) {
    if names.contains(&name) {
        names.remove(&name);
    } else {
        names.insert(name);
    }
}
