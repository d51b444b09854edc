//! A sound of jfxr or Bfxr on its way into a project.

use std::sync::Arc;

use keyon_project::{Name, Project, Sound, SoundLayer};

use crate::format::Imported;

/// A sound of one layer, with the wave that was drawn for it and what it lacks.
pub struct Converted {
    pub sound: Sound,
    pub drawn_wave: Option<Arc<[i8]>>,
    losses: Vec<String>,
}

impl From<Sound> for Converted {
    fn from(sound: Sound) -> Self {
        Self { sound, drawn_wave: None, losses: Vec::new() }
    }
}

impl Converted {
    pub fn layer(&mut self) -> &mut SoundLayer {
        &mut self.sound.layers[0]
    }

    /// Notes a difference from the original.
    pub fn lose(&mut self, what: &str) {
        self.losses.push(what.to_owned());
    }

    pub fn lose_if(&mut self, is_lost: bool, what: &str) {
        if is_lost {
            self.lose(what);
        }
    }

    pub fn leave_out_keys<'a>(&mut self, keys: impl Iterator<Item = &'a String>) {
        self.losses.extend(keys.map(|key| format!("{key:?} is no known slider, and was left out")));
    }

    pub fn project(&self, name: &Name) -> Project {
        let mut project = Project::default();
        let mut sound = self.sound.clone();
        if let Some(steps) = &self.drawn_wave {
            let wave_name = Name::from_any(&format!("{name}-wave"));
            sound.layers[0].generators[0] = wave_name.clone();
            project.waves.insert(wave_name, Arc::clone(steps));
        }
        project.sounds.insert(name.clone(), sound.into());
        project
    }

    pub fn imported(self, name: &Name) -> Imported {
        let remarks = self.losses.iter().map(|loss| format!("warning: in `{name}`, {loss}").into());
        Imported { project: self.project(name), remarks: remarks.collect() }
    }
}
