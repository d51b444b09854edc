//! Takes the next stretch of sound from a renderer that runs at [`RATE`](super::signal::RATE).

use keyon_engine::Renderer;

use super::signal::{Signal, frame_at};

/// Renders the next `seconds` as stereo frames.
pub fn frames(renderer: &mut Renderer, seconds: f64) -> Vec<[f32; 2]> {
    let mut frames = vec![[0.0; 2]; frame_at(seconds)];
    renderer.render(frames.as_flattened_mut());
    frames
}

/// Renders the next `seconds` as a mono signal.
pub fn listen(renderer: &mut Renderer, seconds: f64) -> Signal {
    Signal::of(&frames(renderer, seconds))
}
