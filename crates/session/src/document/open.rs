//! Leaves one project for another, or for good.

use std::path::Path;

use keyon_project::{Project, presets};

use super::Document;
use crate::commands::Command;
use crate::edit::Editor;
use crate::edit::library::{self, Template};
use crate::error::FileError;
use crate::platform::recovery::Keeping;
use crate::question::{NextStep, Question};
use crate::storage::Opened;
use crate::workspace::Workspace;
use crate::{Request, Session};

impl Session {
    /// Opens the first project: the given file, or else the most recent one, or else the demo.
    pub fn start_with(&mut self, given: Option<Opened>) {
        match given.or_else(|| self.read_most_recent_file()) {
            Some(opened) => self.start_file(opened),
            None => {
                self.start_project(presets::built_in(library::DEMO));
                self.editor.notify("Enter plays the song. The Z and Q rows are a piano. Space turns on edit mode.");
            }
        }
    }

    /// Replaces the open project with one that has no file, and asks nothing.
    pub fn start_project(&mut self, project: Project) {
        let has_only_sounds = project.songs.is_empty() && !project.sounds.is_empty();
        self.workspace = if has_only_sounds { Workspace::Sounds } else { Workspace::Song };
        self.editor = Editor::new(project);
        self.editor.sync_channel_choices();
        self.document = Document { saved_version: Some(self.editor.version()), ..Document::default() };

        self.stop();
        self.live.forget();
        self.jobs.forget_project();
        self.designer.explorer = None;
        self.take = None;
        self.accept_sound_as_heard();
    }

    /// Opens a project or imports a song. A file that fails leaves the open project as it is.
    pub fn open(&mut self, path: &Path) -> Result<(), FileError> {
        let opened = Opened::read(self.platform.storage.as_ref(), path)?;
        self.leave_project(NextStep::Open(Box::new(opened)));
        Ok(())
    }

    /// Leaves the open project for a new one with no title.
    pub fn start_template(&mut self, template: Template) {
        let project = Project { title: String::new(), ..presets::built_in(template.text) };
        self.leave_project(NextStep::Start(Box::new(project)));
    }

    pub fn open_example(&mut self, text: &str) {
        self.leave_project(NextStep::Start(Box::new(presets::built_in(text))));
    }

    pub fn quit(&mut self) {
        self.leave_project(NextStep::Quit);
    }

    /// Takes a step that drops the open project, after asking about unsaved work.
    pub fn leave_project(&mut self, next: NextStep) {
        self.check_file();
        if self.has_unsaved_work() && self.platform.recovery.keeping() != Keeping::ForGood {
            self.request(Request::Ask(Question::Unsaved(next)));
        } else {
            self.keep_unsaved_work();
            self.proceed(next);
        }
    }

    /// Takes the step without asking, as the work is saved or given up.
    pub fn proceed(&mut self, next: NextStep) {
        match next {
            NextStep::Stay => {}
            NextStep::Start(project) => self.start_project(*project),
            NextStep::Open(opened) => {
                // Saving first may have rewritten this very file, so it is read again.
                let read_again = Opened::read(self.platform.storage.as_ref(), &opened.path);
                self.start_file(read_again.unwrap_or(*opened));
            }
            NextStep::Recover(abandoned, text) => self.recover(*abandoned, *text),
            NextStep::Quit => {
                self.document.has_quit = true;
                self.request(Request::Close);
            }
        }
    }

    fn read_most_recent_file(&self) -> Option<Opened> {
        let path = self.options.recent_files.first()?;
        Opened::read(self.platform.storage.as_ref(), Path::new(path)).ok()
    }

    /// Edits a file that has been read. An import gets no path, so saving never overwrites its source.
    fn start_file(&mut self, opened: Opened) {
        self.start_project(opened.imported.project);
        if let Some(text) = opened.text {
            self.mark_saved(&opened.path, text, opened.checksum);
            return;
        }

        let name = opened.path.file_name().unwrap_or_default().display();
        self.editor.notify(format!("Imported {name}"));
        self.editor.add_remarks(&opened.imported.remarks);
        if !opened.imported.remarks.is_empty() {
            self.request(Request::Run(Command::ImportReport));
        }
        self.document.imported_from = Some(opened.path);
    }
}
