//! Live sound: the engine kept in step with the project, and what the views show of its output.

mod key_slots;
pub mod live;
mod playable;
mod remap;
pub mod scope;
pub mod spectrogram;
pub mod spectrum;

#[cfg(test)]
mod tests;

pub use key_slots::KeySource;
pub use playable::{Extent, ListedRecord, PlayError, Playable};
