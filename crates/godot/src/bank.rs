//! A bank as a resource.

use godot::classes::{FileAccess, Time};
use godot::prelude::*;
use keyon_engine::Bank;

/// A file's time is in whole seconds, so one that is this fresh may have changed without showing it.
const FRESH_SECONDS: f64 = 2.0;

/// The songs and sounds of a `.kob` file, which `keyon build` writes.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct KeyonBank {
    /// The content of the file. If it is no good bank, the last good one stays.
    #[var(set = set_data, usage_flags = [STORAGE])]
    data: PackedByteArray,

    pub bank: Bank,
    /// How many good banks it has been given.
    pub version: u64,
    last_look_unix_seconds: f64,
    base: Base<Resource>,
}

#[godot_api]
impl KeyonBank {
    #[func]
    pub fn set_data(&mut self, data: PackedByteArray) {
        self.data = data;
        if let Err(error) = self.read_data() {
            godot_error!("{}: {error}", self.base().get_path());
        }
    }

    /// The names of the songs, in the project's order.
    #[func]
    fn get_songs(&self) -> PackedStringArray {
        self.bank.song_names().map(GString::from).collect()
    }

    /// The names of the sounds, in the project's order.
    #[func]
    fn get_sounds(&self) -> PackedStringArray {
        self.bank.sound_names().map(GString::from).collect()
    }

    /// The names of the groups that the sounds are in.
    #[func]
    fn get_groups(&self) -> PackedStringArray {
        self.bank.group_names().map(GString::from).collect()
    }

    /// The names of a song's sections.
    #[func]
    fn get_sections(&self, song: String) -> PackedStringArray {
        self.bank.section_names(&song).map(GString::from).collect()
    }

    /// The names of a song's layers.
    #[func]
    fn get_layers(&self, song: String) -> PackedStringArray {
        self.bank.layer_names(&song).map(GString::from).collect()
    }

    /// The length of a song's intro and one pass of its loop, or 0 if there is no such song.
    #[func]
    fn get_song_seconds(&self, song: String) -> f64 {
        self.bank.song_seconds(&song).unwrap_or(0.0)
    }
}

impl KeyonBank {
    pub fn from_data(data: PackedByteArray) -> Result<Gd<Self>, keyon_engine::Error> {
        let mut resource = Self::new_gd();
        resource.bind_mut().data = data;
        resource.bind_mut().read_data()?;
        Ok(resource)
    }

    fn read_data(&mut self) -> Result<(), keyon_engine::Error> {
        self.bank = Bank::from_bytes(self.data.as_slice())?;
        self.version += 1;
        self.base_mut().emit_changed();
        Ok(())
    }

    /// Reads its file again, if that has changed.
    pub fn reload_if_changed(&mut self) {
        let path = self.base().get_path();
        let now = Time::singleton().get_unix_time_from_system();
        let last_look = std::mem::replace(&mut self.last_look_unix_seconds, now);
        if !FileAccess::file_exists(&path) || (FileAccess::get_modified_time(&path) as f64) < last_look - FRESH_SECONDS
        {
            return;
        }
        let data = FileAccess::get_file_as_bytes(&path);
        if data != self.data {
            self.set_data(data);
        }
    }
}
