//! The work that is too slow for a frame: exports, matches, melodies, and finding the size of the bank.

mod melody;
mod running;

use std::ops::ControlFlow;
use std::time::Duration;

use keyon_formats::Job;
use keyon_project::compile::compile_project;
use keyon_project::{Project, Sound};

use crate::{Request, Session};

use melody::HeardMelody;
pub(crate) use melody::MelodyStart;
pub use running::{JobEnd, RunningJob, take_end};

const POLL: Duration = Duration::from_millis(40);

/// What an export gives: its report for the status line.
pub type ExportOutput = Result<String, keyon_formats::Error>;

/// The session's jobs in the background.
#[derive(Default)]
pub struct Jobs {
    /// The size of the bank file. There is none while a song does not compile.
    pub bank_bytes: Option<usize>,
    /// The editor's version whose bank was last measured, or is being measured.
    measured_version: Option<u64>,
    measuring: Option<RunningJob<Option<usize>>>,
    exports: Vec<RunningJob<ExportOutput>>,
    pub matching: Option<RunningJob<Vec<Sound>>>,
    hearing: Option<RunningJob<HeardMelody>>,
}

impl Jobs {
    /// The oldest export that is under way.
    pub fn current_export(&self) -> Option<&RunningJob<ExportOutput>> {
        self.exports.first()
    }

    pub fn is_busy(&self) -> bool {
        self.measuring.is_some() || !self.exports.is_empty() || self.matching.is_some() || self.hearing.is_some()
    }

    /// Drops the work for a project that is closed. The next one's versions count from 0 again.
    pub(crate) fn forget_project(&mut self) {
        self.measured_version = None;
        self.matching = None;
        self.hearing = None;
    }
}

impl Session {
    /// Starts an export in the background. It is finished even if the window closes first.
    pub(crate) fn start_export<J>(&mut self, make_job: impl FnOnce() -> J + Send + 'static)
    where
        J: Job<Output = ExportOutput> + 'static,
    {
        let job = RunningJob::start(self.platform.jobs.as_mut(), make_job);
        self.jobs.exports.push(job.finishing_unwatched());
    }

    pub(crate) fn poll_jobs(&mut self) {
        // What these two give is an edit, which must not come in the middle of the user's own.
        if !self.window.is_pointer_down && !self.window.is_typing {
            if let Some(end) = take_end(&mut self.jobs.matching) {
                self.take_matches(end);
            }
            if let Some(end) = take_end(&mut self.jobs.hearing) {
                self.take_melody(end);
            }
        }
        self.measure_bank();
        self.report_ended_exports();
        if self.jobs.is_busy() {
            self.request(Request::FrameAfter(POLL));
        }
    }

    fn measure_bank(&mut self) {
        if let Some(end) = take_end(&mut self.jobs.measuring) {
            self.jobs.bank_bytes = match end {
                JobEnd::Finished(bytes) => bytes,
                JobEnd::Cancelled | JobEnd::Failed => None,
            };
            self.request(Request::FrameAfter(Duration::ZERO));
        }

        let version = Some(self.editor.version());
        if self.jobs.measuring.is_none() && self.jobs.measured_version != version {
            let project = self.editor.stored_project();
            self.jobs.measured_version = version;
            self.jobs.measuring = Some(RunningJob::start(self.platform.jobs.as_mut(), || MeasureBank(project)));
        }
    }

    fn report_ended_exports(&mut self) {
        for job in std::mem::take(&mut self.jobs.exports) {
            let Some(end) = job.poll() else {
                self.jobs.exports.push(job);
                continue;
            };
            self.platform.storage.end_export(matches!(end, JobEnd::Finished(Ok(_))));
            match end {
                JobEnd::Finished(Ok(report)) => self.editor.notify(report),
                JobEnd::Finished(Err(error)) => self.editor.notify_error(format!("Cannot export: {error}")),
                JobEnd::Cancelled => self.editor.notify("The export was cancelled"),
                JobEnd::Failed => self.editor.notify_error("Cannot export: the export stopped unexpectedly"),
            }
            self.request(Request::FrameAfter(Duration::ZERO));
        }
    }
}

/// Finds the size of a project's bank file, in one step.
struct MeasureBank(Project);

impl MeasureBank {
    fn bytes(&self) -> Option<usize> {
        let compiled = compile_project(&self.0).ok()?;
        let file = keyon_bank::encode(&compiled.bank).ok()?;
        Some(file.len())
    }
}

impl Job for MeasureBank {
    type Output = Option<usize>;

    fn step(&mut self) -> ControlFlow<Self::Output> {
        ControlFlow::Break(self.bytes())
    }

    fn progress(&self) -> f32 {
        0.0
    }
}
