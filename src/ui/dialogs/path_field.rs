//! A file's path, as the system's chooser gives it or, where there is none, as it is typed.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, TryRecvError};

use eframe::egui::Ui;
use keyon_formats::file_name;
use keyon_session::Session;
use keyon_session::platform::chooser::Access;

use super::controls::{first_field, problem_label};

/// What has become of the system's chooser.
#[derive(Clone, Copy, PartialEq)]
pub enum ChooserState {
    Closed,
    Open,

    /// The user has just picked a file, which is now the field's path.
    Picked,
    Cancelled,
}

/// A path, and the problem with it.
pub struct PathField {
    pub text: String,
    pub problem: Option<String>,
    access: Access,
    /// The extensions of the files that are wanted, with the usual one first.
    extensions: Vec<&'static str>,
    /// Where the system's chooser sends the file that is picked.
    chooser: Option<Receiver<PathBuf>>,

    /// The file that was picked, which counts for as long as the text is its own. Text cannot hold every path.
    picked: Option<PathBuf>,
    /// An existing file that the user has been told would be replaced.
    warned_of: Option<PathBuf>,
}

impl PathField {
    pub fn new(path: &Path, extensions: &[&'static str], access: Access) -> Self {
        Self {
            text: path.display().to_string(),
            problem: None,
            access,
            extensions: extensions.to_vec(),
            chooser: None,
            picked: None,
            warned_of: None,
        }
    }

    pub fn access(&self) -> Access {
        self.access
    }

    pub fn has_wanted_extension(&self, path: &Path) -> bool {
        self.extensions.contains(&file_name::extension(path).as_str())
    }

    /// The path that the text stands for.
    ///
    /// A bare name is in the project's folder. A file to write gets the usual extension unless it has a wanted one.
    pub fn path(&self, session: &Session) -> PathBuf {
        let text = self.text.trim().trim_matches(['"', '\'']);
        let path = if let Some(picked) = self.picked.as_ref().filter(|picked| picked.display().to_string() == self.text)
        {
            picked.clone()
        } else if let Some(within_home) = text.strip_prefix("~/")
            && let Some(home) = session.platform.storage.home_folder()
        {
            home.join(within_home)
        } else {
            session.folder().join(text)
        };

        if self.access == Access::Write && !self.has_wanted_extension(&path) {
            return path.with_added_extension(self.extensions[0]);
        }
        path
    }

    /// Shows the field where there is no chooser, and any problem.
    pub fn show(&mut self, ui: &mut Ui, session: &Session) {
        let label = if session.platform.storage.makes_downloads() { "Name" } else { "Path" };
        if !self.has_chooser(session) && first_field(ui, label, &mut self.text, "").changed() {
            self.problem = None;
        }
        if self.is_choosing() {
            ui.label("Choose the file in the window that has opened.");
        }
        problem_label(ui, self.problem.as_ref());
    }

    pub fn has_chooser(&self, session: &Session) -> bool {
        session.platform.chooser.is_available(self.access)
    }

    pub fn is_choosing(&self) -> bool {
        self.chooser.is_some()
    }

    /// Opens the system's chooser. A file to write is of the kind that the path has now.
    pub fn open_chooser(&mut self, session: &Session) {
        let path = self.path(session);
        let mut offered = &self.extensions[..];
        if self.access == Access::Write {
            let extension = file_name::extension(&path);
            self.extensions.sort_by_key(|other| *other != extension);
            offered = &self.extensions[..1];
        }

        self.chooser = Some(session.platform.chooser.choose(&path, offered, self.access));
        self.problem = None;
    }

    pub fn poll_chooser(&mut self) -> ChooserState {
        let Some(chooser) = &self.chooser else { return ChooserState::Closed };
        let picked = match chooser.try_recv() {
            Ok(picked) => picked,
            Err(TryRecvError::Empty) => return ChooserState::Open,
            Err(TryRecvError::Disconnected) => {
                self.chooser = None;
                return ChooserState::Cancelled;
            }
        };

        self.chooser = None;
        self.text = picked.display().to_string();
        self.picked = Some(picked.clone());

        // The chooser has asked about replacing it.
        self.warned_of = Some(picked);
        ChooserState::Picked
    }

    /// Whether the user has been asked about replacing the file, and has yet to answer.
    pub fn awaits_replacing(&self, session: &Session) -> bool {
        self.picked != self.warned_of && self.warned_of == Some(self.path(session))
    }

    /// The label of the dialog's first button: `usual`, or "Replace" once the user has been warned.
    pub fn verb(&self, session: &Session, usual: &'static str) -> &'static str {
        if self.awaits_replacing(session) { "Replace" } else { usual }
    }

    /// The path to act on. The first time that it would replace a file there is none, and the field shows a warning.
    pub fn confirm_path(&mut self, session: &Session) -> Option<PathBuf> {
        let path = self.path(session);
        let would_replace = self.access == Access::Write && session.platform.storage.exists(&path);
        if would_replace && self.warned_of.as_ref() != Some(&path) {
            self.problem = Some(format!("{} exists. Replace it?", path.display()));
            self.warned_of = Some(path);
            return None;
        }

        self.problem = None;
        Some(path)
    }
}
