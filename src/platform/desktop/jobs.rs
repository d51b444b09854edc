//! Runs each background job on a thread of its own.

use std::thread::{self, JoinHandle};

use keyon_session::platform::jobs::{JobMaker, JobRunner};

/// The threads of the jobs that may still be running.
#[derive(Default)]
pub struct ThreadRunner {
    threads: Vec<JoinHandle<()>>,
}

impl JobRunner for ThreadRunner {
    fn start(&mut self, make_job: JobMaker) {
        self.threads.retain(|thread| !thread.is_finished());
        self.threads.push(thread::spawn(move || make_job().finish()));
    }
}

/// Closing the window lets exports finish.
impl Drop for ThreadRunner {
    fn drop(&mut self) {
        for thread in self.threads.drain(..) {
            // A job that panicked has printed its message, and nobody is left to tell.
            _ = thread.join();
        }
    }
}
