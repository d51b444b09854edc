//! A job in the background, as the editor sees it: its progress, a way to cancel it, and its output.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};

use keyon_formats::Job;

use crate::platform::jobs::JobRunner;

/// How a job has ended.
pub enum JobEnd<T> {
    Finished(T),
    Cancelled,
    /// The job panicked.
    Failed,
}

/// What a job and its watcher both see.
#[derive(Default)]
struct JobStatus {
    /// The bits of the share that is done, an `f32`.
    progress_bits: AtomicU32,
    is_cancelled: AtomicBool,
}

/// A job that the platform is running. Dropping this cancels the job, unless it was told to go on.
pub struct RunningJob<T> {
    status: Arc<JobStatus>,
    output: Receiver<T>,
    cancels_on_drop: bool,
}

impl<T: Send + 'static> RunningJob<T> {
    pub fn start<J>(runner: &mut dyn JobRunner, make_job: impl FnOnce() -> J + Send + 'static) -> Self
    where
        J: Job<Output = T> + 'static,
    {
        let status = Arc::new(JobStatus::default());
        let (sender, output) = mpsc::channel();
        let job_status = Arc::clone(&status);
        runner.start(Box::new(move || Box::new(WatchedJob { job: Some(make_job()), status: job_status, sender })));
        Self { status, output, cancels_on_drop: true }
    }
}

impl<T> RunningJob<T> {
    /// Lets the job run to its end even if this is dropped.
    pub fn finishing_unwatched(mut self) -> Self {
        self.cancels_on_drop = false;
        self
    }

    /// The share of the work that is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        f32::from_bits(self.status.progress_bits.load(Ordering::Relaxed))
    }

    /// Ends the job after its present step.
    pub fn cancel(&self) {
        self.status.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// How the job has ended, or none while it runs.
    pub fn poll(&self) -> Option<JobEnd<T>> {
        match self.output.try_recv() {
            Ok(output) => Some(JobEnd::Finished(output)),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) if self.status.is_cancelled.load(Ordering::Relaxed) => {
                Some(JobEnd::Cancelled)
            }
            Err(TryRecvError::Disconnected) => Some(JobEnd::Failed),
        }
    }
}

/// Empties the place of a job that has ended, and tells how it did.
pub fn take_end<T>(job: &mut Option<RunningJob<T>>) -> Option<JobEnd<T>> {
    let end = job.as_ref()?.poll()?;
    *job = None;
    Some(end)
}

impl<T> Drop for RunningJob<T> {
    fn drop(&mut self) {
        if self.cancels_on_drop {
            self.cancel();
        }
    }
}

/// The runner's side: a job that reports to its [`RunningJob`] after each step.
struct WatchedJob<J: Job> {
    /// The job, until it ends. It is dropped before the watcher hears of that, so that it has cleaned up by then.
    job: Option<J>,
    status: Arc<JobStatus>,
    sender: Sender<J::Output>,
}

impl<J: Job> Job for WatchedJob<J> {
    type Output = ();

    fn step(&mut self) -> ControlFlow<()> {
        if self.status.is_cancelled.load(Ordering::Relaxed) {
            self.job = None;
        }
        let Some(job) = &mut self.job else { return ControlFlow::Break(()) };

        match job.step() {
            ControlFlow::Continue(()) => {
                self.status.progress_bits.store(job.progress().to_bits(), Ordering::Relaxed);
                ControlFlow::Continue(())
            }
            ControlFlow::Break(output) => {
                self.job = None;
                // Sending fails only if nobody watches any more.
                _ = self.sender.send(output);
                ControlFlow::Break(())
            }
        }
    }

    fn progress(&self) -> f32 {
        self.job.as_ref().map_or(1.0, Job::progress)
    }
}
