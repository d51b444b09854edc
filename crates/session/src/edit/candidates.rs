//! The recently generated and mutated sounds, which can be called back.

use std::collections::VecDeque;
use std::sync::Arc;

use keyon_project::{Name, Sound};

const MOST_CANDIDATES: usize = 100;

/// A sound that was generated or mutated, or that a mutation replaced.
#[derive(Clone)]
pub struct Candidate {
    pub name: Name,
    pub sound: Arc<Sound>,
    /// Whether this is a version of the project's sound called `name`, rather than a new sound on trial.
    pub(super) is_version: bool,
}

/// The recent candidates, and which of the project's sounds are on trial. Neither is saved or undone.
#[derive(Default)]
pub struct Candidates {
    /// The candidates, newest first.
    pub recent: VecDeque<Candidate>,
    /// The names under which sounds were put on trial.
    trial_names: Vec<Name>,
}

impl Candidates {
    /// Returns the index in `recent` of the candidate that equals `sound`.
    pub fn index_of(&self, sound: &Sound) -> Option<usize> {
        self.recent.iter().position(|candidate| *candidate.sound == *sound)
    }

    /// Makes `candidate` the newest, unless its sound is already there.
    pub(super) fn remember(&mut self, candidate: Candidate) {
        if self.index_of(&candidate.sound).is_none() {
            self.recent.push_front(candidate);
            self.recent.truncate(MOST_CANDIDATES);
        }
    }

    pub(super) fn has_trial(&self, name: &Name) -> bool {
        self.trial_names.contains(name)
    }

    pub(super) fn start_trial(&mut self, name: Name) {
        if !self.has_trial(&name) {
            self.trial_names.push(name);
        }
    }

    pub(super) fn end_trial(&mut self, name: &Name) {
        self.trial_names.retain(|trial_name| trial_name != name);
    }
}
