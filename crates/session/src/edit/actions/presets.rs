//! Tries presets in place of the current instrument. A whole trial is one undo step.

use std::sync::Arc;

use keyon_project::{Name, Project};

use crate::edit::editor::Editor;
use crate::edit::error::EditError;
use crate::edit::memory::PresetTrial;

impl Editor {
    /// Whether the current instrument is a preset that has been neither kept nor undone.
    pub fn is_trying_preset(&self) -> bool {
        self.preset_trial
            .as_ref()
            .is_some_and(|trial| trial.version == self.version() && trial.instrument == self.instrument)
    }

    /// Makes the current instrument sound like the one of this name in `library`. It keeps its own name.
    pub fn try_preset(&mut self, library: &Project, name: &Name) {
        let is_trying = self.is_trying_preset();
        let earlier = self.preset_trial.take().filter(|_| is_trying);
        let before = earlier.map_or_else(|| self.project.clone(), |trial| trial.before);
        let index = self.instrument;
        let version_before = self.version();

        if is_trying {
            self.resume_gesture();
        } else {
            self.end_gesture();
        }
        self.adjust("try preset", |draft| {
            draft.project = before.clone();
            draft.project.instruments.get_index(index).ok_or(EditError::NoInstrument)?;
            let preset = draft.instrument_with_local_names(library, name);
            draft.project.instruments[index] = Arc::new(preset);
            Ok(())
        });
        self.end_gesture();

        if is_trying || self.version() != version_before {
            self.preset_trial = Some(PresetTrial { before, instrument: index, version: self.version() });
        }
    }

    pub fn keep_preset(&mut self) {
        self.preset_trial = None;
    }

    /// Gives the instrument its own sound back. The cursor stays where it is.
    pub fn undo_preset(&mut self) {
        if self.is_trying_preset() {
            let cursor = self.cursor;
            self.undo();
            self.cursor = cursor;
        }
        self.preset_trial = None;
    }
}
