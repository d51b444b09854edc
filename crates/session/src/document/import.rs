//! Brings samples, sounds and instruments from other files into the open project.

use std::path::Path;

use keyon_formats::file_name;
use keyon_formats::format::{ContentKind, Imported, Recording, content_kind_of, recording};

use crate::Request;
use crate::Session;
use crate::error::FileError;
use crate::storage::{self, Opened};
use crate::workspace::Workspace;

/// The extension of a theme's file.
pub const THEME_EXTENSION: &str = "toml";

impl Session {
    /// Does what suits a dropped file: a project or another program's song, a recording, a sound, a patch or a theme.
    pub fn take_file(&mut self, path: &Path) {
        if file_name::extension(path) == THEME_EXTENSION {
            self.request(Request::LoadTheme(path.to_owned()));
            return;
        }
        let outcome = match content_kind_of(path) {
            Some(ContentKind::Recording) if self.workspace == Workspace::Sounds => self.open_reference(path),
            Some(ContentKind::Recording) => self.import_sample(path),
            // A `.txt` may be either.
            Some(ContentKind::Sound) if self.read_project(path).is_ok_and(|other| !other.project.songs.is_empty()) => {
                self.open(path)
            }
            Some(ContentKind::Sound) => self.import_sounds(path),
            Some(ContentKind::Instrument) => self.import_instruments(path),
            Some(ContentKind::Project | ContentKind::Song | ContentKind::Bank) | None => self.open(path),
        };
        if let Err(error) = outcome {
            self.editor.notify_error(error.to_string());
        }
    }

    /// Adds a recording: as a layer in the Sounds workspace, and elsewhere as an instrument.
    pub fn import_sample(&mut self, path: &Path) -> Result<(), FileError> {
        let recording = self.read_recording(path)?;
        let name = file_name::stem(path);
        self.editor.notice = None;
        if self.workspace == Workspace::Sounds {
            self.editor.add_sample_layer(&name, &recording.sample);
        } else {
            self.editor.add_sample(&name, &recording);
        }
        self.editor.add_remarks(&recording.remarks);
        Ok(())
    }

    pub fn import_sounds(&mut self, path: &Path) -> Result<(), FileError> {
        let Imported { project: other, remarks } = self.read_project(path)?;
        if other.sounds.is_empty() {
            return Err(FileError::NoSounds { path: path.to_owned() });
        }
        self.enter(Workspace::Sounds);
        self.editor.import_sounds(&other);
        self.editor.add_remarks(&remarks);
        Ok(())
    }

    pub fn import_instruments(&mut self, path: &Path) -> Result<(), FileError> {
        let Imported { project: other, remarks } = self.read_project(path)?;
        if other.instruments.is_empty() {
            return Err(FileError::NoInstruments { path: path.to_owned() });
        }
        self.editor.import_instruments(&other, other.instruments.keys());
        self.editor.add_remarks(&remarks);
        Ok(())
    }

    pub(crate) fn read_recording(&self, path: &Path) -> Result<Recording, FileError> {
        let bytes = storage::read(self.platform.storage.as_ref(), path)?;
        Ok(recording::from_bytes(path, bytes)?)
    }

    fn read_project(&self, path: &Path) -> Result<Imported, FileError> {
        let opened = Opened::read(self.platform.storage.as_ref(), path)?;
        Ok(opened.imported)
    }
}
