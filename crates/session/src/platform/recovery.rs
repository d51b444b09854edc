//! Copies of unsaved work, kept for the next start in case this one ends badly.
//!
//! A copy is a project file with one more comment on top, which says where the work came from.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use keyon_project::Project;
use keyon_project::file::ProjectText;
use serde::{Deserialize, Serialize};

use super::storage::Checksum;
use crate::error::{Cause, FileError};

const HEADING: &str = "# Unsaved work: ";

/// The place where an editor keeps its one copy, and finds those of editors that have ended.
pub trait RecoveryStore {
    /// Replaces this editor's copy soon. It must not hold up the caller.
    fn keep(&self, work: UnsavedWork);

    /// Lets go of this editor's copy, as all is saved or given up. It is removed, unless copies are kept for good.
    fn clear(&self);

    /// The latest failure to keep a copy, if there has been one since the last call.
    fn take_failure(&self) -> Option<FileError>;

    /// How long the copies last.
    fn keeping(&self) -> Keeping {
        Keeping::UntilSaved
    }

    /// The copies that no running editor has, newest first.
    fn abandoned(&self) -> Vec<Abandoned>;
}

/// What a store does with its copies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Keeping {
    /// A copy is only for a crash.
    UntilSaved,

    /// The copies are where the user's work lives, as in a browser. Only the user removes one.
    ForGood,

    /// They would be, but the store is full or blocked.
    Failing,
}

/// A hold on an abandoned copy. No other editor offers that copy for as long as this lives.
pub trait Claim {
    /// Makes it this editor's own copy, so that the work is never without one.
    fn take_over(self: Box<Self>);

    fn discard(self: Box<Self>);
}

/// Where unsaved work came from.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct WorkOrigin {
    pub name: String,
    pub path: Option<String>,
    /// The checksum of the file at `path`, as the work last knew it.
    pub checksum: Option<Checksum>,
}

/// A version of the project that no file holds.
pub struct UnsavedWork {
    pub origin: WorkOrigin,
    pub project: Project,
    /// The text that was last read or saved, for its comments and order.
    pub text: Option<Arc<ProjectText>>,
}

impl UnsavedWork {
    /// The text of its copy. This is slow for a long song.
    pub fn to_copy(&self) -> Result<String, Cause> {
        let text = ProjectText::write(&self.project, self.text.as_deref())?;
        // JSON lets this one control character through, and a TOML comment does not.
        let origin = serde_json::to_string(&self.origin)?.replace('\u{7F}', "\\u007f");
        Ok(format!("{HEADING}{origin}\n{}", text.text()))
    }
}

/// A copy whose editor ended without saving.
pub struct Abandoned {
    pub origin: WorkOrigin,
    pub age: Duration,
    pub claim: Box<dyn Claim>,
    /// The copy's own path, for errors.
    path: PathBuf,
    project_text: String,
}

impl Abandoned {
    /// Reads the heading of a copy. Any other text gives none.
    pub fn from_copy(path: &Path, copy: &str, age: Duration, claim: Box<dyn Claim>) -> Option<Self> {
        let (origin, project_text) = copy.strip_prefix(HEADING)?.split_once('\n')?;
        let origin = serde_json::from_str(origin).ok()?;
        Some(Self { origin, age, claim, path: path.to_owned(), project_text: project_text.to_owned() })
    }

    pub fn read(&self) -> Result<ProjectText, FileError> {
        ProjectText::read(&self.project_text).map_err(|mut problems| {
            let first = problems.swap_remove(0);
            FileError::Content { path: self.path.clone(), source: first.cause.into() }
        })
    }
}

/// The store of an editor that has nowhere to keep a copy.
pub struct NoRecovery;

impl RecoveryStore for NoRecovery {
    fn keep(&self, _: UnsavedWork) {}

    fn clear(&self) {}

    fn take_failure(&self) -> Option<FileError> {
        None
    }

    fn abandoned(&self) -> Vec<Abandoned> {
        Vec::new()
    }
}
