//! Commands on sounds and their layers.

use std::sync::Arc;

use keyon_bank::{Curve, CurveTarget, Sample};

use super::cursor::wrap;
use super::{Draft, Editor, Outcome, rename_key};
use keyon_formats::format::sfxr;
use keyon_project::file::ProjectText;
use keyon_project::{Curves, Instrument, Name, Project, Sound, SoundLayer};

fn fresh_layer(wave: &str) -> SoundLayer {
    let mut layer = Sound::plain_layer(Name::from_any(wave));
    layer.envelope.release_seconds = 0.15;
    layer.set_curve(CurveTarget::Pitch, Curve::level(440.0));
    layer
}

impl Draft {
    pub fn sound(&mut self) -> Result<&mut Sound, String> {
        let sound = self.project.sounds.get_index_mut(self.cursor.sound).ok_or("there is no sound yet")?;
        Ok(Arc::make_mut(sound.1))
    }

    /// Moves the cursor to it, and returns the name that it got.
    pub(super) fn append_sound(&mut self, name: &Name, sound: Arc<Sound>) -> Name {
        let name = name.made_unique(self.project.song_and_sound_names());
        (self.cursor.sound, self.cursor.layer) = (self.project.sounds.len(), 0);
        self.project.sounds.insert(name.clone(), sound);
        name
    }

    /// `source`'s sound with the names that its waves have here, after copying over those that are missing.
    pub(super) fn adopted_sound(&mut self, source: &Project, name: &Name) -> Arc<Sound> {
        let mut sound = Sound::clone(&source.sounds[name]);
        sound.layers.iter_mut().for_each(|layer| layer.generators[0] = self.adopt_wave(source, &layer.generators[0]));
        Arc::new(sound)
    }

    /// After the current one. With no sound yet, it starts one.
    fn insert_layer(&mut self, name: &Name, layer: SoundLayer) -> Outcome {
        if self.project.sounds.is_empty() {
            self.append_sound(name, Arc::new(Sound::of(vec![layer])));
        } else {
            self.cursor.layer += 1;
            let index = self.cursor.layer;
            self.sound()?.layers.insert(index, layer);
        }
        Ok(())
    }

    fn users_of(&self, sound: &Name) -> Vec<Name> {
        let users = self.project.instruments.iter().filter(|(_, it)| it.sound.as_ref() == Some(sound));
        users.map(|(name, _)| name.clone()).collect()
    }

    fn replace_sound_uses(&mut self, old: &Name, new: &Name) {
        for user in self.users_of(old) {
            Arc::make_mut(&mut self.project.instruments[&user]).sound = Some(new.clone());
        }
    }
}

impl Editor {
    pub fn sound_name(&self) -> Option<&Name> {
        self.project.sounds.get_index(self.cursor.sound).map(|(name, _)| name)
    }

    pub fn sound(&self) -> Option<&Arc<Sound>> {
        self.project.sounds.get_index(self.cursor.sound).map(|(_, sound)| sound)
    }

    pub fn layer(&self) -> Option<&SoundLayer> {
        self.sound()?.layers.get(self.cursor.layer)
    }

    pub fn go_to_sound(&mut self, index: usize) {
        (self.cursor.sound, self.cursor.layer) = (index, 0);
        self.settle();
    }

    pub fn move_sounds(&mut self, by: isize) {
        self.go_to_sound(wrap(self.cursor.sound, by, self.project.sounds.len().max(1)));
    }

    pub fn move_layers(&mut self, by: isize) {
        self.cursor.layer = wrap(self.cursor.layer, by, self.sound().map_or(1, |sound| sound.layers.len()));
    }

    /// One step of a gesture on the current sound, if `change` changes it.
    pub fn adjust_sound(&mut self, name: &str, change: impl FnOnce(&mut Sound)) {
        let Some(mut sound) = self.sound().map(|sound| Sound::clone(sound)) else { return };
        change(&mut sound);
        if self.sound().is_some_and(|current| **current != sound) {
            self.adjust(name, |draft| draft.sound().map(|current| *current = sound));
        }
    }

    pub fn adjust_layer(&mut self, name: &str, change: impl FnOnce(&mut SoundLayer)) {
        let index = self.cursor.layer;
        self.adjust_sound(name, |sound| change(&mut sound.layers[index]));
    }

    pub fn add_sound(&mut self) {
        let sound = Arc::new(Sound::of(vec![fresh_layer("square")]));
        self.edit("add sound", |draft| {
            draft.append_sound(&Name::from_any("sound"), sound);
            Ok(())
        });
    }

    pub fn duplicate_sound(&mut self) {
        let name = self.sound_name().cloned();
        self.edit("duplicate sound", |draft| {
            let copy = Arc::new(draft.sound()?.clone());
            name.iter().for_each(|name| _ = draft.append_sound(name, Arc::clone(&copy)));
            Ok(())
        });
    }

    pub fn rename_sound(&mut self, name: Name) -> bool {
        let is_done = self.edit("rename sound", |draft| {
            let old = rename_key(&mut draft.project.sounds, draft.cursor.sound, &name)?;
            draft.replace_sound_uses(&old, &name);
            Ok(())
        });
        if is_done {
            self.candidates.end_trial(&name);
        }
        is_done
    }

    pub fn sound_uses(&self) -> Vec<String> {
        let users = self
            .project
            .instruments
            .iter()
            .filter(|(_, it)| it.sound.is_some() && it.sound.as_ref() == self.sound_name());
        users.map(|(name, _)| format!("instrument {name}")).collect()
    }

    /// Its instruments get `replacement`, or with none go along with their notes.
    pub fn delete_sound(&mut self, replacement: Option<&Name>) {
        let Some(name) = self.sound_name().cloned() else { return };
        self.edit("delete sound", |draft| {
            draft.project.sounds.shift_remove(&name);
            match replacement {
                Some(replacement) => draft.replace_sound_uses(&name, replacement),
                None => draft.users_of(&name).iter().for_each(|user| draft.remove_instrument(user, None)),
            }
            Ok(())
        });
    }

    pub fn use_sound_as_instrument(&mut self) {
        let Some((name, sound)) = self.project.sounds.get_index(self.cursor.sound) else {
            return self.notify_error("There is no sound yet");
        };
        let (name, mut instrument) = (name.clone(), Instrument { sound: Some(name.clone()), ..Instrument::default() });
        // A sound is made to be heard over the music, and would drown the other channels.
        instrument.voice.tone.gain_db = (-sound.playback.gain_db / 2.0).round().min(0.0) + 0.0;
        if self.append_instruments("use sound as instrument", |draft| draft.append_instrument(&name, instrument)) {
            self.notify(format!("Instrument {:02X} plays {name}; C-4 is the sound as designed", self.instrument));
        }
    }

    /// Adds the sounds of another project, with their waves and samples.
    pub fn import_sounds(&mut self, source: &Project) -> bool {
        let mut added = Vec::new();
        let is_done = self.edit("add sound", |draft| {
            for name in source.sounds.keys() {
                let sound = draft.adopted_sound(source, name);
                added.push(draft.append_sound(name, sound).to_string());
            }
            Ok(())
        });
        if is_done {
            self.notify(format!("Added the sound {}", added.join(", ")));
        }
        is_done
    }

    pub fn copy_sound(&mut self) -> Option<String> {
        let (name, sound) = self.project.sounds.get_index(self.cursor.sound)?;
        let copy = Project { sounds: [(name.clone(), sound.clone())].into(), ..Project::default() };
        self.notify(format!("Copied {name}; paste it into any project"));
        self.text_with_waves(copy)
    }

    /// Sounds from Keyon, or one from sfxr. Returns whether the text was meant as such, even if it was refused.
    pub fn paste_sounds(&mut self, text: &str) -> bool {
        match (sfxr::read_text(text), ProjectText::parse(text)) {
            (_, Ok(pasted)) if !pasted.project.sounds.is_empty() => _ = self.import_sounds(&pasted.project),
            (Ok(Some(sound)), _) => {
                let sounds = [(Name::from_any("sfxr"), Arc::new(sound))].into();
                self.import_sounds(&Project { sounds, ..Project::default() });
            }
            (Err(cause), _) => self.notify_error(format!("Cannot paste: {cause}")),
            (Ok(None), _) => return false,
        }
        true
    }

    pub fn add_layer(&mut self) {
        self.edit("add layer", |draft| draft.insert_layer(&Name::from_any("sound"), fresh_layer("triangle")));
    }

    pub fn duplicate_layer(&mut self) {
        if let Some(layer) = self.layer().cloned() {
            self.edit("duplicate layer", |draft| draft.insert_layer(&Name::from_any("sound"), layer));
        }
    }

    pub fn delete_layer(&mut self) {
        let index = self.cursor.layer;
        self.edit("delete layer", |draft| draft.sound().map(|sound| _ = sound.layers.remove(index)));
    }

    pub fn add_sample_layer(&mut self, name: &str, sample: Sample) {
        self.edit("add sample", |draft| {
            let name = draft.free_wave_name(name);
            let layer = Sound::sample_layer(name.clone(), &sample);
            draft.project.samples.insert(name.clone(), Arc::new(sample));
            draft.insert_layer(&name, layer)
        });
    }
}
