//! Adds instruments, sounds and samples to a draft, and keeps what refers to them by name in step.

use std::sync::Arc;

use keyon_bank::Sample;
use keyon_project::{Cell, Instrument, Name, Note, Project, Sound, Zone};

use super::draft::{Draft, change_cells_where};

impl Draft {
    /// Adds `instrument` last, under `name` or the nearest name that is free. Returns the name that it got.
    pub(super) fn append_instrument(&mut self, name: &Name, instrument: Instrument) -> Name {
        let name = name.made_unique(self.project.instruments.keys());
        self.project.instruments.insert(name.clone(), Arc::new(instrument));
        name
    }

    /// Adds `sound` last and moves the cursor to it. Returns the name that it got.
    pub(super) fn append_sound(&mut self, name: &Name, sound: Arc<Sound>) -> Name {
        let name = name.made_unique(self.project.song_and_sound_names());
        self.cursor.sound = self.project.sounds.len();
        self.cursor.layer = 0;
        self.project.sounds.insert(name.clone(), sound);
        name
    }

    /// Adds `sample` last. Returns the name that it got.
    pub(super) fn append_sample(&mut self, name: &Name, sample: Arc<Sample>) -> Name {
        let name = self.free_wave_name(name);
        self.project.samples.insert(name.clone(), sample);
        name
    }

    /// Adds a drawn wave last. Returns the name that it got.
    pub(super) fn append_wave(&mut self, name: &Name, steps: Arc<[i8]>) -> Name {
        let name = self.free_wave_name(name);
        self.project.waves.insert(name.clone(), steps);
        name
    }

    /// Returns `wanted`, or the nearest name that no wave or sample has.
    pub(super) fn free_wave_name(&self, wanted: &Name) -> Name {
        let taken: Vec<Name> = self.project.wave_names().collect();
        wanted.made_unique(&taken)
    }

    /// Removes an instrument. Its notes and zones go to `replacement`, or are cleared if there is none.
    pub(super) fn remove_instrument(&mut self, name: &Name, replacement: Option<&Name>) {
        self.project.instruments.shift_remove(name);
        if replacement.is_none() {
            self.change_kits_naming(name, |zones| zones.retain(|zone| zone.instrument != *name));
        }
        match replacement {
            Some(replacement) => self.replace_instrument_uses(name, replacement),
            None => self.change_cells_naming(name, |cell| {
                cell.instrument = None;
                if matches!(cell.note, Some(Note::On(_))) {
                    cell.note = None;
                }
            }),
        }
    }

    /// Makes every cell and zone that names the instrument `old` name `new`.
    pub(super) fn replace_instrument_uses(&mut self, old: &Name, new: &Name) {
        self.change_cells_naming(old, |cell| cell.instrument = Some(new.clone()));
        self.change_kits_naming(old, |zones| {
            for zone in zones.iter_mut().filter(|zone| zone.instrument == *old) {
                zone.instrument = new.clone();
            }
        });
    }

    fn change_kits_naming(&mut self, name: &Name, change: impl Fn(&mut Vec<Zone>)) {
        for instrument in self.project.instruments.values_mut() {
            let is_affected = instrument.kit.iter().flat_map(|kit| &kit.zones).any(|zone| zone.instrument == *name);
            if is_affected && let Some(kit) = &mut Arc::make_mut(instrument).kit {
                change(&mut kit.zones);
            }
        }
    }

    fn change_cells_naming(&mut self, instrument: &Name, change: impl Fn(&mut Cell)) {
        for song in self.project.songs.values_mut() {
            change_cells_where(Arc::make_mut(song), |cell| cell.instrument.as_ref() == Some(instrument), &change);
        }
    }

    /// Makes every instrument that plays the sound `old` play `new`.
    pub(super) fn replace_sound_uses(&mut self, old: &Name, new: &Name) {
        for name in instruments_playing(&self.project, old) {
            Arc::make_mut(&mut self.project.instruments[&name]).sound = Some(new.clone());
        }
    }

    /// Makes every instrument and sound that uses the wave or sample `old` use `new`.
    pub(super) fn replace_wave_uses(&mut self, old: &Name, new: &Name) {
        for instrument in self.project.instruments.values_mut() {
            if instrument.voice.generators.contains(old) {
                replace_name(&mut Arc::make_mut(instrument).voice.generators, old, new);
            }
        }
        for sound in self.project.sounds.values_mut() {
            if sound_uses_wave(sound, old) {
                for layer in &mut Arc::make_mut(sound).layers {
                    replace_name(&mut layer.generators, old, new);
                }
            }
        }
    }
}

fn replace_name(names: &mut [Name], old: &Name, new: &Name) {
    for name in names {
        if name == old {
            *name = new.clone();
        }
    }
}

/// Returns the names of the instruments that play `sound`.
pub(super) fn instruments_playing(project: &Project, sound: &Name) -> Vec<Name> {
    let players = project.instruments.iter().filter(|(_, instrument)| instrument.sound.as_ref() == Some(sound));
    players.map(|(name, _)| name.clone()).collect()
}

pub(super) fn sound_uses_wave(sound: &Sound, wave: &Name) -> bool {
    sound.layers.iter().any(|layer| layer.generators.contains(wave))
}
