//! Runs work that is too slow for a frame.

use keyon_formats::Job;

/// Makes a job where it is to run, so that the job itself need not cross threads.
pub type JobMaker = Box<dyn FnOnce() -> Box<dyn Job<Output = ()>> + Send>;

/// Steps jobs in the background: on threads, or between frames where there are none.
pub trait JobRunner {
    /// Makes the job, and steps it until it ends.
    fn start(&mut self, make_job: JobMaker);
}
