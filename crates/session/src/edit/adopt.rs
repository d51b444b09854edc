//! Copies instruments and sounds from another project into a draft, with all that they refer to.

use std::sync::Arc;

use keyon_bank::{Generator, Table};
use keyon_project::{Instrument, Name, Project, Sound};

use super::draft::Draft;

impl Draft {
    /// Adds the instrument of `source` called `name`, and whatever it plays that is missing here.
    pub(super) fn adopt_instrument(&mut self, source: &Project, name: &Name) {
        let instrument = self.instrument_with_local_names(source, name);
        self.append_instrument(name, instrument);
    }

    /// Returns an instrument of `source` with the names that its parts have here, after copying over the missing ones.
    pub(super) fn instrument_with_local_names(&mut self, source: &Project, name: &Name) -> Instrument {
        let mut instrument = Instrument::clone(&source.instruments[name]);
        for wave in &mut instrument.voice.generators {
            *wave = self.find_or_adopt_wave(source, wave);
        }
        if let Some(sound) = &mut instrument.sound {
            *sound = self.find_or_adopt_sound(source, sound);
        }
        for zone in instrument.kit.iter_mut().flat_map(|kit| &mut kit.zones) {
            zone.instrument = self.find_or_adopt_instrument(source, &zone.instrument);
        }
        instrument
    }

    /// Returns the name of an equal instrument here, after copying that of `source` over if there is none.
    fn find_or_adopt_instrument(&mut self, source: &Project, name: &Name) -> Name {
        let instrument = self.instrument_with_local_names(source, name);
        match self.project.instruments.iter().find(|(_, own)| ***own == instrument) {
            Some((own_name, _)) => own_name.clone(),
            None => self.append_instrument(name, instrument),
        }
    }

    /// Adds the sound of `source` called `name`, and whichever of its waves are missing here. Returns its new name.
    pub(super) fn adopt_sound(&mut self, source: &Project, name: &Name) -> Name {
        let sound = self.sound_with_local_waves(source, name);
        self.append_sound(name, sound)
    }

    /// Returns the name of an equal sound here, after copying that of `source` over if there is none.
    fn find_or_adopt_sound(&mut self, source: &Project, name: &Name) -> Name {
        let sound = self.sound_with_local_waves(source, name);
        match self.project.sounds.iter().find(|(_, own)| **own == sound) {
            Some((own_name, _)) => own_name.clone(),
            None => self.append_sound(name, sound),
        }
    }

    /// Returns a sound of `source` with the names that its waves have here, after copying over the missing ones.
    fn sound_with_local_waves(&mut self, source: &Project, name: &Name) -> Arc<Sound> {
        let mut sound = Sound::clone(&source.sounds[name]);
        for layer in &mut sound.layers {
            layer.generators[0] = self.find_or_adopt_wave(source, &layer.generators[0]);
        }
        Arc::new(sound)
    }

    /// Returns the name of an equal wave or sample here, after copying that of `source` over if there is none.
    fn find_or_adopt_wave(&mut self, source: &Project, name: &Name) -> Name {
        let wave = source.wave(name);
        if self.project.wave(name) == wave {
            return name.clone();
        }
        if let Some(own_name) = self.project.wave_names().find(|own_name| self.project.wave(own_name) == wave) {
            return own_name;
        }

        match wave {
            Some(Generator::Table(Table::Drawn(steps))) => self.append_wave(name, steps),
            Some(Generator::Sample(sample)) => self.append_sample(name, sample),
            // Every project has the built-in waves, so `source` lacks this one, and validation will refuse the draft.
            _ => self.free_wave_name(name),
        }
    }
}
