//! Times a piece of work.

use std::hint::black_box;
use std::time::Instant;

use keyon_tools::race::median;

/// Times the work, but not the dropping of its result.
pub fn milliseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    let outcome = black_box(work());
    let elapsed = start.elapsed();
    drop(outcome);
    1e3 * elapsed.as_secs_f64()
}

pub fn median_milliseconds<T>(runs: usize, mut work: impl FnMut() -> T) -> f64 {
    let times: Vec<_> = (0..runs).map(|_| milliseconds(&mut work)).collect();
    median(&times)
}
