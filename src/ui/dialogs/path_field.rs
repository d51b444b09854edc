//! A field for a file's path. It can always be typed, since a desktop may have no file chooser.

use std::path::{Path, PathBuf};
use std::sync::mpsc::Receiver;

use eframe::egui::{Align, Layout, Ui, vec2};
use keyon_formats::file_name;
use keyon_session::Session;
use keyon_session::platform::chooser::Access;

use super::controls::{first_field, problem_label};

const HEIGHT: f32 = 22.0;

/// A text field with a Browse button, and a line under them for a problem.
pub struct PathField {
    pub text: String,
    pub problem: Option<String>,
    access: Access,
    /// The extensions of the files that are wanted, with the usual one first.
    extensions: Vec<&'static str>,
    /// Where the system's chooser sends the file that is picked.
    chooser: Option<Receiver<PathBuf>>,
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
        let path = if let Some(within_home) = text.strip_prefix("~/")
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

    /// Shows the field. Returns whether a file was picked in the system's chooser.
    pub fn show(&mut self, ui: &mut Ui, session: &Session) -> bool {
        let size = vec2(ui.available_width(), HEIGHT);
        ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
            let wants_chooser = ui.button("Browse…").clicked();
            if first_field(ui, "Path", &mut self.text, "").changed() {
                self.problem = None;
            }
            if wants_chooser {
                let start = self.path(session);
                self.chooser = Some(session.platform.chooser.choose(&start, &self.extensions, self.access));
            }
        });

        problem_label(ui, self.problem.as_ref());
        self.take_picked_file()
    }

    /// Puts the file that the chooser has sent into the field. Returns whether there was one.
    fn take_picked_file(&mut self) -> bool {
        let Some(chooser) = &self.chooser else { return false };
        let Ok(picked) = chooser.try_recv() else { return false };

        self.text = picked.display().to_string();
        // The chooser has asked about replacing it.
        self.warned_of = Some(picked);
        true
    }

    /// The label of the dialog's first button: `usual`, or "Replace" once the user has been warned.
    pub fn verb(&self, session: &Session, usual: &'static str) -> &'static str {
        if self.access == Access::Write && self.warned_of == Some(self.path(session)) { "Replace" } else { usual }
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
