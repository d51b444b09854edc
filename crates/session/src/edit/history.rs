//! Undo and redo by whole versions of the project, which share all that a change did not touch.

use std::collections::VecDeque;

use keyon_project::Project;

use super::cursor::Cursor;

const MOST_STEPS: usize = 10_000;

/// What undo and redo bring back.
pub struct Snapshot {
    pub project: Project,
    pub cursor: Cursor,
}

/// A change that can be undone or redone.
pub struct UndoStep {
    pub name: String,
    /// The state on the far side of the change.
    pub snapshot: Snapshot,
    /// The version number of `snapshot`.
    version: u64,
}

/// The steps before and after the present state, which the editor itself holds.
#[derive(Default)]
pub struct UndoHistory {
    /// The steps to undo, with the next one last.
    past: VecDeque<UndoStep>,
    /// The steps to redo, with the next one last.
    future: Vec<UndoStep>,
    version: u64,
    /// The highest version number so far. None is given out twice, not even after an undo.
    highest_version: u64,
    /// Whether another change of the same name joins the last step.
    is_gesture_open: bool,
}

impl UndoHistory {
    /// Returns the version number of the present state.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// Notes that the change called `name` has replaced the state `before`.
    pub fn record(&mut self, name: &str, before: Snapshot) {
        let continues_gesture = self.is_gesture_open && self.undo_name() == Some(name);
        if !continues_gesture {
            self.past.push_back(UndoStep { name: name.to_owned(), snapshot: before, version: self.version });
        }
        if self.past.len() > MOST_STEPS {
            self.past.pop_front();
        }
        self.future.clear();

        self.highest_version += 1;
        self.version = self.highest_version;
        self.is_gesture_open = true;
    }

    pub fn end_gesture(&mut self) {
        self.is_gesture_open = false;
    }

    /// Lets the next change join the last step, if it has the same name.
    pub fn resume_gesture(&mut self) {
        self.is_gesture_open = true;
    }

    pub fn undo_name(&self) -> Option<&str> {
        self.past.back().map(|step| step.name.as_str())
    }

    pub fn redo_name(&self) -> Option<&str> {
        self.future.last().map(|step| step.name.as_str())
    }

    /// Returns the step to go back by, and keeps `present` for a redo.
    pub fn undo(&mut self, present: Snapshot) -> Option<UndoStep> {
        self.end_gesture();
        let step = self.past.pop_back()?;
        let inverse = self.cross(&step, present);
        self.future.push(inverse);
        Some(step)
    }

    /// Returns the step to go forward by, and keeps `present` for an undo.
    pub fn redo(&mut self, present: Snapshot) -> Option<UndoStep> {
        self.end_gesture();
        let step = self.future.pop()?;
        let inverse = self.cross(&step, present);
        self.past.push_back(inverse);
        Some(step)
    }

    /// Takes on the version number beyond `step`, and returns the step that leads back to `present`.
    fn cross(&mut self, step: &UndoStep, present: Snapshot) -> UndoStep {
        let inverse = UndoStep { name: step.name.clone(), snapshot: present, version: self.version };
        self.version = step.version;
        inverse
    }
}
