//! Live sound: the device, MIDI input, and the engine kept in step with the project.

mod keys;
pub mod live;
mod playable;
mod remap;
pub mod scope;
pub mod spectrum;

#[cfg(test)]
mod tests;

pub use keys::KeySource;
pub use playable::{Extent, Playable};
