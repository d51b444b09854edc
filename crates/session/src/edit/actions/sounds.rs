//! Chooses, adds, changes, removes and renames sound effects.

use std::sync::Arc;

use keyon_project::{Instrument, Name, Project, Sound};

use crate::edit::assets::instruments_playing;
use crate::edit::blank;
use crate::edit::cursor::wrapped_index;
use crate::edit::draft::rename_item;
use crate::edit::editor::Editor;
use crate::edit::error::EditError;

/// The name that a sound made by hand starts with.
pub(super) const NEW_SOUND_NAME: &str = "sound";

impl Editor {
    /// Returns the name of the cursor's sound, if the project has sounds.
    pub fn sound_name(&self) -> Option<&Name> {
        self.project.sounds.get_index(self.cursor.sound).map(|(name, _)| name)
    }

    /// Moves the cursor to the first layer of the sound at `index`.
    pub fn go_to_sound(&mut self, index: usize) {
        self.cursor.sound = index;
        self.cursor.layer = 0;
        self.clamp_cursor();
    }

    /// Goes to the sound `offset` further on, going round at the last.
    pub fn move_sounds(&mut self, offset: isize) {
        self.go_to_sound(wrapped_index(self.cursor.sound, offset, self.project.sounds.len()));
    }

    /// Changes the current sound as part of a gesture, if `change` makes a difference.
    pub fn adjust_sound(&mut self, step_name: &str, change: impl FnOnce(&mut Sound)) {
        let Some(current) = self.sound() else { return };
        let mut changed = Sound::clone(current);
        change(&mut changed);
        if changed != **current {
            self.set(step_name, |draft| draft.project.sounds[draft.cursor.sound] = Arc::new(changed));
        }
    }

    /// Makes the current sound so many times as long, with its curves, as part of a gesture.
    pub fn stretch_sound(&mut self, factor: f32) {
        self.adjust_sound("stretch sound", |sound| sound.stretch(factor));
    }

    pub fn add_sound(&mut self) {
        let sound = Sound::of(vec![blank::sound_layer("square")]);
        self.edit("add sound", |draft| {
            draft.append_sound(&Name::from_any(NEW_SOUND_NAME), Arc::new(sound));
            Ok(())
        });
    }

    pub fn duplicate_sound(&mut self) {
        let name = self.sound_name().cloned();
        self.edit("duplicate sound", |draft| {
            let name = name.ok_or(EditError::NoSound)?;
            let copy = draft.sound()?.clone();
            draft.append_sound(&name, Arc::new(copy));
            Ok(())
        });
    }

    /// Adds the sounds of another project, with their waves and samples. Returns whether that was accepted.
    pub fn import_sounds(&mut self, source: &Project) -> bool {
        let mut added = Vec::new();
        let is_done = self.edit("add sound", |draft| {
            for name in source.sounds.keys() {
                let new_name = draft.adopt_sound(source, name);
                added.push(new_name.to_string());
            }
            Ok(())
        });
        if is_done {
            self.notify(format!("Added the sound {}", added.join(", ")));
        }
        is_done
    }

    /// Renames the current sound, which must exist, also in its instruments. Returns whether that was accepted.
    pub fn rename_sound(&mut self, name: Name) -> bool {
        let is_done = self.edit("rename sound", |draft| {
            let old_name = rename_item(&mut draft.project.sounds, draft.cursor.sound, &name)?;
            draft.replace_sound_uses(&old_name, &name);
            Ok(())
        });
        if is_done {
            self.candidates.end_trial(&name);
        }
        is_done
    }

    /// Describes where the current sound is used, with a line for each instrument that plays it.
    pub fn sound_uses(&self) -> Vec<String> {
        let Some(sound) = self.sound_name() else { return Vec::new() };
        instruments_playing(&self.project, sound).iter().map(|name| format!("instrument {name}")).collect()
    }

    /// Deletes the current sound. Its instruments get `replacement`, or are deleted with their notes if there is none.
    pub fn delete_sound(&mut self, replacement: Option<&Name>) {
        let Some(name) = self.sound_name().cloned() else { return };
        self.edit("delete sound", |draft| {
            draft.project.sounds.shift_remove(&name);
            if let Some(replacement) = replacement {
                draft.replace_sound_uses(&name, replacement);
            } else {
                for instrument in instruments_playing(&draft.project, &name) {
                    draft.remove_instrument(&instrument, None);
                }
            }
            Ok(())
        });
    }

    /// Adds an instrument that plays the current sound, and makes it the current instrument.
    pub fn use_sound_as_instrument(&mut self) {
        let Some((name, sound)) = self.project.sounds.get_index(self.cursor.sound) else {
            self.notify_error("There is no sound yet");
            return;
        };
        let name = name.clone();
        let mut instrument = Instrument { sound: Some(name.clone()), ..Instrument::default() };
        instrument.voice.tone.gain_db = gain_db_as_instrument(sound);

        let is_done =
            self.append_instruments("use sound as instrument", |draft| _ = draft.append_instrument(&name, instrument));
        if is_done {
            self.notify(format!("Instrument {:02X} plays {name}; C-4 is the sound as designed", self.instrument));
        }
    }
}

/// Takes back half of a sound's boost. A sound is made to be heard over the music, and would drown the other channels.
fn gain_db_as_instrument(sound: &Sound) -> f32 {
    let gain_db = (-sound.playback.gain_db / 2.0).round().min(0.0);
    // Adding zero turns -0 into 0.
    gain_db + 0.0
}
