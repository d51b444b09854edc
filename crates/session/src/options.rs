//! The user's choices that outlast a project. The window stores them with its own settings.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::platform::sound::DeviceChoice;

const MOST_RECENT_FILES: usize = 10;

/// How a song's notes are shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum NotesView {
    #[default]
    Grid,
    Roll,
    Both,
}

/// How the editor plays and records, and on which devices.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    /// Whether the cursor moves with the playing song.
    pub follow: bool,
    pub metronome: bool,
    /// Whether a sound is played whenever it changes.
    pub play_changes: bool,
    /// Whether a recorded note moves to the nearest row.
    pub quantise: bool,
    pub record_key_offs: bool,
    /// Whether keys that are held together write a chord.
    pub chords: bool,
    pub notes_view: NotesView,
    /// Whether the piano roll shows the other channels faintly.
    pub ghosts: bool,
    /// Whether the grid always has the cursor's row in its middle.
    pub centre_cursor: bool,
    /// Whether the start screen shows when no file is given.
    pub start_screen: bool,
    /// The name of the MIDI keyboard.
    pub midi_input: Option<String>,
    /// The paths of the latest projects, newest first.
    pub recent_files: Vec<String>,
    pub output: DeviceChoice,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            follow: true,
            metronome: false,
            play_changes: true,
            quantise: true,
            record_key_offs: true,
            chords: true,
            notes_view: NotesView::default(),
            ghosts: true,
            centre_cursor: false,
            start_screen: true,
            midi_input: None,
            recent_files: Vec::new(),
            output: DeviceChoice::default(),
        }
    }
}

impl Options {
    pub(crate) fn remember_file(&mut self, path: &Path) {
        let path = path.display().to_string();
        self.recent_files.retain(|other| *other != path);
        self.recent_files.insert(0, path);
        self.recent_files.truncate(MOST_RECENT_FILES);
    }
}
