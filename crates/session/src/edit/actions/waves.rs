//! Adds, removes and renames drawn waves and samples.

use std::sync::Arc;

use keyon_bank::{Generator, Table};
use keyon_formats::format::Recording;
use keyon_project::Name;

use crate::edit::assets::sound_uses_wave;
use crate::edit::draft::{Draft, rename_item};
use crate::edit::editor::Editor;
use crate::edit::error::EditError;
use crate::edit::wave_shapes;

impl Editor {
    /// Gives one of the current instrument's wave slots a new drawn wave, which starts as the one that is there.
    pub fn add_wave(&mut self, slot: usize) {
        let Some(instrument) = self.current_instrument() else { return };
        let Some(model) = instrument.voice.generators.get(slot).cloned() else { return };

        let index = self.instrument;
        self.edit("add wave", |draft| {
            let name = append_wave_like(draft, &model);
            let instrument = Arc::make_mut(&mut draft.project.instruments[index]);
            instrument.voice.generators[slot] = name;
            Ok(())
        });
    }

    /// Gives the current layer a new drawn wave, which starts as the one that it has.
    pub fn add_layer_wave(&mut self) {
        let Some(layer) = self.layer() else { return };
        let model = layer.generators[0].clone();

        let index = self.cursor.layer;
        self.edit("add wave", |draft| {
            let name = append_wave_like(draft, &model);
            draft.sound()?.layers[index].generators[0] = name;
            Ok(())
        });
    }

    /// Adds a recording's sample with an instrument that plays it. Returns whether that was accepted.
    pub fn add_sample(&mut self, name: &str, recording: &Recording) -> bool {
        self.append_instruments("add sample", |draft| {
            let name = draft.append_sample(&Name::from_any(name), Arc::clone(&recording.sample));
            draft.append_instrument(&name, recording.instrument(name.clone()));
        })
    }

    /// Renames a drawn wave or a sample, also wherever it is used. Returns whether that was accepted.
    pub fn rename_wave(&mut self, old_name: &Name, name: Name) -> bool {
        self.edit("rename wave", |draft| {
            let project = &mut draft.project;
            if let Some(index) = project.waves.get_index_of(old_name) {
                rename_item(&mut project.waves, index, &name)?;
            } else if let Some(index) = project.samples.get_index_of(old_name) {
                rename_item(&mut project.samples, index, &name)?;
            } else {
                return Err(EditError::BuiltInWave(old_name.clone()));
            }
            draft.replace_wave_uses(old_name, &name);
            Ok(())
        })
    }

    /// Describes where a wave or sample is used, with a line for each instrument and sound.
    pub fn wave_uses(&self, wave: &Name) -> Vec<String> {
        let mut uses = Vec::new();
        for (name, instrument) in &self.project.instruments {
            if instrument.voice.generators.contains(wave) {
                uses.push(format!("instrument {name}"));
            }
        }
        for (name, sound) in &self.project.sounds {
            if sound_uses_wave(sound, wave) {
                uses.push(format!("sound {name}"));
            }
        }
        uses
    }

    /// Deletes the samples that no instrument and no sound plays.
    pub fn remove_unused_samples(&mut self) {
        let names = self.project.samples.keys();
        let unused: Vec<Name> = names.filter(|name| self.wave_uses(name).is_empty()).cloned().collect();
        self.edit("remove unused samples", |draft| {
            draft.project.samples.retain(|name, _| !unused.contains(name));
            Ok(())
        });
        self.notify(format!("Unused samples removed: {}", unused.len()));
    }

    /// Deletes a drawn wave or a sample. Whatever used it gets `replacement`.
    pub fn delete_wave(&mut self, wave: &Name, replacement: &Name) {
        self.edit("delete wave", |draft| {
            draft.project.waves.shift_remove(wave);
            draft.project.samples.shift_remove(wave);
            draft.replace_wave_uses(wave, replacement);
            Ok(())
        });
    }
}

/// Adds a drawn wave that starts as the wave called `model`, and returns its name.
fn append_wave_like(draft: &mut Draft, model: &Name) -> Name {
    let steps = match draft.project.wave(model) {
        Some(Generator::Table(Table::Drawn(steps))) => steps,
        _ => wave_shapes::steps_resembling(model.as_str(), wave_shapes::USUAL_STEPS).into(),
    };
    draft.append_wave(&Name::from_any("wave"), steps)
}
