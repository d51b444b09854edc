//! Commands on drawn waves and samples.

use std::sync::Arc;

use keyon_engine::authoring::{Sample, Wave};

use super::{Draft, Editor, rename_key, wave_shapes};
use crate::project::{Instrument, Name};

impl Draft {
    fn free_wave_name(&self, wish: &str) -> Name {
        Name::from_any(wish).made_unique(&self.project.wave_names().collect::<Vec<_>>())
    }

    fn replace_wave_uses(&mut self, old: &Name, new: &Name) {
        for instrument in self.project.instruments.values_mut().filter(|instrument| instrument.waves.contains(old)) {
            Arc::make_mut(instrument).waves.iter_mut().filter(|wave| *wave == old).for_each(|wave| *wave = new.clone());
        }
    }
}

impl Editor {
    /// Gives one of the current instrument's slots a new drawn wave, which starts as the one that is there.
    pub fn add_wave(&mut self, slot: usize) {
        let Some(old) = self.current_instrument().and_then(|instrument| instrument.waves.get(slot)) else { return };
        let steps = match self.project.wave(old) {
            Some(Wave::Drawn(steps)) => steps,
            _ => wave_shapes::like(old.as_str(), wave_shapes::USUAL_STEPS).into(),
        };
        let index = self.instrument;
        self.edit("add wave", |draft| {
            let name = draft.free_wave_name("wave");
            draft.project.waves.insert(name.clone(), steps);
            Arc::make_mut(&mut draft.project.instruments[index]).waves[slot] = name;
            Ok(())
        });
    }

    /// Adds the sample with an instrument that plays it.
    pub fn add_sample(&mut self, name: &str, sample: Sample) -> bool {
        self.append_instruments("add sample", |draft| {
            let name = draft.free_wave_name(name);
            draft.project.samples.insert(name.clone(), Arc::new(sample));
            draft.append_instrument(&name, Instrument { waves: vec![name.clone()], ..Instrument::default() });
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
        let users = self.project.instruments.iter().filter(|(_, instrument)| instrument.waves.contains(wave));
        users.map(|(name, _)| format!("instrument {name}")).collect()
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
