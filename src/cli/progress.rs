//! Runs a job to its end, with a progress bar on the terminal.

use std::io::{IsTerminal, stderr};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use keyon_formats::Job;

const REDRAW_INTERVAL: Duration = Duration::from_millis(150);
const BAR_WIDTH: usize = 30;
/// The bar with its brackets and its percentage.
const LINE_WIDTH: usize = BAR_WIDTH + "[] 100%".len();

/// Gives the job's output. The bar is drawn between steps, and is gone at the end.
pub fn run_with_bar<J: Job>(mut job: J) -> J::Output {
    if !stderr().is_terminal() {
        return job.finish();
    }
    let mut last_drawn = Instant::now();
    loop {
        if let ControlFlow::Break(output) = job.step() {
            eprint!("\r{:LINE_WIDTH$}\r", "");
            return output;
        }
        if last_drawn.elapsed() >= REDRAW_INTERVAL {
            draw_bar(job.progress());
            last_drawn = Instant::now();
        }
    }
}

fn draw_bar(share: f32) {
    let filled = "#".repeat((share * BAR_WIDTH as f32) as usize);
    eprint!("\r[{filled:BAR_WIDTH$}] {:3.0}%", 100.0 * share);
}
