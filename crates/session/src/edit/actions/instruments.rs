//! Chooses, adds, changes, removes and renames instruments.

use std::collections::HashSet;
use std::sync::Arc;

use keyon_project::{Instrument, Name, Project};

use crate::edit::cursor::wrapped_index;
use crate::edit::draft::{Draft, rename_item};
use crate::edit::editor::Editor;

impl Editor {
    /// Returns the name of the current instrument, if the project has instruments.
    pub fn instrument_name(&self) -> Option<&Name> {
        self.project.instruments.get_index(self.instrument).map(|(name, _)| name)
    }

    pub fn current_instrument(&self) -> Option<&Arc<Instrument>> {
        self.project.instruments.get_index(self.instrument).map(|(_, instrument)| instrument)
    }

    /// Makes the instrument `offset` further on the current one, going round at the last.
    pub fn move_instruments(&mut self, offset: isize) {
        self.instrument = wrapped_index(self.instrument, offset, self.project.instruments.len());
    }

    /// Makes the instrument in the cursor's cell the current one.
    pub fn pick_instrument(&mut self) {
        let Some(name) = self.cell().and_then(|cell| cell.instrument.as_ref()) else { return };
        if let Some(index) = self.project.instruments.get_index_of(name) {
            self.instrument = index;
        }
    }

    /// Replaces the current instrument as part of a gesture, if `instrument` differs from it.
    pub fn adjust_instrument(&mut self, step_name: &str, instrument: Instrument) {
        let index = self.instrument;
        if self.current_instrument().is_some_and(|current| **current != instrument) {
            self.set(step_name, |draft| draft.project.instruments[index] = Arc::new(instrument));
        }
    }

    /// Runs `append` as one undo step, and makes the last instrument current. Returns whether that was accepted.
    pub(super) fn append_instruments(&mut self, step_name: &str, append: impl FnOnce(&mut Draft)) -> bool {
        let is_done = self.edit(step_name, |draft| {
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
            draft.append_instrument(&Name::from_any("new"), Instrument::default());
        });
    }

    pub fn duplicate_instrument(&mut self) {
        let Some((name, instrument)) = self.project.instruments.get_index(self.instrument) else { return };
        let name = name.clone();
        let copy = Instrument::clone(instrument);
        self.append_instruments("duplicate instrument", |draft| _ = draft.append_instrument(&name, copy));
    }

    /// Adds the named instruments of another project, with their waves, samples and sounds.
    pub fn import_instruments<'a>(&mut self, source: &Project, names: impl IntoIterator<Item = &'a Name>) {
        let names: Vec<&Name> = names.into_iter().collect();
        // A kit brings its own instruments along.
        let kits = names.iter().filter_map(|name| source.kit(name));
        let members: HashSet<&Name> = kits.flat_map(|kit| &kit.zones).map(|zone| &zone.instrument).collect();

        let mut added = Vec::new();
        let is_done = self.append_instruments("add instrument", |draft| {
            for &name in names.iter().filter(|name| !members.contains(*name)) {
                draft.adopt_instrument(source, name);
                added.push(name.as_str());
            }
        });
        if is_done {
            self.notify(format!("Added {}", added.join(", ")));
        }
    }

    /// Renames the current instrument, also in every cell. Returns whether that was accepted.
    pub fn rename_instrument(&mut self, name: Name) -> bool {
        if self.current_instrument().is_none() {
            return false;
        }
        let index = self.instrument;
        self.edit("rename instrument", |draft| {
            let old_name = rename_item(&mut draft.project.instruments, index, &name)?;
            draft.replace_instrument_uses(&old_name, &name);
            Ok(())
        })
    }

    /// Describes where the current instrument is used, with a line for each kit and channel that names it.
    pub fn instrument_uses(&self) -> Vec<String> {
        let Some(name) = self.instrument_name() else { return Vec::new() };

        let mut uses = Vec::new();
        for (kit_name, instrument) in &self.project.instruments {
            if instrument.kit.iter().flat_map(|kit| &kit.zones).any(|zone| zone.instrument == *name) {
                uses.push(format!("kit {kit_name}"));
            }
        }
        for (song_name, song) in &self.project.songs {
            for channel in &song.channels {
                let cells = channel.patterns.values().flat_map(|pattern| pattern.cells.values());
                let count = cells.filter(|cell| cell.instrument.as_ref() == Some(name)).count();
                if count > 0 {
                    uses.push(format!("{count} rows of channel {} in song {song_name}", channel.name));
                }
            }
        }
        uses
    }

    /// Deletes the current instrument. Its notes go to `replacement`, or are cleared if there is none.
    pub fn delete_instrument(&mut self, replacement: Option<&Name>) {
        let Some(name) = self.instrument_name().cloned() else { return };
        self.edit("delete instrument", |draft| {
            draft.remove_instrument(&name, replacement);
            Ok(())
        });
    }
}
