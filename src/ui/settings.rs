//! What the editor remembers between runs.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::commands::Shortcut;
use crate::platform::desktop::device::DeviceChoice;
use keyon_formats::Failure;
use keyon_formats::files;

const MOST_RECENT_FILES: usize = 10;
pub const ZOOMS: std::ops::RangeInclusive<u32> = 50..=300;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// A built-in theme's name, or the path of a file.
    pub theme: String,
    pub zoom_percent: u32,
    pub follow: bool,
    pub metronome: bool,
    /// Whether a sound is played whenever it changes.
    pub play_changes: bool,
    pub quantise: bool,
    pub record_key_offs: bool,
    pub midi_input: Option<String>,
    /// Newest first.
    pub recent_files: Vec<String>,
    pub output: DeviceChoice,
    /// By command; only those that differ from the defaults.
    pub keys: BTreeMap<String, Vec<Shortcut>>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: "dark".into(),
            zoom_percent: 100,
            follow: true,
            metronome: false,
            play_changes: true,
            quantise: true,
            record_key_offs: true,
            midi_input: None,
            recent_files: Vec::new(),
            output: DeviceChoice::default(),
            keys: BTreeMap::new(),
        }
    }
}

impl Settings {
    pub fn remember_file(&mut self, path: &Path) {
        let path = path.display().to_string();
        self.recent_files.retain(|other| *other != path);
        self.recent_files.insert(0, path);
        self.recent_files.truncate(MOST_RECENT_FILES);
    }

    pub fn zoom_by(&mut self, percent: i32) {
        self.zoom_percent = self.zoom_percent.saturating_add_signed(percent).clamp(*ZOOMS.start(), *ZOOMS.end());
    }
}

fn own_folders() -> Option<directories::ProjectDirs> {
    directories::ProjectDirs::from("", "", "Keyon")
}

pub fn usual_path() -> Option<PathBuf> {
    own_folders().map(|folders| folders.config_dir().join("settings.toml"))
}

pub fn recovery_folder() -> Option<PathBuf> {
    own_folders().map(|folders| folders.data_local_dir().join("recovery"))
}

#[derive(Default)]
pub struct SettingsFile {
    /// None where there is nowhere to write, or a file that could not be read and so must not be replaced.
    path: Option<PathBuf>,
    pub stored: Settings,
    pub problem: Option<Failure>,
}

impl SettingsFile {
    pub fn open(path: Option<PathBuf>) -> Self {
        match path.as_deref().filter(|path| path.exists()).map(files::read_toml).transpose() {
            Ok(stored) => Self { path, stored: stored.unwrap_or_default(), problem: None },
            Err(failure) => Self { problem: Some(failure), ..Self::default() },
        }
    }

    pub fn store(&mut self, settings: &Settings) -> Result<(), Failure> {
        let Some(path) = self.path.as_deref().filter(|_| self.stored != *settings) else { return Ok(()) };
        self.stored = settings.clone();
        let text = toml_edit::ser::to_string_pretty(settings).map_err(|error| Failure::in_file(path, error))?;
        path.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(|error| Failure::in_file(path, error))?;
        files::write(path, text.as_bytes())
    }
}
