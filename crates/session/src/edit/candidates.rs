//! Generated and mutated sounds, and the recent ones that can be called back.

use std::collections::VecDeque;
use std::sync::Arc;

use super::Editor;
use crate::design::{Locks, Previewer, SoundKind, mutated};
use keyon_project::{Name, Sound};

const MOST_CANDIDATES: usize = 100;

#[derive(Clone)]
pub struct Candidate {
    pub name: Name,
    pub sound: Arc<Sound>,
    /// It is a version of the project's sound of this name, not a new one on trial.
    is_version: bool,
}

#[derive(Default)]
pub struct Candidates {
    /// Newest first.
    pub recent: VecDeque<Candidate>,
    /// The names that sounds were put on trial under.
    trials: Vec<Name>,
}

impl Candidates {
    pub fn index_of(&self, sound: &Sound) -> Option<usize> {
        self.recent.iter().position(|candidate| *candidate.sound == *sound)
    }

    pub(super) fn end_trial(&mut self, name: &Name) {
        self.trials.retain(|trial| trial != name);
    }

    fn remember(&mut self, candidate: Candidate) {
        if self.index_of(&candidate.sound).is_none() {
            self.recent.push_front(candidate);
            self.recent.truncate(MOST_CANDIDATES);
        }
    }
}

impl Editor {
    /// Whether the next generated sound takes the current one's place.
    ///
    /// That is so until it is kept, edited, renamed or used, so no work is ever overwritten.
    pub fn is_on_trial(&self) -> bool {
        self.sound_name().is_some_and(|name| self.candidates.trials.contains(name))
            && self.sound().is_some_and(|sound| self.candidates.index_of(sound).is_some())
            && self.sound_uses().is_empty()
    }

    pub fn keep_sound(&mut self) {
        if let Some(name) = self.sound_name().cloned() {
            self.candidates.end_trial(&name);
            self.notify(format!("Kept {name}; the next generated sound is a new one"));
        }
    }

    pub fn generate(&mut self, generator: SoundKind, seed: u64, previewer: &mut Previewer) {
        let sound = Arc::new(generator.sound(seed, &self.project, previewer));
        let candidate = Candidate { name: Name::from_any(generator.name()), sound, is_version: false };
        self.take_up(&format!("generate {}", generator.name()), candidate);
    }

    pub fn mutate(&mut self, locks: Locks, seed: u64, previewer: &mut Previewer) {
        let Some((name, original)) = self.project.sounds.get_index(self.cursor.sound) else {
            return self.notify_error("There is no sound to mutate yet");
        };
        let sound = Arc::new(mutated(original, locks, seed, &self.project, previewer));
        if sound == *original {
            return self.notify_error("Nothing that this sound has is unlocked");
        }
        self.take_up("mutate", Candidate { name: name.clone(), sound, is_version: !self.is_on_trial() });
    }

    pub fn recall(&mut self, index: usize) {
        if let Some(candidate) = self.candidates.recent.get(index).cloned() {
            self.take_up("recall candidate", candidate);
        }
    }

    /// Positive is older.
    pub fn move_candidates(&mut self, by: isize) {
        let current = self.sound().and_then(|sound| self.candidates.index_of(sound));
        self.recall(current.map_or(0, |index| index.saturating_add_signed(by)));
    }

    fn take_up(&mut self, step_name: &str, candidate: Candidate) {
        let home = self.project.sounds.get_index_of(&candidate.name).filter(|_| candidate.is_version);
        if let Some(index) = home {
            self.candidates.remember(Candidate { sound: Arc::clone(&self.project.sounds[index]), ..candidate.clone() });
        }
        let (replaces_trial, sound) = (self.is_on_trial(), Arc::clone(&candidate.sound));
        let is_done = self.edit(step_name, |draft| {
            match home {
                Some(index) => (draft.cursor.sound, draft.project.sounds[index]) = (index, sound),
                None if replaces_trial => {
                    draft.project.sounds.shift_remove_index(draft.cursor.sound);
                    draft.append_sound(&candidate.name, sound);
                }
                None => _ = draft.append_sound(&candidate.name, sound),
            }
            Ok(())
        });
        if is_done && home.is_none() {
            let name = self.sound_name().filter(|name| !self.candidates.trials.contains(name)).cloned();
            self.candidates.trials.extend(name);
        }
        self.candidates.remember(candidate);
    }
}
