//! The editor's three main views.

use strum::{Display, EnumIter};

/// A main view of the editor. It decides what the keys do and what the engine plays.
#[derive(Clone, Copy, Debug, Display, EnumIter, PartialEq, Eq)]
pub enum Workspace {
    Song,
    Sounds,
    Stage,
}
