//! Undo by whole versions, which share all that a change did not touch.

use std::collections::VecDeque;

use super::Cursor;
use keyon_project::Project;

const MOST_STEPS: usize = 10_000;

pub struct Version {
    pub project: Project,
    pub cursor: Cursor,
}

struct Step {
    name: String,
    number: u64,
    version: Version,
}

#[derive(Default)]
pub struct History {
    past: VecDeque<Step>,
    future: VecDeque<Step>,
    number: u64,
    highest_number: u64,
    is_gesture_open: bool,
}

impl History {
    pub fn version_number(&self) -> u64 {
        self.number
    }

    pub fn record(&mut self, name: &str, before: Version) {
        if !(self.is_gesture_open && self.undo_name() == Some(name)) {
            self.past.push_back(Step { name: name.to_owned(), number: self.number, version: before });
        }
        if self.past.len() > MOST_STEPS {
            self.past.pop_front();
        }
        self.future.clear();
        self.highest_number += 1;
        (self.number, self.is_gesture_open) = (self.highest_number, true);
    }

    pub fn end_gesture(&mut self) {
        self.is_gesture_open = false;
    }

    pub fn undo_name(&self) -> Option<&str> {
        self.past.back().map(|step| step.name.as_str())
    }

    pub fn redo_name(&self) -> Option<&str> {
        self.future.back().map(|step| step.name.as_str())
    }

    pub fn undo(&mut self, now: Version) -> Option<(String, Version)> {
        self.end_gesture();
        trade(&mut self.past, &mut self.future, &mut self.number, now)
    }

    pub fn redo(&mut self, now: Version) -> Option<(String, Version)> {
        self.end_gesture();
        trade(&mut self.future, &mut self.past, &mut self.number, now)
    }
}

fn trade(
    from: &mut VecDeque<Step>,
    to: &mut VecDeque<Step>,
    number: &mut u64,
    now: Version,
) -> Option<(String, Version)> {
    let step = from.pop_back()?;
    to.push_back(Step { name: step.name.clone(), number: std::mem::replace(number, step.number), version: now });
    Some((step.name, step.version))
}
