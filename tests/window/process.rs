//! A child process that does not outlive its test.

use std::process::{Child, ChildStdout, Command, ExitStatus};

use crate::wait::wait_until;

/// A running program, which is killed when this is dropped.
pub struct Process(Child);

impl Process {
    pub fn spawn(command: &mut Command) -> Self {
        Self(command.spawn().unwrap())
    }

    pub fn id(&self) -> u32 {
        self.0.id()
    }

    pub fn take_output(&mut self) -> ChildStdout {
        self.0.stdout.take().expect("the output is piped")
    }

    pub fn wait_for_exit(&mut self) -> ExitStatus {
        wait_until("the program exits", || self.0.try_wait().unwrap().is_some());
        self.0.wait().unwrap()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}
