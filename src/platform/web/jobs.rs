//! Runs jobs in slices between frames, as a page has one thread.

use js_sys::Date;
use keyon_formats::Job;
use keyon_session::platform::jobs::{JobMaker, JobRunner};
use wasm_bindgen::closure::Closure;

use super::host::set_timeout;

const SLICE_MILLISECONDS: f64 = 25.0;

pub struct TimerRunner;

impl JobRunner for TimerRunner {
    fn start(&mut self, make_job: JobMaker) {
        set_timeout(Closure::once_into_js(move || run_slice(make_job())), 0);
    }
}

fn run_slice(mut job: Box<dyn Job<Output = ()>>) {
    let end = Date::now() + SLICE_MILLISECONDS;
    while job.step().is_continue() {
        if Date::now() >= end {
            set_timeout(Closure::once_into_js(move || run_slice(job)), 0);
            return;
        }
    }
}
