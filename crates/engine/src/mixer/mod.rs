//! Where the sound modules' voices are summed and given their effects.

pub mod bus;
pub mod capacity;

// SHIM: use crate::synth::block
pub use crate::synth::block::{BLOCK_FRAMES, Block, Buffer, Sends};
