//! What the workspace's tests share: small projects, ways to render them, and measurements of their sound.

mod numbers;
mod projects;
mod rendering;
mod signal;
mod spectrum;
mod text;
mod voice;

pub use numbers::{assert_near, db, key_of_hz, peak};
pub use projects::{bank, open_sounds, play, play_first_sound, project, render_project};
pub use rendering::{frames, listen};
pub use signal::{FULL_VOICE_PEAK, RATE, Signal, frame_at};
pub use spectrum::SpectrumBin;
pub use text::{SINE, sound_text, tune};
pub use voice::{MELODY, Singer, white_noise};
