use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Key(String),
    Index(usize),
    /// A line of a pattern's text, from 0.
    Line(usize),
    /// The line of a pattern's text that holds this row.
    Row(usize),
}

/// A path into the project file, which becomes a line number once the text is at hand.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Place(pub(super) Vec<Step>);

impl Place {
    pub fn of(group: &str, name: impl fmt::Display) -> Self {
        Self::default().key(group).key(name)
    }

    pub fn key(&self, key: impl fmt::Display) -> Self {
        self.then(Step::Key(key.to_string()))
    }

    pub fn index(&self, index: usize) -> Self {
        self.then(Step::Index(index))
    }

    pub fn line(&self, line: usize) -> Self {
        self.then(Step::Line(line))
    }

    pub fn row(&self, row: usize) -> Self {
        self.then(Step::Row(row))
    }

    fn then(&self, step: Step) -> Self {
        Self(self.0.iter().cloned().chain([step]).collect())
    }

    pub fn problem(&self, cause: impl fmt::Display) -> Problem {
        Problem { place: self.clone(), cause: cause.to_string() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Problem {
    pub place: Place,
    pub cause: String,
}
