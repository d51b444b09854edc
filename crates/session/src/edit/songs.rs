//! Commands on whole songs.

use std::sync::Arc;

use keyon_bank::Module;

use super::channels::blank_channel;
use super::cursor::wrap;
use super::{Cursor, Editor, Selection, rename_key};
use keyon_project::{Name, PositionSettings, Song};

pub fn blank_song() -> Song {
    let channels = ["melody", "chords", "bass", "drums"].map(|name| blank_channel(Name::from_any(name), 1));
    Song { rows: 32, channels: channels.into(), positions: vec![PositionSettings::default()], ..Song::default() }
}

impl Editor {
    pub fn song_name(&self) -> &Name {
        self.project.songs.get_index(self.cursor.song).expect("the cursor is on a song").0
    }

    pub fn go_to_song(&mut self, song: usize) {
        (self.cursor, self.selection) =
            (Cursor { song, sound: self.cursor.sound, ..Cursor::default() }, Selection::None);
        self.hear_all_channels();
        self.settle();
    }

    pub fn move_songs(&mut self, by: isize) {
        self.go_to_song(wrap(self.cursor.song, by, self.project.songs.len()));
    }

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

    pub fn is_for_console(&self) -> bool {
        self.song().module == Module::Vgs
    }

    /// The console has no mixer, so its settings go. Notes, effects and instruments stay, and misfits are marked.
    pub fn set_module(&mut self, module: Module) {
        self.edit("change module", |draft| {
            let song = draft.song();
            song.module = module;
            if module == Module::Vgs {
                song.gain_db = 0.0;
                for channel in song.channels.iter_mut().map(Arc::make_mut) {
                    (channel.strip, channel.follow) = Default::default();
                }
            }
            Ok(())
        });
    }

    pub fn add_song(&mut self) {
        self.append_song("add song", &Name::from_any("song"), Arc::new(blank_song()));
    }

    pub fn duplicate_song(&mut self) {
        self.append_song("duplicate song", &self.song_name().clone(), self.song().clone());
    }

    pub fn delete_song(&mut self) {
        let is_done = self.edit("delete song", |draft| {
            draft.project.songs.shift_remove_index(draft.cursor.song);
            if draft.project.songs.is_empty() { Err("a project needs at least one song".into()) } else { Ok(()) }
        });
        if is_done {
            self.go_to_song(self.cursor.song);
        }
    }

    pub fn rename_song(&mut self, name: Name) -> bool {
        self.edit("rename song", |draft| rename_key(&mut draft.project.songs, draft.cursor.song, &name).map(drop))
    }
}
