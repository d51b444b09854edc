//! Adds kits, and changes the zones of the current one.

use std::sync::Arc;

use keyon_project::{Instrument, Key, KeyRange, Kit, Name, Zone};

use crate::edit::editor::Editor;

/// The key of a kit's first zone, where General MIDI has its kick.
const FIRST_KEY: i32 = 36;

impl Editor {
    pub fn current_kit(&self) -> Option<&Kit> {
        self.current_instrument()?.kit.as_ref()
    }

    /// Adds a kit with one zone, which plays the current instrument.
    pub fn add_kit(&mut self) {
        let mut kit = Kit::default();
        kit.zones.extend(self.next_zone(&kit));
        self.append_instruments("add kit", |draft| {
            _ = draft.append_instrument(&Name::from_any("kit"), Instrument::of_kit(kit))
        });
    }

    /// Gives the current kit one more zone.
    pub fn add_zone(&mut self) {
        let Some(kit) = self.current_kit() else {
            self.notify_error("Cannot add a zone: the current instrument is not a kit");
            return;
        };
        match self.next_zone(kit) {
            Some(zone) => self.change_kit("add zone", |kit| kit.zones.push(zone)),
            None => self.notify_error("Cannot add a zone: it needs a free key, and an instrument that is no kit"),
        }
        self.end_gesture();
    }

    /// Changes the current kit as part of a gesture.
    pub fn change_kit(&mut self, step_name: &str, change: impl FnOnce(&mut Kit)) {
        let Some(mut kit) = self.current_kit().cloned() else { return };
        change(&mut kit);
        let index = self.instrument;
        self.set(step_name, |draft| draft.project.instruments[index] = Arc::new(Instrument::of_kit(kit)));
    }

    /// A zone on the next free key, for the current instrument or else one that `kit` does not play yet.
    fn next_zone(&self, kit: &Kit) -> Option<Zone> {
        let is_free = |key: &Key| kit.zone_of(*key).is_none();
        let first_key = kit.keys().next_back().or(Key::from_midi(FIRST_KEY))?;
        let key = KeyRange::between(first_key, Key::HIGHEST).iter().chain(KeyRange::ALL.iter()).find(is_free)?;

        let candidates = self.instrument_name().into_iter().chain(self.project.instruments.keys());
        let playable = candidates.filter(|name| self.project.kit(name).is_none());
        let instrument = playable.min_by_key(|name| kit.zones.iter().any(|zone| zone.instrument == **name))?;
        Some(Zone { keys: KeyRange::of_one(key), instrument: instrument.clone(), note: Some(Key::MIDDLE_C) })
    }
}
