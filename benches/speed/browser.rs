//! The browser player, in Node.js, beside the native engine. `scripts/web` must have built it.

use std::fs;
use std::process::Command;

use keyon::BenchProject;

use crate::RATE_HZ;
use crate::engine::start_playing;
use crate::songs::SeededSong;
use crate::timing::median_milliseconds;

const VOICES: usize = 32;
/// What a browser asks for at once.
const BUFFER_FRAMES: usize = 128;

pub fn compare() {
    let text = SeededSong { channels: VOICES, positions: 1, waves: 3, ..SeededSong::default() }.text();
    let native = native_nanoseconds(&text) / VOICES as f64;
    let browser = browser_nanoseconds(&text) / VOICES as f64;
    let ratio = browser / native;
    println!("32 voices, the browser player: {browser:.2} ns a voice and frame, {ratio:.1} times native's {native:.2}");
}

fn native_nanoseconds(project_text: &str) -> f64 {
    let (_handle, mut renderer) = start_playing(project_text, RATE_HZ);
    let mut output = [0.0; 2 * BUFFER_FRAMES];
    let of_a_second = median_milliseconds(41, || {
        for _ in 0..RATE_HZ as usize / BUFFER_FRAMES {
            renderer.render(&mut output);
        }
    });
    1e6 * of_a_second / f64::from(RATE_HZ)
}

fn browser_nanoseconds(project_text: &str) -> f64 {
    let bank = tempfile::NamedTempFile::new().unwrap();
    fs::write(&bank, BenchProject::load(project_text).bank_file()).unwrap();

    let run = Command::new("node").args(["web/bench.js", "target/site/keyon.wasm"]).arg(bank.path()).output();
    let run = run.expect("Node.js is needed");
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
    String::from_utf8_lossy(&run.stdout).trim().parse().unwrap()
}
