//! Long work that advances in steps, so that it needs no thread of its own.

use std::cell::Cell;
use std::future::poll_fn;
use std::ops::ControlFlow;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

/// Work that is too long for one frame of the editor. Dropping a job cancels it.
pub trait Job {
    type Output;

    /// Does a small part of the work. It is not called again once it has given the output.
    fn step(&mut self) -> ControlFlow<Self::Output>;

    /// The share of the work that is done, from 0 to 1.
    fn progress(&self) -> f32;

    /// Does all that is left at once.
    fn finish(&mut self) -> Self::Output {
        loop {
            if let ControlFlow::Break(output) = self.step() {
                return output;
            }
        }
    }
}

/// A job that is written as an `async` function, in which each [`JobContext::pause`] ends a step.
///
/// There is no runtime and nothing is waited for. `async` only has the compiler remember where the work has got to,
/// so that it can be written as plain loops.
pub struct AsyncJob<'a, T> {
    work: Pin<Box<dyn Future<Output = T> + 'a>>,
    context: Rc<JobContext>,
}

impl<'a, T> AsyncJob<'a, T> {
    pub fn new(work: impl AsyncFnOnce(&JobContext) -> T + 'a) -> Self {
        let context = Rc::new(JobContext::default());
        let shared = Rc::clone(&context);
        Self { work: Box::pin(async move { work(&shared).await }), context }
    }
}

impl<T> Job for AsyncJob<'_, T> {
    type Output = T;

    fn step(&mut self) -> ControlFlow<T> {
        match self.work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(output) => ControlFlow::Break(output),
            Poll::Pending => ControlFlow::Continue(()),
        }
    }

    fn progress(&self) -> f32 {
        self.context.progress()
    }
}

/// What the work of an [`AsyncJob`] uses to end a step and to say how far it is.
///
/// Progress is counted in stages that weigh the same, such as one rendering of a song.
#[derive(Default)]
pub struct JobContext {
    stages: Cell<Option<usize>>,
    stages_done: Cell<usize>,
    share_of_stage: Cell<f32>,
}

impl JobContext {
    /// Ends the current step. The work goes on from here in the next one.
    pub async fn pause(&self) {
        let mut has_paused = false;
        let once = poll_fn(|_| {
            if has_paused {
                return Poll::Ready(());
            }
            has_paused = true;
            Poll::Pending
        });
        once.await;
    }

    /// Says how many stages there will be. Only the first call counts, as a batch knows more than each file in it.
    pub fn expect_stages(&self, stages: usize) {
        if self.stages.get().is_none() {
            self.stages.set(Some(stages));
        }
    }

    /// Says how much of the current stage is done.
    pub fn report(&self, done: u64, total: u64) {
        // Only `finish_stage` completes a stage.
        const NEARLY_ALL: f32 = 0.999;
        let share = done as f32 / total.max(1) as f32;
        self.share_of_stage.set(share.min(NEARLY_ALL));
    }

    pub fn finish_stage(&self) {
        self.share_of_stage.set(0.0);
        self.stages_done.update(|done| done + 1);
    }

    /// Counts the stages before `stage` as done, when other jobs have taken them.
    pub fn skip_to_stage(&self, stage: usize) {
        self.stages_done.update(|done| done.max(stage));
    }

    fn progress(&self) -> f32 {
        let stages = self.stages.get().unwrap_or(0).max(1);
        let done = self.stages_done.get() as f32 + self.share_of_stage.get();
        (done / stages as f32).min(1.0)
    }
}
