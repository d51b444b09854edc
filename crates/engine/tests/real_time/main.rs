//! What a game relies on between its own thread and the audio thread.
//!
//! Every render call here runs under an allocator that counts its uses.

mod allocation;
mod banks;
mod serialization;
mod stalled;
mod threads;

use assert_no_alloc::{AllocDisabler, assert_no_alloc, violation_count};
use keyon_engine::Renderer;

#[global_allocator]
static ALLOCATOR: AllocDisabler = AllocDisabler;

const RATE_HZ: u32 = 48_000;
const BUFFER_FRAMES: usize = 6000;

/// Renders one buffer, and fails if that allocates or frees.
fn render(renderer: &mut Renderer) -> Vec<f32> {
    let mut samples = vec![0.0; 2 * BUFFER_FRAMES];
    assert_no_alloc(|| renderer.render(&mut samples));
    assert_eq!(violation_count(), 0);
    samples
}

/// The highest of the samples.
fn peak(samples: &[f32]) -> f32 {
    samples.iter().copied().fold(0.0, f32::max)
}
