//! Asks for a file. The path can always be typed, since a desktop may have no file chooser.

use keyon_session::Session;
use keyon_session::error::FileError;
use keyon_session::platform::chooser::Access;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Receiver;

use eframe::egui::{Align, Button, Layout, Ui};

use super::{Dialog, Flow, confirm, first_field, problem};
use keyon_formats::file_name;

type Action = Box<dyn FnMut(&mut Session, &Path) -> Result<(), FileError>>;

pub struct PathField {
    pub text: String,
    extensions: Vec<&'static str>,
    /// Where the system's chooser sends the file that is picked.
    chooser: Option<Receiver<PathBuf>>,
    is_for_writing: bool,
    /// An existing file that the user has been told would be replaced.
    warned_of: Option<PathBuf>,
    pub problem: Option<String>,
}

impl PathField {
    pub fn new(path: &Path, extensions: &[&'static str], is_for_writing: bool) -> Self {
        Self {
            text: path.display().to_string(),
            extensions: extensions.to_vec(),
            chooser: None,
            is_for_writing,
            warned_of: None,
            problem: None,
        }
    }

    /// A bare name is in the project's folder. A file to write gets the first extension unless it has one of them.
    pub fn path(&self, session: &Session) -> PathBuf {
        let text = self.text.trim().trim_matches(['"', '\'']);
        let in_home =
            text.strip_prefix("~/").zip(session.platform.storage.home_folder()).map(|(rest, home)| home.join(rest));
        let path = in_home.unwrap_or_else(|| session.folder().join(text));
        let needs_extension = self.is_for_writing && !self.extensions.contains(&file_name::extension(&path).as_str());
        if needs_extension { path.with_added_extension(self.extensions[0]) } else { path }
    }

    /// Returns whether a file was picked in the system's chooser.
    pub fn show(&mut self, ui: &mut Ui, session: &Session) -> bool {
        let row = ui.allocate_ui_with_layout(
            [ui.available_width(), 22.0].into(),
            Layout::right_to_left(Align::Center),
            |ui| {
                let wants_chooser = ui.button("Browse…").clicked();
                if first_field(ui, "Path", &mut self.text, "").changed() {
                    self.problem = None;
                }
                if wants_chooser {
                    let access = if self.is_for_writing { Access::Write } else { Access::Read };
                    self.chooser = Some(session.platform.chooser.choose(&self.path(session), &self.extensions, access));
                }
                self.take_picked_file()
            },
        );
        problem(ui, self.problem.as_deref());
        row.inner
    }

    fn take_picked_file(&mut self) -> bool {
        let Some(picked) = self.chooser.as_ref().and_then(|chooser| chooser.try_recv().ok()) else { return false };
        // The chooser has asked about replacing it.
        (self.text, self.warned_of) = (picked.display().to_string(), Some(picked));
        true
    }

    pub fn verb(&self, session: &Session, usual: &'static str) -> &'static str {
        if self.is_for_writing && self.warned_of == Some(self.path(session)) { "Replace" } else { usual }
    }

    /// None the first time that it would replace a file.
    pub fn confirmed(&mut self, session: &Session) -> Option<PathBuf> {
        let path = self.path(session);
        let needs_warning = self.is_for_writing
            && session.platform.storage.exists(&path)
            && self.warned_of.replace(path.clone()).as_ref() != Some(&path);
        self.problem = needs_warning.then(|| format!("{} exists. Replace it?", path.display()));
        (!needs_warning).then_some(path)
    }
}

pub struct PathPrompt {
    title: &'static str,
    field: PathField,
    action: Action,
}

impl PathPrompt {
    pub fn to_read(
        title: &'static str,
        extensions: &[&'static str],
        session: &Session,
        action: impl FnMut(&mut Session, &Path) -> Result<(), FileError> + 'static,
    ) -> Self {
        Self { title, field: PathField::new(&session.folder().join(""), extensions, false), action: Box::new(action) }
    }

    pub fn to_write(
        title: &'static str,
        extensions: &[&'static str],
        suggestion: &Path,
        action: impl FnMut(&mut Session, &Path) -> Result<(), FileError> + 'static,
    ) -> Self {
        Self { title, field: PathField::new(suggestion, extensions, true), action: Box::new(action) }
    }

    fn act(&mut self, session: &mut Session) -> bool {
        let Some(path) = self.field.confirmed(session) else { return false };
        self.field.problem = (self.action)(session, &path).err().map(|failure| failure.to_string());
        self.field.problem.is_none()
    }

    fn recent_files(&mut self, ui: &mut Ui, session: &Session) -> bool {
        let is_offered = |path: &&String| self.field.extensions.contains(&file_name::extension(path.as_ref()).as_str());
        let offered = session.options.recent_files.iter().filter(is_offered);
        let clicked = offered.filter(|path| ui.add(Button::selectable(false, *path).truncate()).clicked()).last();
        clicked.map(|path| self.field.text.clone_from(path)).is_some()
    }
}

impl Dialog for PathPrompt {
    fn title(&self) -> String {
        self.title.into()
    }

    fn width(&self) -> f32 {
        560.0
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) -> Flow {
        let is_picked = self.field.show(ui, session) || !self.field.is_for_writing && self.recent_files(ui, session);
        if is_picked && self.act(session) {
            return Flow::Close;
        }
        confirm(ui, self.field.verb(session, if self.field.is_for_writing { "Save" } else { "Open" }), || {
            self.act(session)
        })
    }
}
