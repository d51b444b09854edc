//! The questions that a session has its window put to the user.

use keyon_project::file::ProjectText;
use keyon_project::{Name, Project};
use strum::Display;

use crate::error::FileError;
use crate::platform::recovery::Abandoned;
use crate::storage::Opened;

/// Something that the user must decide before the session can go on.
pub enum Question {
    /// Whether to save the changes that the next step would drop.
    Unsaved(NextStep),
    /// Where to save.
    SaveAs(NextStep),
    /// Whether to try elsewhere, after saving failed.
    NotSaved(FileError, NextStep),
    /// Which version to keep, when another program has written the file.
    ChangedOnDisk(NextStep),
    /// Whether to download the work, as the browser cannot keep it.
    NotKept(FileError),

    /// Nothing, but the user gets to see a link that was put on the clipboard.
    Shared(String),

    /// Which unsaved work to bring back. The list is never empty.
    Recover(Vec<Abandoned>),
    /// What an item is to be called from now on.
    Rename(ItemKind, Name),
    /// What becomes of an item's uses when it is deleted. The window asks only if it has any.
    Delete(DeletedKind, Name),
}

/// A kind of thing in a project that has a name.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq)]
#[strum(serialize_all = "lowercase")]
pub enum ItemKind {
    Song,
    Channel,
    Pattern,
    Instrument,
    Sound,
    Wave,
}

/// A kind of thing that others use by its name, so that deleting one needs a question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeletedKind {
    Instrument,
    Sound,
    Wave,
}

/// What the user set out to do, kept while a question about saving is open.
#[derive(Default)]
pub enum NextStep {
    /// Go on with the same project.
    #[default]
    Stay,
    Start(Box<Project>),
    Open(Box<Opened>),
    Recover(Box<Abandoned>, Box<ProjectText>),
    Quit,
}
