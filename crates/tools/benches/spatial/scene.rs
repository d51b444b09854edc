//! The moving sources that every spatializer is given.

use keyon_tools::measurements::direction;

pub const RATE_HZ: u32 = 48_000;
pub const SOURCES: usize = 32;
pub const BLOCK_FRAMES: usize = 256;
/// The index of the sample in a block that is looked at to tell that there is sound.
pub const PROBE: usize = 99;

/// Returns where a source is. Each circles at 2 m, at its own height and speed.
pub fn position(source: usize, frame: usize) -> [f32; 3] {
    let turns_a_second = 0.2 + 0.05 * source as f64;
    let turns = turns_a_second * frame as f64 / f64::from(RATE_HZ);
    let elevation_degrees = 3.0 * source as f32 - 35.0;
    direction(360.0 * turns.fract() as f32, elevation_degrees).map(|coordinate| 2.0 * coordinate)
}

/// Returns a quiet saw for each source to play.
pub fn signal(frames: usize) -> Vec<f32> {
    (0..frames).map(|frame| (frame % 64) as f32 / 3_200.0 - 0.01).collect()
}
