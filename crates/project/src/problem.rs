//! A problem with a project, and the place in its file that the problem is about.

use std::fmt;

use crate::grid::Slot;

/// The most problems that are reported at once. More would only bury the first ones.
pub const MOST_PROBLEMS: usize = 100;

/// One step of a [`Place`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum PlaceStep {
    /// A key of a table.
    Key(String),
    /// An element of a list.
    Index(usize),
    /// A line of a pattern's text, from 0.
    Line(usize),
    /// The line of a pattern's text that holds this cell.
    Cell(Slot),
}

/// A path into the project file, which becomes a line number once the text is at hand.
///
/// The default place is the file as a whole.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Place {
    steps: Vec<PlaceStep>,
}

impl Place {
    /// The place of a named thing, such as `Place::of("songs", name)`.
    pub fn of(collection: &str, name: impl fmt::Display) -> Self {
        Self::default().key(collection).key(name)
    }

    /// A key of the table at this place.
    pub fn key(&self, key: impl fmt::Display) -> Self {
        self.then(PlaceStep::Key(key.to_string()))
    }

    /// An element of the list at this place.
    pub fn index(&self, index: usize) -> Self {
        self.then(PlaceStep::Index(index))
    }

    /// A line, from 0, of the pattern at this place.
    pub(crate) fn line(&self, line: usize) -> Self {
        self.then(PlaceStep::Line(line))
    }

    /// A cell of the pattern at this place.
    pub fn cell(&self, slot: Slot) -> Self {
        self.then(PlaceStep::Cell(slot))
    }

    /// A problem at this place.
    pub fn problem<Cause>(&self, cause: Cause) -> Problem<Cause> {
        Problem { place: self.clone(), cause }
    }

    pub(crate) fn steps(&self) -> &[PlaceStep] {
        &self.steps
    }

    fn then(&self, step: PlaceStep) -> Self {
        Self { steps: self.steps.iter().cloned().chain([step]).collect() }
    }
}

/// Something that is wrong at one place in a project. Reading, validating and compiling each have their own `Cause`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Problem<Cause> {
    pub place: Place,
    pub cause: Cause,
}

/// Gathers problems in the order in which they are found.
pub struct Problems<Cause>(Vec<Problem<Cause>>);

impl<Cause> Problems<Cause> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    pub fn add(&mut self, place: Place, cause: impl Into<Cause>) {
        self.0.push(Problem { place, cause: cause.into() });
    }

    pub fn into_vec(self) -> Vec<Problem<Cause>> {
        self.0
    }
}
