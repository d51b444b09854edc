//! Starts the editor's exports: the current song or sound, a bank, or all that a game needs.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use keyon_bank::Equalizer;
use keyon_formats::export::build::BuildRequest;
use keyon_formats::export::{Direction, ExportOptions, ExportRequest, SeamPreview, preview_seam};
use keyon_formats::format::ExportFormat;
use keyon_formats::{ExportError, Job};
use keyon_project::compile::{Compiled, compile_console_song, compile_project, compile_songs};
use keyon_project::{BuildSettings, Project};

use crate::Session;
use crate::error::SongCompileError;
use crate::jobs::RunningJob;

/// Which of the items under the cursor an export is of. A bank holds everything, whichever this is.
#[derive(Clone, Copy, PartialEq)]
pub enum ExportSubject {
    Song,
    Sound,
}

/// What the user has chosen to export, and how.
#[derive(Clone, Copy)]
pub struct ExportChoice {
    pub subject: ExportSubject,
    pub format: ExportFormat,
    pub options: ExportOptions,
}

/// The job that renders the seam of a loop.
pub type SeamJob = RunningJob<Result<SeamPreview, ExportError>>;

impl Session {
    /// Compiles what an export holds.
    pub fn compile_export(&self, choice: &ExportChoice) -> Result<Compiled, SongCompileError> {
        if choice.format.is_bank() {
            return compile_everything(&self.editor.stored_project());
        }

        let project = self.editor.project();
        let cursor = self.editor.cursor;
        let compile_sounds = |sounds| compile_songs(project, []).map(|compiled| compiled.with_sounds(project, sounds));
        let compiled = if let Some(limits) = choice.format.console_limits(choice.options.container) {
            compile_console_song(project, cursor.song, limits)
        } else if choice.subject == ExportSubject::Song || !choice.format.holds_sounds() {
            compile_songs(project, [cursor.song])
        } else if choice.options.batch.is_every_sound {
            compile_sounds(0..project.sounds.len())
        } else {
            compile_sounds(cursor.sound..cursor.sound + 1)
        };
        compiled.map_err(|errors| SongCompileError::first_of(project, errors))
    }

    /// Starts writing `compiled` to `path`. The status line reports how that ends.
    pub fn export(&mut self, compiled: Compiled, choice: &ExportChoice, path: &Path) {
        let request = ExportRequest {
            direction: Direction::default(),
            compiled,
            recording: None,
            origin: PathBuf::from(self.file_stem()),
            format: choice.format,
            options: choice.options,
            path: path.to_owned(),
        };
        let sink = self.platform.storage.sink();
        let name = path.file_name().unwrap_or_default().display().to_string();
        let remark = if self.editor.silenced_mask() != 0 { "; mute and solo were ignored" } else { "" };

        self.editor.notify(format!("Exporting {}…", path.display()));
        self.start_export(move || Reporting {
            job: request.start(sink),
            describe: move |report| format!("Exported {name}: {report}{remark}"),
        });
    }

    /// The folder that a build with these settings goes into.
    pub fn build_folder(&self, settings: &BuildSettings) -> PathBuf {
        self.folder().join(settings.folder.trim())
    }

    /// Keeps the settings in the project, and starts doing what `keyon build` does.
    pub fn export_all(&mut self, settings: &BuildSettings) -> Result<(), SongCompileError> {
        self.editor.edit("change the settings of Export All", |draft| {
            draft.project.build = settings.clone();
            Ok(())
        });
        let project = self.editor.stored_project();
        let bank = compile_everything(&project)?.bank;
        let folder = self.build_folder(settings);
        let summary = format!("Exported everything to {}", folder.display());

        self.editor.notify(format!("Exporting to {}…", folder.display()));
        let request = BuildRequest { project, bank, origin: PathBuf::from(self.file_stem()), folder };
        let sink = self.platform.storage.sink();
        self.start_export(move || Reporting {
            job: request.start(sink),
            describe: move |warnings| [vec![summary.clone()], warnings].concat().join("; "),
        });
        Ok(())
    }

    /// Starts rendering the seam of the loop that an export would have.
    pub fn render_seam(&mut self, choice: &ExportChoice) -> Result<SeamJob, SongCompileError> {
        let mut one_item = *choice;
        one_item.options.batch = Default::default();
        let mut bank = self.compile_export(&one_item)?.bank;
        // The seam goes through the equalizer when it is played.
        bank.equalizer = Equalizer::default();

        let make_job = move || preview_seam(bank, one_item.format, one_item.options);
        Ok(RunningJob::start(self.platform.jobs.as_mut(), make_job))
    }
}

fn compile_everything(project: &Project) -> Result<Compiled, SongCompileError> {
    compile_project(project).map_err(|errors| SongCompileError::first_of(project, errors))
}

/// A job whose result is turned into a line for the user.
struct Reporting<J, Describe> {
    job: J,
    describe: Describe,
}

impl<T, J, Describe> Job for Reporting<J, Describe>
where
    J: Job<Output = Result<T, keyon_formats::Error>>,
    Describe: Fn(T) -> String,
{
    type Output = Result<String, keyon_formats::Error>;

    fn step(&mut self) -> ControlFlow<Self::Output> {
        self.job.step().map_break(|result| result.map(&self.describe))
    }

    fn progress(&self) -> f32 {
        self.job.progress()
    }
}
