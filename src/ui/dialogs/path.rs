//! Asks for a file. The path can always be typed, since a desktop may have no file chooser.

use std::path::{Path, PathBuf};

use eframe::egui::{Align, Button, Layout, Ui};

use super::{Dialog, Flow, confirm, first_field, problem};
use crate::ui::App;
use keyon_formats::Failure;
use keyon_formats::files;

type Action = Box<dyn FnMut(&mut App, &Path) -> Result<(), Failure>>;

pub struct PathField {
    pub text: String,
    extensions: &'static [&'static str],
    is_for_writing: bool,
    /// An existing file that the user has been told would be replaced.
    warned_of: Option<PathBuf>,
    pub problem: Option<String>,
}

impl PathField {
    pub fn new(path: &Path, extensions: &'static [&'static str], is_for_writing: bool) -> Self {
        Self { text: path.display().to_string(), extensions, is_for_writing, warned_of: None, problem: None }
    }

    /// A bare name is in the project's folder. A file to write gets the first extension unless it has one of them.
    pub fn path(&self, app: &App) -> PathBuf {
        let text = self.text.trim().trim_matches(['"', '\'']);
        let in_home = text.strip_prefix("~/").zip(std::env::home_dir()).map(|(rest, home)| home.join(rest));
        let path = in_home.unwrap_or_else(|| app.folder().join(text));
        let needs_extension = self.is_for_writing && !self.extensions.contains(&files::extension(&path).as_str());
        if needs_extension { path.with_added_extension(self.extensions[0]) } else { path }
    }

    /// Returns whether a file was picked in the system's chooser.
    pub fn show(&mut self, ui: &mut Ui, app: &App) -> bool {
        let row = ui.allocate_ui_with_layout(
            [ui.available_width(), 22.0].into(),
            Layout::right_to_left(Align::Center),
            |ui| {
                let wants_chooser = ui.button("Browse…").clicked();
                if first_field(ui, "Path", &mut self.text, "").changed() {
                    self.problem = None;
                }
                wants_chooser && self.browse(&self.path(app))
            },
        );
        problem(ui, self.problem.as_deref());
        row.inner
    }

    fn browse(&mut self, near: &Path) -> bool {
        let folder = near.ancestors().find(|path| path.is_dir()).unwrap_or(near);
        let chooser =
            rfd::FileDialog::new().add_filter(self.extensions.join(", "), self.extensions).set_directory(folder);
        let name = near.file_name().unwrap_or_default().to_string_lossy();
        let Some(picked) =
            (if self.is_for_writing { chooser.set_file_name(name).save_file() } else { chooser.pick_file() })
        else {
            return false;
        };
        // The chooser has asked about replacing it.
        (self.text, self.warned_of) = (picked.display().to_string(), Some(picked));
        true
    }

    pub fn verb(&self, app: &App, usual: &'static str) -> &'static str {
        if self.is_for_writing && self.warned_of == Some(self.path(app)) { "Replace" } else { usual }
    }

    /// None the first time that it would replace a file.
    pub fn confirmed(&mut self, app: &App) -> Option<PathBuf> {
        let path = self.path(app);
        let needs_warning =
            self.is_for_writing && path.exists() && self.warned_of.replace(path.clone()).as_ref() != Some(&path);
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
        extensions: &'static [&'static str],
        app: &App,
        action: fn(&mut App, &Path) -> Result<(), Failure>,
    ) -> Self {
        Self { title, field: PathField::new(&app.folder().join(""), extensions, false), action: Box::new(action) }
    }

    pub fn to_write(
        title: &'static str,
        extensions: &'static [&'static str],
        suggestion: &Path,
        action: impl FnMut(&mut App, &Path) -> Result<(), Failure> + 'static,
    ) -> Self {
        Self { title, field: PathField::new(suggestion, extensions, true), action: Box::new(action) }
    }

    fn act(&mut self, app: &mut App) -> bool {
        let Some(path) = self.field.confirmed(app) else { return false };
        self.field.problem = (self.action)(app, &path).err().map(|failure| failure.to_string());
        self.field.problem.is_none()
    }

    fn recent_files(&mut self, ui: &mut Ui, app: &App) -> bool {
        let is_offered = |path: &&String| self.field.extensions.contains(&files::extension(path.as_ref()).as_str());
        let offered = app.settings.recent_files.iter().filter(is_offered);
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

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Flow {
        let is_picked = self.field.show(ui, app) || !self.field.is_for_writing && self.recent_files(ui, app);
        if is_picked && self.act(app) {
            return Flow::Close;
        }
        confirm(ui, self.field.verb(app, if self.field.is_for_writing { "Save" } else { "Open" }), || self.act(app))
    }
}
