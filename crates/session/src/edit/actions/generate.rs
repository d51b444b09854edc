//! Generates, mutates, matches and morphs sounds, and calls recent ones back.

use std::sync::Arc;

use keyon_project::{Name, Sound};

use crate::edit::candidates::Candidate;
use crate::edit::editor::Editor;
use keyon_design::{Locks, Previewer, SoundKind, mutated};

impl Editor {
    /// Returns whether the next generated sound takes the current one's place.
    ///
    /// A generated sound is on trial until it is kept, edited, renamed or used, so no work is ever overwritten.
    pub fn is_on_trial(&self) -> bool {
        let Some((name, sound)) = self.project.sounds.get_index(self.cursor.sound) else { return false };
        self.candidates.has_trial(name) && self.candidates.index_of(sound).is_some() && self.sound_uses().is_empty()
    }

    /// Ends the current sound's trial.
    pub fn keep_sound(&mut self) {
        if let Some(name) = self.sound_name().cloned() {
            self.candidates.end_trial(&name);
            self.notify(format!("Kept {name}; the next generated sound is a new one"));
        }
    }

    /// Puts a new sound of `kind` on trial.
    pub fn generate(&mut self, kind: SoundKind, seed: u64, previewer: &mut Previewer) {
        let sound = kind.sound(seed, &self.project, previewer);
        let candidate = Candidate { name: Name::from_any(kind.name()), sound: Arc::new(sound), is_version: false };
        self.try_candidate(&format!("generate {}", kind.name()), candidate);
    }

    /// Replaces the current sound by a near relative.
    pub fn mutate(&mut self, locks: Locks, seed: u64, previewer: &mut Previewer) {
        let Some((name, original)) = self.project.sounds.get_index(self.cursor.sound) else {
            self.notify_error("There is no sound to mutate yet");
            return;
        };
        let sound = mutated(original, locks, seed, &self.project, previewer);
        if sound == **original {
            self.notify_error("Nothing that this sound has is unlocked");
            return;
        }
        let candidate = Candidate { name: name.clone(), sound: Arc::new(sound), is_version: !self.is_on_trial() };
        self.try_candidate("mutate", candidate);
    }

    /// Puts the first of some matches on trial, and the others among the recent candidates.
    pub(crate) fn offer_matches(&mut self, name: &Name, sounds: Vec<Sound>) {
        let other_count = sounds.len() - 1;
        let mut candidates =
            sounds.into_iter().map(|sound| Candidate { name: name.clone(), sound: sound.into(), is_version: false });
        let Some(nearest) = candidates.next() else { return };
        for other in candidates.rev() {
            self.candidates.remember(other);
        }
        self.notify(format!("Matched {name}, with {other_count} more among the recent candidates"));
        self.try_candidate("match recording", nearest);
    }

    /// Adds a morphed sound or puts it in the current one's place, as part of a gesture.
    pub(crate) fn put_morph(&mut self, sound: Arc<Sound>, replaces_current: bool) {
        self.set("morph", |draft| {
            if replaces_current {
                draft.project.sounds[draft.cursor.sound] = sound;
            } else {
                draft.append_sound(&Name::from_any("morph"), sound);
            }
        });
    }

    /// Brings back the recent candidate at `index`, or goes to the sound that it was kept as.
    pub fn recall(&mut self, index: usize) {
        let Some(candidate) = self.candidates.recent.get(index).cloned() else { return };
        match self.project.sounds.values().position(|sound| Arc::ptr_eq(sound, &candidate.sound)) {
            Some(kept) => self.go_to_sound(kept),
            None => self.try_candidate("recall candidate", candidate),
        }
    }

    /// Brings back the candidate that is `offset` older than the current sound, or else the newest.
    pub fn move_candidates(&mut self, offset: isize) {
        let current = self.sound().and_then(|sound| self.candidates.index_of(sound));
        self.recall(current.map_or(0, |index| index.saturating_add_signed(offset)));
    }

    /// Makes `candidate` the current sound: in place of the sound that it is a version of, or else on trial.
    fn try_candidate(&mut self, step_name: &str, candidate: Candidate) {
        match self.project.sounds.get_index_of(&candidate.name) {
            Some(index) if candidate.is_version => self.replace_by_version(step_name, index, &candidate),
            _ => self.put_on_trial(step_name, &candidate),
        }
        self.candidates.remember(candidate);
    }

    /// Replaces the sound at `index`, which becomes a candidate itself so that it can be called back.
    fn replace_by_version(&mut self, step_name: &str, index: usize, version: &Candidate) {
        let replaced = Arc::clone(&self.project.sounds[index]);
        self.candidates.remember(Candidate { sound: replaced, ..version.clone() });

        self.edit(step_name, |draft| {
            draft.project.sounds[index] = Arc::clone(&version.sound);
            draft.cursor.sound = index;
            Ok(())
        });
    }

    /// Adds `candidate` as the last sound, and removes the current one if that was on trial and is of its kind.
    fn put_on_trial(&mut self, step_name: &str, candidate: &Candidate) {
        if let Some(other) =
            self.sound_name().filter(|name| !name.as_str().starts_with(candidate.name.as_str())).cloned()
        {
            self.candidates.end_trial(&other);
        }

        let replaces_current = self.is_on_trial();
        let is_done = self.edit(step_name, |draft| {
            if replaces_current {
                draft.project.sounds.shift_remove_index(draft.cursor.sound);
            }
            draft.append_sound(&candidate.name, Arc::clone(&candidate.sound));
            Ok(())
        });
        if is_done && let Some(name) = self.sound_name().cloned() {
            self.candidates.start_trial(name);
        }
    }
}
