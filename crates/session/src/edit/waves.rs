//! Commands on drawn waves and samples.

use std::sync::Arc;

use keyon_bank::{Generator, Sample, Table};

use super::{Draft, Editor, rename_key, wave_shapes};
use keyon_project::{Instrument, Name, Sound};

fn uses(sound: &Sound, wave: &Name) -> bool {
    sound.layers.iter().any(|layer| layer.generators.contains(wave))
}

impl Draft {
    pub(super) fn free_wave_name(&self, wish: &str) -> Name {
        Name::from_any(wish).made_unique(&self.project.wave_names().collect::<Vec<_>>())
    }

    fn replace_wave_uses(&mut self, old: &Name, new: &Name) {
        for instrument in
            self.project.instruments.values_mut().filter(|instrument| instrument.voice.generators.contains(old))
        {
            Arc::make_mut(instrument)
                .voice
                .generators
                .iter_mut()
                .filter(|wave| *wave == old)
                .for_each(|wave| *wave = new.clone());
        }
        for sound in self.project.sounds.values_mut().filter(|sound| uses(sound, old)) {
            let waves = Arc::make_mut(sound).layers.iter_mut().flat_map(|layer| &mut layer.generators);
            waves.filter(|wave| *wave == old).for_each(|wave| *wave = new.clone());
        }
    }

    /// A new drawn wave that starts as `model`.
    fn draw_like(&mut self, model: &Name) -> Name {
        let steps = match self.project.wave(model) {
            Some(Generator::Table(Table::Drawn(steps))) => steps,
            _ => wave_shapes::like(model.as_str(), wave_shapes::USUAL_STEPS).into(),
        };
        let name = self.free_wave_name("wave");
        self.project.waves.insert(name.clone(), steps);
        name
    }
}

impl Editor {
    /// Gives one of the current instrument's slots a new drawn wave, which starts as the one that is there.
    pub fn add_wave(&mut self, slot: usize) {
        let Some(old) = self.current_instrument().and_then(|instrument| instrument.voice.generators.get(slot)).cloned()
        else {
            return;
        };
        let index = self.instrument;
        self.edit("add wave", |draft| {
            let name = draft.draw_like(&old);
            Arc::make_mut(&mut draft.project.instruments[index]).voice.generators[slot] = name;
            Ok(())
        });
    }

    /// The same for the current layer.
    pub fn add_layer_wave(&mut self) {
        let Some(old) = self.layer().map(|layer| layer.generators[0].clone()) else { return };
        self.edit("add wave", |draft| {
            let (name, index) = (draft.draw_like(&old), draft.cursor.layer);
            draft.sound().map(|sound| sound.layers[index].generators[0] = name)
        });
    }

    /// Adds the sample with an instrument that plays it.
    pub fn add_sample(&mut self, name: &str, sample: Sample) -> bool {
        self.append_instruments("add sample", |draft| {
            let name = draft.free_wave_name(name);
            draft.project.samples.insert(name.clone(), Arc::new(sample));
            draft.append_instrument(&name, Instrument::of(keyon_bank::Voice::new(name.clone())));
        })
    }

    pub fn rename_wave(&mut self, old: &Name, name: Name) -> bool {
        self.edit("rename wave", |draft| {
            let project = &mut draft.project;
            match (project.waves.get_index_of(old), project.samples.get_index_of(old)) {
                (Some(index), _) => rename_key(&mut project.waves, index, &name)?,
                (_, Some(index)) => rename_key(&mut project.samples, index, &name)?,
                _ => return Err(format!("`{old}` is built in")),
            };
            draft.replace_wave_uses(old, &name);
            Ok(())
        })
    }

    pub fn wave_uses(&self, wave: &Name) -> Vec<String> {
        let users =
            self.project.instruments.iter().filter(|(_, instrument)| instrument.voice.generators.contains(wave));
        let sounds = self.project.sounds.iter().filter(|(_, sound)| uses(sound, wave));
        users
            .map(|(name, _)| format!("instrument {name}"))
            .chain(sounds.map(|(name, _)| format!("sound {name}")))
            .collect()
    }

    pub fn delete_wave(&mut self, wave: &Name, replacement: &Name) {
        self.edit("delete wave", |draft| {
            draft.project.waves.shift_remove(wave);
            draft.project.samples.shift_remove(wave);
            draft.replace_wave_uses(wave, replacement);
            Ok(())
        });
    }
}
