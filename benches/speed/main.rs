//! All figures of `docs/performance.md` but those of 3D sound. Arguments pick parts by name.

mod aliasing;
mod browser;
mod build;
mod editor;
mod engine;
mod fm;
mod growth;
mod heap;
mod impulse_tracker;
mod matching;
mod openmpt;
mod peers;
mod songs;
mod timing;

use std::env;

const RATE_HZ: u32 = 48_000;

const PARTS: [(&str, fn()); 18] = [
    ("open", engine::open),
    ("peers", peers::race_plain),
    ("filtered", peers::race_filtered),
    ("samples", peers::race_samples),
    ("aliasing", aliasing::compare),
    ("noise", peers::race_noise),
    ("fm", fm::race_libgme),
    ("browser", browser::compare),
    ("vgs", engine::vgs),
    ("deadline", engine::deadline),
    ("quiet", engine::quiet),
    ("edit", editor::edit),
    ("frame", editor::frame),
    ("roll", editor::roll),
    ("redraw", editor::redraw),
    ("match", matching::time),
    ("build", build::compare),
    ("growth", growth::compare),
];

fn main() {
    // Cargo adds options of its own.
    let chosen: Vec<_> = env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    for (name, run) in PARTS {
        if chosen.is_empty() || chosen.iter().any(|choice| choice == name) {
            run();
        }
    }
}
