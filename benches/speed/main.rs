//! All figures of `docs/performance.md` but those of 3D sound. Arguments pick parts by name.

mod editor;
mod engine;
mod growth;
mod heap;
mod peers;
mod songs;

use std::hint::black_box;
use std::time::Instant;

use keyon::{Bench, BenchProject};
use keyon_tools::race::quantile;

const RATE_HZ: u32 = 48_000;

fn milliseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    let outcome = black_box(work());
    let elapsed = start.elapsed();
    drop(outcome);
    1e3 * elapsed.as_secs_f64()
}

fn median_milliseconds<T>(times: usize, mut work: impl FnMut() -> T) -> f64 {
    quantile((0..times).map(|_| milliseconds(&mut work)).collect(), 0.5)
}

fn main() {
    let parts: [(&str, fn()); 10] = [
        ("open", engine::open),
        ("peers", peers::race_plain),
        ("filtered", peers::race_filtered),
        ("vgs", engine::vgs),
        ("deadline", engine::deadline),
        ("quiet", engine::quiet),
        ("edit", editor::edit),
        ("frame", editor::frame),
        ("redraw", editor::redraw),
        ("growth", growth::compare),
    ];
    let chosen: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    parts.into_iter().filter(|(name, _)| chosen.is_empty() || chosen.iter().any(|it| it == name)).for_each(|it| it.1());
}
