//! Chooses, adds, changes and removes the layers of the current sound.

use std::sync::Arc;

use keyon_bank::Sample;
use keyon_project::{Name, Sound, SoundLayer};

use super::sounds::NEW_SOUND_NAME;
use crate::edit::blank;
use crate::edit::cursor::wrapped_index;
use crate::edit::draft::Draft;
use crate::edit::editor::Editor;
use crate::edit::error::EditError;
use crate::edit::memory::{LayerSwitch, LayerSwitches};

impl Editor {
    /// Returns the cursor's layer, if the project has sounds.
    pub fn layer(&self) -> Option<&SoundLayer> {
        self.sound()?.layers.get(self.cursor.layer)
    }

    /// Goes to the layer `offset` further on, going round at the last.
    pub fn move_layers(&mut self, offset: isize) {
        let layer_count = self.sound().map_or(0, |sound| sound.layers.len());
        self.cursor.layer = wrapped_index(self.cursor.layer, offset, layer_count);
    }

    /// Changes the current layer as part of a gesture, if `change` makes a difference.
    pub fn adjust_layer(&mut self, step_name: &str, change: impl FnOnce(&mut SoundLayer)) {
        let index = self.cursor.layer;
        self.adjust_sound(step_name, |sound| change(&mut sound.layers[index]));
    }

    /// The mute and the solo of each of the current sound's layers. They are for listening only.
    pub fn layer_switches(&self) -> Vec<LayerSwitch> {
        let count = self.sound().map_or(0, |sound| sound.layers.len());
        match &self.layer_switches {
            Some(switches) if self.sound_name() == Some(&switches.sound) && switches.layers.len() == count => {
                switches.layers.clone()
            }
            _ => vec![LayerSwitch::default(); count],
        }
    }

    /// The mute and the solo of the cursor's layer.
    pub fn layer_switch(&self) -> LayerSwitch {
        self.layer_switches().get(self.cursor.layer).copied().unwrap_or_default()
    }

    pub fn switch_layer(&mut self, layer: usize, change: impl FnOnce(&mut LayerSwitch)) {
        let mut layers = self.layer_switches();
        if let (Some(switch), Some(sound)) = (layers.get_mut(layer), self.sound_name().cloned()) {
            change(switch);
            self.layer_switches = Some(LayerSwitches { sound, layers });
        }
    }

    /// Whether mute and solo let a layer be heard. Solo overrides mute.
    pub fn is_layer_heard(&self, layer: usize) -> bool {
        let switches = self.layer_switches();
        let has_solo = switches.iter().any(|switch| switch.is_soloed);
        switches.get(layer).is_some_and(|switch| if has_solo { switch.is_soloed } else { !switch.is_muted })
    }

    /// The current sound with only the layers that are heard, unless there are none.
    pub fn heard_sound(&self) -> Option<Sound> {
        let sound = self.sound()?;
        let heard = sound.layers.iter().enumerate().filter(|&(index, _)| self.is_layer_heard(index));
        let layers: Vec<SoundLayer> = heard.map(|(_, layer)| layer.clone()).collect();
        (!layers.is_empty()).then_some(Sound { layers, group: sound.group.clone(), ..**sound })
    }

    pub fn add_layer(&mut self) {
        let layer = blank::sound_layer("triangle");
        self.edit("add layer", |draft| insert_layer(draft, layer, &Name::from_any(NEW_SOUND_NAME)));
    }

    pub fn duplicate_layer(&mut self) {
        let Some(layer) = self.layer().cloned() else { return };
        self.edit("duplicate layer", |draft| insert_layer(draft, layer, &Name::from_any(NEW_SOUND_NAME)));
    }

    /// Adds `sample` to the project, with a layer that plays it.
    pub fn add_sample_layer(&mut self, name: &str, sample: &Arc<Sample>) {
        self.edit("add sample", |draft| {
            let name = draft.append_sample(&Name::from_any(name), Arc::clone(sample));
            let layer = Sound::sample_layer(name.clone(), sample);
            insert_layer(draft, layer, &name)
        });
    }

    pub fn delete_layer(&mut self) {
        let index = self.cursor.layer;
        self.edit("delete layer", |draft| {
            draft.sound()?.layers.remove(index);
            Ok(())
        });
    }
}

/// Inserts `layer` after the cursor's and moves the cursor to it. With no sound yet, it starts one called `sound_name`.
fn insert_layer(draft: &mut Draft, layer: SoundLayer, sound_name: &Name) -> Result<(), EditError> {
    if draft.project.sounds.is_empty() {
        draft.append_sound(sound_name, Arc::new(Sound::of(vec![layer])));
        return Ok(());
    }
    let index = draft.cursor.layer + 1;
    draft.sound()?.layers.insert(index, layer);
    draft.cursor.layer = index;
    Ok(())
}
