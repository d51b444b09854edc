//! Work that is too slow for a frame: exports, and the size of the bank.

use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use eframe::egui::{Context, ProgressBar, Ui};
use keyon_bank::encode;

use super::theme::Colors;
use keyon_formats::Failure;
use keyon_formats::export::Progress;
use keyon_project::Project;
use keyon_project::compile::compile_all;
use keyon_session::edit::Editor;

const POLL: Duration = Duration::from_millis(40);

struct Job {
    thread: JoinHandle<Result<String, Failure>>,
    progress: Arc<Progress>,
}

#[derive(Default)]
pub struct Background {
    /// None while a song does not compile.
    pub bank_bytes: Option<usize>,
    measured: Option<u64>,
    measuring: Option<JoinHandle<Option<usize>>>,
    exports: Vec<Job>,
}

fn bank_bytes(project: &Project) -> Option<usize> {
    Some(encode(&compile_all(project).ok()?.bank).ok()?.len())
}

impl Background {
    /// What `work` returns goes to the status line.
    pub fn export(&mut self, work: impl FnOnce(&Progress) -> Result<String, Failure> + Send + 'static) {
        let progress = Arc::new(Progress::default());
        let shared = Arc::clone(&progress);
        self.exports.push(Job { thread: thread::spawn(move || work(&shared)), progress });
    }

    /// A bar and a button for the oldest export that is under way.
    pub fn show_progress(&self, ui: &mut Ui) {
        if let Some(Job { progress, .. }) = self.exports.first() {
            ui.horizontal(|ui| {
                if ui.button("Cancel").accessible_name("Cancel the export").clicked() {
                    progress.cancel();
                }
                ui.add(
                    ProgressBar::new(progress.share())
                        .desired_width(140.0)
                        .desired_height(8.0)
                        .fill(Colors::of(ui.ctx()).accent),
                );
            });
        }
    }

    pub fn is_busy(&self) -> bool {
        self.measuring.is_some() || !self.exports.is_empty()
    }

    /// For when another project is opened, whose versions count from 0 again.
    pub fn forget(&mut self) {
        self.measured = None;
    }

    pub fn poll(&mut self, editor: &mut Editor, ctx: &Context) {
        if let Some(finished) = self.measuring.take_if(|thread| thread.is_finished()) {
            self.bank_bytes = finished.join().ok().flatten();
            ctx.request_repaint();
        }
        if self.measuring.is_none() && self.measured != Some(editor.version()) {
            let project = editor.stored_project();
            self.measured = Some(editor.version());
            self.measuring = Some(thread::spawn(move || bank_bytes(&project)));
        }
        for finished in self.exports.extract_if(.., |job| job.thread.is_finished()) {
            match finished.thread.join().unwrap_or_else(|_| Err(Failure("the export stopped unexpectedly".into()))) {
                Ok(report) => editor.notify(report),
                Err(_) if finished.progress.is_cancelled() => editor.notify("The export was cancelled"),
                Err(failure) => editor.notify_error(format!("Cannot export: {failure}")),
            }
            ctx.request_repaint();
        }
        if self.is_busy() {
            ctx.request_repaint_after(POLL);
        }
    }
}

/// Closing the window lets exports finish.
impl Drop for Background {
    fn drop(&mut self) {
        self.exports.drain(..).for_each(|job| _ = job.thread.join());
    }
}
