//! The file in which the window's settings and the session's options are kept between runs.

use std::path::{Path, PathBuf};

use keyon_session::error::FileError;
use keyon_session::options::{NotesView, Options};
use keyon_session::platform::sound::DeviceChoice;
use keyon_session::platform::storage::Storage;
use keyon_session::storage;
use serde::{Deserialize, Serialize};

use super::WindowSettings;
use crate::ui::keymap::Keymap;
use crate::ui::settings::layout::WindowLayout;

/// The file's keys, in their order. [`WindowSettings`] and [`Options`] say what they mean.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    theme: String,
    zoom_percent: u32,
    follow: bool,
    metronome: bool,
    play_changes: bool,
    quantise: bool,
    record_key_offs: bool,
    chords: bool,
    notes_view: NotesView,
    ghosts: bool,
    centre_cursor: bool,
    start_screen: bool,
    midi_input: Option<String>,
    recent_files: Vec<String>,
    output: DeviceChoice,
    keys: Keymap,
    layout: WindowLayout,
}

impl Default for Settings {
    fn default() -> Self {
        Self::new(&WindowSettings::default(), &Options::default())
    }
}

impl Settings {
    pub fn new(window: &WindowSettings, options: &Options) -> Self {
        let WindowSettings { theme, zoom_percent, keys, layout } = window.clone();
        let Options {
            follow,
            metronome,
            play_changes,
            quantise,
            record_key_offs,
            chords,
            notes_view,
            ghosts,
            centre_cursor,
            start_screen,
            midi_input,
            recent_files,
            output,
        } = options.clone();
        Self {
            theme,
            zoom_percent,
            follow,
            metronome,
            play_changes,
            quantise,
            record_key_offs,
            chords,
            notes_view,
            ghosts,
            centre_cursor,
            start_screen,
            midi_input,
            recent_files,
            output,
            keys,
            layout,
        }
    }

    pub fn window(&self) -> WindowSettings {
        WindowSettings {
            theme: self.theme.clone(),
            zoom_percent: self.zoom_percent,
            keys: self.keys.clone(),
            layout: self.layout.clone(),
        }
    }

    pub fn options(&self) -> Options {
        Options {
            follow: self.follow,
            metronome: self.metronome,
            play_changes: self.play_changes,
            quantise: self.quantise,
            record_key_offs: self.record_key_offs,
            chords: self.chords,
            notes_view: self.notes_view,
            ghosts: self.ghosts,
            centre_cursor: self.centre_cursor,
            start_screen: self.start_screen,
            midi_input: self.midi_input.clone(),
            recent_files: self.recent_files.clone(),
            output: self.output.clone(),
        }
    }
}

/// The settings file, and what it holds. The default has no file, and keeps nothing.
#[derive(Default)]
pub struct SettingsFile {
    /// There is no path if the file could not be read, so that it is not replaced.
    path: Option<PathBuf>,
    pub stored: Settings,

    /// Whether there was no file when the editor started.
    pub is_new: bool,
    /// Why the file could not be read.
    pub problem: Option<FileError>,
}

impl SettingsFile {
    pub fn open(storage: &dyn Storage, path: PathBuf) -> Self {
        if !storage.exists(&path) {
            return Self { path: Some(path), is_new: true, ..Self::default() };
        }
        match storage::read_toml(storage, &path) {
            Ok(stored) => Self { path: Some(path), stored, ..Self::default() },
            Err(error) => Self { problem: Some(error), ..Self::default() },
        }
    }

    /// Writes the settings if they have changed.
    pub fn store(&mut self, storage: &dyn Storage, settings: Settings) -> Result<(), FileError> {
        let Some(path) = &self.path else { return Ok(()) };
        if self.stored == settings {
            return Ok(());
        }
        self.stored = settings;

        let text = toml_edit::ser::to_string_pretty(&self.stored)
            .map_err(|error| FileError::Content { path: path.clone(), source: error.into() })?;
        let folder = path.parent().unwrap_or(Path::new(""));
        storage
            .sink()
            .create_folder(folder)
            .map_err(|source| FileError::CreateFolder { path: folder.to_owned(), source })?;
        storage::write(storage, path, text.as_bytes())
    }
}
