//! Live sound: the device, MIDI input, and the engine kept in step with the project.

pub mod device;
mod keys;
pub mod live;
pub mod midi;
mod playable;
mod remap;
pub mod scope;
pub mod spectrum;

#[cfg(test)]
mod tests;

pub use keys::Finger;
pub use playable::{Extent, Playable};
