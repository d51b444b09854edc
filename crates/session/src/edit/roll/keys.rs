//! Which keys the roll has rows for, and which of them notes keep to: a kit's, a scale's, or all.

use keyon_project::{Key, KeyRange, Name, Scale, ScaleKind};

use crate::edit::editor::Editor;

impl Editor {
    /// The kit of the cursor's channel: the one that most of its notes are on or, while it has none, the current one.
    pub fn channel_kit(&self) -> Option<&Name> {
        let current = self.instrument_name().filter(|name| self.project.kit(name).is_some());
        if !self.project.instruments.values().any(|instrument| instrument.kit.is_some()) {
            return None;
        }
        let notes = self.notes();
        if notes.notes.is_empty() {
            return current;
        }

        // A few notes are enough to tell, and a frame has no time for all.
        const MOST_LOOKED_AT: usize = 64;
        let looked_at = notes.notes.iter().step_by(notes.notes.len().div_ceil(MOST_LOOKED_AT));
        let instruments =
            looked_at.clone().filter_map(|note| self.project.instruments.get_key_value(note.instrument.as_ref()?));
        let kits: Vec<&Name> =
            instruments.filter(|(_, instrument)| instrument.kit.is_some()).map(|(name, _)| name).collect();
        (2 * kits.len() > looked_at.count()).then(|| current.unwrap_or(kits[0]))
    }

    /// The keys that have rows, from the lowest: all of them, or on a kit's channel its own and any others in use.
    pub fn row_keys(&self) -> Vec<Key> {
        let Some(kit) = self.channel_kit().and_then(|name| self.project.kit(name)) else {
            return KeyRange::ALL.iter().collect();
        };
        let mut is_used = [false; Key::HIGHEST.midi() as usize + 1];
        for note in &self.notes().notes {
            is_used[usize::from(note.key.midi())] = true;
        }
        let keys: Vec<Key> = KeyRange::ALL
            .iter()
            .filter(|&key| is_used[usize::from(key.midi())] || kit.zone_of(key).is_some())
            .collect();
        if keys.is_empty() { vec![Key::MIDDLE_C] } else { keys }
    }

    /// The keys that notes are drawn on and move along.
    pub fn allowed_keys(&self) -> AllowedKeys {
        let mut keys = self.row_keys();
        if let Some(scale) = self.song().scale.filter(|_| self.roll.holds_to_scale && self.channel_kit().is_none()) {
            keys.retain(|&key| scale.contains(key));
        }
        AllowedKeys(keys)
    }

    /// Gives the song a scale, or takes it away.
    pub fn set_scale(&mut self, scale: Option<Scale>) {
        self.edit("change scale", |draft| {
            draft.song().scale = scale;
            Ok(())
        });
    }

    /// Steps through the kinds of scale, with none between the last and the first.
    pub fn next_scale(&mut self) {
        let next = self.song().scale.map_or(Some(Scale::C_MAJOR), |scale| {
            let kind = ScaleKind::ALL.into_iter().skip_while(|&kind| kind != scale.kind).nth(1)?;
            Some(Scale { kind, ..scale })
        });
        self.set_scale(next);
    }

    /// Moves the scale's root up a semitone.
    pub fn next_root(&mut self) {
        let next =
            self.song().scale.map_or(Scale::C_MAJOR, |scale| Scale { root: (scale.root + 1) % Scale::ROOTS, ..scale });
        self.set_scale(Some(next));
    }
}

/// Keys in rising order, of which there is at least one.
pub struct AllowedKeys(Vec<Key>);

impl AllowedKeys {
    pub fn nearest(&self, key: Key) -> Key {
        self.0[self.nearest_index(key)]
    }

    /// The key so many of these higher, if there is one. A key that is none of them stays as it is for 0.
    pub fn stepped(&self, key: Key, steps: isize) -> Option<Key> {
        let index = match (self.0.binary_search(&key), steps) {
            (_, 0) => return Some(key),
            (Err(above), 1..) => above.checked_add_signed(steps - 1)?,
            (Ok(index) | Err(index), _) => index.checked_add_signed(steps)?,
        };
        self.0.get(index).copied()
    }

    /// The steps from `from` to the allowed key that is nearest to `to`.
    pub fn steps_between(&self, from: Key, to: Key) -> isize {
        let target = self.nearest_index(to) as isize;
        match self.0.binary_search(&from) {
            _ if from == to => 0,
            Err(above) if target >= above as isize => target - above as isize + 1,
            Ok(index) | Err(index) => target - index as isize,
        }
    }

    fn nearest_index(&self, key: Key) -> usize {
        (0..self.0.len()).min_by_key(|&index| self.0[index].midi().abs_diff(key.midi())).unwrap_or(0)
    }
}
