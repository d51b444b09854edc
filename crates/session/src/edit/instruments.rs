//! Commands on instruments.

use std::sync::Arc;

use keyon_bank::{Generator, Table};

use super::cursor::wrap;
use super::{Draft, Editor, rename_key, update_cells};
use keyon_project::{Cell, Instrument, Name, Note, Project};

impl Draft {
    /// The name that `source`'s wave has here, after copying it over if no equal one is there.
    pub(super) fn adopt_wave(&mut self, source: &Project, name: &Name) -> Name {
        let wave = source.wave(name);
        let names: Vec<_> = self.project.wave_names().collect();
        if let Some(equal) = [name].into_iter().chain(&names).find(|own| self.project.wave(own) == wave) {
            return equal.clone();
        }
        let name = name.made_unique(&names);
        match wave {
            Some(Generator::Table(Table::Drawn(steps))) => _ = self.project.waves.insert(name.clone(), steps),
            Some(Generator::Sample(sample)) => _ = self.project.samples.insert(name.clone(), sample),
            _ => {}
        }
        name
    }

    pub(super) fn append_instrument(&mut self, name: &Name, instrument: Instrument) {
        self.project.instruments.insert(name.made_unique(self.project.instruments.keys()), Arc::new(instrument));
    }

    /// The name of an equal sound here, after copying `source`'s over if there is none.
    fn adopt_sound(&mut self, source: &Project, name: &Name) -> Name {
        let sound = self.adopted_sound(source, name);
        let equal = self.project.sounds.iter().find(|(_, own)| **own == sound).map(|(name, _)| name.clone());
        equal.unwrap_or_else(|| self.append_sound(name, sound))
    }

    pub(super) fn remove_instrument(&mut self, name: &Name, replacement: Option<&Name>) {
        self.project.instruments.shift_remove(name);
        self.change_uses(name, |cell| {
            cell.instrument = replacement.cloned();
            cell.note.take_if(|note| replacement.is_none() && matches!(note, Note::On(_)));
        });
    }

    fn change_uses(&mut self, name: &Name, change: impl Fn(&mut Cell)) {
        for song in self.project.songs.values_mut() {
            update_cells(song, |cell| cell.instrument.as_ref() == Some(name), &change);
        }
    }
}

impl Editor {
    pub fn instrument_name(&self) -> Option<&Name> {
        self.project.instruments.get_index(self.instrument).map(|(name, _)| name)
    }

    pub fn current_instrument(&self) -> Option<&Arc<Instrument>> {
        self.project.instruments.get_index(self.instrument).map(|(_, instrument)| instrument)
    }

    pub fn move_instruments(&mut self, by: isize) {
        self.instrument = wrap(self.instrument, by, self.project.instruments.len().max(1));
    }

    /// Makes the instrument under the cursor the current one.
    pub fn pick_instrument(&mut self) {
        let name = self.cell().and_then(|cell| cell.instrument.as_ref());
        self.instrument = name.and_then(|name| self.project.instruments.get_index_of(name)).unwrap_or(self.instrument);
    }

    /// One step of a gesture on the current instrument.
    pub fn adjust_instrument(&mut self, name: &str, instrument: Instrument) {
        let index = self.instrument;
        if self.current_instrument().is_some_and(|current| **current != instrument) {
            self.adjust(name, |draft| {
                draft.project.instruments[index] = Arc::new(instrument);
                Ok(())
            });
        }
    }

    /// The last instrument that `append` adds becomes the current one.
    pub(super) fn append_instruments(&mut self, name: &str, append: impl FnOnce(&mut Draft)) -> bool {
        let is_done = self.edit(name, |draft| {
            append(draft);
            Ok(())
        });
        if is_done {
            self.instrument = self.project.instruments.len().saturating_sub(1);
        }
        is_done
    }

    pub fn add_instrument(&mut self) {
        self.append_instruments("add instrument", |draft| {
            draft.append_instrument(&Name::from_any("new"), Instrument::default())
        });
    }

    pub fn duplicate_instrument(&mut self) {
        if let Some((name, instrument)) = self.project.instruments.get_index(self.instrument) {
            let (name, instrument) = (name.clone(), Instrument::clone(instrument));
            self.append_instruments("duplicate instrument", |draft| draft.append_instrument(&name, instrument));
        }
    }

    /// Adds instruments of another project, with their waves and samples.
    pub fn import_instruments<'a>(&mut self, source: &Project, names: impl IntoIterator<Item = &'a Name>) {
        let mut added = Vec::new();
        let is_done = self.append_instruments("add instrument", |draft| {
            for name in names {
                let mut instrument = Instrument::clone(&source.instruments[name]);
                instrument.voice.generators.iter_mut().for_each(|wave| *wave = draft.adopt_wave(source, wave));
                instrument.sound = instrument.sound.map(|sound| draft.adopt_sound(source, &sound));
                draft.append_instrument(name, instrument);
                added.push(name.as_str());
            }
        });
        if is_done {
            self.notify(format!("Added {}", added.join(", ")));
        }
    }

    /// The current instrument with its waves, as text that any project can paste.
    pub fn copy_instrument(&mut self) -> Option<String> {
        let (name, instrument) = self.project.instruments.get_index(self.instrument)?;
        let mut copy = Project { instruments: [(name.clone(), instrument.clone())].into(), ..Project::default() };
        copy.sounds.extend(instrument.sound.iter().map(|sound| (sound.clone(), self.project.sounds[sound].clone())));
        self.notify(format!("Copied {name}; paste it into any project"));
        self.text_with_waves(copy)
    }

    pub fn rename_instrument(&mut self, name: Name) -> bool {
        let index = self.instrument;
        self.current_instrument().is_some()
            && self.edit("rename instrument", |draft| {
                let old = rename_key(&mut draft.project.instruments, index, &name)?;
                draft.change_uses(&old, |cell| cell.instrument = Some(name.clone()));
                Ok(())
            })
    }

    /// One line for each channel that names the current instrument.
    pub fn instrument_uses(&self) -> Vec<String> {
        let name = self.instrument_name();
        let channels =
            self.project.songs.iter().flat_map(|(name, song)| song.channels.iter().map(move |it| (name, it)));
        let uses = channels.filter_map(|(song, channel)| {
            let cells = channel.patterns.values().flat_map(|pattern| pattern.cells.values());
            let count = cells.filter(|cell| name.is_some() && cell.instrument.as_ref() == name).count();
            (count > 0).then(|| format!("{count} rows of channel {} in song {song}", channel.name))
        });
        uses.collect()
    }

    /// Its notes go to `replacement`, or with none are cleared.
    pub fn delete_instrument(&mut self, replacement: Option<&Name>) {
        let Some(name) = self.instrument_name().cloned() else { return };
        self.edit("delete instrument", |draft| {
            draft.remove_instrument(&name, replacement);
            Ok(())
        });
    }
}
