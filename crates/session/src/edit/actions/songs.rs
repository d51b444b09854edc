//! Chooses, adds, removes and renames whole songs.

use std::sync::Arc;

use keyon_bank::{Module, Strip};
use keyon_formats::format::RemarkPlace;
use keyon_project::{CellAddress, Name, Song};

use crate::edit::blank;
use crate::edit::cursor::{Cursor, wrapped_index};
use crate::edit::draft::rename_item;
use crate::edit::editor::Editor;
use crate::edit::error::EditError;
use crate::edit::selection::Selection;

impl Editor {
    /// Returns the name of the cursor's song.
    pub fn song_name(&self) -> &Name {
        let (name, _) = self.project.songs.get_index(self.cursor.song).expect("the cursor is on a song");
        name
    }

    /// Goes to the place of a remark, as far as the project still has it.
    pub fn go_to_remark(&mut self, place: &RemarkPlace) {
        let Some(song) = self.project.songs.get_index_of(&place.song) else { return };
        self.go_to_song(song);
        let channel = place.channel.as_ref().and_then(|name| self.song().channel_index(name));
        self.go_to(CellAddress { position: place.position, channel: channel.unwrap_or(0), column: 0, row: place.row });
    }

    /// Moves the cursor to the start of the song with the index `song`, with no channel muted.
    pub fn go_to_song(&mut self, song: usize) {
        self.cursor = Cursor { song, sound: self.cursor.sound, ..Cursor::default() };
        self.selection = Selection::None;
        self.hear_all_channels();
        self.clamp_cursor();
    }

    /// Goes to the song `offset` further on, going round at the last.
    pub fn move_songs(&mut self, offset: isize) {
        self.go_to_song(wrapped_index(self.cursor.song, offset, self.project.songs.len()));
    }

    /// Returns whether the cursor's song is for the VGS console.
    pub fn is_for_console(&self) -> bool {
        self.song().module == Module::Vgs
    }

    /// Changes the song's sound module. Notes, effects and instruments stay, even those that it cannot play.
    pub fn set_module(&mut self, module: Module) {
        self.edit("change module", |draft| {
            let song = draft.song();
            song.module = module;
            if module == Module::Vgs {
                remove_mixer_settings(song);
            }
            Ok(())
        });
    }

    pub fn add_song(&mut self) {
        self.append_song("add song", &Name::from_any("song"), Arc::new(blank::song()));
    }

    pub fn duplicate_song(&mut self) {
        let name = self.song_name().clone();
        let song = Arc::clone(self.song());
        self.append_song("duplicate song", &name, song);
    }

    /// Adds `song` last, under `name` or the nearest name that is free, and goes to it.
    fn append_song(&mut self, step_name: &str, name: &Name, song: Arc<Song>) {
        let name = name.made_unique(self.project.song_and_sound_names());
        let is_done = self.edit(step_name, |draft| {
            draft.project.songs.insert(name, song);
            Ok(())
        });
        if is_done {
            self.go_to_song(self.project.songs.len() - 1);
        }
    }

    pub fn delete_song(&mut self) {
        let is_done = self.edit("delete song", |draft| {
            if draft.project.songs.len() == 1 {
                return Err(EditError::LastSong);
            }
            draft.project.songs.shift_remove_index(draft.cursor.song);
            Ok(())
        });
        if is_done {
            self.go_to_song(self.cursor.song);
        }
    }

    /// Renames the cursor's song. Returns whether that was accepted.
    pub fn rename_song(&mut self, name: Name) -> bool {
        self.edit("rename song", |draft| {
            rename_item(&mut draft.project.songs, draft.cursor.song, &name)?;
            Ok(())
        })
    }
}

/// Resets what the VGS console cannot have, as it has no mixer.
fn remove_mixer_settings(song: &mut Song) {
    song.gain_db = 0.0;
    for channel in &mut song.channels {
        let channel = Arc::make_mut(channel);
        channel.strip = Strip::default();
        channel.follow = None;
    }
}
