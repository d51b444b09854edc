//! Long work that advances in steps, so that it needs no thread of its own.

use std::ops::ControlFlow;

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
