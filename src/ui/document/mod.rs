//! The project's file: opening, saving, and never dropping unsaved work unasked.

pub mod recovery;
mod safety;
mod watch;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::ViewportCommand;

use super::App;
use super::app::Workspace;
use super::dialogs::{ChangedOnDisk, ExportChoice, NotSaved, PathPrompt, Unsaved};
use keyon_formats::Failure;
use keyon_formats::files;
use keyon_formats::format::{Imported, recording, sfxr};
use keyon_formats::import::{Content, Source};
use keyon_project::file::ProjectText;
use keyon_project::{Name, Project};
use keyon_session::edit::{Editor, library};
use watch::{Checksum, Watch};

pub use keyon_project::file::EXTENSION as PROJECT_EXTENSION;

/// What to do once a question has been answered.
pub type Sequel = Box<dyn FnOnce(&mut App)>;

#[derive(Default)]
pub struct Document {
    pub path: Option<PathBuf>,
    /// Suggests where to save. No export may replace it.
    pub imported_from: Option<PathBuf>,
    /// As last read or written, for its comments and order.
    text: Option<Arc<ProjectText>>,
    /// Of the file, at that time.
    checksum: Option<Checksum>,
    watch: Option<Watch>,
    pub last_export: ExportChoice,
    /// None if the file holds none of the editor's versions.
    saved_version: Option<u64>,
    /// The version that recovery has been given, which is none while all is saved.
    kept_version: Option<Option<u64>>,
    may_close: bool,
    window_title: String,
}

/// A file that can be edited.
pub struct Opened {
    path: PathBuf,
    imported: Imported,
    checksum: Checksum,
    /// If it is a project.
    text: Option<ProjectText>,
}

impl Opened {
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let bytes = files::read(path)?;
        let (checksum, source) = (Checksum::of(&bytes), Source::from_bytes(path, bytes)?);
        let (imported, path) = (source.import()?, std::path::absolute(path).unwrap_or_else(|_| path.into()));
        Ok(Self {
            path,
            imported,
            checksum,
            text: if let Content::Project(text) = source.content { Some(*text) } else { None },
        })
    }
}

impl App {
    /// With no file: the most recent one, or else the demo.
    pub fn start_with(&mut self, opened: Option<Opened>) {
        let recent = || self.settings.recent_files.first().and_then(|path| Opened::read(path.as_ref()).ok());
        match opened.or_else(recent) {
            Some(opened) => self.adopt(opened),
            None => {
                self.start_project(library::built_in(library::DEMO));
                self.editor.notify("Enter plays the song. The Z and Q rows are a piano. Space turns on edit mode.");
            }
        }
    }

    pub fn start_project(&mut self, project: Project) {
        self.workspace =
            if project.songs.is_empty() && !project.sounds.is_empty() { Workspace::Sounds } else { Workspace::Song };
        self.editor = Editor::new(project);
        self.document = Document { saved_version: Some(self.editor.version()), ..Document::default() };
        self.stop();
        self.live.forget();
        self.background.forget();
        self.settle_audition();
    }

    /// An import gets no path, so saving never overwrites its source.
    fn adopt(&mut self, Opened { path, imported, checksum, text }: Opened) {
        self.start_project(imported.project);
        if let Some(text) = text {
            self.agree_with_file(&path, text, checksum);
        } else {
            let remarks: String = imported.remarks.iter().map(|remark| format!("; {remark}")).collect();
            self.editor.notify(format!("Imported {}{remarks}", path.file_name().unwrap_or_default().display()));
            self.document.imported_from = Some(path);
        }
    }

    /// The file holds just what the editor does.
    fn agree_with_file(&mut self, path: &Path, text: ProjectText, checksum: Checksum) {
        self.editor.end_gesture();
        self.belong_to(path, Some(checksum));
        (self.document.text, self.document.saved_version) = (Some(text.into()), Some(self.editor.version()));
    }

    fn belong_to(&mut self, path: &Path, checksum: Option<Checksum>) {
        let ctx = self.ctx.clone();
        self.document.watch = Some(Watch::start(path, move || ctx.request_repaint()));
        (self.document.path, self.document.checksum) = (Some(path.to_owned()), checksum);
        self.settings.remember_file(path);
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.document.saved_version != Some(self.editor.version())
    }

    fn own_file(&self) -> Option<&Path> {
        self.document.path.as_deref().or(self.document.imported_from.as_deref())
    }

    pub fn file_stem(&self) -> String {
        match (self.own_file(), self.editor.project().title.trim()) {
            (Some(path), _) => files::stem(path),
            (None, "") => "untitled".into(),
            (None, title) => Name::from_any(title).as_str().to_lowercase(),
        }
    }

    /// Beside the project, or the last one that had a file.
    pub fn folder(&self) -> PathBuf {
        let near = self.own_file().or(self.settings.recent_files.first().map(Path::new));
        near.and_then(Path::parent).map_or_else(|| std::env::current_dir().unwrap_or_default(), Path::to_owned)
    }

    /// Does something that drops the project, after asking about unsaved work.
    pub fn leave_project(&mut self, sequel: impl FnOnce(&mut Self) + 'static) {
        if self.has_unsaved_work() { self.show(Unsaved(Some(Box::new(sequel)))) } else { sequel(self) }
    }

    pub fn open_example(&mut self, text: &'static str) {
        self.leave_project(move |app| app.start_project(library::built_in(text)));
    }

    /// A file that fails leaves the current project as it is.
    pub fn open(&mut self, path: &Path) -> Result<(), Failure> {
        let opened = Opened::read(path)?;
        // Saving first may rewrite this very file, so it is read again afterwards.
        self.leave_project(move |app| app.adopt(Opened::read(&opened.path).unwrap_or(opened)));
        Ok(())
    }

    pub fn save(&mut self, sequel: Sequel) {
        if self.is_changed_on_disk() { self.show(ChangedOnDisk(Some(sequel))) } else { self.save_over(sequel) }
    }

    pub fn save_over(&mut self, sequel: Sequel) {
        match self.document.path.clone().map(|path| self.save_to(&path)) {
            Some(Ok(())) => sequel(self),
            Some(Err(failure)) => self.show(NotSaved(failure, Some(sequel))),
            None => self.save_as(sequel),
        }
    }

    pub fn save_as(&mut self, sequel: Sequel) {
        let copy = if self.is_changed_on_disk() { "-mine" } else { "" };
        let suggestion = self.folder().join(format!("{}{copy}.{PROJECT_EXTENSION}", self.file_stem()));
        let mut sequel = Some(sequel);
        self.show(PathPrompt::to_write("Save as", &[PROJECT_EXTENSION], &suggestion, move |app, path| {
            app.save_to(path).map(|()| sequel.take().map_or((), |sequel| sequel(app)))
        }));
    }

    fn save_to(&mut self, path: &Path) -> Result<(), Failure> {
        let text = ProjectText::write(&self.editor.stored_project(), self.document.text.as_deref());
        let text = text.map_err(|cause| Failure::in_file(path, cause))?;
        files::write(path, text.text().as_bytes())?;
        let checksum = Checksum::of(text.text().as_bytes());
        self.agree_with_file(path, text, checksum);
        self.editor.notify(format!("Saved {}", path.display()));
        Ok(())
    }

    pub fn import_sample(&mut self, path: &Path) -> Result<(), Failure> {
        let sample = recording::read(path)?;
        match self.workspace {
            Workspace::Song | Workspace::Stage => _ = self.editor.add_sample(&files::stem(path), sample),
            Workspace::Sounds => self.editor.add_sample_layer(&files::stem(path), sample),
        }
        Ok(())
    }

    pub fn import_sounds(&mut self, path: &Path) -> Result<(), Failure> {
        let source = Source::open(path)?.import()?.project;
        if source.sounds.is_empty() {
            return Err(Failure::in_file(path, "it has no sounds"));
        }
        self.enter(Workspace::Sounds);
        self.editor.import_sounds(&source);
        Ok(())
    }

    pub fn import_instruments(&mut self, path: &Path) -> Result<(), Failure> {
        let source = Source::open(path)?.import()?.project;
        if source.instruments.is_empty() {
            return Err(Failure::in_file(path, "it has no instruments"));
        }
        self.editor.import_instruments(&source, source.instruments.keys());
        Ok(())
    }

    /// A project or another program's song, a recording, an sfxr sound or a theme.
    pub fn take_file(&mut self, path: &Path) {
        let outcome = match files::extension(path).as_str() {
            "toml" => return self.choose_theme(&path.to_string_lossy()),
            extension if recording::EXTENSIONS.contains(&extension) => self.import_sample(path),
            extension if sfxr::EXTENSIONS.contains(&extension) => self.import_sounds(path),
            _ => self.open(path),
        };
        if let Err(failure) = outcome {
            self.editor.notify_error(failure.to_string());
        }
    }

    pub fn quit(&mut self) {
        self.leave_project(|app| {
            app.document.may_close = true;
            app.ctx.send_viewport_cmd(ViewportCommand::Close);
        });
    }

    /// The file, dropped files, the close button and the title.
    pub fn watch_window(&mut self) {
        self.watch_file();
        let (dropped, wants_to_close) =
            self.ctx.input(|input| (input.raw.dropped_files.clone(), input.viewport().close_requested()));
        dropped.iter().for_each(|file| self.take_file(file.path()));
        if wants_to_close && self.has_unsaved_work() && !self.document.may_close {
            self.ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.quit();
        }
        let title = format!("{}{} - Keyon", if self.has_unsaved_work() { "*" } else { "" }, self.file_stem());
        if title != self.document.window_title {
            self.ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.document.window_title = title;
        }
    }
}
