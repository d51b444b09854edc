//! 3D sound, measured on what the engine renders.

mod head;
mod listening;
mod motion;
mod source;
